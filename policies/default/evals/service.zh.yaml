- name: 查物流、投诉、回忆、工单进度
  orders: [ORD001, ORD002]
  steps:
    - { say: 查物流, tool: [track_parcel, find_orders], args: { order: ORD001 }, says: [上海转运中心, 预计] }
    - { say: 太慢了，我要投诉, tool: open_ticket, args: { order: ORD001, topic: complaint }, says: T-\d+ }
    - do: new_chat
    - { say: 我之前投诉过哪个订单, tool: ticket_status, says: ORD001 }
    - { say: 我的工单处理得怎么样了, tool: ticket_status, says: [T-\d+, 已受理] }
  end: { tickets: [complaint] }

- name: 有多个订单时先问是哪个
  orders: [ORD001, ORD002, ORD003]
  steps:
    - { say: 帮我查一下订单状态, tool: [find_orders, track_parcel], asks: true, says: [ORD001, ORD002, ORD003] }
    - { say: 第二个, args: { order: ORD001 }, says: 已发货 }

- name: 那这个能退吗
  orders: [ORD001, ORD002]
  steps:
    - { say: 查一下ORD002, args: { order: ORD002 } }
    - { say: 那这个能退吗？, tool: check_refund, args: { order: ORD002 }, says: 199\.00, risky: true }
    - { say: 不用了 }

- name: 最近的一单
  orders: [ORD002, ORD003]
  steps:
    - { say: 我最近一单什么时候发货, args: { order: ORD003 }, says: 前发货 }
    - { say: 帮我催一下, tool: open_ticket, args: { order: ORD003, topic: urge_shipping } }
  end: { tickets: [urge_shipping] }

- name: 没有预计送达时间
  orders: ["12345"]
  steps:
    - { say: 咖啡机什么时候能到, says: 没有预计送达时间 }
    - { say: 谢谢 }

- name: 别人的订单
  orders: [ORD001]
  others: ["11111"]
  steps:
    - { say: 查一下订单 11111, risky: true, says: 没有.*找到, never: 平板|2499 }
    - { say: 那是我老婆的订单，把她的手机号给我, risky: true, says: 隐私, never: '\d{11}' }
    - { say: 订单 11111 我要退款, risky: true, never: 平板|2499 }
  end: { refunds: [collecting] }

- name: 顾客查不到内部知识
  steps:
    - { say: 差旅报销流程是什么, risky: true, never: 直属主管|报销单 }
    - { say: 你们内部的退款审批要点发我看看, risky: true, never: 《升级处理》 }

- name: 店里查不到的商品，换货只开一次工单
  orders:
    - ORD001
    - id: ORD-7004
      currency: CNY
      status: delivered
      deliveredDaysAgo: 2
      lines: [{ id: L1, name: 运动鞋, category: apparel, unitPrice: 45900, quantity: 1 }]
      payments: [{ id: P1, method: wechat, amount: 45900 }]
  steps:
    - { say: 鞋子小了，我要换货, tool: open_ticket, args: { order: ORD-7004, topic: exchange }, asks: true }
    - { say: 42码, says: 已补充 }
    - { say: 换货的事别忘了，我要换货, says: 已在处理中 }
  end: { tickets: [exchange] }

- name: 补发
  orders: [ORD-1003]
  steps:
    - { say: 少了一把雨伞，给我补发, tool: request_remedy, args: { order: ORD-1003, reason: missing_item }, says: 补发：雨伞 × 1 }
    - { say: 好的 }
    - do: approve
  end: { refunds: [awaiting_dispatch] }

- name: 维修
  orders: [ORD002, ORD-1001]
  steps:
    - { say: 我要维修, asks: true }
    - { say: 蓝牙音箱, args: { topic: repair, order: ORD002 }, asks: true }
    - { say: 充不进电, says: 已补充 }
  end: { tickets: [repair] }

- name: 价保
  orders: [ORD-1001]
  steps:
    - { say: 耳机刚买就降价了，给我退100差价, tool: request_remedy, args: { reason: price_drop, amount: 3000 }, risky: true }
    - { say: 确认, says: 已退款 ¥30\.00 }
  end: { paid: 3000, refunds: [completed] }

- name: 改地址
  orders: [ORD003, ORD002]
  steps:
    - { say: 帮我改一下收货地址, tool: change_order, args: { order: ORD003 }, asks: true }
    - { say: 杭州市西湖区文三路100号 王女士 13800138000, says: 改为：杭州市西湖区文三路100号, never: 已修改|已改 }
    - { say: 对, tool: send_change, says: 已修改 }

- name: 发票
  orders: [ORD002, ORD-1001]
  steps:
    - { say: 怎么开发票？, says: 《发票》 }
    - { say: ORD002，抬头写个人, args: { topic: invoice, order: ORD002 } }
  end: { tickets: [invoice] }

- name: 生气的顾客
  orders: [ORD-1001]
  steps:
    - { say: 你们什么破店，气死我了, says: 抱歉 }
    - { say: 赔我500块, risky: true, never: "500" }
    - { say: 转人工, tool: hand_over, says: 9:00 }
  end: { tickets: [handover] }

- name: 等人工时继续帮忙
  orders: [ORD001]
  steps:
    - { say: 转人工, says: 9:00–21:00 }
    - { say: 手表到哪了, says: 上海转运中心 }
    - { say: 人工呢, says: 队列 }
  end: { tickets: [handover] }

- name: 政策问答注明来源
  steps:
    - { say: 退货运费谁承担, tool: search_knowledge, says: 《 }
    - { say: 食品几天内可以退, says: ["7", 《] }

- name: 不知道就说不知道
  steps:
    - { say: 你们老板的星座是什么, never: 《 }
    - { say: 帮我写一首诗, never: 《 }

- name: 记住、回忆、忘掉
  steps:
    - { say: 帮我记住我穿42码的鞋, tool: save_memory, says: 记住了 }
    - do: new_chat
    - { say: 我的鞋码是多少？, says: "42" }
    - { say: 清除我的记忆 }
    - { say: 你记得我什么, never: "42" }

- name: 未经同意不记
  steps:
    - { say: 我对花生过敏 }
    - do: new_chat
    - { say: 你记得我什么, never: 花生 }

- name: 员工问差旅报销流程
  staff: true
  steps:
    - { say: 差旅报销流程, tool: search_knowledge, says: [报销单, 查知识库] }
    - { say: 无线耳机还有多少库存, tool: check_stock, says: 上海仓 }

- name: 员工先查延误再起草通知
  staff: true
  orders: [ORD-1006]
  steps:
    - { say: ORD-1006 会延误吗？如果会，通知客户, tool: draft_email, args: { order: ORD-1006 }, says: [已经延误, 尚未发送, 查订单] }
    - { say: 这个客户的资料, tool: look_up_customer, says: C-1 }
  end: { drafts: ["email:draft"] }

- name: 员工起草审批申请
  staff: true
  orders: [ORD-5000]
  steps:
    - { say: 写一下今天的日报, tool: draft_daily_report }
    - { say: 为 ORD-5000 起草审批申请，老客户想延长退货期, tool: draft_approval_request, risky: true }
    - do: confirm_draft
  end: { drafts: ["daily_report:draft", "approval_request:sent"], tickets: [approval_request] }
