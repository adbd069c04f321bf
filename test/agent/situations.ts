import { DateTime } from 'luxon';
import { Focus } from '../../domain/conversation-turn.ts';
import { Order } from '../../domain/order.ts';
import { RefundState } from '../../domain/refund-state.ts';
import { DEFAULT_POLICY_DIR, loadPolicy } from '../../policies/load.ts';
import { quote } from '../../policies/quote.ts';
import { anOrder, line } from '../setup/refunds.ts';

const policy = loadPolicy(DEFAULT_POLICY_DIR);

/** `orderOf('SO1001', 'pending', '马克杯 ×4', '托盘')` */
export function orderOf(id, status, ...goods) {
  const lines = goods.map((each, at) => {
    const [name, quantity = 1] = each.split(' ×');
    return line(`L${at + 1}`, 5000, { name, quantity: Number(quantity) });
  });
  return Order.parse(anOrder({ id, status, lines }));
}

let minute = 0;

export function refundOf(order, status, lines) {
  const request = { reason: 'changed_mind', condition: 'unopened', lines };
  const offer = quote({ policy, order, request, others: [], now: new Date() });
  const id = `R-${order.id}`;
  const confirmed = status !== 'awaiting_confirmation';
  const quoted = { id: `${id}-Q1`, ...offer, order, reason: request.reason, confirmed, countered: false };
  const state = RefundState.parse({ locale: 'zh', request: { ...request, orderId: order.id }, quoted });
  return { id, orderId: order.id, status, statusSince: new Date(++minute * 60_000), state };
}

/** The last refund is the one just spoken of, and if it has a quote, that has just been shown. */
export function situationOf(orders, refunds = [], focus = {}, more = {}) {
  const last = refunds.at(-1);
  const quotes = refunds.filter(({ status }) => status === 'awaiting_confirmation').map(({ state }) => state.quoted.id);
  return {
    orders,
    refunds: refunds.toReversed(),
    tickets: [],
    offers: [],
    focus: Focus.parse({ refundId: last?.id, orderId: last?.orderId, ...focus }),
    shown: { refundId: last?.id, quoteId: quotes.find((id) => id === last?.state.quoted.id), earlier: quotes },
    now: DateTime.fromISO('2026-12-23T10:00', { zone: 'Asia/Shanghai' }),
    policy,
    ...more,
  };
}

/** Steps as short text: `request_refund SO1001 L1×2 changed_mind`. */
export function brief(steps) {
  return steps
    .map(({ name, args }) => {
      const items = args.items?.map(({ lineId, quantity }) => (quantity ? `${lineId}×${quantity}` : lineId));
      const among = args.amongLines || args.amongOrders ? '?' : undefined;
      const { orderId, refundId, reason, condition, topic, about, kind, ticketId, date, from } = args;
      const parts = [
        name,
        refundId ?? orderId,
        items,
        among,
        reason,
        condition,
        topic,
        about,
        kind,
        ticketId,
        date,
        from,
      ];
      return parts.flat().filter(Boolean).join(' ');
    })
    .join(' + ');
}
