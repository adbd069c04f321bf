import type { Decision } from '../../domain/command.ts';
import { Problem } from '../../domain/problem.ts';
import { atStake } from '../../policies/offer.ts';
import { remedyOf } from '../../policies/remedies/table.ts';
import { limitCovers } from '../../policies/review.ts';
import { counter } from '../../policies/revisions.ts';
import { findStaff } from '../../store/staff.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import { endUnpaid } from '../end.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { notify } from '../notices.ts';
import { proceed, requote } from '../proceed.ts';
import { restOfParcel } from '../returns/instructions.ts';

export async function requireSupervisor(locked: LockedRefund, id: string, amount: number): Promise<void> {
  const refuse = (why: string): Problem => new Problem('unauthorised_supervisor', `supervisor: "${id}" ${why}`);
  const member = await findStaff(locked.tx, id);
  if (member?.role !== 'supervisor') throw refuse('is not a known supervisor');
  if (!member.active) throw refuse('is not active');
  if (locked.refund.openedBy === `staff:${id}`) throw refuse('opened this refund, so another must decide it');
  if (locked.state.review.proxies.includes(`staff:${id}`))
    throw refuse('has acted for the customer, so another must decide');
  if (!limitCovers(locked.policy, member.approvalLimit, amount, locked.quoted.terms.currency)) {
    throw refuse(`has an approval limit below ${locked.money(amount)}`);
  }
}

/** An approval that names other terms would pay more than the supervisor meant. */
function refuseHiddenCounter(locked: LockedRefund, { amount, requireReturn }: Decision): void {
  const { terms } = locked.quoted;
  const { goodsComeBack } = remedyOf(terms);
  if ((amount ?? terms.total) !== terms.total || (requireReturn ?? goodsComeBack) !== goodsComeBack) {
    throw new Problem(
      'invalid_request',
      'verdict: approve accepts the quote as it is; use counter to change amount or requireReturn',
    );
  }
}

async function offerCounter(
  locked: LockedRefund,
  { supervisor, amount = 0, requireReturn }: Decision,
  note: string[],
): Promise<void> {
  const { state } = locked;
  if (state.replacement.state === 'released')
    throw new Problem('invalid_counter', 'verdict: the replacement has been released, so approve or reject');
  const offer = counter(await locked.standing(), { amount, requireReturn, missing: state.trip.missing });
  const instead = locked.quoted.terms.outbound.length > 0 ? [locked.t('counter_instead')] : [];
  state.consent.beforeCounter = locked.quoted;
  await requote(locked, offer, { confirmed: false, countered: true });
  locked.quoted.approvedBy = supervisor;
  locked.quoted.restOfParcel = restOfParcel(locked, await locked.otherClaims(locked.quoted.order.id));
  locked.say(locked.t('counter_offer'), ...instead, ...note);
  await proceed(locked);
}

export async function decide(locked: LockedRefund, decision: Decision): Promise<void> {
  const { verdict, supervisor, quoteId, amount, requireReturn } = decision;
  if (locked.refund.status !== 'awaiting_approval') throw locked.wrongState('decide');
  const { quoted, t } = locked;
  if (quoteId !== quoted.id) {
    throw new Problem('stale_quote', `Quote "${quoteId}" is not the one under review, ${quoted.id}`);
  }
  if (verdict === 'approve') refuseHiddenCounter(locked, decision);
  await requireSupervisor(
    locked,
    supervisor,
    Math.max(atStake(quoted.terms), verdict === 'counter' ? (amount ?? 0) : 0),
  );

  locked.state.review.decisions.push({ ...decision, at: locked.now.toISOString() });
  locked.audit('decided', { verdict, supervisor, quoteId, amount, requireReturn });
  await resolveRefundTickets(locked.tx, locked.refund.id, ['approval_overdue']);
  const note = decision.note ? [t('staff_note', { note: decision.note })] : [];

  if (verdict === 'counter') return offerCounter(locked, decision, note);
  if (verdict === 'approve') {
    quoted.approvedBy = supervisor;
    return proceed(locked);
  }
  locked.say(t('rejected', { order: quoted.order.id }), ...note);
  await endUnpaid(locked, 'rejected');
  await notify(locked, 'rejected', {});
}
