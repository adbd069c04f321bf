# What a customer reads in a chat, besides the messages of a refund.
# Keep the {variables}; a template that you delete falls back to the default.

# Progress, shown while the agent works
looking_up_order:
  zh: "我帮您查一下订单"
  en: "Let me look up your order"
tracking_parcel:
  zh: "我帮您查一下物流"
  en: "Let me check on your parcel"
working_on_refund:
  zh: "我来为您处理退款申请"
  en: "Let me see to your refund request"
looking_up_records:
  zh: "我帮您查一下进度"
  en: "Let me check where that stands"
opening_ticket:
  zh: "我来为您登记"
  en: "Let me pass that on to our team"
searching:
  zh: "我帮您查一下相关说明"
  en: "Let me look that up"
finding_remedy:
  zh: "我帮您看看有什么方案"
  en: "Let me see what we can offer"
still_working:
  zh: "还在为您处理，结果稍后会显示在这里。"
  en: "I'm still working on this. The answer will appear here shortly."

# Courtesies
greeting:
  zh: "您好，我是{shop}的 AI 售后助手小智，可以帮您查订单和物流、办理退款退货、换货、补发或发票。请问需要什么帮助？"
  en: "Hello, I'm Xiaozhi, the AI after-sales assistant at {shop}. I can track an order, arrange a refund or return, or ask for an exchange or invoice. How can I help?"
welcome:
  zh: "不客气！还有其他需要，随时告诉我。"
  en: "You're welcome! Let me know if you need anything else."
goodbye:
  zh: "好的，祝您生活愉快！"
  en: "Goodbye, and have a good day!"
noted:
  zh: "好的。还有其他需要，随时告诉我。"
  en: "All right. Let me know if you need anything else."
how_to_add_photo:
  zh: "确认退款之后，在这笔退款下点击上传照片即可；在微信里，直接发送照片就行。"
  en: "Once you have confirmed a refund, use its upload button to add the photo. In WeChat, just send it."
how_to_book_pickup:
  zh: "退款申请受理后，如果支持上门取件，可以在这笔退款下预约时间；也可以自行寄回，再把快递单号告诉我。"
  en: "Once a refund is accepted, you can book a pickup on it where we offer one. Or post the goods yourself and tell me the tracking number."
sorry:
  zh: "非常抱歉给您带来了不好的体验。"
  en: "I'm very sorry about this."
ask_what_happened:
  zh: "请告诉我是哪个订单、遇到了什么问题，我马上帮您处理。也可以回复“投诉”登记投诉，或回复“转人工”。"
  en: "Tell me which order it is and what went wrong, and I'll get on it. You can also say \"file a complaint\" or \"talk to a person\"."
unsure:
  zh: "抱歉，这个问题我没有查到可靠的答案。我可以帮您查订单和物流、办理退款退货、换货、补发或发票；也可以回复“转人工”。"
  en: "Sorry, I couldn't find a reliable answer to that. I can track an order, arrange a refund or return, or ask for an exchange or invoice. You can also say \"talk to a person\"."
unsure_again:
  zh: "抱歉，我还是没能帮上忙。"
  en: "Sorry, I'm still not able to help with that."
offer_person:
  zh: "需要为您转人工客服吗？"
  en: "Would you like me to pass you to a person?"
own_account_only:
  zh: "为了保护隐私，我只能查询和处理您本人账户下的订单，不能提供其他顾客的信息。"
  en: "For privacy, I can only look at your own account. I can't share anything about another customer."
lookup_failed:
  zh: "抱歉，系统暂时没能完成这一步，已转人工跟进（工单 {ticket}）。您也可以稍后再试。"
  en: "Sorry, I couldn't complete that just now, so our team will follow up (ticket {ticket}). You can also try again later."
source:
  zh: "（来源：《{title}》）"
  en: "(Source: {title})"

# Orders and parcels
# A date format: https://moment.github.io/luxon/#/formatting?id=table-of-tokens
date:
  zh: "M月d日"
  en: "d LLLL"
order:
  zh: "订单 {order}（{items}）：{status}，{placed}下单，实付 {amount}。"
  en: "Order {order} ({items}): {status}. Placed on {placed}; {amount} paid."
order_choice:
  zh: "{number}. {order}：{items}，{status}"
  en: "{number}. {order}: {items}, {status}"
