# Keeps a history of prices from whole lists, then cuts a back-dated sale into it.
# Afterwards: ./drover rows prices --as-of 2026-02-14
kind: dictionary
id: prices
key: [sku]
period: {start: since, end: until}
fields:
  - {id: sku, length: 20}
  - {id: price, type: real, length: 10, decimals: 2}
  - {id: since, type: date}
  - {id: until, type: date}
---
kind: task
id: load_prices
steps:
  # The example starts afresh each time.
  - {id: january, type: provider, file: january.csv}
  - {id: first_list, type: consumer, from: january, object: prices, clear: true, map: {since: "Date(2026, 1, 1)"}}

  # The lamp is unchanged, the desk is dearer, the sofa is gone and the shelf is new.
  - {id: april, type: provider, file: april.csv}
  - id: next_list
    type: consumer
    from: april
    object: prices
    map: {since: "Date(2026, 4, 1)"}
    intersectingPeriods: true
    skipRedundant: true
    closeMissing: Date(2026, 4, 1)
    maxDeletes: 50%

  # Splits the lamp's version in two.
  - {id: sale, type: provider, file: sale.csv}
  - {id: back_dated, type: consumer, from: sale, object: prices, intersectingPeriods: true}
