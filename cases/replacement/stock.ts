import { holdsUnits, type Refund } from '../../domain/refund.ts';
import type { ReplacementAnswer } from '../../domain/replacement.ts';
import { isSettled, type Step } from '../../domain/status.ts';
import { isHeld } from '../../store/chargebacks.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import type { Desk } from '../desk.ts';
import { quoteAfresh } from '../end.ts';
import { isFresh } from '../ledger/booking.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { proceed } from '../proceed.ts';
import { finishStep, getRefund } from '../work.ts';
import { giveBackBalance, seeToBalances } from './balance.ts';
import { markReleased } from './dispatch.ts';

/** Where the shop cannot take the request, staff get it as a task, and the case goes on. */
async function reserved(locked: LockedRefund, answer: ReplacementAnswer): Promise<void> {
  const { replacement } = locked.state;
  if (answer === 'out_of_stock') {
    locked.state.replacement = { ...replacement, state: undefined, lines: [], round: replacement.round + 1 };
    return quoteAfresh(locked, 'just_sold_out');
  }
  replacement.state = 'reserved';
  locked.audit('replacement_reserved', { lines: replacement.lines, byStaff: answer === 'ask_staff' });
  if (answer === 'ask_staff') await locked.ticket('replacement_reserve', { outbound: replacement.lines });
  return proceed(locked);
}

async function released(locked: LockedRefund, answer: ReplacementAnswer): Promise<void> {
  await markReleased(locked);
  if (answer !== 'done') await locked.ticket('replacement_send', { outbound: locked.quoted.terms.outbound });
}

async function cancelled(locked: LockedRefund, answer: ReplacementAnswer): Promise<void> {
  const { tx, refund, state } = locked;
  const mayHaveGone = state.replacement.state === 'releasing';
  state.replacement.state = 'cancelled';
  locked.audit('replacement_cancelled', { lines: state.replacement.lines, byStaff: answer !== 'done' });
  await resolveRefundTickets(tx, refund.id, ['replacement_reserve']);
  if (answer !== 'done')
    await locked.ticket('replacement_cancel', { outbound: state.replacement.lines }, { urgent: mayHaveGone });
  giveBackBalance(locked);
  if (holdsUnits(refund) && !isSettled(refund.status)) await proceed(locked);
  seeToBalances(locked);
}

const AT_THE_SHOP = {
  reserve: { action: 'reserve', andThen: reserved },
  release: { action: 'release', andThen: released },
  cancel_replacement: { action: 'cancel', andThen: cancelled },
} as const satisfies Partial<Record<Step, unknown>>;

/** Has the shop reserve, release or cancel the replacement. One key serves all three, and each happens at most once. */
export async function askAboutReplacement(desk: Desk, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  const { step, quoted, replacement, ledger } = refund.state;
  if ((step !== 'reserve' && step !== 'release' && step !== 'cancel_replacement') || !quoted) return refund;
  // Goods leave as money does: only while the door's permission is fresh.
  if (
    step === 'release' &&
    (!isFresh(ledger.permittedAt) || (await isHeld(desk.db, quoted.order.id, ledger.permittedAt)))
  )
    return finishStep(desk, id, step, (locked) => locked.callFor('reread_order'));

  const { action, andThen } = AT_THE_SHOP[step];
  const lines = step === 'release' ? quoted.terms.outbound : replacement.lines;
  const answer = await desk.providers.orders.replace({
    key: `${id}-replacement${replacement.round > 0 ? replacement.round + 1 : ''}`,
    orderId: quoted.order.id,
    action,
    lines: lines.map(({ sku, quantity }) => ({ sku, quantity })),
  });
  return finishStep(desk, id, step, (locked) => andThen(locked, answer));
}