which_order:
  zh: "请问是哪一个订单？回复订单号、商品名或序号都可以。"
  en: "Which order do you mean? Reply with its order number, the product, or its place in the list."
older_orders:
  zh: "（只列出了其中 {count} 个）"
  en: "(Only {count} of them are listed.)"
no_orders:
  zh: "您的账户下还没有订单。如果是用其他账号下单的，请换那个账号登录。"
  en: "There are no orders in your account. If you ordered with another account, please sign in with that one."
status_unpaid:
  zh: "待付款"
  en: "awaiting payment"
status_pending:
  zh: "待发货"
  en: "not shipped yet"
status_shipped:
  zh: "已发货"
  en: "shipped"
status_delivered:
  zh: "已签收"
  en: "delivered"
status_cancelled:
  zh: "已取消"
  en: "cancelled"
status_refunded:
  zh: "已退款"
  en: "refunded"
delivered_on:
  zh: "签收时间是{date}。"
  en: "It was delivered on {date}."
ships_by:
  zh: "预计{date}前发货。"
  en: "It should ship by {date}."
ship_date_passed:
  zh: "原定{date}前发货，现已超时，非常抱歉。"
  en: "It was due to ship by {date}. I'm sorry that it hasn't."
no_ship_date:
  zh: "暂时没有预计发货时间。"
  en: "There is no shipping date yet."
parcel:
  zh: "{carrier} {waybill}：{trace}。"
  en: "{carrier} {waybill}: {trace}."
trace:
  zh: "{trace}（{date}）"
  en: "{trace} ({date})"
parcel_no_trace:
  zh: "暂无物流记录"
  en: "no tracking record yet"
parcel_moving:
  zh: "运输中"
  en: "on its way"
parcel_signed:
  zh: "已签收"
  en: "delivered"
parcel_returning:
  zh: "正在退回"
  en: "on its way back to us"
parcel_returned:
  zh: "已退回"
  en: "back with us"
no_waybill:
  zh: "暂时查不到运单号。"
  en: "There is no tracking number yet."
arrives:
  zh: "预计{date}送达。"
  en: "It should arrive on {date}."
arrival_passed:
  zh: "原预计{date}送达，现已超时。"
  en: "It was expected on {date}, so it is late."
no_estimate:
  zh: "暂时没有预计送达时间。"
  en: "There is no arrival estimate yet."
stalled:
  zh: "物流已经 {days} 天没有更新，非常抱歉。您可以申请退款，也可以让我们向快递公司核查。"
  en: "It hasn't moved for {days} days, and I'm sorry. You can ask for a refund, or we can chase the carrier."
not_received:
  zh: "没有收到货"
  en: "I have not received it"
signed_but_missing:
  zh: "如果没有拿到，请先看看快递柜、驿站，或问问家人是否代收。"
  en: "If you don't have it, please check any locker or pickup point, and ask whether someone took it in for you."

# Refunds
can_refund:
  zh: "订单 {order}（{items}）可以申请退款，预计可退 {amount}。"
  en: "Order {order} ({items}) can be refunded; it would come to {amount}."
if_unopened:
  zh: "这是按商品未拆封估算的，拆封或使用后结果可能不同。"
  en: "That assumes it is unopened; if it has been opened or used, the answer may differ."
offer_refund:
  zh: "需要现在为您申请吗？"
  en: "Shall I start the refund?"
faults_still_count:
  zh: "如果商品有质量问题，仍然可以申请。"
  en: "If something is wrong with it, you can still claim."
options:
  zh: "很抱歉订单 {order}（{items}）出了问题。我可以为您申请退款、换货、补发或维修，您希望怎么处理？"
  en: "I'm sorry about the trouble with order {order} ({items}). I can start a refund, or ask for an exchange, a resend or a repair. Which would you like?"
options_size:
  zh: "订单 {order}（{items}）不合适的话，可以换货，也可以退货退款，您希望怎么处理？"
  en: "If order {order} ({items}) doesn't fit, you can exchange it or return it for a refund. Which would you like?"
nothing_to_confirm:
  zh: "目前没有需要您确认的退款。需要申请的话，告诉我订单号和原因就好。"
  en: "There is no refund waiting for you to confirm. To start one, tell me the order and the reason."
quote_waiting:
  zh: "订单 {order} 的退款 {amount} 还在等您确认，如无问题请回复“确认”。"
  en: 'Your refund of {amount} for order {order} is still waiting for you. Reply "confirm" to go ahead.'
