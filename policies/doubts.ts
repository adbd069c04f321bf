import { type Claim, isOnBalance } from '../domain/claim.ts';
import type { Doubt } from '../domain/doubt.ts';
import { sumBy } from '../domain/money.ts';
import { isPending, type Order, type OrderLine, onShipping } from '../domain/order.ts';
import { priceOrder } from './amounts.ts';
import { hasShipped, quotedLines, waybillOf } from './goods.ts';
import { drawsOn, slicesOf, totalOf, within } from './left.ts';
import { leftOfOrder, leftOfPayment } from './payment-split.ts';
import type { Today } from './remedies/remedy.ts';
import { remedyOf } from './remedies/table.ts';
import { orderReview } from './review.ts';
import { isStopped } from './stages.ts';
import { countOf, unitsLeft, unitsOf } from './units.ts';

/** All of an order that bears on what may be paid, but for its status and its parcels. */
export function booksOf({ customerId, currency, lines, shippingFee, discounts, payments, flags, fees }: Order): string {
  return JSON.stringify([
    customerId,
    currency,
    shippingFee,
    lines.map((line) => [line.id, line.unitPrice, line.quantity, line.tax ?? 0]),
    discounts.map((discount) => [discount.id, discount.amount, discount.lineIds]),
    payments.map(({ id, method, amount, points, reference, refundedElsewhere = 0 }) => [
      id,
      method,
      amount,
      points,
      reference,
      refundedElsewhere,
    ]),
    flags.filter((flag) => flag !== 'flash_sale').sort(),
    ...(fees ?? []).map(({ id, amount }) => [id, amount]),
    ...discounts.filter(onShipping).map(({ id }) => id),
  ]);
}

/** A replacement draws no money, so no cap would stop one whose units the customer's bank has since paid back. */
function isChargedBack({ quoted: { terms, claim }, order, others = [] }: Today): boolean {
  if (terms.outbound.length === 0 || claim.done || !others.some(({ lost }) => lost)) return false;
  const slices = within(slicesOf(priceOrder(order), others), claim.units);
  return totalOf(slices, ({ paidBefore }) => paidBefore) > sumBy(terms.lines, ({ paidBefore }) => paidBefore);
}

/** How the order differs from the one that was quoted, in what bears on paying. */
export function doubtsAboutOrder(today: Today): Doubt[] {
  const { policy, quoted, state, order, others = [] } = today;
  const { order: before, terms, claim } = quoted;
  // A shop may well mark as cancelled what we asked it to stop.
  const ownDoing = order.status === 'cancelled' && remedyOf(terms).beforeShipping && state.stop !== undefined;
  const closed = order.status !== before.status && ['unpaid', 'cancelled', 'refunded'].includes(order.status);
  const reviewOf = (of: Order, beside: readonly Claim[] = []): string[] =>
    orderReview(policy, priceOrder(of), terms.fault, [claim, ...beside]);
  const reviewed = reviewOf(before);
  // The refund of a gift may have been withdrawn since. Any other that is open answers for itself.
  const counted = others.filter((other) => other.paying || other.goods === 0);
  const keepsGift =
    !claim.paying && !terms.reasons.includes('gift_kept') && reviewOf(order, counted).includes('gift_kept');
  const elsewhere = ({ payments }: Order): number => sumBy(payments, (payment) => payment.refundedElsewhere ?? 0);
  const repaid = elsewhere(order) > elsewhere(before);
  const tests: [Doubt['what'], boolean][] = [
    ['closed', closed && !ownDoing],
    ['other_owner', order.customerId !== before.customerId],
    ['repaid', repaid || isChargedBack(today)],
    [
      'other_amounts',
      !repaid && booksOf({ ...before, flags: order.flags, customerId: order.customerId }) !== booksOf(order),
    ],
    ['review_due', keepsGift || reviewOf(order).some((code) => !reviewed.includes(code))],
  ];
  return tests.flatMap(([what, applies]) => (applies ? [{ what }] : []));
}

/** Once a stop has been believed, the shop may send the rest of the order. That says nothing of the stopped units. */
function shippedAfterAll({ quoted: { terms, claim }, state, order, others = [] }: Today, line: OrderLine): boolean {
  const cancelled = unitsOf([
    claim,
    ...others.filter((other) => other.paying && other.shippingGround === 'cancellation'),
  ]);
  const whollyStopped = (other: OrderLine): boolean =>
    countOf(unitsLeft(other, cancelled)) === 0 &&
    (isStopped(state, other.id) || !claim.units.some(({ lineId }) => lineId === other.id));
  const believed = state.ledger.hasPayouts || !remedyOf(terms).beforeShipping;
  const hasOwnRecord = Boolean(line.shipment ?? line.deliveredAt ?? line.status);
  return (
    hasShipped(order, line) && (!believed || (hasOwnRecord && whollyStopped(line)) || order.lines.every(whollyStopped))
  );
}

/** A pending line qualified as a cancellation does. Unless it comes back, only its stop or a supervisor lets it pay. */
function escapedStop({ quoted, order }: Today, line: OrderLine): boolean {
  const asQuoted = quoted.order.lines.find(({ id }) => id === line.id);
  const wasPending = asQuoted !== undefined && isPending(quoted.order, asQuoted);
  return wasPending && quoted.terms.kind === 'refund_only' && hasShipped(order, line);
}

/** For each line whose goods are not where this refund takes them to be, what is seen instead and under which waybill. */
export function doubtsAboutGoods(today: Today): Doubt[] {
  const { quoted, state, order } = today;
  return quotedLines(order, quoted.terms).flatMap((line) => {
    const what = isStopped(state, line.id)
      ? shippedAfterAll(today, line) && ('shipped' as const)
      : (remedyOf(quoted.terms).doubt(today, line) ?? (escapedStop(today, line) && ('shipped' as const)));
    return what ? [{ what, lineId: line.id, trackingNumber: waybillOf(order, line) }] : [];
  });
}

/** Goods that are said never to have come can be doubted from the start, as when a customer disputes their delivery. */
export function doubtsAtQuote(today: Today): Doubt[] {
  const { goodsComeBack, beforeShipping } = remedyOf(today.quoted.terms);
  return goodsComeBack || beforeShipping ? [] : doubtsAboutGoods(today);
}

/** While a claim holds its units, only a lost chargeback can lower what they have left. */
function exceedsUnits(order: Order, { draws }: Claim, others: readonly Claim[]): boolean {
  if (!others.some(({ lost }) => lost)) return false;
  const possible = drawsOn(slicesOf(priceOrder(order), others), draws);
  return totalOf(possible, ({ each }) => each) < totalOf(draws, ({ each }) => each);
}

/** Whether sending `unsent`, which `claim` counts already, would give back more than a payment or the order has left. */
export function exceedsPayments(
  order: Order,
  claim: Claim,
  others: readonly Claim[],
  unsent: readonly { paymentId: string; amount: number }[],
): boolean {
  const booked = [claim, ...others.filter((other) => other.paying)];
  const overdrawn = ({ paymentId }: { paymentId: string }): boolean => {
    const payment = order.payments.find(({ id }) => id === paymentId);
    return payment ? leftOfPayment(order, payment, booked) < 0 : !isOnBalance({ paymentId });
  };
  return (
    sumBy(unsent, ({ amount }) => amount) > 0 &&
    (leftOfOrder(order, booked) < 0 || unsent.some(overdrawn) || exceedsUnits(order, claim, others))
  );
}
