# What a customer reads during a refund. Keep the {variables}; a template that you delete falls back to the default.

# Finding out what is wanted
separator:
  zh: "、"
  en: ", "
item:
  zh: "{name} × {quantity}"
  en: "{name} × {quantity}"
ask_order:
  zh: "请问您要处理哪个订单？请告诉我订单号。"
  en: "Which order is this about? Please give me the order number."
order_choice:
  zh: "· {order}：{items}"
  en: "· {order}: {items}"
order_unknown:
  zh: "没有在您的账户下找到订单 {order}，请核实订单号后再告诉我。"
  en: "I couldn't find order {order} in your account. Please check the order number and send it again."
order_found:
  zh: "已找到订单 {order}（{items}）。"
  en: "I found order {order} ({items})."
likely_amount:
  zh: "预计可退 {amount}。"
  en: "The refund would likely be {amount}."
only_for_faults:
  zh: "该订单不适用无理由退货；如果商品有问题，仍然可以申请。"
  en: "This order can't be returned for a change of mind, but you can still claim if something is wrong with it."
review_ahead:
  zh: "这笔退款需要专员复核，通过后才会退款。"
  en: "This refund needs review by a specialist before it is paid."
ask_items:
  zh: "请问您要退哪件商品、退几件？可以回复名称或序号，整单退请回复“全部”。"
  en: 'Which items would you like refunded, and how many? Reply with a name or number, or "all".'
ask_quantity:
  zh: "{name} 共 {quantity} 件，请问要处理几件？回复数量或“全部”即可。"
  en: 'How many of the {quantity} × {name} is this about? Reply with a number, or "all".'
ask_reason:
  zh: "请问退款原因是什么？比如不想要了、质量问题或没有收到货。"
  en: "What is the reason for the refund? For example: you changed your mind, it is faulty, or it didn't arrive."
ask_reason_and_condition:
  zh: "请问退款原因是什么？比如不想要了、尺码不合适或质量问题。如果不是商品的问题，也请告诉我是否已拆封或使用。"
  en: "What is the reason for the refund? For example: you changed your mind, the size is wrong, or it is faulty. If nothing is wrong with it, please also tell me whether it has been opened or used."
ask_condition:
  zh: "请问商品是否已拆封或使用？"
  en: "Has it been opened or used?"
ask_again_order:
  zh: "告诉我订单号或商品名称，我就能找到订单。"
  en: "Send me the order number or the product's name, and I'll find it."
ask_again_items:
  zh: "告诉我商品的名称或序号就可以；如果是所有商品，请回复“全部”。"
  en: "Just send me the item's name or number, or \"all\" for everything."
ask_again_quantity:
  zh: "告诉我件数就可以，比如“1”；如果每一件都是，请回复“全部”。"
  en: 'Just tell me how many, such as "1", or "all".'
ask_again_fault:
  zh: "是破损、变质、发错了、少件，还是没有收到？"
  en: "Is it damaged, spoiled, the wrong item, partly missing, or did it not arrive?"
ask_again_reason:
  zh: "是不想要了、尺码不合适、商品有问题，还是没有收到？"
  en: "Is it unwanted, the wrong size, faulty, or did it not arrive?"
ask_again_condition:
  zh: "商品现在是未拆封、拆开了但没用过，还是已经用过？"
  en: "Is it still unopened, opened but unused, or used?"
ask_share:
  zh: "请问大约有多少出了问题？比如一半、三分之一或全部。"
  en: "About how much of it is affected? For example half, a third, or all of it."
ask_again_share:
  zh: "请告诉我大致的比例，比如 50%。"
  en: "Just give me a rough percentage, such as 50%."
ask_variant:
  zh: "请问您想换成哪一款？"
  en: "Which one would you like instead?"
ask_again_variant:
  zh: "告诉我想要的尺码、颜色或商品名称就可以。"
  en: "Just tell me the size, colour or product that you want."
ask_which_items:
  zh: "请问是哪件商品、几件？可以回复名称或序号，整单请回复“全部”。"
  en: "Which items is this about, and how many? Reply with a name or number, or \"all\"."
ask_why_exchange:
  zh: "请问换货的原因是什么？比如尺码不合适、想换个款式或商品有问题。"
  en: "Why would you like to exchange it? For example: the size is wrong, you prefer another, or it is faulty."
ask_what_is_wrong:
  zh: "请问出了什么问题？比如破损、变质、少件或没有收到。"
  en: "What went wrong? For example: it is damaged, spoiled or missing, or it never arrived."
