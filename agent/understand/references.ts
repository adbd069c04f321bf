import { sameOrderId } from '../../cases/intake/lookup.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import type { Order } from '../../domain/order.ts';
import { canAmend } from '../../domain/refund.ts';
import { spellWaybill } from '../../domain/waybill.ts';
import { type Arguments, argumentsOf, type Item, withArguments } from '../commands.ts';
import { newAddressIn } from './rules/remedies.ts';
import { orderIn, refundInHand, type Situation } from './situation.ts';
import { contactIn } from './words/contact.ts';
import { matchItems } from './words/items.ts';
import { orderIdAsWritten } from './words/order-id.ts';
import { wantsRefund } from './words/refund-ask.ts';

/** A shop's own line ids can be long, so a model is shown these instead. */
export function shortId(index: number): string {
  return `L${index + 1}`;
}

/** A line that is not the order's makes the items a question for the customer. */
function linesOf(items: readonly Item[], { lines }: Order): Arguments {
  const found = items.map(({ lineId, quantity }) => {
    const byName = matchItems(lineId, lines);
    const line = lines.find((_, index) => sameOrderId(shortId(index), lineId));
    return {
      lineId: line?.id ?? (byName.match === 'lines' && /\p{L}{2}/u.test(lineId) ? byName.lines[0]?.lineId : undefined),
      quantity,
    };
  });
  const known = found.flatMap(({ lineId, quantity }) => (lineId ? [{ lineId, quantity }] : []));
  return known.length === items.length ? { items: known } : { amongLines: [] };
}

/** Keeps of a model's command only what refers to this customer's records, or what the customer wrote. */
export function withKnownReferences(given: Call, situation: Situation, said: string): Call {
  const { orderId: suggested, items, trackingNumber, ticketId, ...rest } = argumentsOf(given);
  const { pending } = situation.focus;
  const inHand = refundInHand(situation);
  const amends = given.name.startsWith('request_') && !suggested ? inHand?.orderId : undefined;
  const [only, ...others] = situation.orders;
  const order =
    orderIn(situation, suggested ?? amends) ?? (items && !suggested && others.length === 0 ? only : undefined);
  const orderId = order?.id ?? (suggested && orderIdAsWritten(suggested, said));
  const waited = pending?.call.name === given.name && (pending.call.args.topic ?? rest.topic) === rest.topic;
  const { amongOrders: _, ...earlier } = waited ? pending.call.args : {};
  const number = trackingNumber && spellWaybill(trackingNumber);
  const refund = situation.refunds.find((each) => canAmend(each) && each.orderId === orderId);
  return withArguments(
    {
      ...given,
      args: earlier,
      words: waited && pending.needs === 'order' ? `${pending.call.words}\n${given.words}` : given.words,
    },
    {
      ...rest,
      ...(items && (order ? linesOf(items, order) : { amongLines: refund ? undefined : [] })),
      ...(given.name === 'book_pickup' && contactIn(given.words)),
      ...(given.name === 'change_order' && newAddressIn(given.words)),
      // A model may answer any case's question so, and then asks for no refund in its place.
      amends: (inHand?.status === 'collecting' && !wantsRefund(given.words)) || undefined,
      orderId,
      trackingNumber: number && spellWaybill(said).includes(number) ? number : undefined,
      ticketId: ticketId && /^T-\d+$/i.test(ticketId) ? ticketId.toUpperCase() : undefined,
    },
  );
}
