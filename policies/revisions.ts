import type { Claim, ClaimedPart, Offer, UnitRange } from '../domain/claim.ts';
import { formatMoney, sumBy } from '../domain/money.ts';
import { type Order, shippingPaid } from '../domain/order.ts';
import { Problem } from '../domain/problem.ts';
import type { RefundKind, Terms } from '../domain/quote.ts';
import { priceOrder, worthOf } from './amounts.ts';
import { feesDue, feesLeft, feesUpTo, shippingDue, shippingLeft, sumOfFees } from './charges.ts';
import { couponActions } from './coupons.ts';
import { leftIn, type Slice, slicesOf, spreadOver, within } from './left.ts';
import { amountsOf, offerFor, withReview } from './offer.ts';
import { mergeParts, splitOverPayments } from './payment-split.ts';
import type { Policy } from './policy.ts';
import { remedyOf } from './remedies/table.ts';
import { orderReview } from './review.ts';
import { countOf, earliest, joined, unitsOf, without } from './units.ts';

/** A confirmed refund among the other refunds of its order. */
export interface Standing {
  policy: Policy;
  order: Order;
  offer: Offer;
  others: readonly Claim[];
}

interface Counter {
  amount: number;
  requireReturn?: boolean;
  /** Units that were asked for and did not come back. An amount above what came pays for them too. */
  missing?: readonly UnitRange[];
}

function kindOfCounter(terms: Terms, requireReturn: boolean | undefined): RefundKind {
  const { beforeShipping, goodsComeBack } = remedyOf(terms);
  if (requireReturn && (beforeShipping || terms.lines.length === 0))
    throw new Problem('invalid_counter', 'requireReturn: nothing has shipped, so nothing can return');
  if (requireReturn ?? goodsComeBack) return 'return';
  return terms.kind === 'cancel' || terms.kind === 'compensation' ? terms.kind : 'refund_only';
}

/** The fewest of `spare`, earliest first, that have `amount` left; or all of them. */
function unitsWorth(spare: readonly Slice[], amount: number): UnitRange[] {
  let [few, many] = [0, countOf(spare)];
  while (few < many) {
    const middle = Math.floor((few + many) / 2);
    if (leftIn(earliest(spare, middle)) >= amount) many = middle;
    else few = middle + 1;
  }
  return joined(earliest(spare, few));
}

/**
 * The most of `amount` that a supervisor can offer. With no return, and for less than all, it is a compensation: the
 * units, the shipping and the fees keep what it does not pay.
 */
export function counterWithin(
  { policy, order, offer, others }: Standing,
  { amount, requireReturn, missing = [] }: Counter,
): Offer {
  const priced = priceOrder(order);
  const { fault, excluded, reasons } = offer.terms;
  const { units: held, keptAs, allowances, gone, done } = offer.claim;
  const [shipping, fees] = [shippingLeft(order, others), feesLeft(order, others)];
  const slices = slicesOf(priced, others);
  const spare = within(slices, without(missing, [...held, ...unitsOf(others)]));
  const units = [...held, ...unitsWorth(spare, amount - leftIn(within(slices, held)) - shipping)];
  const value = leftIn(within(slices, units));
  const most = value + shipping + sumOfFees(fees);
  // Once it has been paid, its units may have gone to other cases, so it can take no more of them.
  const total = Math.min(amount, most, done ? offer.terms.total : most);
  const kind = kindOfCounter(offer.terms, requireReturn);
  const compensates = kind === 'compensation';
  const keeps = compensates || (kind === 'refund_only' && (total < most || done));
  const settlesShipping = !keeps && (total > value || offer.claim.shipping > 0);
  const { terms, claim } = offerFor(policy, priced, others, {
    units,
    kind,
    fault,
    gone,
    done,
    keptAs: compensates ? keptAs : keeps ? (fault === 'merchant' ? 'fault' : 'goodwill') : undefined,
    allowances: compensates ? allowances.map((use) => ({ ...use, amount: Math.min(use.amount, total) })) : [],
    shippingGround: null,
    restoresCoupons: !keeps && kind !== 'refund_only' && countOf(without(units, missing)) === countOf(units),
    asks: compensates ? spreadOver(within(slices, units), total, priced.coin) : undefined,
    charges: {
      shipping: settlesShipping ? shipping : Math.max(0, Math.min(shipping, total - value)),
      fees: feesUpTo(fees, total - value - shipping),
    },
    agreedTotal: total,
  });
  // It answers the reasons for review, so it needs no other approval. They stay, since paying may rest on them.
  return { claim, terms: { ...terms, excluded, reasons } };
}

/** A supervisor's other amount. It is final: nothing is added to it when it pays. */
export function counter(standing: Standing, wanted: Counter): Offer {
  if (wanted.requireReturn && standing.offer.claim.done)
    throw new Problem(
      'invalid_counter',
      'requireReturn: the goods were left with the customer when this was first paid',
    );
  const offer = counterWithin(standing, wanted);
  const { total, currency } = offer.terms;
  if (total === wanted.amount) return offer;
  const bound = `${total} (${formatMoney(total, currency)})`;
  throw new Problem(
    'invalid_counter',
    total < wanted.amount
      ? `amount: at most ${bound} can be refunded for these units, their shipping and fees`
      : `amount: ${bound} has been paid already`,
  );
}

