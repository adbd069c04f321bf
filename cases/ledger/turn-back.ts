import { isDeepStrictEqual } from 'node:util';
import type { Doubt } from '../../domain/doubt.ts';
import { isPastPaying } from '../../domain/status.ts';
import { withReview } from '../../policies/offer.ts';
import { mergeParts } from '../../policies/payment-split.ts';
import { remedyOf } from '../../policies/remedies/table.ts';
import { priceAgain, withoutUnits } from '../../policies/revisions.ts';
import { without } from '../../policies/units.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { reviewAgain } from '../proceed.ts';
import { missingUnits } from '../returns/receipt.ts';
import { partsOf } from './booking.ts';
import type { AtDoor } from './due.ts';

/** The warehouse has found fault with the goods, and no supervisor has decided on what it found. */
export function inspectionIsOpen(locked: LockedRefund): boolean {
  const { receipt } = locked.state.trip;
  const { terms, claim, countered } = locked.quoted;
  if (receipt?.ok !== false) return false;
  const quotesMissing = !isDeepStrictEqual(without(claim.units, missingUnits(locked, receipt)), claim.units);
  return !terms.reasons.includes('inspection_failed') || (quotesMissing && !countered);
}

/** A refused parcel that has been delivered after all, or is on its way again, has yet to come back. */
function awaitAgain({ state: { trip }, quoted }: LockedRefund, doubts: readonly Doubt[]): void {
  const undone = doubts.filter(({ what }) => what === 'delivered' || what === 'moving' || what === 'reshipped');
  const wasRefused = ({ lineId = '' }: Doubt): boolean => trip.atDoor || Object.hasOwn(trip.refused, lineId);
  if (!remedyOf(quoted.terms).goodsComeBack || trip.postedAt || !undone.some(wasRefused)) return;
  trip.refused = Object.fromEntries(
    Object.entries(trip.refused).filter(([id]) => !undone.some(({ lineId }) => lineId === id)),
  );
  trip.received = false;
}

/** Its replacement has gone, or its units are free for other remedies, so its claim must stay. */
function hasServed({ state, quoted }: LockedRefund): boolean {
  return state.replacement.state === 'released' || quoted.claim.done;
}

/** What has been paid stays paid. The rest is priced on the order as it now is, and goes to a supervisor. */
export async function backToReview(
  locked: LockedRefund,
  { order, payouts }: Pick<AtDoor, 'order' | 'payouts'>,
  doubts: Doubt[],
): Promise<void> {
  const { state, quoted, tx, refund } = locked;
  const { receipt } = state.trip;
  const failed = receipt && inspectionIsOpen(locked);
  if (failed) state.trip.missing = missingUnits(locked, receipt);

  const paid = mergeParts(
    order,
    partsOf(
      payouts.filter((payout) => payout.state === 'paid'),
      1,
    ),
  );
  const claim = { ...quoted.claim, gone: paid.length > 0 || hasServed(locked) ? paid : undefined };
  const standing = { ...(await locked.standing()), order, offer: { terms: quoted.terms, claim } };
  const came = withoutUnits(standing, failed ? state.trip.missing : [], quoted.countered);
  const found = doubts.some(({ what }) => what === 'delivered');
  const offer = withReview(priceAgain({ ...standing, offer: came }, quoted.countered), [
    ...(failed ? ['inspection_failed' as const] : []),
    ...(found ? ['signed_for' as const] : []),
    ...(failed && doubts.length === 0 ? [] : ['order_changed' as const]),
  ]);
  if (found) offer.terms.reasons = offer.terms.reasons.filter((code) => code !== 'parcel_stalled');

  awaitAgain(locked, doubts);
  await resolveRefundTickets(tx, refund.id, ['carrier_claim']);
  locked.audit('turned_back', { doubts });
  if (isPastPaying(refund.status)) locked.move('paying');
  await reviewAgain(locked, offer, { order, doubts });
  if (failed) locked.say(locked.t('inspection_failed'));
  else if (offer.terms.outbound.length > 0) locked.say(locked.t('replacement_changed'));
  else locked.say(locked.t('order_changed', { amount: locked.money(offer.terms.total) }));
}
