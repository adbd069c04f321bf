# The summary line of each ticket that a refund opens, shown to staff in the shop's language.
approval_overdue:
  zh: "订单 {order} 的退款复核已超时，请主管尽快处理"
  en: "The review of a refund for order {order} is overdue"
dispute:
  zh: "客户对订单 {order} 的处理结果有异议"
  en: "The customer disputes the outcome for order {order}"
receipt_overdue:
  zh: "订单 {order} 的退货寄出已久，仓库仍未收到"
  en: "The return for order {order} was posted but has not arrived"
inspection_overdue:
  zh: "订单 {order} 的退货已送达，请仓库验货，逾期将自动退款"
  en: "The return for order {order} awaits inspection, and pays by itself if nobody objects"
suspicious_waybill:
  zh: "订单 {order} 的退货单号已被使用过，或揽收早于退款申请，请核实"
  en: "The return waybill for order {order} has been used before, or was collected before the refund began"
parcel_not_refused:
  zh: "订单 {order} 的包裹迟迟没有拒收或签收记录，请联系物流"
  en: "The parcel for order {order} has been neither refused nor signed for; ask the carrier"
carrier_claim:
  zh: "订单 {order} 的包裹按丢件退款，请向承运商索赔"
  en: "The parcel for order {order} was refunded as lost; claim against the carrier"
send_back:
  zh: "订单 {order} 退回的商品需要寄还客户"
  en: "The returned goods of order {order} are to go back to the customer"
stopped_unpaid:
  zh: "订单 {order} 可能已停止发货但没有退款，请确认是否恢复发货"
  en: "Order {order} may have been stopped, and was not refunded; check whether it should ship"
freight_review:
  zh: "订单 {order} 的退货运费报销超出限额，请主管复核"
  en: "The return postage claimed for order {order} is over the limit and needs a supervisor"
freight_payout:
  zh: "请财务支付订单 {order} 的退货运费，并登记凭证号"
  en: "Pay the return postage for order {order}, and record the reference"
payout_overdue:
  zh: "订单 {order} 的退款在支付渠道长时间未完成"
  en: "The payout for order {order} has been pending at the gateway for too long"
resend:
  zh: "订单 {order} 的包裹被拒收，其中有客户仍要的商品，请重新寄出"
  en: "The refused parcel of order {order} also held goods that the customer still wants; send them again"
store_credit:
  zh: "客户已接受订单 {order} 的店铺余额补偿，请手工存入并登记凭证号"
  en: "The customer accepted store credit for order {order}; add it by hand, and record the reference"
shipping_withheld:
  zh: "订单 {order} 有变动，运费未自动退还，请核实是否仍需退给客户"
  en: "Order {order} has changed, so its shipping was not refunded; check whether the customer is still owed it"
paid_by_hand_too:
  zh: "订单 {order} 有变动，财务的人工打款登记未被接受。请核实款项是否已付出，避免重复退款"
  en: "Order {order} has changed, so finance's payment by hand was not recorded; check whether the money left, so that it is not paid twice"
replacement_reserve:
  zh: "请为订单 {order} 的换货或补发预留库存，暂不要发出"
  en: "Set stock aside for the replacement on order {order}; do not send it yet"
replacement_send:
  zh: "请发出订单 {order} 的换货或补发商品，并登记快递单号"
  en: "Send the replacement for order {order}, and record its dispatch"
replacement_cancel:
  zh: "订单 {order} 的换货或补发已取消，请不要发出，并释放预留的库存"
  en: "The replacement for order {order} is off: make sure that it does not go out, and put its stock back"
dispatch_overdue:
  zh: "订单 {order} 的换货或补发商品迟迟没有发出"
  en: "The replacement for order {order} has still not been dispatched"
balance_payout:
  zh: "请财务退还订单 {order} 换货时客户支付的差价，并登记凭证号"
  en: "Pay back the difference that the customer paid for the exchange on order {order}, and record the reference"
chargeback:
  zh: "订单 {order} 在退款或补发之后发生拒付。请尽快向支付渠道提交凭证，尚未完成的人工打款请暂停"
  en: "Order {order} has a chargeback after a refund or a replacement. Give the gateway the proof in time, and hold any payment by hand"
paid_during_chargeback:
  zh: "订单 {order} 有未结束的拒付，财务的人工打款登记未被接受。请核实款项是否已付出，避免重复退款"
  en: "Order {order} has an open chargeback, so finance's payment by hand was not recorded; check whether the money left, so that it is not paid twice"
instant_refund_debt:
  zh: "订单 {order} 已极速退款，但商品未退回或验货不符，请联系客户追回款项"
  en: "Order {order} had an instant refund, but its goods never came or failed inspection; recover the amount from the customer"
reverse_invoice:
  zh: "订单 {order} 已退款，请红冲发票的对应金额"
  en: "Order {order} has been refunded; reverse its invoice for that amount"

# Why a refund needs attention
replacement_failed:
  zh: "售后单 {refund} 连续两次未能在商城预留、放行或取消换货商品，恢复后请重试"
  en: "Case {refund} twice failed to reserve, release or cancel its replacement at the shop; retry once that is back"
order_service:
  zh: "退款 {refund} 读取订单或停止发货失败，恢复后请重试"
  en: "Refund {refund} could not read or stop its order; retry once the order service is back"
logistics:
  zh: "退款 {refund} 连续两次调用物流失败，恢复后请重试"
  en: "Refund {refund} could not reach the carrier twice; retry once it is back"
payout_failed:
  zh: "退款 {refund} 连续两次调用支付渠道失败，结果未知。请勿手工打款，恢复后请重试"
  en: "Refund {refund} could not reach the gateway twice, and may have paid. Do not pay by hand; retry once it is back"
payout_declined:
  zh: "退款 {refund} 被支付渠道拒绝，请按原因处理后重试"
  en: "The gateway declined refund {refund}; mend the cause, then retry"
manual_payout:
  zh: "退款 {refund} 需要人工退回，办妥后请登记凭证号"
  en: "Refund {refund} is to be paid by hand; record the reference when it is"
stop_unconfirmed:
  zh: "请停止订单 {order} 的发货，并登记是否拦截成功"
  en: "Stop the shipment of order {order}, and record whether that worked"
run_stopped:
  zh: "退款 {refund} 的工作流已被停止，请重试或撤销"
  en: "The workflow of refund {refund} was stopped; retry it or withdraw it"
internal_error:
  zh: "退款 {refund} 遇到系统错误，请查看日志后重试"
  en: "Refund {refund} hit an internal error; see the log, then retry"
