# The pages that say policy.yaml in words, so that an answer cannot contradict a quote. Figures come only from there.
# Each answer has a heading, a text, and keywords: what customers call it, for search.

# Titles
title_returns:
  zh: "退货政策"
  en: "Return policy"
title_refunds:
  zh: "退款说明"
  en: "Refunds"
title_markets:
  zh: "其他国家和地区"
  en: "Other countries"
title_service:
  zh: "售后服务"
  en: "Customer service"

windows_heading:
  zh: "退货政策与期限"
  en: "Return policy and windows"
windows_keywords:
  zh: "退款政策,退货规则,七天无理由,几天内可以退,退货多久,退货条件,拆封了能退吗,用过,哪些商品不能退,售后政策"
  en: "refund policy,how long to return,opened,used,changed my mind,conditions,non-returnable"
windows:
  zh: "{rules}。{others}质量问题不受以上限制，具体以订单的退款报价为准。"
  en: "Return windows start the day after delivery. {rules}. {others}These limits do not apply to faulty goods. The quote for your order has the last word."
windows_others:
  zh: "部分品类另有规定。"
  en: "Some categories have their own rules. "
rule:
  zh: "{name}自签收次日起 {days} 天内可无理由退，须为{conditions}"
  en: "{name}: within {days} days, if {conditions}"
rule_never:
  zh: "{name}不支持无理由退货"
  en: "{name}: no returns for a change of mind"

# One answer for each category. An empty sentence is left out
category_heading:
  zh: "{name}能退吗"
  en: "Returning {name}"
category_keywords:
  zh: "{goods}"
  en: "refund,{goods}"
category:
  zh: "{sentences}。"
  en: "{sentences}."
window_start:
  zh: ""
  en: "The return window starts the day after delivery"
serial_photo:
  zh: "退货时需提供序列号照片"
  en: "We need a photo of the serial number"
faulty_reviewed:
  zh: "质量问题不受商品状态限制，需专员复核"
  en: "Faulty goods qualify in any condition, with review by a specialist"
faulty_reviewed_late:
  zh: "质量问题不受商品状态限制，超过 {days} 天的需专员复核"
  en: "Faulty goods qualify in any condition, with review by a specialist after {days} days"
all_reviewed:
  zh: "无理由退款同样需要复核"
  en: "A change of mind is reviewed too"
goods_electronics:
  zh: "耳机,手机,电脑,平板,相机,数码,家电,序列号,激活了"
  en: "headphones,earbuds,phone,laptop,tablet,camera,serial number"
goods_apparel:
  zh: "衣服,鞋子,裤子,裙子,外套,吊牌,试穿"
  en: "clothes,shirt,dress,jacket,jeans,tags,worn,tried on"
goods_food:
  zh: "零食,生鲜,水果,饮料,吃的"
  en: "snacks,groceries,fruit,drinks,perishable"
goods_virtual:
  zh: "软件,激活码,充值卡,兑换码,会员"
  en: "software,licence,license key,download,gift card"
goods_custom:
  zh: "定做,订制,刻字"
  en: "personalised,personalized,engraved,customized,made to order"

steps_heading:
  zh: "怎么申请退款"
  en: "How to request a refund"
steps_keywords:
  zh: "退货流程,退货步骤,怎么退,退款操作"
  en: "return process,steps,start a return"
steps:
  zh: "告诉我订单号、要退的商品和原因，我会给出退款明细，您确认后才会办理。需要寄回的商品，仓库签收验货后退款。"
  en: "Tell me the order, the items and the reason. I will show you a quote, and nothing happens until you confirm it. Goods that must come back are refunded after the warehouse has checked them."

faults_heading:
  zh: "质量问题和凭证"
  en: "Faulty goods and photos"
faults_keywords:
  zh: "坏了,发错货,收到的不对,少件,照片,需要什么证明"
  en: "damaged,wrong item,missing item,proof"
faults:
  zh: "属于商家责任的情形：{merchant}。需要上传照片的情形：{photo}。请在确认退款后 {evidence}内上传。"
  en: "These are the shop's responsibility: {merchant}. These need a photo: {photo}. Please upload it within {evidence} of confirming."

cancelling_heading:
  zh: "未发货能取消订单吗"
  en: "Cancelling an order"
cancelling_keywords:
  zh: "下错单,拍错了"
  en: "before it ships,ordered by mistake"