/** The claim's units at the order's present figures. A counter-offer keeps its amount, as far as they are worth it. */
export function priceAgain({ policy, order, offer, others }: Standing, countered: boolean): Offer {
  const priced = priceOrder(order);
  const { fault, kind, total, excluded, reasons } = offer.terms;
  const { claim: before } = offer;
  const charges = {
    shipping: Math.min(before.shipping, shippingLeft(order, others)),
    fees: feesUpTo(feesLeft(order, others), sumOfFees(before.fees)),
  };
  const most = leftIn(within(slicesOf(priced, others), before.units)) + charges.shipping + sumOfFees(charges.fees);
  const { terms, claim } = offerFor(policy, priced, others, {
    ...before,
    kind: kind ?? 'refund_only',
    fault,
    asks: kind === 'compensation' ? before.draws : undefined,
    charges: countered || (kind === 'compensation' && !before.shippingGround) ? charges : undefined,
    agreedTotal: countered ? Math.min(total, most) : undefined,
  });
  const review = orderReview(policy, priced, fault, [...others, claim]);
  return withReview({ claim, terms: { ...terms, excluded } }, [...reasons, ...review]);
}

/** The offer for those of its units that did come back. The shipping does not go with an empty box, or gifts alone. */
export function withoutUnits(standing: Standing, missing: readonly UnitRange[], countered: boolean): Offer {
  const { terms, claim } = standing.offer;
  if (missing.length === 0) return standing.offer;
  const units = without(claim.units, missing);
  const grounds = worthOf(priceOrder(standing.order), units) === 0 && { shippingGround: null, feeGround: undefined };
  return priceAgain({ ...standing, offer: { terms, claim: { ...claim, units, ...grounds } } }, countered);
}

/** All that is left of a remedy with the goods kept that ends when part of it has been paid, or sent. */
export function paidSoFar({ policy, order, offer: { claim, terms }, others }: Standing, sent: boolean): Claim {
  const gone = claim.gone ?? [];
  if (sent) return { ...claim, parts: gone, sent: claim.sent ?? { at: order.placedAt } };
  const priced = priceOrder(order);
  const paid = sumBy(gone, ({ amount }) => amount);
  const slices = within(slicesOf(priced, others), claim.units);
  return offerFor(policy, priced, others, {
    ...claim,
    kind: 'compensation',
    fault: terms.fault,
    keptAs: claim.swaps.length > 0 ? 'goodwill' : claim.keptAs,
    swaps: [],
    shippingGround: null,
    asks: spreadOver(slices, paid, priced.coin),
    charges: { shipping: Math.max(0, Math.min(claim.shipping, paid - leftIn(slices))), fees: [] },
    agreedTotal: paid,
  }).claim;
}

/** The same offer with other parts, as when some are added or taken back. */
export function withParts(order: Order, { terms, claim }: Offer, change: Pick<Claim, 'parts'> & Partial<Claim>): Offer {
  const changed = { ...claim, ...change, parts: mergeParts(order, change.parts) };
  return { claim: changed, terms: { ...terms, ...amountsOf(order, terms.lines, changed) } };
}

/**
 * Adds the order's shipping if it has fallen to this refund since it was confirmed. `added` is what that pays. Nobody
 * has looked at this amount, so whatever the shop has paid back elsewhere is taken to have been the shipping.
 */
export function withShipping({ order, offer, others }: Standing): { offer: Offer; added: ClaimedPart[] } {
  const shipping = shippingDue(order, offer.claim, others);
  const total = shipping - offer.claim.shipping - sumBy(order.payments, (payment) => payment.refundedElsewhere ?? 0);
  if (total <= 0) return { offer, added: [] };
  const added = splitOverPayments(priceOrder(order), [...others, offer.claim], { goods: 0, total });
  return {
    offer: withParts(order, offer, {
      shipping,
      shippingCap: shippingPaid(order),
      parts: [...offer.claim.parts, ...added],
    }),
    added,
  };
}

/** Adds the fees if the order's other units have been refunded since this was confirmed. */
function withFees({ policy, order, offer, others }: Standing): Offer {
  if (!order.fees?.length) return offer;
  const priced = priceOrder(order);
  const fees = feesDue(policy, priced, offer.claim, others);
  const total = sumOfFees(fees) - sumOfFees(offer.claim.fees);
  if (total <= 0) return offer;
  const added = splitOverPayments(priced, [...others, offer.claim], { goods: 0, total });
  return withParts(order, offer, { fees, parts: [...offer.claim.parts, ...added] });
}

/** What is paid in the end: all that was confirmed, and what fell due as other refunds were paid or withdrawn. */
export function finalOffer(standing: Standing): Offer {
  const { policy, order, others } = standing;
  const { terms, claim } = withFees({ ...standing, offer: withShipping(standing).offer });
  // Only an action that has been carried out stands in the way of this one.
  const settled = others.map((other) => (other.paying ? other : { ...other, coupons: [] }));
  const coupons = couponActions(policy, order, claim, settled);
  return { terms: { ...terms, coupons }, claim: { ...claim, coupons, paying: true, gone: undefined } };
}
