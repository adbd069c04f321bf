import { DateTime } from 'luxon';
import type { Desk } from '../../cases/desk.ts';
import { sameOrderId } from '../../cases/intake/lookup.ts';
import type { Focus, TurnState } from '../../domain/conversation-turn.ts';
import { type Order, type OrderLine, unitCount } from '../../domain/order.ts';
import { canAmend, holdsUnits, type Refund, stageOf } from '../../domain/refund.ts';
import type { RemedyName } from '../../domain/request.ts';
import { endedUnpaid, isSettled } from '../../domain/status.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { quotedLines } from '../../policies/goods.ts';
import type { Policy } from '../../policies/policy.ts';
import { remedyAskedFor } from '../../policies/requests.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { findOrderIds } from './words/order-id.ts';

export const RECENT_ORDERS = 50;
const MOST_LOOKED_UP = 3;

/** All that is known beside the message itself. Everything in it is this customer's own. */
export interface Situation {
  /** Newest first. Empty if the shop could not be asked. */
  orders: readonly Order[];
  refunds: readonly Refund[];
  /** The open ones that the customer asked for. */
  tickets: readonly Pick<Ticket, 'id' | 'kind' | 'orderId'>[];
  /** Offers of store credit that can still be accepted. */
  offers: readonly string[];
  focus: Focus;
  shown: TurnState['shown'];
  /** In the shop's time zone. */
  now: DateTime;
  policy: Policy;
}

export function nowAt({ policy }: Desk): DateTime {
  return DateTime.now().setZone(policy.shop.timeZone);
}

/** The recent orders, and older ones that are named. If the shop fails, the step that needs it reports that. */
export async function ordersOf(desk: Desk, customerId: string, text: string, inFocus?: string): Promise<Order[]> {
  const source = desk.providers.orderCheck;
  try {
    const recent = await source.listOrders(customerId, RECENT_ORDERS);
    const named = new Set([...findOrderIds(text, ['order']).slice(0, MOST_LOOKED_UP), ...(inFocus ? [inFocus] : [])]);
    const older = [...named].filter((id) => !recent.some((order) => sameOrderId(order.id, id)));
    const found = await Promise.all(older.map((id) => source.findOrder(id)));
    return [...recent, ...found].flatMap((order) => (order?.customerId === customerId ? [order] : []));
  } catch (error) {
    if (error instanceof ProviderFailure) return [];
    throw error;
  }
}

export function orderIn({ orders }: Situation, id: string | null | undefined): Order | undefined {
  return id
    ? (orders.find((order) => order.id === id) ?? orders.find((order) => sameOrderId(order.id, id)))
    : undefined;
}

/** The refund that was last spoken of. */
export function currentRefund({ refunds, focus }: Situation): Refund | undefined {
  return refunds.find(({ id }) => id === focus.refundId);
}

/** That refund, if new details would correct it. They would not once the chat has moved on to another order. */
export function refundInHand(situation: Situation): Refund | undefined {
  const refund = currentRefund(situation);
  return refund && canAmend(refund) && (!refund.orderId || refund.orderId === situation.focus.orderId)
    ? refund
    : undefined;
}

export function remedyOf({ state: { request, quoted } }: Refund): RemedyName {
  return remedyAskedFor(request, quoted?.order);
}

export function isUnderWay(refund: Refund): boolean {
  return !isSettled(stageOf(refund));
}

export function awaitsYes({ status }: Refund): boolean {
  return status === 'awaiting_confirmation';
}

export function awaitsGoods(refund: Refund): boolean {
  return stageOf(refund) === 'awaiting_return' || stageOf(refund) === 'awaiting_receipt';
}

/** The lines that a refund is about, as far as that is settled. */
export function linesOf(situation: Situation, { orderId, state: { quoted, request } }: Refund): OrderLine[] {
  if (quoted?.terms.lines.length) return quotedLines(quoted.order, quoted.terms);
  const lines = orderIn(situation, orderId)?.lines ?? [];
  return lines.filter(({ id }) => request.lines?.some(({ lineId }) => lineId === id) ?? true);
}

/** Confirmed refunds have all its units. After any other remedy, the customer still has them. */
export function isSpent({ refunds }: Situation, order: Order): boolean {
  const taken = refunds
    .filter((refund) => refund.orderId === order.id && holdsUnits(refund) && !endedUnpaid(refund.status))
    .filter((refund) => remedyOf(refund) === 'refund' || isUnderWay(refund))
    .flatMap(({ state }) => state.quoted?.terms.lines ?? []);
  return unitCount(taken) >= unitCount(order.lines);
}