cancelling:
  zh: "尚未发货的订单可以申请取消，不需要照片，部分订单需专员复核。已发货的可以拒收，或签收后申请退货。"
  en: "You can ask to cancel an order that has not shipped, with no photo; some orders need review by a specialist. Once it has shipped, refuse the parcel or return it after delivery."

address_heading:
  zh: "退货地址"
  en: "Return address"
address_keywords:
  zh: "退货寄到哪里,寄回地址,收件人"
  en: "where to send a return"
address:
  zh: "退货请寄：{address}，{name}，{phone}。请在退款申请受理后再寄出，并把运单号告诉我。"
  en: "Send returns to {name}, {address}, {phone}. Please wait until your request is accepted, then tell me the tracking number."

deadlines_heading:
  zh: "寄回和确认的时限"
  en: "Deadlines for confirming and posting"
deadlines_keywords:
  zh: "多久内寄回,几天内寄出,报价有效期,申请过期"
  en: "how long is a quote valid,request expired,post the parcel"
deadlines:
  zh: "退款报价请在 {confirmation}内确认，退货请在受理后 {posting}内寄出，逾期申请会失效。退货送达仓库后，如验货无异议，最迟 {inspection}发起退款。"
  en: "Confirm a quote within {confirmation} and post an accepted return within {posting}, or the request expires. Unless the warehouse objects, the refund starts at most {inspection} after the return reaches it."

withdrawing_heading:
  zh: "撤销退款申请"
  en: "Withdrawing a refund request"
withdrawing_keywords:
  zh: "取消退款,取消退货,不想退了"
  en: "cancel my refund,cancel my return,keep the item"
withdrawing:
  zh: "在退货寄出或开始打款之前，您随时可以撤销退款申请。"
  en: "You can withdraw a request until you post the return or the payment starts."

refusal_heading:
  zh: "退款被拒绝怎么办"
  en: "If a refund is refused"
refusal_keywords:
  zh: "申诉,不同意,驳回,异议"
  en: "dispute,appeal,disagree"
refusal:
  zh: "系统判定不能退时会说明原因。您可以在 {dispute}内提出申诉，由专员复核。"
  en: "An automatic refusal always gives its reason. You can dispute it within {dispute}, and a specialist will review it."

arrival_heading:
  zh: "退款多久到账"
  en: "How long a refund takes"
arrival_keywords:
  zh: "钱退到哪里,原路退回,钱什么时候到,退款方式"
  en: "refund arrive,original payment method,where does the refund go,card,account"
arrival:
  zh: "退款按原支付方式退回，发起后一般 {days} 个工作日到账。货到付款等无法原路退回的，由财务人工打款。"
  en: "A refund goes back the way you paid, and usually arrives {days} working days after it is issued. Where that is not possible, as with cash on delivery, our finance team pays it by hand."

amount_heading:
  zh: "退款金额怎么算"
  en: "How the refund amount is calculated"
amount_keywords:
  zh: "部分退款,只退一件,钱少了,退多少"
  en: "partial refund,only one item,part of an order,less than the price"
amount:
  zh: "按所退商品的实付金额退款：优惠按价格比例分摊到每件商品，不重复扣除，保留的商品也不重新计价。可以只退订单中的一部分。"
  en: "A refund is what you really paid for those items. Discounts are spread over the items in proportion to price, nothing is deducted twice, and what you keep is not re-priced. You can return just part of an order."

freight_heading:
  zh: "退货运费谁承担"
  en: "Who pays return shipping"
freight_keywords:
  zh: "退货运费谁出,运费报销,垫付,退货包邮,运费险"
  en: "return shipping fee,free returns,reimburse postage"
freight:
  zh: "{who}应由商家承担而您先垫付的，可凭运费凭证报销一次，{review}，{paidAs}。"
  en: "{who} If you advanced postage that the shop owes, claim it once with the receipt. {review}. {paidAs}."
freight_shop:
  zh: "退货运费一律由商家承担。"
  en: "The shop pays the postage for every return."
freight_by_fault:
  zh: "商家责任（{merchant}）的退货运费由商家承担；个人原因（{customer}）由您承担。"
  en: "The shop pays return postage when it is at fault ({merchant}). Otherwise ({customer}) you pay it."
freight_review_above:
  zh: "超过 {limits} 的需专员复核"
  en: "A specialist reviews claims above {limits}"
