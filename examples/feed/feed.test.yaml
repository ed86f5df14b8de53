name: each line of an order becomes a row
task: load_order_lines
expect:
  rows:
    order_lines:
      - {order_id: 1001, sku: DESK, city: Oslo, total: 189}
      - {order_id: 1001, sku: LAMP, city: Oslo, total: 49.90}
      - {order_id: 1002, sku: SHELF, city: null, total: 239.60}