review_before_sending:
  zh: "这个申请需要专员复核，通过后才会为您发货。"
  en: "This needs review by a specialist before we can send it."
ask_a_person:
  zh: "如果不好说明，也可以联系人工客服。"
  en: "If that is hard to say, you can contact our team instead."
order_switched:
  zh: "已把这次申请改到您说的订单，原来的订单不再退款。"
  en: "I've moved this request to the order that you named. The first order is no longer part of it."
about_another_order:
  zh: "这次申请是订单 {order} 的，我没有改动。订单 {other} 请另行申请；如果是选错了订单，请回复“说错了，是 {other}”。"
  en: 'This request is for order {order}, and I have not changed it. Order {other} needs a request of its own; if this is the wrong order, reply "I meant {other}".'
waybill_removed:
  zh: "已把单号 {waybill} 从订单 {order} 的退货上撤下。这件退货寄出后，请再把单号告诉我。"
  en: "I've taken {waybill} off the return for order {order}. Send me its own tracking number once it is posted."
how_to_withdraw:
  zh: "如果不想退了，请回复“撤销申请”。"
  en: "If you no longer want this refund, reply \"withdraw my request\"."

# The quote
quote:
  zh: "订单 {order} 可退 {amount}，明细如下："
  en: "The refund for order {order} comes to {amount}:"
quote_line:
  zh: "· {item}：{amount}"
  en: "· {item}: {amount}"
quote_line_discounted:
  zh: "· {item}：{amount}（原价 {listPrice}，分摊优惠 {discount}）"
  en: "· {item}: {amount} (price {listPrice}, less {discount} of the discount)"
quote_shipping:
  zh: "· 运费：{amount}"
  en: "· Shipping: {amount}"
quote_shipping_kept:
  zh: "原运费 {amount} 不在退款范围内。"
  en: "The original shipping of {amount} is not refunded."
quote_adjustment:
  zh: "· 金额调整：{amount}"
  en: "· Adjustment: {amount}"
quote_routes:
  zh: "退回方式：{routes}。"
  en: "How it goes back: {routes}."
route_wechat:
  zh: "微信支付 {amount}"
  en: "{amount} to WeChat Pay"
route_alipay:
  zh: "支付宝 {amount}"
  en: "{amount} to Alipay"
route_stripe:
  zh: "原支付账户 {amount}"
  en: "{amount} to your original payment method"
route_shopify:
  zh: "原支付账户 {amount}"
  en: "{amount} to your original payment method"
route_points:
  zh: "{points} 积分（抵 {amount}，有效期不变）"
  en: "{points} points (worth {amount}, same expiry)"
route_store_credit:
  zh: "账户余额 {amount}"
  en: "{amount} to your store credit"
route_manual:
  zh: "财务人工退回 {amount}"
  en: "{amount} from our finance team"
coupon_restore:
  zh: "{amount} 的优惠券退回您的账户，有效期不变。"
  en: "Your {amount} coupon goes back to your account with the same expiry date."
coupon_void:
  zh: "已使用的 {amount} 优惠券或红包本次不退回，也不折现。"
  en: "The {amount} coupon you used stays spent, and isn't paid out as cash."
quote_excluded:
  zh: "{name} 不在本次退款内：{why}。"
  en: "{name} is not included: {why}."
quote_fees:
  zh: "· 其他费用：{amount}"
  en: "· Fees: {amount}"
quote_paid_before:
  zh: "  此前已退还 {amount}，本次已扣除。"
  en: "  This allows for the {amount} that you have had back already."
quote_had_before:
  zh: "  此前已退还 {amount}，本次是另外支付。"
  en: "  This is on top of the {amount} that you have had back already."
quote_compensated:
  zh: "订单 {order} 可补偿 {amount}，明细如下："
  en: "We can pay you {amount} for order {order}:"
quote_price_drop:
  zh: "订单 {order} 的商品降价了，可退差价 {amount}，明细如下："
  en: "The price has dropped since order {order}, so we can pay you the difference of {amount}:"
quote_compensation:
  zh: "商品由您保留，无需寄回。"
  en: "You keep the goods."
quote_exchange:
  zh: "订单 {order} 可以换货：{items} 换成 {outbound}。"
  en: "On order {order} we can exchange {items} for {outbound}."
quote_even:
  zh: "无需补差价。"
  en: "There is no difference to pay."