freight_review_all:
  zh: "需专员复核"
  en: "A specialist reviews each claim"
freight_manual:
  zh: "由财务单独支付"
  en: "It is paid separately by our finance team"
freight_credit:
  zh: "以店铺余额返还"
  en: "It is paid as store credit"

shipping_heading:
  zh: "下单时付的运费退吗"
  en: "Is the original shipping fee refunded"
shipping_keywords:
  zh: "原运费,发货运费退还"
  en: "shipping fee back"
shipping:
  zh: "商家责任的退款，或发货前整单取消，下单时付的运费全额退还，每个订单只退一次。个人原因退货不退这笔运费。"
  en: "The order's shipping fee is refunded in full, once, when the shop is at fault or the whole order is cancelled before it ships. It is not refunded when you return goods for your own reasons."
shipping_withdrawal:
  zh: "商家责任的退款、发货前整单取消或整单退货，下单时付的运费全额退还，每个订单只退一次。个人原因只退部分商品的，不退这笔运费。"
  en: "The order's shipping fee is refunded in full, once, when the shop is at fault or you cancel or return the whole order. It is not refunded when you return only part of it for your own reasons."

# One answer for each market
market_heading:
  zh: "{market}的订单"
  en: "Orders in {market}"
market_keywords:
  zh: "{market}"
  en: "{market}"
market:
  zh: "{market}的订单：{rules}。{shipping}受理后请在 {posting}内寄到：{address}，{name}，{phone}。"
  en: "For orders in {market}: {rules}. {shipping} Post an accepted return within {posting} to: {address}, {name}, {phone}."

# These three appear only if policy.yaml has their rule
instant_heading:
  zh: "极速退款"
  en: "Instant refunds"
instant_keywords:
  zh: "先行退款,揽收后退款,闪电退款"
  en: "instant refund,refund in advance,before it arrives"
instant:
  zh: "部分客户的退货在快递揽收后即退款，尚未验货的金额合计不超过 {limits}。商品仍须寄回；未寄到或验货不符的，我们会联系您追回款项，此后不再提供极速退款。"
  en: "For some customers a return is refunded once the carrier has collected it, up to {limits} for goods that are not inspected yet. If the goods never arrive or fail inspection, we ask for the money back, and give no more instant refunds."
keep_heading:
  zh: "小额商品要寄回吗"
  en: "Do cheap items have to go back"
keep_keywords:
  zh: "免退货,不用寄回,小额退款"
  en: "keep the item,returnless,low value"
keep:
  zh: "实付不超过 {limits} 的商品可能无需寄回，每位客户有累计上限，以退款报价为准。"
  en: "Goods that cost up to {limits} may be refunded without a return, within a limit for each customer. Your quote says whether they are."
pickup_fee_heading:
  zh: "上门取件收费吗"
  en: "Is there a fee for a pickup"
pickup_fee_keywords:
  zh: "取件费,上门取件多少钱"
  en: "pickup fee,collection fee,courier cost"
pickup_fee:
  zh: "退货运费由您承担时，上门取件收费 {fees}，预约时经您同意后从退款中扣除。自行寄回不收这笔费用。"
  en: "When return postage is yours to pay, a pickup costs {fees}, which comes off your refund if you agree to it when booking. Posting the goods yourself has no such fee."

coupons_heading:
  zh: "退款后优惠券会退回吗"
  en: "Coupons after a refund"
coupons_keywords:
  zh: "红包,满减,优惠券还能用吗"
  en: "coupon back,discount,red packet"
coupons:
  zh: "{rules}优惠不折现。"
  en: "{rules}A discount never turns into cash."
coupon_rule:
  zh: "{name}：{all}。"
  en: "{name}: {all}. "
coupon_rule_split:
  zh: "{name}：适用商品全部退款时{all}；部分退款时{some}。"
  en: "{name}: when all their items are refunded, {all}; when some are, {some}. "
discount_coupon:
  zh: "优惠券"
  en: "Coupons"
discount_item_coupon:
  zh: "单品券"
  en: "Item coupons"
discount_red_packet:
  zh: "红包"
  en: "Red packets"
discount_promotion:
  zh: "满减活动"
  en: "Promotions"
discount_bundle:
  zh: "套装优惠"
  en: "Bundles"
effect_restore:
  zh: "退回账户，有效期不变"
  en: "restored with the same expiry"
