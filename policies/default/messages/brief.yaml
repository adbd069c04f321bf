# What a supervisor's brief says of the order's market, invoice and chargebacks, and of the customer.
market:
  zh: "订单属于 {market} 市场，适用 {jurisdiction} 的规则。"
  en: "The order is of the market {market}, under the rules of {jurisdiction}."
invoice:
  zh: "已开发票 {number}，退款后需要红冲。"
  en: "Invoice {number} has been issued, and is to be reversed after a refund."
customer:
  zh: "客户等级和标签：{labels}。"
  en: "The customer's tier and tags: {labels}."
returns:
  zh: "近 {days} 天内另有 {count} 次退货，合计 {amount}。"
  en: "Other returns in the last {days} days: {count}, for {amount} in all."
orders_placed:
  zh: "同期下单 {count} 笔。"
  en: "Orders placed in that time: {count}."
past_return:
  zh: "{date} 订单 {order} 退 {amount}。"
  en: "{date}: {amount} on order {order}."
debts:
  zh: "该客户有 {count} 笔极速退款的商品未退回或验货不符。"
  en: "Instant refunds to this customer whose goods never came or failed inspection: {count}."
chargeback_open:
  zh: "拒付 {id}（{amount}）尚未结束，批准后也要等它结束才会退款或发货。"
  en: "Chargeback {id} of {amount} is open. Even once approved, nothing is paid or sent until it ends."
chargeback_won:
  zh: "客户曾发起拒付 {id}（{amount}），商家胜诉。"
  en: "The customer raised chargeback {id} of {amount}, which the shop won."
chargeback_lost:
  zh: "客户已通过拒付 {id} 从银行拿回 {amount}，可退金额已相应减少。"
  en: "The customer got {amount} back through chargeback {id}, which has come off what can be refunded."
