# What staff read: the assistant's answers and drafts, a handover's summary and the supervisor's brief.
# Keep the {variables}; a template that you delete falls back to the default.

# The assistant
help:
  zh: "我可以查订单和物流、客户、库存和内部知识，起草邮件、日报或审批申请，也可以做系统诊断。请告诉我订单号、客户编号或商品名称。"
  en: "I can look up an order with its parcel, a customer, stock or internal knowledge; draft an e-mail, the daily report or an approval request; and run diagnostics. Give me an order number, a customer id or a product."
tools_used:
  zh: "（使用的工具：{tools}）"
  en: "(Tools used: {tools})"
tool_look_up_order:
  zh: "查订单"
  en: "order lookup"
tool_look_up_customer:
  zh: "查客户"
  en: "customer lookup"
tool_check_stock:
  zh: "查库存"
  en: "stock check"
tool_search_knowledge:
  zh: "查知识库"
  en: "knowledge search"
tool_draft_email:
  zh: "起草邮件"
  en: "e-mail draft"
tool_draft_daily_report:
  zh: "起草日报"
  en: "daily report"
tool_draft_approval_request:
  zh: "起草审批申请"
  en: "approval request"
tool_run_diagnostics:
  zh: "系统诊断"
  en: "diagnostics"
tool_failed:
  zh: "{tool}连续两次没有成功，这一项未能核实，请稍后再试。"
  en: "The {tool} failed twice, so that is unchecked. Please try again later."
ask_order:
  zh: "请告诉我订单号。"
  en: "Which order? Please give me its number."
ask_customer:
  zh: "请告诉我客户编号，或者该客户的一个订单号。"
  en: "Please give me the customer's id, or one of their order numbers."
ask_product:
  zh: "请告诉我商品名称或 SKU。"
  en: "Please give me the product's name or SKU."
order_unknown:
  zh: "没有找到订单 {order}。"
  en: "There is no order {order}."
customer_unknown:
  zh: "没有找到客户 {customer}。"
  en: "There is no customer {customer}."
order_of:
  zh: "客户：{customer}。"
  en: "Customer: {customer}."
customer:
  zh: "客户 {customer}：{name}，电话 {phone}，邮箱 {email}，短信{sms}。"
  en: "Customer {customer}: {name}; phone {phone}; e-mail {email}; texts {sms}."
unknown:
  zh: "未登记"
  en: "not on record"
sms_allowed:
  zh: "可发送"
  en: "allowed"
sms_stopped:
  zh: "已退订"
  en: "turned off"
stock:
  zh: "{name}（{sku}）：共 {total} 件。{warehouses}"
  en: "{name} ({sku}): {total} in all. {warehouses}"
warehouse:
  zh: "{name} {quantity} 件"
  en: "{name}: {quantity}"
no_stock:
  zh: "没有查到“{product}”的库存记录。"
  en: 'There is no stock record for "{product}".'
no_stock_source:
  zh: "还没有接入库存系统，查不到库存。"
  en: "No stock system is connected, so I can't look that up."
sandbox_stock:
  zh: "（沙箱库存，并非真实数据）"
  en: "(Sandbox stock, not real figures.)"
no_page:
  zh: "知识库里没有找到相关内容。"
  en: "I found nothing about that in the knowledge base."
late:
  zh: "结论：这个订单已经延误。"
  en: "So this order is late."
on_time:
  zh: "结论：目前没有延误的迹象。"
  en: "So there is no sign of a delay."
lateness_unknown:
  zh: "结论：没有预计时间，无法判断是否会延误。"
  en: "With no estimate, I can't tell whether it will be late."
diagnosis_restricted:
  zh: "系统诊断仅限管理员和主管使用。"
  en: "Diagnostics are for administrators and supervisors."

# Drafts
drafted:
  zh: "已起草，尚未发送，确认后才会生效：\n{subject}\n{body}"
  en: "Here is the draft. Nothing happens until you confirm it:\n{subject}\n{body}"
recipient:
  zh: "收件人：{recipient}"
  en: "To: {recipient}"
ask_recipient:
  zh: "要发给哪一位客户？请告诉我客户编号、订单号或邮箱。"
  en: "Which one customer is it for? Please give me their id, an order number or an e-mail address."
not_their_order:
  zh: "订单 {order} 属于客户 {customer}，与您说的收件人不一致。要发给谁？请告诉我客户编号或订单号。"
  en: "Order {order} belongs to {customer}, who is not the recipient you named. Who is it for? Please give me a customer id or an order number."
ask_day:
  zh: "日报按天统计，只能写今天或之前的。请问要哪一天？例如“昨天”或“12月24日”。"
  en: 'A report covers one day, today or earlier. Which day? For example "yesterday" or "24 December".'
needs_recipient:
  zh: "确认时请填写收件人邮箱。"
  en: "Please give the recipient's address when you confirm."
email_subject:
  zh: "关于您的订单 {order}"
  en: "About your order {order}"
email_subject_general:
  zh: "来自{shop}的消息"
  en: "A message from {shop}"
