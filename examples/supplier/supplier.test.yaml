name: the workbook's totals are left out
task: load_supplier_prices
given: {read: prices.xlsx}
expect:
  status: succeeded
  steps: {read: {filtered: 2}, load: {inserted: 16}}
