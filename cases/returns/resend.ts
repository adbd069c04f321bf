import { z } from 'zod';
import type { Order, OrderLine } from '../../domain/order.ts';
import { Goods } from '../../domain/refund-state.ts';
import { listItems } from '../../policies/explain.ts';
import { isOnItsWay, physicalLines, restOfParcels, waybillOf } from '../../policies/goods.ts';
import { linesComingBack } from '../../policies/stages.ts';
import { countIn, unitsSeenTo } from '../../policies/units.ts';
import { listRefunds } from '../../store/refunds.ts';
import { listTickets, reviseResend } from '../../store/tickets.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { goodsOf } from './instructions.ts';

const SIBLINGS = 200;

/** Goods that staff are to send again, each with the waybill that it came back under. */
const Resend = z.object({ goods: z.array(Goods.extend({ trackingNumber: z.string() })).default([]) });
type Resent = z.infer<typeof Resend>['goods'][number] & { ticketId: string };

export async function resentOf({ tx }: LockedRefund, orderId: string): Promise<Resent[]> {
  const { items } = await listTickets(tx, { orderId, kind: 'resend', limit: SIBLINGS });
  return items.flatMap(({ id, details }) => Resend.parse(details).goods.map((goods) => ({ ...goods, ticketId: id })));
}

export async function resend(locked: LockedRefund, order: Order, lines: readonly OrderLine[]): Promise<void> {
  if (lines.length === 0) return;
  const goods = lines.flatMap((line) =>
    goodsOf([line]).map((each) => ({ ...each, trackingNumber: waybillOf(order, line) })),
  );
  await locked.ticket('resend', { goods }, { part: `${goods[0]?.trackingNumber}/${goods[0]?.lineId}` });
  locked.say(locked.t('rest_resent', { items: listItems(locked, goods) }));
}

/** The refund's own units of these lines. */
export function heldOf({ quoted: { claim } }: LockedRefund, lines: readonly OrderLine[]): OrderLine[] {
  return lines.map((line) => ({ ...line, quantity: countIn(claim.units, line.id) }));
}

/** Goods that are refunded after all come off the tickets to send them again. */
export async function callOffResend(locked: LockedRefund, refunded: readonly OrderLine[]): Promise<void> {
  if (refunded.length === 0) return;
  const { order } = locked.quoted;
  const resent = await resentOf(locked, order.id);
  const less = ({ lineId, trackingNumber }: Resent): number =>
    refunded.find((line) => line.id === lineId && waybillOf(order, line) === trackingNumber)?.quantity ?? 0;
  for (const id of new Set(resent.filter((each) => less(each) > 0).map(({ ticketId }) => ticketId))) {
    const goods = Resend.shape.goods.parse(
      resent.flatMap((each) =>
        each.ticketId === id && each.quantity > less(each) ? { ...each, quantity: each.quantity - less(each) } : [],
      ),
    );
    await reviseResend(locked.tx, id, goods);
  }
}

/** These lines' parcels go back unopened. Whatever else is in them, and no refund has taken, is sent again. */
export async function markRefused(locked: LockedRefund, order: Order, lines: readonly OrderLine[]): Promise<void> {
  const { policy, quoted, state } = locked;
  if (lines.length === 0) return;
  for (const line of lines) state.trip.refused = { ...state.trip.refused, [line.id]: waybillOf(order, line) };
  const taken = unitsSeenTo([quoted.claim, ...(await locked.otherClaims(order.id))]);
  const resent = await resentOf(locked, order.id);
  const isSeenTo = (line: OrderLine): boolean =>
    resent.some(({ lineId, trackingNumber }) => lineId === line.id && trackingNumber === waybillOf(order, line));
  await resend(
    locked,
    order,
    restOfParcels(policy, order, lines, taken).filter((line) => !isSeenTo(line)),
  );
}

/** A refund ends unpaid, and its goods have gone back in a parcel that was refused, for it or for another. */
export async function resendRefused(locked: LockedRefund): Promise<void> {
  const { order, terms } = locked.quoted;
  if (!order.lines.some((line) => isOnItsWay(order, line)) && Object.keys(locked.state.trip.refused).length === 0)
    return;
  const { items } = await listRefunds(locked.tx, { orderId: order.id, limit: SIBLINGS });
  const refused = items.flatMap(({ state }) => Object.values(state.trip.refused));
  const lines = physicalLines(locked.policy, order, terms).filter((line) => refused.includes(waybillOf(order, line)));
  await resend(locked, order, heldOf(locked, lines));
}

/** The refused parcels that the warehouse has opened for the order's other refunds, and found fault with. */
export async function failedParcelsOf({ tx, refund, policy }: LockedRefund, orderId: string): Promise<string[]> {
  const { items } = await listRefunds(tx, { orderId, limit: SIBLINGS });
  return items.flatMap(({ id, state }) => {
    const { quoted, trip } = state;
    if (id === refund.id || !quoted || !trip.atDoor || trip.receipt?.ok !== false) return [];
    return linesComingBack({ policy, quoted, state }).map((line) => waybillOf(quoted.order, line));
  });
}

/** Goods that reached the warehouse and are not bought back go to the customer again, who is told so. */
export async function sendBack(locked: LockedRefund): Promise<void> {
  const { receipt } = locked.state.trip;
  const counted = receipt?.ok === false ? receipt.lines : undefined;
  const goods = (counted ?? locked.quoted.terms.lines)
    .filter(({ quantity }) => quantity > 0)
    .map(({ lineId, quantity }) => ({
      lineId,
      quantity,
      name: locked.quoted.order.lines.find(({ id }) => id === lineId)?.name,
    }));
  const { items: earlier } = await listTickets(locked.tx, {
    refundId: locked.refund.id,
    kind: 'send_back',
    status: 'open',
    limit: 1,
  });
  if (earlier.length === 0)
    locked.say(locked.t('goods_sent_back', { ticket: await locked.ticket('send_back', { goods }) }));
}