delay_subject:
  zh: "您的订单 {order} 有所延误"
  en: "Your order {order} is delayed"
email_body:
  zh: "您好：\n\n{content}\n\n如有疑问，欢迎随时联系我们。\n{shop}"
  en: "Hello,\n\n{content}\n\nIf you have any questions, please get in touch.\n{shop}"
delay_apology:
  zh: "很抱歉，您的订单没能按时送达，我们正在跟进。"
  en: "We are sorry that your order is taking longer than it should. We are following it up."
ask_content:
  zh: "请告诉我邮件要写什么，或者给我一个订单号，我来起草进度通知。"
  en: "What should the e-mail say? Or give me an order number, and I'll draft an update."
report_subject:
  zh: "售后日报 {date}"
  en: "After-sales report for {date}"
report_body:
  zh: "新建退款申请：{opened}\n完成退款：{completed}\n已退金额：{paid}\n新建工单：{tickets}\n客户对话：{chats}\n\n截至目前\n等待审批：{approvals}\n需人工处理的退款：{stuck}\n未结工单：{openTickets}\n等待人工的对话：{waiting}"
  en: "Refunds requested: {opened}\nRefunds completed: {completed}\nPaid back: {paid}\nTickets opened: {tickets}\nCustomer chats: {chats}\n\nAs of now\nAwaiting approval: {approvals}\nRefunds that need attention: {stuck}\nOpen tickets: {openTickets}\nChats waiting for a person: {waiting}"
approval_subject:
  zh: "审批申请：{about}"
  en: "Approval request: {about}"
approval_body:
  zh: "申请人：{staff}\n事由：{request}"
  en: "From: {staff}\nRequest: {request}"

# Tickets and handovers
ticket_summary:
  zh: "{topic}：订单 {order}"
  en: "{topic}: order {order}"
ticket_summary_no_order:
  zh: "{topic}：客户 {customer}"
  en: "{topic}: customer {customer}"
lookup_failed:
  zh: "客户对话中的一步（{tool}）连续失败，请跟进"
  en: "A step of a customer's chat ({tool}) kept failing; please follow up"
credit_by_hand:
  zh: "客户已接受订单 {order} 的 {amount} 店铺余额补偿，请手工存入"
  en: "The customer accepted {amount} of store credit for order {order}; please add it by hand"
credit_unconfirmed:
  zh: "订单 {order} 的 {amount} 店铺余额补偿未确认到账。请先按 {key} 核对，确认未存入再手工处理"
  en: "{amount} of store credit for order {order} is unconfirmed. Look for key {key} first, and add it by hand only if it is not there"
summary_order:
  zh: "正在谈订单 {order}。"
  en: "The chat is about order {order}."
summary_said:
  zh: "客户说：{words}"
  en: "The customer said: {words}"
summary_nothing:
  zh: "客户还没有说明问题。"
  en: "The customer has not said what it is about."

# The supervisor's brief
brief_summary:
  zh: "订单 {order} 申请退款 {amount}（{items}），原因：{reason}。"
  en: "A refund of {amount} is requested for order {order} ({items}). Reason: {reason}."
brief_compensation:
  zh: "订单 {order} 申请补偿 {amount}（{items}），原因：{reason}。"
  en: "Compensation of {amount} is requested for order {order} ({items}). Reason: {reason}."
brief_exchange:
  zh: "订单 {order} 申请换货（{items}），原因：{reason}。"
  en: "An exchange is requested for order {order} ({items}). Reason: {reason}."
brief_reship:
  zh: "订单 {order} 申请补发（{items}），原因：{reason}。"
  en: "A reship is requested for order {order} ({items}). Reason: {reason}."
brief_back:
  zh: "退还客户差价 {amount}。"
  en: "The customer gets {amount} back."
brief_outbound:
  zh: "发出：{outbound}。"
  en: "To send: {outbound}."
brief_due:
  zh: "客户补差价 {amount}。"
  en: "The customer pays {amount}."
brief_keeps:
  zh: "客户保留商品。"
  en: "The customer keeps the goods."
concern_paid_before:
  zh: "这些商品此前已退还 {amount}。"
  en: "{amount} has gone back for these units before."
brief_review:
  zh: "需要复核：{reasons}。"
  en: "It needs review: {reasons}."
brief_no_quote:
  zh: "这笔退款还没有报价。"
  en: "This refund has no quote yet."
fact_history:
  zh: "该客户另有 {count} 笔退款申请，其中 {paid} 笔已退款，{rejected} 笔被驳回。"
  en: "Other refund requests by this customer: {count} ({paid} paid, {rejected} rejected)."
fact_photos:
  zh: "客户上传了 {count} 张照片。"
  en: "The customer uploaded {count} photos."
fact_words:
  zh: "客户自述（未核实）：{words}"
  en: "The customer's account (unverified): {words}"
concern_books:
  zh: "订单应付 {due}，实付 {paid}，两者不符。"
  en: "The order comes to {due}, but {paid} was paid."
