# A guest's code, by SMS or e-mail. Aliyun sends its registered template instead.
guest_code:
  zh: "您的验证码是 {code}，{minutes}分钟内有效，用于{shop}的售后服务。请勿告诉他人；如非本人操作，请忽略。"
  en: "Your code is {code}. It opens {shop}'s help with your order, and lasts {minutes} minutes. Don't share it. If you didn't ask for it, ignore this message."
guest_code_subject:
  zh: "{shop}：您的验证码"
  en: "Your code for {shop}"
guest_no_memory:
  zh: "通过验证码进入的对话不会记住个人偏好。登录商城后再告诉我，我就能记下了。"
  en: "I keep no notes in a chat that was opened with a code. Sign in to the shop and tell me there, and I'll remember."

# A notice by e-mail has the text of its SMS, in sms.yaml.
notice_subject:
  zh: "{shop}：订单{order}的售后进展"
  en: "{shop}: an update on order {order}"
email_failed:
  zh: "邮件通知没能发出，不影响退款，您可以随时在这里查看进度。"
  en: "We couldn't send you an e-mail. Your refund isn't affected, and you can check on it here at any time."
