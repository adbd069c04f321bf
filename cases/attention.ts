import type { Alarm, AttentionCause, Step } from '../domain/status.ts';
import type { Ticket } from '../domain/ticket.ts';
import { listTickets, reopenTicket, resolveRefundTickets } from '../store/tickets.ts';
import type { LockedRefund } from './locked-refund.ts';

/** Time that a customer could not use is given back to them. */
const CUSTOMER_ALARMS: readonly Alarm[] = ['details', 'confirmation', 'evidence', 'dispute', 'balance', 'posting'];

const BEHIND_THE_DOOR: readonly Step[] = ['stop_shipment', 'pay', 'release'];

/** Routine work for staff, as opposed to something gone wrong. */
const ROUTINE: readonly AttentionCause[] = ['manual_payout', 'stop_unconfirmed'];

/** Longer than a retry's two attempts take. */
const RETRY_MS = 600_000;

/** The ticket that was closed a moment ago for the same cause, if the refund has got no further since. */
async function justClosed({ tx, refund, now }: LockedRefund, cause: AttentionCause): Promise<Ticket | undefined> {
  const [last] = (await listTickets(tx, { refundId: refund.id, kind: 'needs_attention', limit: 1 })).items;
  const since = Math.max(refund.statusSince.getTime(), now.getTime() - RETRY_MS);
  return last?.details.cause === cause && Date.parse(last.resolvedAt ?? '') >= since ? last : undefined;
}

/** Stops the refund where it is until a person acts. A refund that has stopped already keeps its first cause. */
export async function callForHelp(locked: LockedRefund, cause: AttentionCause, code?: string): Promise<void> {
  const { state, refund } = locked;
  const { step, alarms } = state;
  locked.endStep();
  if (state.attention) return;

  const routine = ROUTINE.includes(cause);
  const again = await justClosed(locked, cause);
  if (again) await reopenTicket(locked.tx, again, locked.actor);
  const ticketId = await locked.ticket('needs_attention', { cause, code }, { urgent: !routine, phrase: cause });
  state.attention = {
    cause,
    code,
    ticketId,
    since: locked.now.toISOString(),
    resume: { status: refund.status, step, alarms, reply: state.reply },
  };
  state.alarms = {};
  locked.setStatus('needs_attention');
  locked.audit('attention_needed', { cause, code, step, ticketId });
  // The customer has heard this once, and a retry that failed is no news.
  const tell = (words: string): void => {
    if (again) state.reply = words;
    else locked.say(words);
  };
  if (!routine) tell(locked.t('needs_attention', { ticket: ticketId }));
  else if (cause === 'stop_unconfirmed') tell(locked.t('stopping_by_hand'));
  else if (state.attention.resume.status === 'paying')
    tell(locked.t('paying_by_hand', { amount: locked.money(locked.quoted.terms.total) }));
}

export async function resume(locked: LockedRefund, { quietly = false } = {}): Promise<void> {
  const { state } = locked;
  if (!state.attention) return;
  const { resume: saved, since } = state.attention;
  const lostMs = locked.now.getTime() - Date.parse(since);
  state.alarms = { ...saved.alarms };
  for (const name of CUSTOMER_ALARMS) {
    const at = saved.alarms[name];
    if (at) state.alarms[name] = new Date(Date.parse(at) + lostMs).toISOString();
  }
  // The wait may have been long, so what was read before it is read again.
  locked.callFor(saved.step && BEHIND_THE_DOOR.includes(saved.step) ? 'reread_order' : saved.step);
  state.attention = undefined;
  locked.setStatus(saved.status);
  await resolveRefundTickets(locked.tx, locked.refund.id, ['needs_attention']);
  // What the customer was last told holds again, unless the step that resumes has news of its own.
  state.reply = saved.reply;
  const resumed = locked.t('resumed');
  if (!quietly && !state.step) locked.say(resumed, saved.reply.replace(`${resumed}\n`, ''));
}

/** Sets work for now, or for when the refund resumes, unless other work comes first. */
export function schedule(locked: LockedRefund, step: Step): void {
  const { state } = locked;
  if (state.attention) state.attention.resume.step ??= step;
  else locked.callFor(state.step ?? step);
}
