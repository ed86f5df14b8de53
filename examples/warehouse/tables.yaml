# The orders as they arrive.
kind: table
id: stage_orders
key: [id]
fields:
  - {id: id, type: integer}
  - {id: day, type: date}
  - {id: customer}
  - {id: sku}
  - {id: qty, type: integer}
  - {id: price, type: real, decimals: 2}
  - {id: changed, type: datetime}
---
# A customer who moves gets a new version.
kind: dictionary
id: dim_customer
key: [code]
period: {start: since, end: until}
fields: [{id: code}, {id: name}, {id: region}, {id: since, type: date}, {id: until, type: date}]
---
kind: dictionary
id: dim_product
key: [sku]
fields: [{id: sku}, {id: name}, {id: category}]
---
kind: table
id: fact_orders
key: [id]
fields:
  - {id: id, type: integer}
  - {id: day, type: date}
  - {id: customer}
  - {id: region}
  - {id: sku}
  - {id: category}
  - {id: total, type: real, decimals: 2}
