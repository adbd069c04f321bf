# A guest's code, by SMS or e-mail. Aliyun sends its registered template instead.
guest_code:
  zh: "您的验证码是 {code}，{minutes}分钟内有效，用于{shop}的售后服务。请勿告诉他人；如非本人操作，请忽略。"
  en: "Your code is {code}. It opens {shop}'s help with your order, and lasts {minutes} minutes. Don't share it. If you didn't ask for it, ignore this message."
guest_code_subject:
  zh: "{shop}：您的验证码"
  en: "Your code for {shop}"
guest_no_memory:
  zh: "通过验证码进入的对话无法记录、查看或清除个人偏好。请登录商城后再告诉我。"
  en: "I can't keep, show or erase notes in a chat that was opened with a code. Please sign in to the shop and ask me there."

# A notice by e-mail has the text of its SMS, in sms.yaml.
notice_subject:
  zh: "{shop}：订单{order}的售后进展"
  en: "{shop}: an update on order {order}"
email_failed:
  zh: "邮件通知没能发出，不影响退款，您可以随时在这里查看进度。"
  en: "We couldn't send you an e-mail. Your refund isn't affected, and you can check on it here at any time."

# To a customer who has not answered in the chat: one of the two openings, what staff wrote, and the closing line.
ticket_subject:
  zh: "{shop}：工单 {ticket} 的新进展"
  en: "{shop}: an update on ticket {ticket}"
ticket_replied:
  zh: "{shop}客服回复了您的工单 {ticket}："
  en: "{shop} has replied on your ticket {ticket}:"
ticket_resolved:
  zh: "您在{shop}的工单 {ticket} 已处理完毕。"
  en: "Your ticket {ticket} with {shop} has been resolved."
ticket_answer_there:
  zh: "如需回复，请到售后页面联系客服。"
  en: "To answer, please use our help chat."

# On a channel such as 微信客服, to a sender who is not yet known
ask_who:
  zh: "您好！为了找到您的订单，请发送订单号和下单时留的手机号（或邮箱），我会发一个验证码给您。需要人工客服，请回复“人工”。"
  en: "Hello! So that I can find your order, please send its number and the phone number or e-mail address on it. I'll send a code there. For our team, reply \"human\"."
ask_contact:
  zh: "请再发送这个订单留的手机号或邮箱。"
  en: "Thanks. And the phone number or e-mail address on that order?"
ask_order:
  zh: "请再发送订单号。"
  en: "Thanks. And the order's number?"
code_sent:
  zh: "如果订单号和联系方式无误，验证码已经发出。请在{minutes}分钟内回复这6位数字。"
  en: "If those match an order, a code is on its way. Please reply with its 6 digits within {minutes} minutes."
ask_code:
  zh: "请回复6位验证码。没有收到的话，请核对后重新发送订单号和手机号（或邮箱）。"
  en: "Please reply with the 6-digit code. If none came, check the order's number and its phone or e-mail, and send both again."
code_wrong:
  zh: "验证码不正确或已失效。请再试一次，或重新发送订单号和手机号（或邮箱）获取新的验证码。"
  en: "That code is wrong or no longer valid. Try again, or send the order's number and its phone or e-mail for a new one."
linked:
  zh: "已验证订单 {order}。如需咨询其他订单，请回复“换个订单”。"
  en: "Order {order} is verified. To ask about a different one, reply \"another order\"."
linked_ask:
  zh: "已验证订单 {order}，请问需要什么帮助？如需咨询其他订单，请回复“换个订单”。"
  en: "Order {order} is verified. How can I help? To ask about a different one, reply \"another order\"."
come_from_shop:
  zh: "您好！请登录商城，从订单页面进入客服，我才能找到您的订单。需要人工客服，请回复“人工”。"
  en: "Hello! Please sign in to the shop and open this chat from your order page, so that I can find your orders. For our team, reply \"human\"."
transferring:
  zh: "正在为您转接人工客服，请稍候。"
  en: "I'm passing you to our team. One moment, please."
nobody_to_transfer_to:
  zh: "抱歉，现在无法转接。请先发送订单号和手机号（或邮箱）完成验证，之后我可以为您联系客服。"
  en: "Sorry, I can't pass you on just now. Send your order's number and its phone or e-mail first, and I can then ask our team for you."

# On a channel, beside what the chat itself says
from_staff:
  zh: "【人工客服】{text}"
  en: "[Our team] {text}"
cannot_read:
  zh: "我目前只能看文字和图片，请用文字告诉我。"
  en: "I can only read text and photos. Please type your message."
photo_held:
  zh: "照片已收到，申请售后时我会一并附上。如果还没说明问题，请告诉我。"
  en: "I have your photo, and will add it to your request. If you haven't yet, tell me what is wrong."
photo_added:
  zh: "照片已附在您的售后申请里。"
  en: "Your photo is now with your request."
photo_failed:
  zh: "有一张照片没能保存，请重新发送。"
  en: "A photo could not be saved. Please send it again."
over_quota:
  zh: "抱歉，您的消息已达上限，请通过其他方式联系我们的客服。"
  en: "Sorry, you have reached the limit for messages here. Please contact our team another way."