quote_due:
  zh: "需补差价 {amount}，请在确认后 {days} 天内支付。"
  en: "The difference is {amount}, to be paid within {days} days of confirming."
quote_difference:
  zh: "收到原商品后，退还您差价 {amount}。"
  en: "We refund the difference of {amount} once the goods are back with us."
quote_exchange_next:
  zh: "确认后即为您预留新商品，原商品回到仓库后发出。"
  en: "We set the replacement aside when you confirm, and send it once the original is back with us."
quote_reship:
  zh: "订单 {order} 可以免费补发：{outbound}。"
  en: "On order {order} we can send you {outbound} again, free of charge."
quote_cancel:
  zh: "商品尚未发货，确认后我们会停止发货。"
  en: "It hasn't shipped yet, so we will stop the shipment once you confirm."
quote_refund_only:
  zh: "无需寄回商品。"
  en: "You don't need to send anything back."
quote_at_door:
  zh: "包裹还在路上，送达时请直接拒收。"
  en: "The parcel is on its way; please refuse it when it arrives."
quote_stop_rest:
  zh: "尚未发出的商品，确认后我们会停止发货。"
  en: "Once you confirm, we will stop what hasn't shipped yet."
quote_rest_of_parcel:
  zh: "请注意：同一包裹里还有 {items}，拒收后会一起退回，我们会为您重新寄出。如果也不想要了，请在确认前告诉我；您也可以先签收，再寄回要退的商品。"
  en: "Please note that the same parcel also holds {items}. Refusing it sends that back too, and we will send it to you again. If you don't want it either, tell me before you confirm. You can also accept the parcel and post back only what you are returning."
quote_return_customer:
  zh: "需要寄回商品，退货运费由您承担。"
  en: "The goods need to come back, and you pay the return postage."
quote_return_merchant:
  zh: "需要寄回商品，退货运费由我们承担。"
  en: "The goods need to come back, and we pay the return postage."
ask_confirmation:
  zh: "如无问题，请回复“确认”。"
  en: 'If that is right, please reply "confirm".'
quote_changed:
  zh: "订单情况有变化，请查看最新结果。"
  en: "Something about the order has changed, so here is the latest."
order_changed:
  zh: "订单情况有变化，目前可退 {amount}。已再次提交专员复核，有结果会通知您。"
  en: "Something about the order has changed, and the refund now comes to {amount}. A specialist will review it again and let you know."
replacement_changed:
  zh: "订单情况有变化，新商品需专员复核后才能发出，有结果会通知您。"
  en: "Something about the order has changed, so a specialist will review it before the replacement can go. We will let you know."
just_shipped:
  zh: "抱歉，商品刚刚已经发出，没能拦下。"
  en: "Sorry, the goods have just shipped and could not be stopped."
dispute_quoted:
  zh: "已记录您的异议，确认后将提交复核。"
  en: "I have noted your objection. Once you confirm, it goes for review."
counter_offer:
  zh: "专员复核后提出了新的方案。"
  en: "A specialist has reviewed your request and made a new offer."
counter_instead:
  zh: "如果接受，将改为退款，不再为您发出新商品。"
  en: "If you accept it, you get this money instead, and no replacement is sent."
new_amount:
  zh: "专员已复核。可退金额与您之前确认的不同，需要您再次确认；如有异议，可以提出申诉。"
  en: "A specialist has reviewed your request. The amount differs from what you confirmed, so we need your agreement again. If you disagree, you can dispute it."
staff_note:
  zh: "专员说明：{note}"
  en: "The specialist's note: {note}"
ticket_reply:
  zh: "工单 {ticket} 的回复：{text}"
  en: "On ticket {ticket}: {text}"
ticket_resolved:
  zh: "您的工单 {ticket} 已处理完毕。"
  en: "Your ticket {ticket} has been resolved."
goods_sent_back:
  zh: "您寄到仓库的商品会寄还给您（工单 {ticket}）。"
  en: "Whatever you have returned to our warehouse will be sent back to you (ticket {ticket})."

# Refusals
refused:
  zh: "抱歉，订单 {order} 目前无法退款：{why}。"
  en: "Sorry, order {order} can't be refunded at present: {why}."
already_refunded:
  zh: "订单 {order} 已退款，无需重复申请。"
  en: "Order {order} has already been refunded, so there is nothing more to claim."
why_order_unpaid:
  zh: "订单尚未付款，没有可退的款项"
  en: "it has not been paid for, so there is nothing to give back"
why_order_closed:
  zh: "订单已取消"
  en: "it has been cancelled"