offer_withdrawal:
  zh: "需要为您撤销这次申请吗？如果只是想修改商品或原因，直接告诉我就好。"
  en: "Shall I withdraw this request? To change the items or the reason instead, just tell me."
no_refunds:
  zh: "没有查到您的退款申请。需要申请的话，告诉我订单号和原因就好。"
  en: "I can't find a refund request of yours. To start one, tell me the order and the reason."
no_refund_for_order:
  zh: "订单 {order} 没有退款申请。"
  en: "There is no refund request for order {order}."
nothing_to_withdraw:
  zh: "您目前没有进行中的退款申请，不需要撤销。"
  en: "You have no refund in progress, so there is nothing to withdraw."
waybill_on_other:
  zh: "单号 {waybill} 已经记在订单 {order} 的退货上。请问是之前记错了，还是两单一起寄的？"
  en: "{waybill} is already on the return for order {order}. Was that a mistake, or are both in one parcel?"
whose_waybill:
  zh: "请问 {waybill} 是您寄回订单 {order} 商品的快递单号吗？"
  en: "Is {waybill} the tracking number of your return for order {order}?"
which_refund:
  zh: "您有几笔进行中的退款，请问是哪个订单的？"
  en: "You have more than one refund in progress. Which order do you mean?"
refund:
  zh: "订单 {order} 的退款：{status}。"
  en: "Refund for order {order}: {status}."
refund_with_amount:
  zh: "订单 {order} 的退款（{amount}）：{status}。"
  en: "Refund of {amount} for order {order}: {status}."
refund_collecting:
  zh: "等您补充信息"
  en: "waiting for details from you"
refund_awaiting_confirmation:
  zh: "等您确认"
  en: "waiting for you to confirm"
refund_awaiting_evidence:
  zh: "等您上传照片"
  en: "waiting for your photo"
refund_awaiting_approval:
  zh: "专员复核中"
  en: "under review by a specialist"
refund_awaiting_payment:
  zh: "等您支付差价"
  en: "waiting for you to pay the difference"
refund_awaiting_dispatch:
  zh: "新商品正在备货"
  en: "waiting for us to send the replacement"
refund_awaiting_return:
  zh: "等您寄回商品"
  en: "waiting for you to send the goods back"
refund_awaiting_receipt:
  zh: "等仓库收货"
  en: "waiting for our warehouse to receive the goods"
refund_paying:
  zh: "正在退款"
  en: "being paid"
refund_paid_early:
  zh: "已提前退款，等仓库收货"
  en: "paid ahead, while the goods are on their way to us"
refund_held:
  zh: "等银行争议结束"
  en: "waiting for a dispute with your bank to end"
refund_completed:
  zh: "已退款"
  en: "paid"
refund_refused:
  zh: "不符合退款条件"
  en: "not eligible"
refund_needs_attention:
  zh: "人工处理中"
  en: "with our team"
refund_rejected:
  zh: "复核未通过"
  en: "not approved"
refund_withdrawn:
  zh: "已撤销"
  en: "withdrawn"
refund_expired:
  zh: "已超时关闭"
  en: "timed out"
ask_carrier:
  zh: "请问是哪家快递？请把快递公司和单号一起发给我。"
  en: "Which carrier is it? Please send me the carrier's name together with the tracking number."
ask_waybill:
  zh: "好的，请把退货的快递公司和单号发给我。"
  en: "Thank you. Please send me the carrier and tracking number of your return."

# Store credit
credit_offer:
  zh: "订单 {order} 虽然无法退款，我们可以补偿您 {amount} 店铺余额，下次购物可用。接受请回复“接受”；想换货的话也可以告诉我。"
  en: "Although order {order} can't be refunded, we can offer you {amount} in store credit for a later purchase. Reply \"accept\" to take it, or tell me if you would rather have an exchange."
credit_booked:
  zh: "已为您存入 {amount} 店铺余额。"
  en: "{amount} of store credit has been added to your account."
credit_with_staff:
  zh: "您已接受 {amount} 店铺余额补偿，将由客服为您存入（工单 {ticket}）。"
  en: "You have accepted {amount} of store credit, and our team will add it (ticket {ticket})."
credit_given_before:
  zh: "订单 {order} 已经补偿过 {amount} 店铺余额，不能重复补偿。"
  en: "Order {order} has already had {amount} of store credit, and can't have it twice."
