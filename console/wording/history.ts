import type { AuditEvent, RefundKind } from '../../api/client.ts';
import { named, type Phrase, t } from './language.ts';
import { sendsGoods, statusName } from './refunds.ts';
import { EVENTS, VERDICTS } from './staff.ts';

const COMMANDS: Record<string, Phrase> = {
  message: ['留言', 'A message'],
  details: ['修改申请', 'Changing the request'],
  amend: ['修改申请', 'Changing the request'],
  confirm: ['确认方案', 'Confirming the quote'],
  evidence: ['上传照片', 'Adding a photo'],
  decision: ['审批', 'A decision'],
  approve: ['批准', 'Approving'],
  reject: ['驳回', 'Rejecting'],
  counter: ['提出新方案', 'A counter-offer'],
  dispute: ['申诉', 'A dispute'],
  withdraw: ['撤销申请', 'Withdrawing'],
  pickup: ['预约取件', 'Booking a pickup'],
  shipment: ['填写快递单号', 'Adding a tracking number'],
  receipt: ['登记收货', 'Recording a receipt'],
  freight_claim: ['报销运费', 'Claiming postage'],
  freight_decision: ['审批运费', 'Deciding the postage claim'],
  retry: ['重试', 'A retry'],
  stop_result: ['登记拦截结果', 'Recording the stop'],
  manual_payout: ['登记人工打款', 'Recording a payment by hand'],
  accept_credit: ['接受余额补偿', 'Accepting store credit'],
  balance: ['登记补差价', 'Recording the balance'],
  dispatch: ['登记发货', 'Recording the dispatch'],
};

const REFUSALS: Record<string, Phrase> = {
  wrong_state: ['退款当时已不在这一步', 'the refund was no longer at that step'],
  stale_quote: ['方案已经更新', 'the quote had changed'],
  order_conflict: ['订单有变动', 'the order had changed'],
  forbidden: ['须由另一位同事操作', 'a colleague had to do it'],
  unauthorised_supervisor: ['此人无权审批这笔退款', 'that person may not decide this refund'],
  invalid_counter: ['金额超出可退范围', 'the amount was more than can be refunded'],
  invalid_request: ['填写的内容有误', 'what was entered was not accepted'],
  unknown_line: ['订单中没有这件商品', 'the item is not in the order'],
  not_found: ['找不到对应的记录', 'what it named was not found'],
  too_large: ['超出数量上限', 'it was over the limit'],
};

const NOT_A_REFUND: Record<string, Phrase> = {
  opened: ['发起申请', 'Request opened'],
  quoted: ['生成方案', 'Quoted'],
  confirmation_received: ['确认方案', 'Quote confirmed'],
  payouts_authorised: ['核准放行', 'Cleared to go ahead'],
};

/** A line of a refund's history; empty for an event that is not worth one. */
export function wordsFor({ event, data }: AuditEvent, kind?: RefundKind | null): string {
  if (event === 'decided') return named(VERDICTS, String(data.verdict));
  if (event === 'command_refused') {
    const what = named(COMMANDS, String(data.verdict ?? data.type), ['一项操作', 'An action']);
    const why = named(REFUSALS, String(data.code), ['系统出错', 'something went wrong on our side']);
    return t(`${what}未被执行：${why}`, `${what} was refused: ${why}`);
  }
  if (event === 'status_changed' && ['completed', 'refused', 'withdrawn', 'expired'].includes(String(data.to)))
    return statusName(String(data.to), kind);
  const words = named({ ...EVENTS, ...((sendsGoods(kind) || kind === 'compensation') && NOT_A_REFUND) }, event, [
    '',
    '',
  ]);
  return words && event.startsWith('ticket_') ? `${words} · ${data.ticketId}` : words;
}
