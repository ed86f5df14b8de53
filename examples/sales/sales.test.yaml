name: a sale without a client is booked to unknown
task: load_sales
parameters: {batch: march}
given:
  north: [{id: 1, customer: Harbour Café, qty: 2, price: 4.505}]
  south: [{id: 2, client: null, qty: 1, price: 9}]
expect:
  status: succeeded
  rows:
    sales:
      - {id: 1, customer: Harbour Café, region: North, price: 4.51, batch: march}
      - {id: 2, customer: unknown, region: South, price: 9, batch: march}