why_not_refundable:
  zh: "该订单不支持无理由退款"
  en: "it was sold as non-refundable"
why_nothing_left:
  zh: "商品已退款，或已有退款在处理中"
  en: "it has already been refunded, or a refund is under way"
why_no_shipping:
  zh: "订单没有收取运费，或运费已经退还"
  en: "no shipping was charged, or it has gone back already"
why_fewer_left:
  zh: "最多还能退 {left} 件"
  en: "only {left} can still be refunded"
why_category_excluded:
  zh: "按{category}的规则，这件商品不支持无理由退货"
  en: "our rules for this kind of item ({category}) don't allow it back for a change of mind"
why_window_passed:
  zh: "已超过签收后 {days} 天的退货期限"
  en: "the return period of {days} days after delivery has passed"
why_condition:
  zh: "商品目前的状态不符合{category}的退货条件"
  en: "its condition doesn't meet our return rules ({category})"
why_signed_for:
  zh: "物流显示包裹已签收"
  en: "the carrier shows the parcel as delivered"
why_in_transit:
  zh: "包裹仍在运输中（{trace}）"
  en: "the parcel is still on its way ({trace})"
why_not_offered:
  zh: "本店暂不提供这项服务"
  en: "the shop doesn't offer this"
why_not_shipped:
  zh: "商品还没有发出"
  en: "the goods haven't shipped yet"
why_not_late:
  zh: "订单没有超过承诺的时间"
  en: "it hasn't missed the date that we promised"
why_no_price_drop:
  zh: "当前售价并不低于您的实付价格（已退的差价计算在内）"
  en: "today's price is no lower than what you paid, allowing for any difference already refunded"
why_protection_passed:
  zh: "已超过签收后 {days} 天的价保期"
  en: "price protection ended {days} days after delivery"
why_unknown_product:
  zh: "没有找到这款在售商品"
  en: "we can't find that product on sale"
why_out_of_stock:
  zh: "这款商品目前库存不足"
  en: "that one is out of stock"
refused_compensation:
  zh: "抱歉，订单 {order} 目前无法补偿：{why}。"
  en: "Sorry, we can't offer compensation on order {order}: {why}."
refused_exchange:
  zh: "抱歉，订单 {order} 目前无法换货：{why}。"
  en: "Sorry, we can't make that exchange on order {order}: {why}."
refused_reship:
  zh: "抱歉，订单 {order} 目前无法补发：{why}。"
  en: "Sorry, we can't send that again for order {order}: {why}."
offer_variants:
  zh: "目前有货的是：{variants}。您可以改换其中一款，或改为退款。"
  en: "In stock now: {variants}. You can exchange for one of those, or have a refund instead."
offer_a_refund:
  zh: "您可以改为申请退款。"
  en: "You can ask for a refund instead."
offer_alternatives:
  zh: "如果您愿意，可以联系客服协商换货或店铺余额补偿。"
  en: "If you like, you can ask us about an exchange or store credit instead."
offer_dispute:
  zh: "如有异议，可在 {days} 天内提出申诉。"
  en: "If you disagree, you can dispute this within {days} days."
dispute_ticket:
  zh: "已把您的异议转给客服（工单 {ticket}），我们会尽快联系您。"
  en: "I have passed your objection to our team (ticket {ticket}), and they will be in touch."

# After confirmation
ask_photo_problem:
  zh: "请在 {days} 天内上传一张能看清问题的照片。"
  en: "Please upload a photo that shows the problem within {days} days."
ask_photo_serial:
  zh: "请在 {days} 天内上传一张商品序列号的照片。"
  en: "Please upload a photo of the serial number within {days} days."
awaiting_approval:
  zh: "您的申请已提交专员复核，有结果会第一时间通知您。"
  en: "Your request is with a specialist for review. We will tell you as soon as it is decided."
approval_slow:
  zh: "抱歉让您久等，您的申请仍在专员复核中，我们已经催办。"
  en: "Sorry for the wait. Your request is still under review, and we have sent a reminder."
inspection_failed:
  zh: "仓库收到的商品与申请不符，已转专员复核，有结果会通知您。"
  en: "What reached our warehouse doesn't match the request, so a specialist will review it and let you know."
return_instructions:
  zh: "退款申请已受理。请在 {days} 天内把 {items} 寄到：{address}，并告诉我们快递单号。仓库收货后退款 {amount}。"
  en: "Your refund is accepted. Within {days} days, please send {items} to: {address}, and give us the tracking number. We refund {amount} once it arrives."
