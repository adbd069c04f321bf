import type { CommandBody } from '../../domain/command.ts';
import type { Doubt } from '../../domain/doubt.ts';
import { drawsOnPayment, keyOf } from '../../domain/payout.ts';
import { Problem } from '../../domain/problem.ts';
import { isHeld } from '../../store/chargebacks.ts';
import { refuseCommand } from '../../store/commands.ts';
import { payoutsOf, updatePayout } from '../../store/payouts.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import { resume } from '../attention.ts';
import type { LockedRefund } from '../locked-refund.ts';
import type { AtDoor } from './due.ts';
import { ownPayout, reopen } from './recovery.ts';
import { doubtsOf } from './refund.ts';

/** Finance has paid by hand. That is never accepted while the gateway might pay too. */
export async function takeManualPayout(
  locked: LockedRefund,
  { payoutId, reference, checkedWithGateway }: CommandBody<'manual_payout'>,
  commandId: string,
): Promise<void> {
  const payout = await ownPayout(locked, payoutId);
  if (payout.state === 'paid' && payout.provider === 'staff' && payout.reference === reference) return;
  const allowed =
    payout.state === 'manual' || payout.state === 'failed' || (payout.state === 'declined' && checkedWithGateway);
  if (!allowed) {
    throw new Problem(
      'wrong_state',
      `Payout ${payoutId} is ${payout.state}; only one that is manual, or has failed for good, is paid by hand`,
    );
  }
  locked.state.ledger.byHand = { payoutId, reference };
  if (!drawsOnPayment(payout) && !(await isHeld(locked.tx, payout.orderId))) return recordByHand(locked);
  locked.state.commandId = commandId;
  locked.callFor('reread_order');
}

export async function recordByHand(locked: LockedRefund): Promise<void> {
  const { payoutId = '', reference } = locked.state.ledger.byHand ?? {};
  const payout = await ownPayout(locked, payoutId);
  locked.state.ledger.byHand = undefined;
  const change = { state: 'paid', provider: 'staff', reference, paidAt: locked.now, recheck: false } as const;
  await updatePayout(locked.tx, payout, [payout.state], change);
  locked.audit('payout_paid', { key: keyOf(payout), provider: 'staff', amount: payout.amount, was: payout.state });
  if (payout.purpose === 'freight') {
    locked.say(locked.t('freight_paid', { amount: locked.money(payout.amount) }));
    await resolveRefundTickets(locked.tx, locked.refund.id, ['freight_payout']);
  }
  const others = payout.purpose === 'balance' && (await payoutsOf(locked.tx, [locked.refund.id]));
  if (others && !others.some(({ purpose, state }) => purpose === 'balance' && state === 'manual'))
    await resolveRefundTickets(locked.tx, locked.refund.id, ['balance_payout']);
  locked.callFor('check_payouts');
}

export async function refuseByHand(locked: LockedRefund, problem: Problem): Promise<void> {
  const { commandId = '', ledger } = locked.state;
  ledger.byHand = undefined;
  await refuseCommand(locked.tx, commandId, { code: problem.code, detail: problem.message });
  locked.audit('command_refused', { type: 'manual_payout', code: problem.code });
}

/**
 * A payout that was finance's from the start has passed the door, and its money may have left, so only a payment with
 * no room turns its record down. One that the gateway failed is a second try, and is judged like a retry, except that
 * the shop may well have marked the order refunded. The reference goes on an urgent ticket, and the payout to the door.
 */
export async function turnDownByHand(locked: LockedRefund, facts: AtDoor): Promise<boolean> {
  const { byHand } = locked.state.ledger;
  const payout = await ownPayout(locked, byHand?.payoutId ?? '');
  const counts = ({ what }: Doubt): boolean =>
    payout.state === 'manual' || payout.purpose !== 'refund' ? what === 'no_room' : what !== 'closed';
  if (!(await doubtsOf(locked, facts)).open.some(counts)) return false;
  const ticket = await locked.ticket('paid_by_hand_too', { ...byHand, amount: payout.amount }, { urgent: true });
  const detail = `Order ${facts.order.id} has changed, so the refund goes to review. Do not pay it; if you have, see ticket ${ticket}`;
  await refuseByHand(locked, new Problem('order_conflict', detail));
  await resume(locked, { quietly: true });
  locked.endStep();
  // Finance has seen that a key which was declined cannot pay.
  await updatePayout(locked.tx, payout, ['declined'], { state: 'failed' });
  await reopen(locked, await ownPayout(locked, payout.id));
  return true;
}
