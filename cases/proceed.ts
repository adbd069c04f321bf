import type { Offer } from '../domain/claim.ts';
import type { Need } from '../domain/progress.ts';
import type { Quoted } from '../domain/refund-state.ts';
import { daysOf } from '../policies/explain.ts';
import { linesAwaited, nextStage, photoNeeded } from '../policies/stages.ts';
import { retakeUnits, reviseClaim } from '../store/claims.ts';
import { passOnShipping } from './claim.ts';
import { askForConfirmation, issueQuote } from './intake/present.ts';
import type { LockedRefund } from './locked-refund.ts';
import { notify } from './notices.ts';
import { awaitPayment } from './replacement/balance.ts';
import { awaitReturn } from './returns/instructions.ts';

function awaitEvidence(locked: LockedRefund): Promise<void> {
  const { quoted, policy, t } = locked;
  const days = daysOf(policy, 'evidence');
  locked.move('awaiting_evidence');
  locked.setAlarm('evidence');
  const reviewAhead = quoted.terms.outcome === 'review' && !quoted.approvedBy;
  locked.say(
    t(`ask_photo_${photoNeeded(policy, quoted) ?? 'problem'}`, { days }),
    ...(reviewAhead ? [t(quoted.terms.outbound.length > 0 ? 'review_before_sending' : 'review_ahead')] : []),
  );
  return notify(locked, 'evidence_needed', { days: String(days) });
}

function awaitApproval(locked: LockedRefund): void {
  const { id, terms } = locked.quoted;
  locked.move('awaiting_approval');
  locked.setAlarm('approvalReminder');
  locked.setAlarm('approvalEscalation');
  locked.audit('approval_requested', {
    quoteId: id,
    total: terms.total,
    currency: terms.currency,
    reasons: terms.reasons,
  });
}

function awaitConsent(locked: LockedRefund): Promise<void> {
  if (locked.said.length === 0) locked.say(locked.t('new_amount'));
  askForConfirmation(locked);
  return notify(locked, 'counter_offer', { amount: locked.money(locked.quoted.terms.total) });
}

/** A stop is asked for, and money paid, only on the order as the shop has it at that moment. */
function goToDoor(locked: LockedRefund): void {
  const stopFirst = linesAwaited(locked).length > 0;
  locked.state.trip.stopFirst = stopFirst;
  locked.move(stopFirst ? 'awaiting_return' : 'paying');
  locked.callFor('reread_order');
}

function seeToReservation(locked: LockedRefund): void {
  const { state, quoted } = locked;
  const reserves = quoted.terms.outbound.length > 0;
  if (reserves) state.replacement = { ...state.replacement, state: 'reserving', lines: quoted.terms.outbound };
  locked.callFor(reserves ? 'reserve' : 'cancel_replacement');
}

const ENTER: Readonly<Record<Need, (locked: LockedRefund) => void | Promise<void>>> = {
  reservation: seeToReservation,
  evidence: awaitEvidence,
  approval: (locked) => {
    locked.say(locked.t('awaiting_approval'));
    awaitApproval(locked);
  },
  consent: awaitConsent,
  payment: awaitPayment,
  stop: goToDoor,
  goods: awaitReturn,
  payout: goToDoor,
};

/** Takes a refund that holds its units to its next stage. */
export async function proceed(locked: LockedRefund): Promise<void> {
  await ENTER[nextStage(locked)](locked);
}

/** Gives a refund that holds its units a new quote, which may be for other units. */
export async function requote(locked: LockedRefund, offer: Offer, change: Partial<Quoted>): Promise<void> {
  const { tx, refund, quoted } = locked;
  issueQuote(locked, offer, { ...quoted, ...change });
  await reviseClaim(tx, refund.id, offer.claim);
  await retakeUnits(tx, { refundId: refund.id, orderId: quoted.order.id }, offer.claim);
  await passOnShipping(locked, quoted.claim, offer.claim);
}

/** Starts a new round of review. */
export async function reviewAgain(locked: LockedRefund, offer: Offer, change: Partial<Quoted> = {}): Promise<void> {
  await requote(locked, offer, { ...change, confirmed: true });
  awaitApproval(locked);
}