return_at_door:
  zh: "退款申请已受理。包裹送达时请直接拒收，物流确认后退款 {amount}。"
  en: "Your refund is accepted. Please refuse the parcel when it arrives; we refund {amount} once the carrier confirms that."
signed_for_after_all:
  zh: "物流显示包裹已签收，因此改为寄回退货。"
  en: "The carrier shows the parcel as delivered, so this is now an ordinary return."
rest_resent:
  zh: "随包裹一起退回的 {items}，我们会为您重新寄出。"
  en: "We will send you {items} again, as it came back in the same parcel."
pickup_booked:
  zh: "已预约 {time} 上门取件。运单号：{waybill}，取件码：{code}。"
  en: "Pickup is booked for {time}. Tracking number: {waybill}. Pickup code: {code}."
pickup_refused:
  zh: "抱歉，这次上门取件没有约上。您可以换个时间或地址，也可以自行寄回。"
  en: "Sorry, that pickup couldn't be booked. You can try another time or address, or post the goods yourself."
not_assigned_yet:
  zh: "以快递员通知为准"
  en: "to follow from the courier"
ask_carrier_too:
  zh: "请把快递公司和单号一起发给我，例如“顺丰 SF1234567890”。"
  en: "Please send the carrier together with the number, such as \"UPS 1Z999AA10123456784\"."
return_posted:
  zh: "已记录退货运单 {waybill}，仓库收货后即为您退款。"
  en: "We have your tracking number, {waybill}, and will refund you once the parcel arrives."
just_sold_out:
  zh: "抱歉，这款商品刚刚售完，没能为您预留。"
  en: "Sorry, that has just sold out, so we couldn't set it aside."
ask_balance:
  zh: "新商品已为您预留。请在 {days} 天内到商城支付差价 {amount}，支付后我们会告诉您下一步。"
  en: "Your replacement is set aside. Please pay the difference of {amount} at the shop within {days} days, and we will tell you what comes next."
balance_received:
  zh: "已收到您支付的差价 {amount}。"
  en: "We have received your {amount}."
balance_back:
  zh: "您支付的差价中有 {amount} 未被使用，将退还给您。"
  en: "You paid {amount} towards the difference that isn't needed, so we are sending it back."
exchange_instructions:
  zh: "换货申请已受理。请在 {days} 天内把 {items} 寄到：{address}，并告诉我们快递单号。仓库验收后即发出新商品。"
  en: "Your exchange is accepted. Within {days} days, please send {items} to: {address}, and give us the tracking number. We send the replacement once it has been checked in."
exchange_at_door:
  zh: "换货申请已受理。包裹送达时请直接拒收，物流确认后即发出新商品。"
  en: "Your exchange is accepted. Please refuse the parcel when it arrives; we send the replacement once the carrier confirms that."
exchange_posted:
  zh: "已记录退货运单 {waybill}，仓库验收后即发出新商品。"
  en: "We have your tracking number, {waybill}, and will send the replacement once the parcel has been checked in."
awaiting_dispatch:
  zh: "{outbound} 正在备货，发出后会把快递单号告诉您。"
  en: "We are getting {outbound} ready, and will give you the tracking number when it leaves."
difference_paid:
  zh: "差价 {amount} 已退还。"
  en: "We have refunded the difference of {amount}."
dispatched:
  zh: "{outbound} 已发出，快递：{carrier}，单号：{waybill}。"
  en: "{outbound} is on its way with {carrier}, tracking number {waybill}."
stopping_by_hand:
  zh: "已通知仓库停止发货，确认拦下后即为您退款。"
  en: "We have asked the warehouse to stop the shipment, and will refund you once they confirm it."
paying:
  zh: "退款 {amount} 正在办理，通常 {minDays}–{maxDays} 个工作日内原路到账。"
  en: "Your refund of {amount} is being processed. It usually arrives in {minDays}–{maxDays} working days, the way you paid."
paying_by_hand:
  zh: "退款 {amount} 已受理，其中有需要人工办理的部分，办妥后会通知您。"
  en: "Your refund of {amount} is accepted. Part or all of it is handled by our staff, and we will tell you when that is done."
completed:
  zh: "订单 {order} 已退款 {amount}，通常 {minDays}–{maxDays} 个工作日内到账。"
  en: "We have refunded {amount} for order {order}. It usually arrives in {minDays}–{maxDays} working days."
