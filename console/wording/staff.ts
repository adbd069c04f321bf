import type { AttentionCause, DecisionBar, PayoutState, Review, Role } from '../../api/client.ts';
import type { Phrase } from './language.ts';
import { ORDER_CHANGES, TOPICS } from './tickets.ts';

export const ROLES: Record<Role, Phrase> = {
  agent: ['客服', 'Agent'],
  supervisor: ['主管', 'Supervisor'],
  warehouse: ['仓库', 'Warehouse'],
  admin: ['管理员', 'Admin'],
};

export const BARS: Record<DecisionBar, Phrase> = {
  not_supervisor: ['只有主管可以审批。', 'Only a supervisor can decide this.'],
  opened_it: ['这笔退款由您发起，需另一位主管审批。', 'You opened this refund, so another supervisor must decide it.'],
  acted_for_customer: [
    '您代客户操作过这笔退款，需另一位主管审批。',
    'You acted for this customer, so another supervisor must decide it.',
  ],
  over_limit: ['金额超出您的审批额度。', 'This is over your approval limit.'],
};

export const CAUSES: Record<AttentionCause, Phrase> = {
  order_service: ['订单系统无响应', 'The order system did not answer'],
  logistics: ['物流服务无响应', 'The courier service did not answer'],
  payout_failed: ['支付渠道无响应', 'The payment gateway did not answer'],
  payout_declined: ['支付渠道拒绝退款', 'The gateway declined the payout'],
  manual_payout: ['需要人工打款', 'To be paid by hand'],
  stop_unconfirmed: ['需要人工拦截发货', 'A shipment must be stopped by hand'],
  replacement_failed: ['换货库存接口无响应', 'The shop did not answer about the replacement'],
  run_stopped: ['工作流被停止', 'The workflow was stopped'],
  internal_error: ['系统内部错误', 'An internal error'],
};

export const REMEDIES: Record<AttentionCause, Phrase> = {
  order_service: ['订单系统恢复后重试即可。', 'Retry once the order system is back.'],
  logistics: ['物流服务恢复后重试即可。', 'Retry once the courier service is back.'],
  payout_failed: [
    '退款结果未知，请勿手工打款。重试会先查询，不会重复退款。',
    'The outcome is unknown, so do not pay by hand. A retry checks first, and never pays twice.',
  ],
  payout_declined: [
    '处理拒绝原因（如商户余额不足）后重试。',
    'Deal with the cause, such as a low merchant balance, and retry.',
  ],
  replacement_failed: [
    '商城恢复后重试即可，不会重复预留或发货。',
    'Retry once the shop is back. Nothing is reserved or sent twice.',
  ],
  manual_payout: ['财务打款后，登记凭证号。', 'Once finance has paid, record the reference.'],
  stop_unconfirmed: [
    '联系仓库拦截后，打开退款登记结果。',
    'Ask the warehouse to stop it, then open the refund and record the result.',
  ],
  run_stopped: ['重试后会从中断处继续。', 'A retry carries on from where it stopped.'],
  internal_error: ['请先查看服务日志，再重试。', 'Look at the server’s log, then retry.'],
};

export const DOUBTS: Record<Review['doubts'][number]['what'], Phrase> = {
  closed: ['店铺已把订单标为已退款、已取消或未付款', 'The shop has marked the order refunded, cancelled or unpaid'],
  other_owner: ['订单已转到另一位客户名下', 'The order now belongs to another customer'],
  repaid: [
    '款项已通过店铺的其他退款或银行拒付退回过',
    'Money has gone back another way, from the shop or by a chargeback',
  ],
  other_amounts: ['订单的商品、优惠或支付记录有变动', 'The order’s goods, discounts or payments have changed'],
  review_due: ['出现了新的复核原因', 'There is a new reason for review'],
  no_room: ['原支付的可退余额不足', 'Its payments no longer have this much left'],
  not_stopped: ['没有被拦截', 'It was not stopped'],
  shipped: ['登记为已拦截，但订单显示已发出', 'It was reported as stopped, but the order shows it shipped'],
  unshipped: ['还没有发出', 'It has not shipped'],
  moving: ['仍在寄往客户的途中', 'It is on its way to the customer'],
  stalled: ['没有送达客户的记录', 'Nothing shows that it reached the customer'],
  delivered: ['已被签收', 'It has been delivered'],
  returning: ['已被退回，客户手上没有商品', 'It was sent back, so the customer does not have it'],
  reshipped: ['店铺已重新发货', 'The shop has sent it again'],
  being_resent: ['已有工单要求重新寄出', 'There is a ticket to send it again'],
  parcel_failed: ['仓库验收同一包裹时发现问题', 'The warehouse found fault with the same parcel'],
};

export const PAYOUT_STATES: Record<PayoutState, Phrase> = {
  due: ['待支付', 'Due'],
  unknown: ['结果未知', 'Outcome unknown'],
  pending: ['渠道处理中', 'Pending'],
  paid: ['已支付', 'Paid'],
  declined: ['被拒绝', 'Declined'],
  failed: ['已失败', 'Failed'],
  manual: ['待人工打款', 'To pay by hand'],
  withheld: ['已撤回，未支付', 'Withheld, not paid'],
};

