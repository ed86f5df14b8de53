name: only the valid order is loaded
task: load_orders
given:
  read:
    - {id: 1, sku: LAMP-01, qty: 2}
    - {id: 2, sku: LAMP-01, qty: two}
    - {id: 3, sku: LAMP-01, qty: 0}
    - {id: 4, qty: 1}
expect:
  status: partial
  rows: {orders: [{id: 1}]}
  errors:
    - {row: 2, code: BAD_VALUE, field: qty}
    - {row: 3, code: REJECTED, message: The quantity must be positive.}
    - {row: 4, code: REQUIRED, field: sku}
