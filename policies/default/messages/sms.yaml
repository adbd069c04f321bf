# Text messages. A provider that sends only registered templates gets the variables instead of this text.
accepted:
  zh: "您订单{order}的退款申请已受理，退款{amount}{extras}，正在办理。"
  en: "Your refund of {amount} for order {order} is accepted and being processed{extras}."
accepted_return:
  zh: "您订单{order}的退货申请已受理，收货后退款{amount}{extras}。请寄至：{address}。"
  en: "Your return for order {order} is accepted. We refund {amount} on arrival{extras}. Send it to: {address}."
accepted_at_door:
  zh: "您订单{order}的退款申请已受理，请拒收包裹，物流确认后退款{amount}{extras}。"
  en: "Your refund for order {order} is accepted. Please refuse the parcel; we then refund {amount}{extras}."
pickup_booked:
  zh: "您订单{order}的退货已预约{time}上门取件，运单号：{waybill}，取件码：{code}。"
  en: "Pickup for order {order} is booked for {time}. Tracking number: {waybill}. Pickup code: {code}."
evidence_needed:
  zh: "您订单{order}的售后申请需要补充照片，请在{days}天内到售后页面上传。"
  en: "Your request for order {order} needs a photo. Please upload it on the refund page within {days} days."
counter_offer:
  zh: "您订单{order}的售后申请有新方案：退款{amount}，请到售后页面确认。"
  en: "We have a new offer of {amount} for order {order}. Please see the refund page to confirm it."
on_hold:
  zh: "您订单{order}的付款正由银行处理争议，售后暂停，争议结束后自动继续。"
  en: "The payment for order {order} is being disputed with your bank. Your case is on hold, and goes on when that ends."
rejected:
  zh: "很抱歉，您订单{order}的售后申请未通过复核，详情请见售后页面。"
  en: "Sorry, your request for order {order} was not approved. The refund page has the details."
accepted_exchange:
  zh: "您订单{order}的换货申请已受理，仓库验收后发出新商品。请寄至：{address}。"
  en: "Your exchange for order {order} is accepted. Send the goods to: {address}. The replacement follows once they arrive."
exchange_at_door:
  zh: "您订单{order}的换货申请已受理，请拒收包裹，物流确认后发出新商品。"
  en: "Your exchange for order {order} is accepted. Please refuse the parcel; we then send the replacement."
balance_due:
  zh: "您订单{order}的换货需补差价{amount}，请在{days}天内到商城支付。"
  en: "Your exchange for order {order} has a difference of {amount}. Please pay it at the shop within {days} days."
replacement_ready:
  zh: "您订单{order}的换货或补发商品正在备货，发出后会通知您。"
  en: "We are preparing the replacement for order {order}, and will tell you when it leaves."
dispatched:
  zh: "您订单{order}的换货或补发商品已由{carrier}发出，运单号：{waybill}。"
  en: "The replacement for order {order} is on its way with {carrier}. Tracking number: {waybill}."
paid:
  zh: "您的订单{order}已退款{amount}{extras}，请留意到账。"
  en: "We have refunded {amount} for order {order}{extras}."

# These make up {extras}
extra_points:
  zh: "，另退{points}积分"
  en: ", plus {points} points"
extra_coupon:
  zh: "，优惠券一并退回"
  en: ", with your coupon restored"

# Stands for {amount} when all of a refund is in points
only_points:
  zh: "{points}积分"
  en: "{points} points"
