import { type Claim, isOnBalance } from '../domain/claim.ts';
import { share, sumBy } from '../domain/money.ts';
import { type Order, paidFor } from '../domain/order.ts';
import type { ReviewCode } from '../domain/quote.ts';
import type { Fault } from '../domain/request.ts';
import { unitIsOpen } from './amount-units.ts';
import { type PricedOrder, worthOf } from './amounts.ts';
import { entry, type Policy } from './policy.ts';
import { unitsGivenUp, unitsLeft } from './units.ts';

function amountOf(claim: Claim): number {
  return sumBy(claim.parts, (part) => part.amount);
}

/** By default the whole order counts, so that splitting a refund does not avoid approval. */
function valueReview(policy: Policy, order: Order, claims: readonly Claim[]): ReviewCode[] {
  if (unitIsOpen(policy, order.currency)) return ['unit_not_set'];
  const threshold = entry(policy.review.highValue, order.currency);
  if (threshold === undefined) return ['unknown_currency'];
  const value = policy.review.highValueBasis === 'order_total' ? paidFor(order) : sumBy(claims, amountOf);
  return value >= threshold ? ['high_value'] : [];
}

function keepsOnlyGifts(priced: PricedOrder, claims: readonly Claim[]): boolean {
  const gone = unitsGivenUp(claims);
  const kept = priced.order.lines.flatMap((line) => unitsLeft(line, gone));
  return gone.length > 0 && kept.length > 0 && worthOf(priced, kept) === 0;
}

/** A line or payment that refunds have drawn on and that the order no longer shows, as after a change of its ids. */
export function lostFromOrder(order: Order, claims: readonly Claim[]): string | undefined {
  const quantities = new Map(order.lines.map((line) => [line.id, line.quantity]));
  const units = claims.flatMap((claim) => claim.units).find(({ lineId, to }) => (quantities.get(lineId) ?? 0) < to);
  if (units) return `line "${units.lineId}"`;
  const part = claims
    .flatMap(({ parts }) => parts)
    .find((part) => !isOnBalance(part) && !order.payments.some(({ id }) => id === part.paymentId));
  return part && `payment "${part.paymentId}"`;
}

/** The reasons for review that come from the order as a whole. `claims` includes this refund's own. */
export function orderReview(policy: Policy, priced: PricedOrder, fault: Fault, claims: readonly Claim[]): ReviewCode[] {
  const { order } = priced;
  const unknownDiscount = order.discounts.some((discount) => !entry(policy.discounts, discount.kind));
  const tests: [ReviewCode, boolean][] = [
    ['not_refundable', !order.refundable],
    ['disputed', order.flags.includes('disputed')],
    ['suspicious', order.flags.includes('suspicious')],
    ['payment_unconfirmed', order.flags.includes('payment_unconfirmed')],
    ['special_promotion', order.flags.includes('flash_sale') || unknownDiscount],
    ['gift_kept', fault === 'customer' && keepsOnlyGifts(priced, claims)],
    ['books_mismatch', !priced.balanced || lostFromOrder(order, claims) !== undefined],
    ['refunded_elsewhere', order.payments.some((payment) => (payment.refundedElsewhere ?? 0) > 0)],
  ];
  return [...valueReview(policy, order, claims), ...tests.filter(([, applies]) => applies).map(([code]) => code)];
}

/**
 * A limit is in the shop's currency. In another it scales as the review thresholds do, and without a threshold only
 * a supervisor with no limit may decide.
 */
export function limitCovers(policy: Policy, limit: number | null, amount: number, currency: string): boolean {
  if (limit === null) return true;
  if (currency === policy.shop.currency) return amount <= limit;
  const home = entry(policy.review.highValue, policy.shop.currency);
  const foreign = entry(policy.review.highValue, currency);
  return home !== undefined && foreign !== undefined && amount <= share(limit, foreign, home);
}
