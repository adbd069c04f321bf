import { UNSETTLED } from '../../domain/payout.ts';
import { isBooked } from '../../domain/refund.ts';
import { type AttentionCause, isPastPaying } from '../../domain/status.ts';
import { explainRoutes } from '../../policies/explain.ts';
import { DAY_MS, toMs } from '../../policies/policy.ts';
import { type PayoutRow, payoutsOf } from '../../store/payouts.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import { callForHelp, resume } from '../attention.ts';
import { closeAdvance, markPaidInAdvance } from '../by-customer/instant-refund.ts';
import { finishClaim } from '../claim.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { amountsForNotice, notify } from '../notices.ts';
import { awaitDispatch } from '../replacement/dispatch.ts';
import { isFresh, isToSend } from './booking.ts';
import { followCredit } from './credit.ts';
import { needsPermit } from './door.ts';
import { endHold } from './hold.ts';
import { reverseInvoice } from './invoice.ts';

const LONGEST_CHECK_GAP_MS = 3_600_000;

/** Sets the timer for payouts that wait on a gateway: to be asked about again, or for its minimum gap. */
export function watchPayouts(locked: LockedRefund, payouts: readonly PayoutRow[]): void {
  const { state } = locked;
  const backoff = Math.min(
    toMs(locked.policy.deadlines.payoutCheck) * 2 ** state.ledger.payoutChecks,
    LONGEST_CHECK_GAP_MS,
  );
  const times = payouts.flatMap((payout) => {
    const notBefore = payout.notBefore?.getTime() ?? 0;
    if (payout.state === 'due')
      return state.attention || state.ledger.settling || state.ledger.heldSince ? [] : [notBefore];
    return UNSETTLED.includes(payout.state) || payout.recheck
      ? [Math.max(notBefore, locked.now.getTime() + backoff)]
      : [];
  });
  if (times.length === 0) delete state.alarms.payoutCheck;
  else state.alarms.payoutCheck = new Date(Math.min(...times)).toISOString();
}

/** Finance may take its time over freight, store credit or a balance without holding up the refund. */
function blockers(payouts: readonly PayoutRow[]): { declined?: PayoutRow; manual?: PayoutRow } {
  return {
    declined: payouts.find(({ state }) => state === 'declined' || state === 'failed'),
    manual: payouts.find(
      ({ state, purpose }) => state === 'manual' && !['freight', 'credit', 'balance'].includes(purpose),
    ),
  };
}

function arrival({ policy }: LockedRefund): { minDays: number; maxDays: number } {
  return { minDays: policy.arrival.minWorkingDays, maxDays: policy.arrival.maxWorkingDays };
}

async function announceOnce(locked: LockedRefund): Promise<void> {
  if (locked.state.notices.announced) return;
  locked.state.notices.announced = true;
  await notify(locked, 'accepted', amountsForNotice(locked));
}

async function complete(locked: LockedRefund): Promise<void> {
  const { order, terms } = locked.quoted;
  if (terms.outbound.length > 0) return awaitDispatch(locked);
  const { trip } = locked.state;
  if (trip.advance === 'paid') return closeAdvance(locked);
  const early = trip.advance === 'granted' && !trip.received;
  await finishClaim(locked);
  if (early) markPaidInAdvance(locked);
  else locked.move('completed');
  locked.state.notices.announced = true;
  if (terms.total === 0) locked.say(locked.t('completed_nothing', { order: order.id }));
  else locked.say(locked.t('completed', { order: order.id, amount: locked.money(terms.total), ...arrival(locked) }));
  locked.say(...explainRoutes(locked, order, terms));
  if (early) locked.say(locked.t('advance_awaits_goods'));
  if (terms.total > 0) await notify(locked, 'paid', amountsForNotice(locked));
  await reverseInvoice(locked);
}

async function keepWaiting(locked: LockedRefund, open: readonly PayoutRow[]): Promise<void> {
  const { policy, now } = locked;
  if (locked.refund.status === 'paying') {
    const paying = locked.t('paying', { amount: locked.money(locked.quoted.terms.total), ...arrival(locked) });
    if (!locked.state.reply.startsWith(paying)) locked.say(paying);
    await announceOnce(locked);
  }
  // Working days, with a weekend between them.
  const overdue = open.find(
    ({ createdAt }) => now.getTime() - createdAt.getTime() > (policy.arrival.maxWorkingDays + 2) * DAY_MS,
  );
  if (overdue) await locked.ticket('payout_overdue', { payoutId: overdue.id, provider: overdue.provider });
}

/** Something is to be booked or sent, and no gateway's minimum gap stands in its way. */
function needsDoor({ refund, now }: LockedRefund, payouts: readonly PayoutRow[]): boolean {
  const early = (payout: PayoutRow): boolean => isToSend(payout) && (payout.notBefore ?? now) > now;
  return needsPermit(
    refund,
    payouts.map((payout) => (early(payout) ? { ...payout, state: 'pending' } : payout)),
  );
}

async function judge(locked: LockedRefund, payouts: readonly PayoutRow[]): Promise<void> {
  const { state, refund } = locked;
  const { declined, manual } = blockers(payouts);
  const open = payouts.filter((payout) => payout.state === 'due' || UNSETTLED.includes(payout.state));

  if (state.attention) {
    // Once its own cause has passed it resumes, and stops afresh for any other, so the ticket always says what is wrong.
    const stands: Partial<Record<AttentionCause, boolean>> = {
      payout_failed: payouts.some((payout) => payout.state === 'unknown'),
      payout_declined: declined !== undefined,
      manual_payout: manual !== undefined && !declined,
    };
    if (stands[state.attention.cause] === false) await resume(locked, { quietly: true });
    return;
  }
  if (declined) {
    const wasPaid = isPastPaying(refund.status) || refund.status === 'awaiting_receipt';
    if (declined.purpose === 'refund' && wasPaid) locked.move('paying');
    locked.callFor('reread_order');
    return callForHelp(locked, 'payout_declined', declined.code ?? undefined);
  }
  if (state.ledger.settling) {
    if (open.some(({ state, absentAt }) => state === 'unknown' && !isFresh(absentAt))) {
      locked.callFor('reread_order');
      return callForHelp(locked, 'payout_failed', 'outcome_unknown');
    }
    if (open.some(({ state }) => state === 'pending')) return keepWaiting(locked, open);
  }
  if (needsDoor(locked, payouts)) return state.ledger.heldSince ? undefined : locked.callFor('reread_order');
  if (!needsPermit(refund, payouts)) endHold(locked);
  state.ledger.settling = false;
  if (open.length > 0) return keepWaiting(locked, open);
  if (manual) {
    locked.callFor('reread_order');
    await callForHelp(locked, 'manual_payout');
    return announceOnce(locked);
  }
  await resolveRefundTickets(locked.tx, refund.id, ['payout_overdue']);
  if (refund.status !== 'paying' || !isBooked(refund)) return;
  await complete(locked);
  if (needsDoor(locked, payouts)) locked.callFor('reread_order');
}

/** Decides from the payouts as they now stand: done, waiting on a gateway, or a matter for a person. */
export async function settle(locked: LockedRefund): Promise<void> {
  const payouts = await payoutsOf(locked.tx, [locked.refund.id]);
  await followCredit(locked, payouts);
  await judge(locked, payouts);
  watchPayouts(locked, payouts);
}