effect_void:
  zh: "不退回"
  en: "not restored"
effect_nothing:
  zh: "只按实付退款"
  en: "you get back what you paid"
effect_void_below_threshold:
  zh: "暂不退回，保留商品不满使用门槛的记为作废"
  en: "not restored yet, and marked void if what you keep is below the minimum spend"

points_heading:
  zh: "积分会退回吗"
  en: "Points after a refund"
points_keywords:
  zh: "积分抵扣"
  en: "loyalty points back"
points:
  zh: "用积分抵扣的部分按所退商品的比例退回积分，有效期不变，不折现。"
  en: "Points come back as points, in proportion to the goods refunded, and keep their expiry."

review_heading:
  zh: "什么情况需要专员复核"
  en: "When a refund is reviewed by a specialist"
review_keywords:
  zh: "大额退款,为什么要审核,审核多久"
  en: "large refund,expensive,why review,how long review takes"
review:
  zh: "{which}，以及有争议、特殊促销或需要核实的申请，都由专员复核。超过 {reminder}未处理会提醒专员，超过 {escalation}会加急。"
  en: "A specialist reviews {which}, and any that is disputed, from a special promotion or in need of checking. We remind them after {reminder} and escalate after {escalation}."
review_all:
  zh: "目前所有退款"
  en: "every refund"
review_by_order:
  zh: "订单实付总额达到 {limits}"
  en: "a refund when the order's total reaches {limits}"
review_by_refunds:
  zh: "订单累计退款（含本次）达到 {limits}"
  en: "a refund when the order's refunds, this one included, reach {limits}"

hours_heading:
  zh: "人工客服的服务时间"
  en: "Service hours"
hours_keywords:
  zh: "客服几点上班,下班,周末,联系客服,客服电话"
  en: "opening hours,open,weekend,Saturday,Sunday,talk to someone,contact support,when is support available"
hours:
  zh: "{shop}人工客服的服务时间：{hours}。随时发送“转人工”即可排队，等待期间我会继续为您服务。"
  en: "Staff at {shop} are available {hours}. Ask for a person at any time, and I will keep helping until one joins."

stalled_heading:
  zh: "物流一直不更新"
  en: "A parcel that has stopped moving"
stalled_keywords:
  zh: "快递不动,丢件,快递丢了"
  en: "tracking not updating,stuck,lost parcel"
stalled:
  zh: "包裹发出后查不到物流，或超过 {days} 天没有更新，可以按“未收到货”申请退款，由专员核实后处理。"
  en: "If a shipped parcel has no tracking, or has not moved for over {days} days, you can request a refund as not received. A specialist checks it first."

# Words for lists
condition_unopened:
  zh: "未拆封"
  en: "unopened"
condition_opened:
  zh: "已拆封未使用"
  en: "opened but unused"
condition_used:
  zh: "已使用"
  en: "used"
condition_activated:
  zh: "已激活"
  en: "activated"
condition_unused:
  zh: "未使用"
  en: "unused"
reason_changed_mind:
  zh: "不想要了"
  en: "a change of mind"
reason_wrong_size:
  zh: "尺码不合适"
  en: "the wrong size"
reason_defective:
  zh: "质量问题"
  en: "a defect"
reason_damaged:
  zh: "破损"
  en: "damage"
reason_wrong_item:
  zh: "发错货"
  en: "the wrong item"
reason_not_as_described:
  zh: "与描述不符"
  en: "not as described"
reason_missing_item:
  zh: "少件"
  en: "a missing item"
reason_spoiled:
  zh: "变质腐坏"
  en: "spoiled"
reason_price_drop:
  zh: "降价补差"
  en: "a drop in price"
reason_late_delivery:
  zh: "发货或送达超时"
  en: "late delivery"
reason_goodwill:
  zh: "体验补偿"
  en: "goodwill"
reason_not_received:
  zh: "未收到货"
  en: "not received"
none:
  zh: "无"
  en: "none"

# What stands between the items of a list
between_rules:
  zh: "；"
  en: ". "
between_sentences:
  zh: "。"
  en: ". "
between_reasons:
  zh: "、"
  en: ", "
between_conditions:
  zh: "或"
  en: " or "
between_amounts:
  zh: " 或 "
  en: " or "
between_days:
  zh: "–"
  en: " to "

# Remedies. Each is shown only if the policy offers it
title_remedies:
  zh: "换货、补发与补偿"
  en: "Exchanges, resends and compensation"
