# Pinduoduo (拼多多): one item an order. The export has no buyer account, and no amounts for refunds.
name: pinduoduo
currency: CNY
timeZone: Asia/Shanghai
order:
  id: 订单号
  status: 订单状态
  placedAt: [订单成交时间, 支付时间]
  deliveredAt: 确认收货时间
  shipBy: 承诺发货时间
  estimatedDelivery: 承诺送达时间
  carrier: 快递公司
  trackingNumber: 快递单号
  paymentReference: 支付ID
  afterSale: 售后状态
  shippingFee: [邮费(元), 送货入户费(元), 送货入户并安装费(元)]
  discount: [店铺优惠折扣(元), 平台优惠折扣(元), 多多支付立减金额(元)]
  paid: 用户实付金额(元)
fees:
  installation: 上门安装费(元)
line:
  name: 商品
  sku: [商家编码-规格维度, 商家编码-商品维度, 样式ID]
  options: 商品规格
  category: 商品一级类目
  total: 商品总价(元)
  quantity: 商品数量(件)
customer:
  phone: 用户购买手机号
statuses:
  待支付: unpaid
  待发货: pending
  已发货，待签收: shipped
  已发货，待收货: shipped
  已签收: delivered
  已收货: delivered
  已取消: cancelled
  未发货，退款成功: refunded
  已发货，退款成功: refunded
  已收货，退款成功: refunded
# Add your own categories; any other is "general".
categories:
  女装*: apparel
  男装*: apparel
  零食*: food
settledAfterSales: [无售后或售后取消]