credit_lapsed:
  zh: "抱歉，这个补偿方案已经失效。"
  en: "Sorry, that offer no longer stands."
no_credit:
  zh: "抱歉，这种情况我无法直接给予补偿。"
  en: "Sorry, I'm not able to offer compensation for this myself."
suggest_exchange:
  zh: "订单 {order} 虽然无法退款，但可以试试换货。"
  en: "Although order {order} can't be refunded, an exchange may be possible."

# Tickets
topic_exchange:
  zh: "换货"
  en: "exchange"
topic_reship:
  zh: "补发"
  en: "resend"
topic_repair:
  zh: "维修"
  en: "repair"
topic_price_protection:
  zh: "价保"
  en: "price protection"
topic_urge_shipping:
  zh: "催发货"
  en: "faster shipping"
topic_change_address:
  zh: "改地址"
  en: "address change"
topic_invoice:
  zh: "发票"
  en: "invoice"
topic_complaint:
  zh: "投诉"
  en: "complaint"
topic_parcel_trace:
  zh: "物流核查"
  en: "parcel trace"
topic_question:
  zh: "咨询"
  en: "question"
topic_handover:
  zh: "人工服务"
  en: "talk to a person"
topic_store_credit:
  zh: "店铺余额"
  en: "store credit"
topic_chat_failure:
  zh: "系统故障跟进"
  en: "follow-up"
topic_other:
  zh: "售后"
  en: "after-sales"
offer_ticket:
  zh: "需要为订单 {order} 提交{topic}工单吗？"
  en: "Shall I open a ticket ({topic}) for order {order}?"
ticket_opened:
  zh: "已为订单 {order} 提交{topic}工单 {ticket}，客服会在服务时间（{hours}）内跟进。"
  en: "I've opened ticket {ticket} ({topic}) for order {order}. Our team will follow up during service hours ({hours})."
ticket_opened_no_order:
  zh: "已为您提交{topic}工单 {ticket}，客服会在服务时间（{hours}）内跟进。"
  en: "I've opened ticket {ticket} ({topic}). Our team will follow up during service hours ({hours})."
ticket_exists:
  zh: "{topic}工单 {ticket} 已在处理中，无需重复提交，您刚才的话我也补充进去了。"
  en: "Ticket {ticket} ({topic}) is already open, and I've added what you just said."
ticket_updated:
  zh: "收到，已补充到工单 {ticket}。"
  en: "Thank you. I've added that to ticket {ticket}."
ask_exchange:
  zh: "请告诉我要换哪件商品、换成什么尺码或颜色，我补充给客服。"
  en: "Please tell me which item it is, and the size or colour that you want."
ask_reship:
  zh: "请告诉我缺少哪件商品、少了几件，我补充给客服。"
  en: "Please tell me which item is missing, and how many."
ask_repair:
  zh: "请描述一下故障现象，我补充给客服。"
  en: "Please describe the fault, so that I can pass it on."
ask_price_protection:
  zh: "请告诉我您看到的现价，我补充给客服。"
  en: "Please tell me the price that you see now."
ask_change_address:
  zh: "请把新的收货地址、收件人和电话发给我。地址是否改成，以客服答复为准。"
  en: "Please send me the new address, name and phone number. Our team will tell you whether it can still be changed."
ask_invoice:
  zh: "请告诉我发票抬头和接收邮箱；公司抬头还需要税号。"
  en: "Please tell me the name for the invoice and your e-mail address, and for a company its tax number."
ask_complaint:
  zh: "方便说说具体经过和涉及的订单吗？我会补充到工单里。"
  en: "Could you tell me what happened, and with which order? I'll add it to the ticket."
too_late_for_address:
  zh: "这个订单已经不能修改地址了。"
  en: "The address of this order can no longer be changed."
ticket:
  zh: "工单 {ticket}（{topic}，订单 {order}，{date}提交）：{status}"
  en: "Ticket {ticket} ({topic}, order {order}, opened on {date}): {status}"
ticket_no_order:
  zh: "工单 {ticket}（{topic}，{date}提交）：{status}"
  en: "Ticket {ticket} ({topic}, opened on {date}): {status}"
ticket_waiting:
  zh: "已受理，等待客服处理。"
  en: "received, and waiting for our team."
ticket_taken:
  zh: "客服正在处理。"
  en: "our team is working on it."
