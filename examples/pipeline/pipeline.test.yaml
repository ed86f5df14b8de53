name: an order counts as it last stood
task: sum_revenue
given:
  orders:
    - {order: 1, shop: BER, qty: 1, price: 10, status: paid}
    - {order: 2, shop: BER, qty: 2, price: 5.25, status: paid}
    - {order: 1, shop: BER, qty: 1, price: 10, status: cancelled}
  shops: [{code: BER, region: North}]
expect:
  rows:
    standing: [{order: 2, amount: 10.50}]
    revenue: [{region: North, orders: 1, total: 10.50}]
