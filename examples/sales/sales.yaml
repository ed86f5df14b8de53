# Unites a CSV file and a workbook into one table.
kind: table
id: sales
key: [id]
fields:
  - {id: id, type: integer}
  - {id: customer, required: true}
  - {id: region}
  - {id: qty, type: integer}
  - {id: price, type: real, length: 10, decimals: 2}
  - {id: sold, type: date}
  - {id: batch}
---
kind: task
id: load_sales
parameters:
  - {id: batch, default: manual}
steps:
  - {id: north, type: provider, file: north.csv}
  - {id: south, type: provider, file: south.xlsx, excel: {sheet: Sales}}
  - id: all
    type: union
    inputs:
      - from: north
        map: {region: "'North'"}
      - from: south
        map: {region: "'South'", customer: "Coalesce(client, 'unknown')"}
  - id: load
    type: consumer
    from: all
    map: {batch: $batch}
    object: sales