ticket_resolved:
  zh: "已处理完毕。"
  en: "resolved."
ticket_reply:
  zh: "客服回复：{reply}"
  en: "Our team replied: {reply}"
no_tickets:
  zh: "没有查到您的相关工单。"
  en: "I can't find such a ticket of yours."

# Handing over
button_person:
  zh: "转人工"
  en: "Talk to a person"
button_accept:
  zh: "接受补偿"
  en: "Accept the offer"
handed_over:
  zh: "已为您转接人工客服，服务时间：{hours}。客服接入后会在这里回复您；在此之前，我可以继续帮您。"
  en: "I've asked a person to join. Our service hours are {hours}, and they will reply right here. Until then, I can keep helping you."
still_waiting:
  zh: "您已在人工客服的队列中，服务时间：{hours}。客服接入后会在这里回复您；在此之前，我可以继续帮您。"
  en: "You are in the queue for a person. Our service hours are {hours}, and they will reply right here. Until then, I can keep helping you."
staff_joined:
  zh: "人工客服已接入。"
  en: "A member of our team has joined."
staff_left:
  zh: "人工服务已结束，接下来由小智继续为您服务。"
  en: "Our team member has left, and Xiaozhi is here to help again."

# Memory and SMS
remembered:
  zh: "好的，我记住了：{note}。以后您提到的偏好我也会留意；发送“你记得我什么”可以查看，发送“清除我的记忆”可以删除。"
  en: "I'll remember that: {note}. I'll also note preferences that you mention later. Ask \"What do you remember about me?\" to see them, or say \"Forget everything about me\"."
cannot_remember:
  zh: "这条我没有记下。请用一句话告诉我要记住什么；密码、电话、卡号和证件号我不会保存。"
  en: "I haven't saved that. Please tell me in one sentence what to remember. I never keep passwords, or phone, card or ID numbers."
ask_consent:
  zh: "如果希望我记住，请说“帮我记住……”。"
  en: 'If you would like me to keep that, say "Remember that…".'
notes:
  zh: "您之前告诉过我："
  en: "Here is what you have told me:"
note:
  zh: "· {note}"
  en: "· {note}"
no_notes:
  zh: "除了退款和工单记录，我没有保存您的相关信息。"
  en: "Apart from your refunds and tickets, I have nothing like that saved about you."
forgot:
  zh: "好的，已经删除这条记忆。"
  en: "Done, I've forgotten that."
forgot_all:
  zh: "好的，已清除关于您的全部记忆。退款和工单记录仍会保留。"
  en: "Done, I've forgotten everything that you told me. The records of your refunds and tickets remain."
sms_off:
  zh: "好的，不会再给您发短信了。退款进度可以随时在这里查看。"
  en: "All right, we won't text you any more. You can check on a refund here at any time."
sms_on:
  zh: "好的，已恢复短信通知。"
  en: "All right, text notifications are back on."
sms_off_at_shop:
  zh: "您在店铺账户里也关闭了短信，请在账户设置中重新开启。"
  en: "Texts are also turned off in your shop account. Please turn them on again in its settings."

# Guiding, and explaining a case
take_your_time:
  zh: "好的，不着急，想好了随时告诉我。"
  en: "Of course, take your time."
no_conditions:
  zh: "抱歉，我只能按上面的方案办理，没法答应附加条件，所以还没有提交。对方案有异议的话，可以回复“我要申诉”。"
  en: "Sorry, I can only offer the refund as quoted and can't promise anything more, so it is not confirmed. If you disagree with it, reply \"I want to dispute this\"."
not_understood:
  zh: "抱歉，我没太明白您的意思。请问您想办理什么？"
  en: "Sorry, I didn't quite follow. What would you like to do?"
ask_again:
  zh: "为了不弄错，请您从下面选一项，回复序号也可以："
  en: "So that I get it right, please pick one of these, or send its number:"
still_need:
  zh: "还差一点信息才能继续。"
  en: "I still need one thing to go on."
what_next:
  zh: "请问您想办理什么？"
  en: "What would you like to do?"
what_about_order:
  zh: "关于订单 {order}（{items}），请问您想办理什么？"
  en: "What would you like to do about order {order} ({items})?"
which_service:
  zh: "请问您需要哪项服务？"
  en: "Which of these do you need?"
nothing_started:
  zh: "目前还没有为您申请；需要申请的话，告诉我一声就好。"
  en: "Nothing has been started. Just tell me if you'd like the refund."