completed_nothing:
  zh: "订单 {order} 的售后已办结。本次没有需要退回的款项。"
  en: "Your request for order {order} is complete. There is no money to give back for it."
shipping_added:
  zh: "这笔订单的运费 {amount} 也将退还给您。"
  en: "The order's shipping of {amount} will be refunded to you as well."
freight_accepted:
  zh: "退货运费 {amount} 的报销已受理，将在退款完成后另行支付。"
  en: "Your claim for {amount} of return postage is accepted, and is paid separately after the refund."
freight_in_review:
  zh: "退货运费 {amount} 的报销需要专员复核，有结果会通知您。"
  en: "Your claim for {amount} of return postage needs review by a specialist. We will let you know."
freight_rejected:
  zh: "抱歉，退货运费的报销未通过复核。"
  en: "Sorry, your claim for return postage was not approved."
freight_paid:
  zh: "退货运费 {amount} 已支付给您。"
  en: "We have paid you {amount} for the return postage."
freight_once:
  zh: "这个包裹的退货运费已在另一笔退款中报销，不再重复支付。"
  en: "The postage for this parcel was paid with another refund, so it isn't paid again."
credit_withheld:
  zh: "抱歉，订单情况有变化，店铺余额补偿已失效。"
  en: "Sorry, the order has changed, so the store credit no longer applies."
credit_added:
  zh: "已为您存入 {amount} 店铺余额。"
  en: "{amount} of store credit has been added to your account."
rejected:
  zh: "抱歉，订单 {order} 的售后申请未通过复核。"
  en: "Sorry, your request for order {order} was not approved."
withdrawn:
  zh: "已为您撤销这次申请。"
  en: "Your request has been withdrawn."
cannot_withdraw:
  zh: "这次申请现在已经无法撤销。"
  en: "This request can no longer be withdrawn."
expired:
  zh: "这次申请已超时关闭。如仍需办理，请重新申请。"
  en: "This request has timed out. If you still want to go ahead, please start a new one."
needs_attention:
  zh: "抱歉，这一步暂时没能完成，已转人工处理（工单 {ticket}）。您的申请已保留，无需重复提交。"
  en: "Sorry, this step couldn't be completed, so a member of our team is taking over (ticket {ticket}). Your request is saved; there is no need to send it again."
held_by_chargeback:
  zh: "这笔订单的付款有一笔银行争议（拒付）尚未结束，在此期间我们不能退款或发出商品。您的申请不会过期，争议结束后会自动继续，您无需操作。"
  en: "A dispute with your bank (a chargeback) is open on this order's payment, and until it ends we cannot pay or send anything. Your request does not expire, and goes on by itself afterwards."
pickup_fee_offer:
  zh: "也可以预约上门取件，取件费 {fee} 将从退款中扣除。"
  en: "You can also book a pickup, for a fee of {fee} that comes off your refund."
pickup_fee_taken:
  zh: "按您的确认，取件费 {fee} 从退款中扣除，实退 {amount}。"
  en: "As you agreed, the pickup fee of {fee} comes off your refund, which is now {amount}."
pickup_fee_dropped:
  zh: "取件已取消，不收取件费，退款为 {amount}。"
  en: "That pickup is off, so there is no fee for it and your refund is {amount}."
advance_awaits_goods:
  zh: "这是极速退款：快递揽收后我们先行退款，仓库收货验货后本单结束。"
  en: "This is an instant refund: we paid as soon as the carrier had your parcel. The case closes once our warehouse has checked it."
advance_closed:
  zh: "仓库已收到您的退货。退款此前已经退回，本单到此结束。"
  en: "Your return has reached our warehouse. You have had your refund already, so this case is closed."
advance_not_arrived:
  zh: "仓库至今没有收到您的退货，而 {amount} 已先行退回。专员会与您联系核实。"
  en: "Your return has still not reached our warehouse, and we refunded {amount} in advance. A specialist will be in touch."
advance_inspection_failed:
  zh: "仓库收到的商品与申请不符，涉及已先行退回的 {amount}。专员会与您联系核实。"
  en: "What reached our warehouse doesn't match the request, which concerns {amount} that we refunded in advance. A specialist will be in touch."
resumed:
  zh: "问题已解决，您的退款申请继续办理。"
  en: "The problem is fixed, and your refund is moving again."
sms_failed:
  zh: "短信通知没能发出，不影响退款，您可以随时在这里查看进度。"
  en: "We couldn't send you a text message. Your refund isn't affected, and you can check on it here at any time."
