# Douyin (抖店): a row for each sub-order, with its own amounts. The export has no buyer account, and no amounts for refunds.
name: douyin
currency: CNY
timeZone: Asia/Shanghai
order:
  id: 主订单编号
  status: 订单状态
  placedAt: 订单提交时间
  deliveredAt: 订单完成时间
  shipBy: 承诺发货时间
  afterSale: 售后状态
  paymentMethod: 支付方式
line:
  id: 子订单编号
  name: 选购商品
  sku: [商家编码, 商品ID]
  options: 商品规格
  unitPrice: 商品单价
  quantity: 商品数量
  shippingFee: 运费
  paid: 订单应付金额
customer:
  name: 收件人
  phone: 收件人手机号
statuses:
  待支付: unpaid
  待发货: pending
  备货中: pending
  部分发货: shipped
  已发货: shipped
  已完成: delivered
  已关闭: cancelled
settledAfterSales: [无售后, 售后关闭]
payOnDelivery: [货到付款*]
optional: [支付方式]
