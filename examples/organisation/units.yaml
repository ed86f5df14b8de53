# Makes a tree equal to a list in which children come before their parents.
# Afterwards: ./drover rows units --parent OPS
kind: dictionary
id: units
key: [code]
parent: part_of
fields:
  - {id: code, length: 10}
  - {id: name, required: true}
  - {id: part_of, length: 10}
---
kind: task
id: sync_units
steps:
  - {id: read, type: provider, file: units.csv}
  - {id: sync, type: consumer, from: read, object: units, method: replace-all, maxDeletes: 25%}
