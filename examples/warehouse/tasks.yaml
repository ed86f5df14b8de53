kind: task
id: nightly
steps:
  - {id: sources, type: tasks, run: [{task: load_customers}, {task: load_products}, {task: stage_new_orders}]}
  - {id: facts, type: tasks, run: [{task: load_facts}]}
---
kind: task
id: load_customers
steps:
  - {id: read, type: provider, file: customers.csv}
  - {id: load, type: consumer, from: read, object: dim_customer, untilNext: true, skipRedundant: true}
---
kind: task
id: load_products
steps:
  - {id: read, type: provider, file: products.csv}
  - {id: load, type: consumer, from: read, object: dim_product}
---
kind: task
id: stage_new_orders
steps:
  - {id: read, type: provider, file: orders/*.csv, newFilesOnly: true}
  - {id: load, type: consumer, from: read, object: stage_orders}
---
kind: task
id: load_facts
steps:
  - {id: orders, type: provider, object: stage_orders, incremental: {field: changed, overlap: 10m}}
  - {id: customers, type: provider, object: dim_customer}
  - {id: products, type: provider, object: dim_product}
  # The region that the customer had on the day of the order.
  - id: with_region
    type: join
    inputs: [{from: orders}, {from: customers}]
    match: {customer: code}
    period: {at: day, start: since, end: until}
    take: {region: region}
  - id: with_category
    type: join
    inputs: [{from: with_region}, {from: products}]
    match: {sku: sku}
    take: {category: category}
  - {id: load, type: consumer, from: with_category, map: {total: qty * price}, ignore: [changed], object: fact_orders}