exchanging_heading:
  zh: "怎么换货"
  en: "Exchanging an item"
exchanging_keywords:
  zh: "换尺码,换颜色,换货流程,大了,小了"
  en: "different size,another colour,color,too big,too small,bigger,smaller"
exchanging:
  zh: "告诉我订单号、要换的商品和想要的尺码或颜色。确认后即为您预留，原商品寄回验收后发出。同款换规格不用补差价，除非新规格的现价高出 {tolerance}% 以上。不符合退货条件的换货需专员复核。"
  en: "Tell me the order, the item and the size or colour you want. We set it aside when you confirm, and send it once the original is back. Another variant of the same product is an even swap, unless it now costs over {tolerance}% more. If the item could not be returned, a specialist reviews the exchange."
other_product_heading:
  zh: "换别的款式或没有库存"
  en: "A different product, or out of stock"
other_product_keywords:
  zh: "换其他商品,缺货,换货补差价"
  en: "exchange for something else,pay the difference"
other_product:
  zh: "可以换成其他商品，按您的实付金额多退少补：更贵的请在 {balance}内补差价，更便宜的在仓库收货后退差价。换货没有完成的，已补的差价会退还。所需规格缺货时，可以改选有货的规格或退款。"
  en: "You can exchange for another product, priced against what you paid. If it is dearer, pay the difference within {balance}; if cheaper, we refund the difference once the original is back. A difference that you paid goes back if the exchange does not happen. If your choice is out of stock, pick another or have a refund."
reshipping_heading:
  zh: "少发漏发怎么补发"
  en: "Resending a missing item"
reshipping_keywords:
  zh: "配件,赠品,重新发,再发一个"
  en: "accessory,part,free gift,send it again"
reshipping:
  zh: "请先确认订单是否分成了几个包裹。确实少发、丢件或到货损坏的，可以申请免费补发同款商品，不需要寄回；多数情况需专员先核实。"
  en: "First check whether the order was split into several parcels. If something is missing, lost or damaged, you can ask us to send the same item again, free and with no return. A specialist usually checks it first."
keeping_heading:
  zh: "商品部分损坏或变质，可以不退货吗"
  en: "Keeping damaged or spoiled goods"
keeping_keywords:
  zh: "烂了,部分赔偿,按比例赔,不想寄回,生鲜坏果"
  en: "rotten,partly damaged,compensation,keep it,money off"
keeping:
  zh: "可以保留商品，按损坏或变质的比例申请补偿，需要上传照片；部分申请需专员复核。之后如果退货，会扣除已补偿的金额。"
  en: "You can keep the goods and be paid for the share that is damaged or spoiled. It needs a photo, and some claims are reviewed by a specialist. If you return the goods later, you get the rest."
lateness_heading:
  zh: "发货或送达超时有补偿吗"
  en: "Compensation for a late order"
lateness_keywords:
  zh: "延迟发货,超时赔付,晚到"
  en: "late delivery,delayed,arrived late"
lateness:
  zh: "订单超过承诺的发货或送达时间，可以申请 {amounts} 的补偿，每个订单一次。"
  en: "If an order misses the date by which we promised to ship or deliver it, you can ask for {amounts}, once for each order."
price_protection_heading:
  zh: "降价了怎么申请价保"
  en: "Asking for price protection"
price_protection_keywords:
  zh: "退差价,刚买就降价,买贵了,价保"
  en: "price dropped,refund the difference,on sale now"
price_protection:
  zh: "从下单到签收后 {days} 天内，同款同规格商品的本店现价低于您的实付价格的，可以退差价，不需要退货。告诉我订单号和商品即可。"
  en: "Until {days} days after delivery, if the same item costs less here than you paid, we refund the difference. You need not return anything: just tell me the order and the item."
price_limits_heading:
  zh: "哪些情况不能价保"
  en: "What price protection excludes"
price_limits_keywords:
  zh: "其他平台更便宜,用了优惠券还能价保吗"
  en: "cheaper elsewhere,competitor"
price_limits:
  zh: "价保只比较本店同款同规格商品的现价与您优惠后的实付价格，已退过的差价不重复退。其他平台的价格不在价保范围内。"
  en: "Only this shop's present price for the same product and variant counts, against what you paid after discounts. A drop is paid once. Other shops' prices do not count."