taken_as_changed_mind:
  zh: "我先按无理由退货为您核算；如果商品有问题，请告诉我，结果可能不同。"
  en: "I've taken this as a change of mind. If something is wrong with the goods, tell me, as the result may differ."
back_to_refund:
  zh: "回到您的退款："
  en: "Back to your refund. "
not_confirmed_yet:
  zh: "这个申请还没有提交，请您再看一下："
  en: "This is not confirmed yet. Here it is again:"
check_first:
  zh: "提交前想跟您核对一下：您刚才说“{words}”，我不确定有没有理解对。以上内容无误的话，请再回复一次“确认”；不对的话，请告诉我怎么改。"
  en: 'One check before I submit it. You said "{words}", and I may not have understood. If the above is right, confirm once more; if not, tell me what to change.'
which_to_confirm:
  zh: "有几笔退款在等您确认，请问确认哪一笔，还是全部确认？"
  en: "More than one refund is waiting. Which do you confirm, or is it all of them?"
which_to_withdraw:
  zh: "您有几笔进行中的退款，请问要撤销哪一笔？"
  en: "You have more than one refund in progress. Which one shall I withdraw?"
which_change:
  zh: "请问要怎么调整？也可以直接告诉我退哪些、退几件。"
  en: "What would you like to change? You can also just tell me which items, and how many."
what_is_wrong:
  zh: "请问是哪种情况？"
  en: "Which of these is it?"
arrives_after_paying:
  zh: "退款发出后，通常 {minDays}–{maxDays} 个工作日内到账。"
  en: "Once it is paid, it usually arrives in {minDays}–{maxDays} working days."
discount_shared:
  zh: "下单时的优惠按价格分摊到了每件商品上，退的是这件商品实际支付的金额。"
  en: "The order's discount was shared among its items by price, and a refund gives back what was actually paid for each."
shipping_included:
  zh: "下单时的运费 {amount} 已包含在这笔退款里。"
  en: "The {amount} of shipping that you paid is part of this refund."
shipping_paid:
  zh: "下单时的运费 {amount} 已经退给您了。"
  en: "The {amount} of shipping that you paid has been refunded."
no_shipping_paid:
  zh: "订单 {order} 下单时没有收取运费。"
  en: "No shipping was charged on order {order}."
how_to_claim_freight:
  zh: "如果您垫付了退货运费，寄出后可以在这笔退款下上传凭证申请报销。"
  en: "If you pay the postage yourself, you can claim it on this refund with the receipt once the parcel is posted."
dispute_until:
  zh: "如有异议，请在{date}前回复“我要申诉”，会有专员复核。"
  en: "If you disagree, reply \"I want to dispute this\" by {date}, and a specialist will review it."
how_to_dispute:
  zh: "如有异议，请回复“我要申诉”，客服会再与您联系。"
  en: "If you disagree, reply \"I want to dispute this\", and our team will be in touch."
post_by:
  zh: "订单 {order} 的退货请在{date}前寄出。"
  en: "Please post the return for order {order} by {date}."
last_day:
  zh: "{name}：最晚可在{date}申请无理由退货。"
  en: "{name}: the last day to return it for a change of mind is {date}."
last_day_passed:
  zh: "{name}：无理由退货已于{date}截止。"
  en: "{name}: the time to return it for a change of mind ended on {date}."
window_from_delivery:
  zh: "{name}：签收后 {days} 天内可以申请无理由退货。"
  en: "{name}: you have {days} days from delivery to return it for a change of mind."
never_returnable:
  zh: "{name}：不支持无理由退货。"
  en: "{name}: it can't be returned for a change of mind."
no_pickups:
  zh: "抱歉，我们暂不提供上门取件。请自行寄回，再把快递单号告诉我。"
  en: "Sorry, we don't offer pickups. Please post the goods yourself and tell me the tracking number."
ask_pickup_time:
  zh: "请问快递员什么时候上门方便？可以约今天、明天或后天。"
  en: "When should the courier come? It can be today, tomorrow or the day after."
ask_pickup_address:
  zh: "请把取件地址发给我。"
  en: "Please send me the address for the pickup."
ask_pickup_contact:
  zh: "请把取件地址和联系电话发给我。"
  en: "Please send me the address for the pickup, and a phone number."
