# Revenue by region, from an order file that has repeats and cancellations.
# Afterwards: ./drover rows revenue
kind: table
id: revenue
key: [region]
fields:
  - {id: region, length: 20}
  - {id: orders, type: integer}
  - {id: total, type: real, length: 12, decimals: 2}
---
kind: task
id: sum_revenue
steps:
  - {id: orders, type: provider, file: orders.csv}
  - {id: shops, type: provider, file: shops.csv}
  # An order that was amended is listed again.
  - {id: latest, type: deduplicate, from: orders, by: [order], keep: last}
  - {id: standing, type: filter, from: latest, where: status <> 'cancelled', map: {amount: qty * price}}
  - id: placed
    type: join
    inputs: [{from: standing}, {from: shops}]
    match: {shop: code}
  - id: totals
    type: group
    from: placed
    by: [region]
    aggregates:
      - {id: orders, function: count}
      - {id: total, function: sum, field: amount}
  - {id: load, type: consumer, from: totals, object: revenue, method: replace-all}
