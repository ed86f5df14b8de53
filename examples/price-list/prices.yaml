# Keeps a history of prices from whole lists, in whatever order they come, then
# cuts a back-dated sale into it.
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
  - {id: april, type: provider, file: april.csv}
  - id: newer_list
    type: consumer
    from: april
    object: prices
    snapshot: Date(2026, 4, 1)
    clear: true # The example starts afresh each time.

  # January's list comes late, and holds only until April's. The lamp cost the same, so it has one
  # version. The desk was cheaper, the sofa was still sold, and the shelf was not yet.
  - {id: january, type: provider, file: january.csv}
  - {id: late_list, type: consumer, from: january, object: prices, snapshot: "Date(2026, 1, 1)"}

  # Splits the lamp's version in two.
  - {id: sale, type: provider, file: sale.csv}
  - {id: back_dated, type: consumer, from: sale, object: prices, intersectingPeriods: true}