unnamed_customer:
  zh: "顾客"
  en: "Customer"
ticket_moved:
  zh: "已把工单 {ticket} 改到订单 {order}，您的话也补充进去了。"
  en: "I've moved ticket {ticket} to order {order}, and added what you said."
offer_forgetting:
  zh: "要删除我为您记下的内容吗？"
  en: "Shall I erase what I have noted about you?"

# Buttons. A tap sends the label as the customer's message
choice_yes:
  zh: "好的，请办理"
  en: "Yes, please"
choice_no:
  zh: "暂时不用"
  en: "No, thanks"
choice_other:
  zh: "其他问题"
  en: "Something else"
choice_more:
  zh: "更多服务"
  en: "More services"
choice_refund:
  zh: "申请退款"
  en: "Request a refund"
choice_cancel:
  zh: "取消订单并退款"
  en: "Cancel the order"
choice_apply_anyway:
  zh: "仍要申请"
  en: "Request it anyway"
choice_track:
  zh: "查物流"
  en: "Track my order"
choice_status:
  zh: "查退款进度"
  en: "Check my refund"
choice_withdraw:
  zh: "撤销申请"
  en: "Withdraw my request"
choice_keep_request:
  zh: "保留申请"
  en: "Keep my request"
choice_confirm:
  zh: "确认"
  en: "Confirm"
choice_confirm_all:
  zh: "全部确认"
  en: "Confirm all"
choice_confirm_order:
  zh: "确认 {order}（{amount}）"
  en: "Confirm {order} ({amount})"
choice_change_order:
  zh: "查看或修改 {order}"
  en: "See or change {order}"
choice_change_items:
  zh: "修改商品或数量"
  en: "Change the items"
choice_something_wrong:
  zh: "商品有问题"
  en: "Something is wrong with it"
choice_change_reason:
  zh: "修改原因"
  en: "Change the reason"
choice_dispute:
  zh: "我要申诉"
  en: "I want to dispute this"
choice_goodwill:
  zh: "商品没问题，申请其他补偿"
  en: "Goods are fine, ask for goodwill"
choice_remedy:
  zh: "看看其他方案"
  en: "See other options"
choice_all:
  zh: "全部"
  en: "All of them"
choice_quantity:
  zh: "{quantity} 件"
  en: "{quantity} of them"
choice_move_waybill:
  zh: "记错了，改过来"
  en: "That was a mistake, move it"
choice_one_parcel:
  zh: "两单在同一个包裹里"
  en: "Both are in that parcel"
choice_return_item:
  zh: "退 {name} × {quantity}"
  en: "Return {name} × {quantity}"
choice_keep_item:
  zh: "不退 {name}"
  en: "Keep {name}"
choice_changed_mind:
  zh: "不想要了"
  en: "I changed my mind"
choice_wrong_size:
  zh: "尺码不合适"
  en: "Wrong size"
choice_defective:
  zh: "质量问题"
  en: "It is faulty"
choice_damaged:
  zh: "收到时已破损"
  en: "It arrived damaged"
choice_wrong_item:
  zh: "发错货了"
  en: "I got the wrong item"
choice_not_as_described:
  zh: "与描述不符"
  en: "Not as described"
choice_missing_item:
  zh: "少发了"
  en: "An item is missing"
choice_spoiled:
  zh: "变质了"
  en: "It has spoiled"
choice_not_received:
  zh: "没有收到货"
  en: "It never arrived"
choice_unopened:
  zh: "未拆封"
  en: "Unopened"
choice_opened:
  zh: "已拆封，未使用"
  en: "Opened, not used"
choice_used:
  zh: "已使用"
  en: "Used"

# Compensation, exchanges and resends; changes before delivery
asking_shop:
  zh: "我来向店铺提交申请"
  en: "Let me ask the shop"
remedy:
  zh: "订单 {order} 的{remedy}申请：{status}。"
  en: "Your {remedy} request for order {order}: {status}."
remedy_with_terms:
  zh: "订单 {order} 的{remedy}（{terms}）：{status}。"
  en: "Your {remedy} for order {order} ({terms}): {status}."
remedy_waiting:
  zh: "订单 {order} 的{remedy}（{terms}）还在等您确认，如无问题请回复“确认”。"
  en: "Your {remedy} for order {order} ({terms}) is still waiting for you. Reply \"confirm\" to go ahead."
remedy_refused:
  zh: "无法办理"
  en: "not possible"
