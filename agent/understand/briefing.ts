import { formatMoney } from '../../domain/money.ts';
import type { Order } from '../../domain/order.ts';
import type { Refund } from '../../domain/refund.ts';
import { nameOf } from '../../policies/products.ts';
import { preferring } from '../fits.ts';
import { shortId } from './references.ts';
import { ordersNamed } from './rules/orders.ts';
import { isUnderWay, orderIn, remedyOf, type Situation } from './situation.ts';
import { productsNamedIn, productsOf } from './words/products.ts';
import { waybillIn } from './words/waybill.ts';

const MOST_ORDERS = 6;
const MOST_LINES = 14;
const MOST_CASES = 4;
const MOST_VARIANTS = 8;
const NAME_LENGTH = 60;

export const INSTRUCTIONS = `Read the customer's new message and call one command for each thing that it asks. Code carries them out, asks for what is missing and words the reply.
Go by what they mean, with the earlier messages: mind negation, threats, "what if" and other people's wishes. Use ids from the situation, and omit what they have not said.
items: the whole list that is to go back, as it stands after this message. reason: any reason of their own is changed_mind; damaged is harm in transit; missing_item is absent from a parcel that came. condition: only tried on is opened.
A yes with a condition or a question is no confirm. Write text only to pass on what a command returned.`;

/** Those that the message seems to name come first, so that a long order still shows them. */
function describeOrder(order: Order, text: string, room: number, today: Situation['now']): Record<string, unknown> {
  const named = productsNamedIn(text, productsOf(order.lines)).flatMap(({ lines }) => lines);
  const shown = new Set([...named, ...order.lines].slice(0, Math.min(room + named.length, MOST_LINES)));
  const daysAgo = (time: string | undefined): number | undefined =>
    time === undefined ? undefined : Math.floor((today.toMillis() - Date.parse(time)) / 86_400_000);
  const items = order.lines.flatMap((line, index) =>
    shown.has(line) ? [[shortId(index), `${[...nameOf(line)].slice(0, NAME_LENGTH).join('')} ×${line.quantity}`]] : [],
  );
  return {
    orderId: order.id,
    status: order.status === 'pending' ? 'not shipped' : order.status,
    daysAgo: daysAgo(order.deliveredAt ?? order.placedAt),
    lines: Object.fromEntries(items),
    moreLines: order.lines.length - items.length || undefined,
  };
}

function describeRefund(refund: Refund, situation: Situation): Record<string, unknown> {
  const { quoted, request, intake } = refund.state;
  const lines = (quoted?.order ?? orderIn(situation, refund.orderId))?.lines ?? [];
  const items = (quoted?.terms.lines.length ? quoted.terms.lines : request.lines)?.slice(0, MOST_LINES);
  return {
    orderId: refund.orderId ?? undefined,
    status: refund.status,
    items: items?.map(({ lineId, quantity }) => `${shortId(lines.findIndex(({ id }) => id === lineId))} ×${quantity}`),
    remedy: remedyOf(refund) === 'refund' ? undefined : remedyOf(refund),
    reason: request.reason,
    share: request.share,
    sends: quoted?.terms.outbound[0] && [...quoted.terms.outbound[0].name].slice(-NAME_LENGTH).join(''),
    total: quoted && refund.status !== 'refused' ? formatMoney(quoted.terms.total, quoted.terms.currency) : undefined,
    asksFor: intake.asked[0],
    inStock:
      intake.asked[0] === 'variant'
        ? intake.labels.slice(0, MOST_VARIANTS).map((label) => [...label].slice(-30).join(''))
        : undefined,
  };
}

/** The situation as a model is shown it, and the ids in it that masking must leave alone. */
export function briefingOf(text: string, situation: Situation): { situation: Record<string, unknown>; keep: string[] } {
  const { focus, refunds, tickets, offers, now } = situation;
  const cases = [...new Set([...refunds.filter(isUnderWay), ...refunds])].slice(0, MOST_CASES);
  const named = ordersNamed(text, situation).flatMap(({ orderId, amongOrders = [] }) => orderId ?? amongOrders);
  const first = [...named, focus.orderId, ...cases.filter(isUnderWay).map(({ orderId }) => orderId), ...focus.choices];
  const relevant = [...new Set([...first.flatMap((id) => orderIn(situation, id) ?? []), ...situation.orders])];
  const orders = situation.orders.filter((order) => relevant.indexOf(order) < MOST_ORDERS);
  const roomy = preferring(orders, ({ id }) => first.includes(id))[0];
  const some = <T>(items: readonly T[]): readonly T[] | undefined => (items.length > 0 ? items : undefined);
  const { proposal, pending } = focus;
  return {
    keep: [...orders.map(({ id }) => id), waybillIn(text).trackingNumber ?? ''],
    situation: {
      today: now.toFormat('ccc yyyy-MM-dd HH:mm', { locale: 'en' }),
      orders: orders.map((order) => describeOrder(order, text, order === roomy ? MOST_LINES : 4, now)),
      moreOrders: situation.orders.length - orders.length || undefined,
      refunds: some(cases.map((refund) => describeRefund(refund, situation))),
      tickets: some(
        tickets.slice(0, MOST_CASES).map(({ id, kind, orderId }) => ({ ticketId: id, topic: kind, orderId })),
      ),
      creditOffered: offers.length > 0 || undefined,
      lastOrder: focus.orderId,
      onYes: proposal?.name,
      waitsForAnswer: pending && { command: pending.call.name, needs: pending.needs, topic: pending.call.args.topic },
    },
  };
}
