# WooCommerce, from WebToffee's export with items in separate columns. Times are in the shop's own zone.
name: woocommerce
order:
  id: order_number
  status: status
  placedAt: order_date
  customerId: [customer_id, billing_email]
  currency: order_currency
  shippingFee: shipping_total
  discount: discount_total
  tax: tax_total
  paid: order_total
  refunded: { column: refund_items, key: amount }
  paymentMethod: payment_method
  paymentReference: transaction_id
  market: shipping_country
fees:
  surcharge: fee_total
line:
  name: Product Item {n} Name
  sku: Product Item {n} SKU
  total: Product Item {n} Subtotal
  quantity: Product Item {n} Quantity
customer:
  name: [billing_first_name, billing_last_name]
  phone: billing_phone
  email: billing_email
statuses:
  pending: unpaid
  on-hold: unpaid
  failed: unpaid
  processing: pending
  # WooCommerce does not know when a parcel arrives.
  completed: shipped
  cancelled: cancelled
  refunded: refunded
methods:
  stripe: stripe
payOnDelivery: [cod]
optional: [fee_total, shipping_country]