export const TICKET_KINDS: Record<string, Phrase> = {
  needs_attention: ['退款异常', 'Stuck refund'],
  approval_overdue: ['审批超时', 'Overdue approval'],
  dispute: ['客户申诉', 'Dispute'],
  receipt_overdue: ['退货未到', 'Return not arrived'],
  inspection_overdue: ['验货超时', 'Overdue inspection'],
  suspicious_waybill: ['运单可疑', 'Suspicious waybill'],
  parcel_not_refused: ['包裹未拒收', 'Parcel not refused'],
  carrier_claim: ['向承运商索赔', 'Carrier claim'],
  send_back: ['商品寄还客户', 'Goods to send back'],
  stopped_unpaid: ['已停发未退款', 'Stopped but unpaid'],
  freight_review: ['运费报销复核', 'Postage claim'],
  freight_payout: ['运费待打款', 'Postage to pay'],
  payout_overdue: ['退款迟迟未到', 'Overdue payout'],
  resend: ['商品重新寄出', 'Goods to send again'],
  shipping_withheld: ['运费待核实', 'Shipping to check'],
  reverse_invoice: ['发票红冲', 'Reverse an invoice'],
  chargeback: ['退款后拒付', 'Chargeback after a refund'],
  instant_refund_debt: ['极速退款待追回', 'Instant refund to recover'],
  paid_by_hand_too: ['疑似重复退款', 'May be paid twice'],
  replacement_reserve: ['预留补发商品', 'Replacement to set aside'],
  replacement_send: ['补发商品待发货', 'Replacement to send'],
  replacement_cancel: ['取消补发预留', 'Replacement to cancel'],
  dispatch_overdue: ['补发超时', 'Overdue replacement'],
  balance_payout: ['差价待退回', 'Balance to pay back'],
  late_parcel: ['逾期包裹', 'Late parcel'],
  unknown_parcel: ['无主包裹', 'Unknown parcel'],
  payout_difference: ['对账差异', 'Payout mismatch'],
  reconcile_incomplete: ['对账未完成', 'Reconciliation incomplete'],
  ...TOPICS,
  ...ORDER_CHANGES,
  compensation: ['补偿', 'Compensation'],
  store_credit: ['余额补偿', 'Store credit'],
  chat_failure: ['对话出错', 'Chat failed'],
  handover: ['转人工', 'Handover'],
  approval_request: ['审批申请', 'Approval request'],
};

/** The events that are worth a line of a refund's history. The API's audit trail has them all. */
export const EVENTS: Record<string, Phrase> = {
  opened: ['发起退款', 'Refund opened'],
  quoted: ['生成退款方案', 'Quoted'],
  confirmation_received: ['确认退款方案', 'Quote confirmed'],
  evidence_added: ['上传照片', 'Photo added'],
  approval_requested: ['提交审批', 'Sent for approval'],
  approval_reminder: ['已催办审批', 'Approval reminder sent'],
  disputed: ['提出申诉', 'Disputed'],
  deadline_passed: ['等待超时', 'A deadline passed'],
  pickup_booked: ['预约上门取件', 'Pickup booked'],
  pickup_refused: ['上门取件未约上', 'Pickup could not be booked'],
  pickup_cancelled: ['取消上门取件', 'Pickup cancelled'],
  return_posted: ['退货已寄出', 'Return posted'],
  return_delivered: ['退货已送达', 'Return delivered'],
  return_received: ['仓库收货', 'Return received'],
  stop_answered: ['登记拦截结果', 'Result of stopping the shipment recorded'],
  payouts_authorised: ['核准打款', 'Payout authorised'],
  payout_paid: ['打款成功', 'Payout made'],
  payout_declined: ['打款被拒绝', 'Payout declined'],
  payout_failed: ['打款失败', 'Payout failed'],
  payout_withheld: ['订单有变动，打款已撤回', 'Payout withheld, as the order changed'],
  shipping_added: ['追加退还运费', 'Shipping added'],
  replacement_reserved: ['已预留新商品', 'Replacement set aside'],
  replacement_released: ['已通知发货', 'Replacement released for dispatch'],
  replacement_cancelled: ['已取消预留', 'Replacement cancelled'],
  replacement_dispatched: ['新商品已发出', 'Replacement dispatched'],
  balance_requested: ['等待客户补差价', 'Difference asked for'],
  balance_received: ['收到差价', 'Difference received'],
  balance_returned: ['退回差价', 'Difference to be paid back'],
  held: ['订单有拒付，暂缓处理', 'Put on hold for a chargeback'],
  hold_ended: ['拒付已结束，继续处理', 'Hold lifted'],
  invoice_reversal_due: ['发票待红冲', 'Invoice to be reversed'],
  advance_granted: ['符合极速退款条件', 'Instant refund granted'],
  advance_denied: ['不适用极速退款', 'No instant refund'],
  paid_in_advance: ['极速退款已先行支付', 'Paid ahead of the goods'],
  debt_raised: ['极速退款待追回', 'Instant refund to recover'],
  pickup_fee_set: ['取件费已更新', 'Pickup fee updated'],
  freight_claimed: ['申请报销运费', 'Postage claimed'],
  freight_decided: ['运费报销已审批', 'Postage claim decided'],
  attention_needed: ['出现异常', 'Needed attention'],
  retried: ['重试', 'Retried'],
  ticket_opened: ['创建工单', 'Ticket opened'],
  email_sent: ['邮件已发送', 'E-mail sent'],
  email_failed: ['邮件发送失败', 'E-mail failed'],
  channel_sent: ['通知已转入客服会话', 'Notice passed to the customer’s chat'],
  ticket_replied: ['回复工单', 'Replied on a ticket'],
  ticket_answered: ['客户回复工单', 'The customer answered a ticket'],
  ticket_reopened: ['工单重新打开', 'Ticket reopened'],
  sms_sent: ['短信已发送', 'Text message sent'],
  sms_failed: ['短信发送失败', 'Text message failed'],
};

export const VERDICTS: Record<'approve' | 'reject' | 'counter', Phrase> = {
  approve: ['已批准', 'Approved'],
  reject: ['已驳回', 'Rejected'],
  counter: ['已提出新方案', 'Countered'],
};
