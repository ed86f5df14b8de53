name: an order gets the region that its customer had on its day
task: load_facts
given:
  dim_customer:
    - {code: C1, region: North, since: 2026-01-01, until: 2026-02-01}
    - {code: C1, region: East, since: 2026-02-01}
  dim_product: [{sku: LAMP, category: Lighting}]
  stage_orders:
    - {id: 1, day: 2026-01-31, customer: C1, sku: LAMP, qty: 2, price: 24.90}
    - {id: 2, day: 2026-02-01, customer: C1, sku: LAMP, qty: 1, price: 24.90}
expect:
  rows:
    fact_orders:
      - {id: 1, region: North, total: 49.80}
      - {id: 2, region: East, total: 24.90}
---
name: the nightly run loads the sources, and then the facts
task: nightly
expect:
  status: succeeded
  rows: {fact_orders: [{id: 1}, {id: 2}, {id: 3}, {id: 4}]}
