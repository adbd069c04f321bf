import type { Claim } from '../../domain/claim.ts';
import { type Doubt, isAmong } from '../../domain/doubt.ts';
import { holdsUnits, isBooked } from '../../domain/refund.ts';
import { doubtsAboutGoods, doubtsAboutOrder, exceedsPayments } from '../../policies/doubts.ts';
import { hasShipped, quotedLines } from '../../policies/goods.ts';
import { mergeParts } from '../../policies/payment-split.ts';
import { remedyOf } from '../../policies/remedies/table.ts';
import { finalOffer } from '../../policies/revisions.ts';
import { nextStage } from '../../policies/stages.ts';
import { bookCouponActions, reviseClaim } from '../../store/claims.ts';
import { denyAdvance } from '../by-customer/instant-refund.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { proceed } from '../proceed.ts';
import { failedParcelsOf, resentOf } from '../returns/resend.ts';
import { askToStop, quoteAsShipped } from '../returns/stop.ts';
import { book, drawOnPayments, partsOf } from './booking.ts';
import type { AtDoor, Due, Objection } from './due.ts';
import { seeToGoods } from './goods-tickets.ts';
import { backToReview, inspectionIsOpen } from './turn-back.ts';

/** The parts of a claim that no payout has paid. */
function unpaidParts({ order, payouts }: AtDoor, claim: Claim): Claim['parts'] {
  const paid = payouts.filter(({ state }) => state === 'paid');
  return mergeParts(order, [...claim.parts, ...partsOf(paid, -1)]);
}

/** All that speaks against paying the refund today, and of that, what no supervisor has accepted. */
export async function doubtsOf(locked: LockedRefund, facts: AtDoor): Promise<{ all: Doubt[]; open: Doubt[] }> {
  const { policy, quoted, state, now } = locked;
  const { order, parcels } = facts;
  const others = await locked.otherClaims(order.id);
  const cameBackUnopened =
    state.trip.atDoor || Object.keys(state.trip.refused).length > 0 || quoted.reason === 'not_received';
  const ofParcels = cameBackUnopened && {
    resent: await resentOf(locked, order.id),
    failedParcels: await failedParcelsOf(locked, order.id),
  };
  const today = { policy, quoted, state, order, parcels, now, others, ...ofParcels };

  const ofOrder = doubtsAboutOrder(today);
  if (exceedsPayments(order, quoted.claim, others, unpaidParts(facts, quoted.claim))) ofOrder.push({ what: 'no_room' });
  const ofGoods = nextStage(today) === 'payout' ? doubtsAboutGoods(today) : [];
  const waived = quoted.approvedBy ? quoted.doubts : [];
  return { all: [...ofOrder, ...ofGoods], open: [...ofOrder, ...ofGoods.filter((doubt) => !isAmong(doubt, waived))] };
}

async function objection(locked: LockedRefund, facts: AtDoor): Promise<Objection | undefined> {
  const { policy, quoted, state, refund } = locked;
  const { order } = facts;
  // A payout that failed late, of a refund that has since gone back to review or been rejected, is for that review.
  if (!isBooked(refund) && !refundDue.isUnbooked(refund, [])) return async () => undefined;

  const tooLate = quotedLines(order, quoted.terms).some((line) => hasShipped(order, line));
  if (remedyOf(quoted.terms).beforeShipping && state.stop !== 'stopped' && tooLate && !quoted.claim.paying)
    return () => quoteAsShipped(locked);

  const { all, open } = await doubtsOf(locked, facts);
  const lacksMore = isBooked(refund) && nextStage({ policy, quoted, state, order }) !== 'payout';
  if (open.length === 0 && !lacksMore && !inspectionIsOpen(locked)) return undefined;
  const early =
    state.trip.advance === 'granted' && !state.trip.received && refund.status === 'paying' && !state.ledger.hasPayouts;
  return early ? () => denyAdvance(locked) : () => backToReview(locked, facts, all);
}

/** The point of no return: writes the payouts. Only after this commits is any gateway called. */
async function authorise(locked: LockedRefund, facts: AtDoor): Promise<void> {
  const { tx, quoted, refund, state } = locked;
  const { order } = facts;
  const { terms, claim } = finalOffer(await locked.standing());
  locked.move('paying');
  state.quoted = { ...quoted, terms, claim };
  await reviseClaim(tx, refund.id, claim);

  const actions = await bookCouponActions(tx, { refundId: refund.id, orderId: order.id }, claim.coupons);
  const coupons = order.discounts.flatMap(({ id }, position) =>
    actions.some(({ discountId, action }) => discountId === id && action === 'restore')
      ? [
          {
            id: `${refund.id}-C${position + 1}`,
            purpose: 'coupon',
            paymentId: id,
            method: 'coupon',
            amount: 0,
          } as const,
        ]
      : [],
  );
  await book(locked, facts, [
    ...(await drawOnPayments(locked, order, 'refund', unpaidParts(facts, claim))),
    ...coupons,
  ]);
  locked.audit('payouts_authorised', {
    quoteId: quoted.id,
    approvedBy: quoted.approvedBy,
    total: terms.total,
    payments: terms.payments,
    coupons: terms.coupons,
  });
  await seeToGoods(locked, facts);
}

/** The refund itself: it needs the customer's yes to this amount, the approval that is due, and the goods or the stop. */
export const refundDue: Due = {
  purpose: 'refund',
  alsoWithholds: ['shipping', 'coupon'],
  isUnbooked: (refund) =>
    holdsUnits(refund) &&
    !isBooked(refund) &&
    (refund.status === 'paying' || (refund.status === 'awaiting_return' && refund.state.trip.stopFirst)),
  objection,

  async book(locked, facts) {
    locked.quoted.order = facts.order;
    const stage = nextStage(locked);
    if (stage === 'payout') return authorise(locked, facts);
    return stage === 'stop' ? askToStop(locked) : proceed(locked);
  },
};

/** A coupon is written with its refund. On its own it takes nothing from a payment, and needs only its owner. */
export const couponDue: Due = {
  purpose: 'coupon',
  isUnbooked: () => false,
  objection: async ({ quoted }, { order }) =>
    order.customerId === quoted.order.customerId ? undefined : async () => undefined,
  book: async () => undefined,
};
