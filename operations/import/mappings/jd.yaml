# JD (京东): a row for each item, each carrying the order's totals. The export has no refunds.
name: jd
currency: CNY
timeZone: Asia/Shanghai
order:
  id: 订单号
  status: 订单状态
  placedAt: 下单时间
  deliveredAt: 订单完成时间
  customerId: 下单帐号
  paymentMethod: 支付方式
  listTotal: 订单金额
  shippingFee: 运费金额
  paid: [应付金额, 余额支付]
line:
  name: 商品名称
  sku: [货号, 商品ID]
  unitPrice: 京东价
  quantity: 订购数量
customer:
  name: 客户姓名
  phone: 联系电话
statuses:
  等待付款: unpaid
  等待出库: pending
  锁定: pending
  暂停: pending
  (锁定)等待出库: pending
  (暂停)等待出库: pending
  等待确认收货: shipped
  (锁定)等待确认收货: shipped
  (暂停)等待确认收货: shipped
  完成: delivered
  已取消: cancelled
  (删除)*: cancelled
payOnDelivery: [货到付款*]
optional: [支付方式]
