import type { Order } from '../../domain/order.ts';
import { Problem } from '../../domain/problem.ts';
import { nextStage } from '../../policies/stages.ts';
import { isHeld } from '../../store/chargebacks.ts';
import { lockOrder } from '../../store/database.ts';
import { schedule } from '../attention.ts';
import { placeChargebacks } from '../chargebacks/record.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { notify } from '../notices.ts';
import { refuseByHand } from './by-hand.ts';
import { keepCredit } from './credit.ts';
import { refundDue } from './refund.ts';

export function endHold(locked: LockedRefund): void {
  if (!locked.state.ledger.heldSince) return;
  locked.state.ledger.heldSince = undefined;
  locked.audit('hold_ended', { reason: 'chargeback' });
}

/** The order's last open chargeback has ended. Whether anything is still owed is for the door to say. */
export function wakeFromHold(locked: LockedRefund): void {
  if (!locked.state.ledger.heldSince) return;
  endHold(locked);
  schedule(locked, 'reread_order');
}

async function beginHold(locked: LockedRefund): Promise<void> {
  const { state, refund } = locked;
  if (state.ledger.heldSince) return;
  state.ledger.heldSince = locked.now.toISOString();
  locked.audit('held', { reason: 'chargeback' });
  // Where only a side payment waits, what the customer was last told still stands.
  const stands = locked.said.length === 0 && refund.status !== 'paying' && !state.attention;
  locked.say(...(stands ? [state.reply] : []), locked.t('held_by_chargeback'));
  await keepCredit(locked);
  if (refund.status === 'paying') await notify(locked, 'on_hold', {});
}

/** The reference goes on a ticket, since the money may have left before finance was told. */
async function refuseWhileHeld(locked: LockedRefund, orderId: string): Promise<void> {
  const options = { urgent: true, phrase: 'paid_during_chargeback' } as const;
  const ticket = await locked.ticket('paid_by_hand_too', { ...locked.state.ledger.byHand }, options);
  const detail = `Order ${orderId} has an open chargeback. Do not pay until it has ended; if you have, see ticket ${ticket}`;
  await refuseByHand(locked, new Problem('order_conflict', detail));
}

/** True if an open chargeback keeps the door shut. The case then waits, with no deadline, for `wakeFromHold`. */
export async function holdsBack(locked: LockedRefund, order: Order | undefined): Promise<boolean> {
  const { desk, tx, refund, state, policy } = locked;
  const orderId = order?.id ?? refund.orderId ?? '';
  await lockOrder(tx, orderId);
  if (order) await placeChargebacks(desk, tx, order);
  if (!(await isHeld(tx, orderId))) {
    endHold(locked);
    return false;
  }
  if (state.ledger.byHand) await refuseWhileHeld(locked, orderId);
  // Stopping a shipment gives nothing away, and cannot wait.
  else if (refundDue.isUnbooked(refund, []) && nextStage({ policy, quoted: locked.quoted, state, order }) !== 'payout')
    return false;
  await beginHold(locked);
  // A payout that a gateway has already is still watched.
  if (state.ledger.hasPayouts) locked.callFor('check_payouts');
  return true;
}
