# An address change, a hold and an interception. These four fill {what}.
change_address:
  zh: "修改收货信息"
  en: "change the delivery details"
hold:
  zh: "暂停发货"
  en: "hold the shipment"
release_hold:
  zh: "恢复发货"
  en: "resume the shipment"
intercept:
  zh: "拦截包裹"
  en: "call back the parcel"

# What the customer is told
requested:
  zh: "已为订单 {order} 申请{what}，正在等待结果，目前尚未生效。"
  en: "I have asked to {what} for order {order}. It is not confirmed yet."
with_staff:
  zh: "订单 {order} 需要由工作人员{what}，已创建工单 {ticket}。目前尚未生效，有结果后会回复您。"
  en: "Our staff have to {what} for order {order}, so I have opened ticket {ticket}. It is not done yet; they will reply with the result."
declined:
  zh: "很抱歉，订单 {order} 无法{what}。"
  en: "Sorry, we could not {what} for order {order}."
superseded:
  zh: "订单 {order} {what}的申请已被之后的申请取代。"
  en: "A later request has replaced the one to {what} for order {order}."
change_address_done:
  zh: "订单 {order} 的收货信息已修改，尚未发出的商品将按新信息寄送。"
  en: "The delivery details of order {order} are changed. Whatever has not shipped will go by the new ones."
hold_done:
  zh: "订单 {order} 尚未发出的商品已暂停发货。需要恢复发货时请告诉我们。"
  en: "Whatever has not shipped of order {order} is on hold. Tell us when you want it sent."
release_hold_done:
  zh: "订单 {order} 已恢复发货。"
  en: "The hold on order {order} is lifted."
intercept_done:
  zh: "订单 {order} 的包裹已拦截，将退回店铺。拦截不会自动退款，如需退款请提出申请。"
  en: "The parcel of order {order} has been called back and will return to the shop. That alone refunds nothing, so ask for a refund if you want one."
change_address_too_late:
  zh: "订单 {order} 已经发出，来不及修改收货信息了。如果还未签收，可以联系快递改派，或申请拦截包裹。"
  en: "Order {order} has already shipped, so its delivery details cannot be changed. If it has not arrived, you can ask the carrier to redirect it, or ask us to call it back."
hold_too_late:
  zh: "订单 {order} 已经发出，来不及暂停了。如果还未签收，可以申请拦截包裹。"
  en: "Order {order} has already shipped, so it cannot be held. If it has not arrived, you can ask us to call it back."
release_hold_too_late:
  zh: "订单 {order} 已经发出，无需恢复发货。"
  en: "Order {order} has already shipped, so there is no hold to lift."
intercept_too_late:
  zh: "订单 {order} 的包裹已来不及拦截。您可以拒收，或在签收后申请退货。"
  en: "It is too late to call back the parcel of order {order}. You can refuse it at the door, or ask for a return once you have it."

# The summary line of the task for staff
task:
  zh: "请为订单 {order} {what}，并登记结果"
  en: "Please {what} for order {order}, and record the result"
task_after_failure:
  zh: "订单 {order} {what}时连续两次调用店铺系统失败，可能已生效。请重试，或人工处理后登记结果"
  en: "The shop failed twice to {what} for order {order}, and may have done it. Retry, or see to it and record the result"
task_if_suspicious:
  zh: "订单 {order} 被标记为可疑，请先核实客户身份，再{what}并登记结果"
  en: "Order {order} is flagged as suspicious. Check who is asking before you {what}, and record the result"
