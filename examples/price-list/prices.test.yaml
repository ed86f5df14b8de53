name: the late list and the sale leave April's price alone
task: load_prices
given:
  april: [{sku: LAMP, price: 30}]
  january: [{sku: LAMP, price: 25}]
  sale: [{sku: LAMP, price: 19, since: 2026-02-01, until: 2026-03-01}]
expect:
  rows:
    prices:
      - {price: 25, since: 2026-01-01, until: 2026-02-01}
      - {price: 19, since: 2026-02-01, until: 2026-03-01}
      - {price: 25, since: 2026-03-01, until: 2026-04-01}
      - {price: 30, since: 2026-04-01, until: null}