concern_repeats:
  zh: "该客户另有 {count} 笔“未收到”或“少件”的申请。"
  en: "The customer has {count} other claims of goods missing or not received."
concern_credit:
  zh: "这个订单已补偿过 {amount} 店铺余额。"
  en: "This order has already had {amount} of store credit."
concern_receipt:
  zh: "仓库验货记录：{note}"
  en: "The warehouse noted: {note}"
concern_carrier:
  zh: "未能取得最新物流记录。"
  en: "The carrier's latest record could not be read."
reason_changed_mind:
  zh: "不想要了"
  en: "changed their mind"
reason_wrong_size:
  zh: "尺码不合适"
  en: "wrong size"
reason_defective:
  zh: "质量问题"
  en: "defective"
reason_damaged:
  zh: "运输破损"
  en: "damaged in transit"
reason_wrong_item:
  zh: "发错货"
  en: "wrong item"
reason_not_as_described:
  zh: "与描述不符"
  en: "not as described"
reason_missing_item:
  zh: "少件"
  en: "item missing"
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
review_not_refundable:
  zh: "订单标记为不可退"
  en: "the order is marked non-refundable"
review_custom_item:
  zh: "定制商品"
  en: "custom-made goods"
review_unverified_licence:
  zh: "虚拟商品是否已使用未经核实"
  en: "a licence may have been used"
review_unverified_claim:
  zh: "少件仅有客户陈述"
  en: "the missing item rests on the customer's word"
review_late_defect:
  zh: "质量问题超出退货期限"
  en: "a fault reported after the return period"
review_unknown_delivery_date:
  zh: "签收日期不明"
  en: "the delivery date is unknown"
review_parcel_stalled:
  zh: "物流停滞"
  en: "the parcel has stalled"
review_parcel_returned:
  zh: "包裹已被退回"
  en: "the parcel was sent back"
review_high_value:
  zh: "大额订单"
  en: "a high-value order"
review_unknown_currency:
  zh: "该币种没有设定审核金额"
  en: "the policy has no threshold for the currency"
review_unit_not_set:
  zh: "政策没有说明该币种的金额是否含小数位"
  en: "the policy does not say whether amounts in this currency include decimal places"
check_unit:
  zh: "批准后将按这里显示的金额退款。请与支付记录核对：如果差了 100 倍或 1000 倍，请驳回，并让管理员在政策中设置 amountUnits。"
  en: "Approving pays exactly the amount shown here. Compare it with the payment's own record: if it is out by a factor of 100 or 1,000, reject it and have amountUnits set in the policy."
review_disputed:
  zh: "存在争议"
  en: "it is disputed"
review_suspicious:
  zh: "订单被标记为可疑"
  en: "the order is flagged as suspicious"
review_payment_unconfirmed:
  zh: "尚未确认货款已到账"
  en: "the payment is not known to have arrived"
review_frequent_returner:
  zh: "该客户近期退货频繁"
  en: "the customer has returned a lot lately"
review_special_promotion:
  zh: "特殊促销"
  en: "a special promotion"
review_gift_kept:
  zh: "退款后只留下赠品"
  en: "only a free gift would be kept"
review_books_mismatch:
  zh: "订单金额与支付不符"
  en: "the order and its payments do not match"
review_refunded_elsewhere:
  zh: "已在别处退过款"
  en: "part was refunded elsewhere"
review_inspection_failed:
  zh: "验货不通过"
  en: "the return failed inspection"
review_over_allowance:
  zh: "超出免审的补偿额度"
  en: "over what may be given without review"
review_claimed_before:
  zh: "这些商品此前已补偿或换发过"
  en: "these units have been compensated or replaced before"
review_window_passed:
  zh: "已超过退货期限"
  en: "the return period has passed"
review_condition:
  zh: "商品状态不符合退货条件"
  en: "its condition does not meet the return rules"
review_category_excluded:
  zh: "该类商品不支持无理由退货"
  en: "this kind of goods cannot be returned for a change of mind"
review_compensated:
  zh: "该订单已领过余额补偿"
  en: "store credit was already given for this order"
review_order_changed:
  zh: "订单在确认后有变动"
  en: "the order changed after confirmation"
check_payments:
  zh: "到支付渠道核对实付金额和已有退款。"
  en: "Check what was paid, and any earlier refund, with the payment provider."
check_carrier:
  zh: "向快递公司核实包裹去向。"
  en: "Ask the carrier where the parcel is."
check_warehouse:
  zh: "请仓库核对出库或验货记录。"
  en: "Have the warehouse check its packing or inspection record."
check_licence:
  zh: "核实卡密或授权是否已使用。"
  en: "Check whether the licence has been used."
check_customer:
  zh: "对照客户的说法、照片和订单记录，必要时联系客户。"
  en: "Compare the customer's account and photos with the order, and ask them if need be."
check_promotion:
  zh: "核对活动规则和赠品的处理方式。"
  en: "Check the promotion's terms, and what becomes of any gift."