remedy_sent:
  zh: "已发出"
  en: "sent"
replacement_sent:
  zh: "订单 {order} 的 {outbound} 已发出。"
  en: "{outbound} has been sent for order {order}."
back_to_request:
  zh: "回到您的申请："
  en: "Back to your request. "
offer_request:
  zh: "需要为订单 {order} 申请{topic}吗？"
  en: "Shall I start that for order {order} ({topic})?"
by_share:
  zh: "补偿按这些商品实付金额的 {share}% 计算，以尚未退还的金额为限。"
  en: "That is {share}% of what you paid for those goods, up to what has not been refunded yet."
by_price_drop:
  zh: "价保退的是每件商品的实付价格与当前售价之差，已退过的差价不再重复计算。"
  en: "Price protection pays what each item cost you above today's price, less any difference that you have had already."
by_dearer_variant:
  zh: "这一款的当前售价明显高于您手上的那款，差价是两者当前售价之差。"
  en: "That variant now sells for a good deal more than yours, and the difference is between their prices today."
by_other_product:
  zh: "换成其他商品时，差价是它的当前售价与原商品实付金额（扣除已退部分）之差。"
  en: "For another product, the difference is between its price today and what you paid for yours, less anything already refunded."
difference_due:
  zh: "差价 {amount} 还没有到账。请在{date}前到商城支付；商城通知我们之后，我会在这里告诉您下一步。逾期未付，换货会自动关闭。"
  en: "We have not received the difference of {amount} yet. Please pay it at the shop by {date}. Once the shop tells us, I'll give you the next step here; otherwise the exchange closes."
difference_later:
  zh: "现在还不用付款：轮到支付差价时，我会在这里告诉您，届时到商城支付即可。"
  en: "There is nothing to pay yet. I'll tell you here when it is due, and you then pay it at the shop."
ask_new_address:
  zh: "请把订单 {order} 新的收货地址发给我；收件人或电话有变化的话，也请一并告诉我。"
  en: "Please send me the new address for order {order}, with the name and phone number if those change too."
offer_address:
  zh: "把订单 {order} 的收货信息改为：{details}。请问对吗？"
  en: "Shall I change the delivery details of order {order} to: {details}?"
offer_hold:
  zh: "订单 {order} 还没有发出，需要先暂停发货吗？"
  en: "Order {order} has not shipped yet. Shall I put it on hold?"
offer_release_hold:
  zh: "需要为订单 {order} 恢复发货吗？"
  en: "Shall I lift the hold on order {order}, so that it ships?"
offer_intercept:
  zh: "拦截后，订单 {order} 的包裹会退回店铺，不再派送。需要拦截吗？"
  en: "If we call back the parcel of order {order}, it returns to the shop and is not delivered. Shall I do that?"
not_on_hold:
  zh: "订单 {order} 没有暂停发货。"
  en: "Order {order} is not on hold."
cannot_change:
  zh: "抱歉，这个订单目前无法办理{topic}。"
  en: "Sorry, I can't do that for this order at present ({topic})."
offer_pickup_fee:
  zh: "上门取件收费 {fee}，将从退款中扣除，实退 {amount}；自行寄回不收这笔费用。请问同意吗？"
  en: "A pickup costs {fee}, which comes off your refund and leaves {amount}. Posting it yourself has no such fee. Do you agree?"
topic_compensation:
  zh: "补偿"
  en: "compensation"
topic_hold:
  zh: "暂停发货"
  en: "hold the shipment"
topic_release_hold:
  zh: "恢复发货"
  en: "resume shipping"
topic_intercept:
  zh: "拦截包裹"
  en: "call back the parcel"
choice_share:
  zh: "约 {share}%"
  en: "About {share}%"
choice_all_of_it:
  zh: "全部"
  en: "All of it"
choice_change_share:
  zh: "修改比例"
  en: "Change how much"
choice_change_variant:
  zh: "换另一款"
  en: "Choose another"
choice_refund_instead:
  zh: "改为退款"
  en: "Refund it instead"
choice_return_instead:
  zh: "改为退货退款"
  en: "Return it for a refund"
choice_late:
  zh: "申请延误补偿"
  en: "Claim for the delay"
choice_agree_fee:
  zh: "同意，预约取件"
  en: "Agree and book"
choice_post_myself:
  zh: "我自己寄"
  en: "I'll post it myself"
