import type { Customer } from '../../domain/customer.ts';
import type { RefundState } from '../../domain/refund-state.ts';
import { couldBeInstant, earnsInstantRefund } from '../../policies/by-customer.ts';
import type { Policy } from '../../policies/policy.ts';
import { isHeld } from '../../store/chargebacks.ts';
import { lockCredits } from '../../store/credits.ts';
import { returnRecordOf } from '../../store/customer-history.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import type { LockedRefund } from '../locked-refund.ts';

export function seeksAdvance(policy: Policy, { quoted, trip }: RefundState): boolean {
  return quoted !== undefined && trip.advance === undefined && !trip.atDoor && couldBeInstant(policy, quoted);
}

/** The carrier has the return. True if it may now go to the door without waiting for the warehouse. */
export async function grantAdvance(locked: LockedRefund, customer: Customer): Promise<boolean> {
  const { tx, refund, policy, state } = locked;
  const { order, terms } = locked.quoted;
  if (await isHeld(tx, order.id)) return false;
  // Two returns must not both spend what is left of the customer's cap.
  await lockCredits(tx, refund.customerId);
  const record = await returnRecordOf(tx, refund.customerId, terms.currency);
  if (!earnsInstantRefund(policy, terms, customer, record)) return false;
  state.trip.advance = 'granted';
  locked.audit('advance_granted', { total: terms.total });
  return true;
}

/** The warehouse could not look for a parcel before we knew its waybill. */
export function startInspectionClock(locked: LockedRefund): void {
  const { deliveredAt = '', postedAt = '' } = locked.state.trip;
  const from = new Date(Math.max(Date.parse(deliveredAt), Date.parse(postedAt)));
  locked.setAlarm('inspectionReminder', from);
  locked.setAlarm('inspection', from);
}

/** Back to waiting for the goods, with the deadlines that were running. */
function awaitGoods(locked: LockedRefund): void {
  const { deliveredAt, postedAt = '', debt } = locked.state.trip;
  locked.move('awaiting_receipt');
  if (deliveredAt) startInspectionClock(locked);
  else locked.setAlarm('carrierCheck');
  if (!deliveredAt && debt === undefined) locked.setAlarm('receipt', new Date(postedAt));
}

/** The door has a doubt, so this is an ordinary return after all. */
export async function denyAdvance(locked: LockedRefund): Promise<void> {
  locked.state.trip.advance = 'denied';
  locked.audit('advance_denied');
  awaitGoods(locked);
}

export function markPaidInAdvance(locked: LockedRefund): void {
  const { total, currency } = locked.quoted.terms;
  locked.state.trip.advance = 'paid';
  locked.audit('paid_in_advance', { total, currency });
  awaitGoods(locked);
}

/** Nothing is taken from the customer: staff decide how to get it back. */
export async function raiseDebt(
  locked: LockedRefund,
  amount: number,
  cause: 'not_arrived' | 'inspection_failed',
): Promise<void> {
  const { tx, refund, state, quoted } = locked;
  await resolveRefundTickets(tx, refund.id, ['instant_refund_debt']);
  state.trip.debt = amount;
  const debt = { amount, currency: quoted.terms.currency, cause };
  const ticketId = await locked.ticket('instant_refund_debt', { ...debt, ...state.trip.shipment }, { urgent: true });
  locked.audit('debt_raised', { ...debt, ticketId });
  locked.say(locked.t(`advance_${cause}`, { amount: locked.money(amount) }));
}

/** For a refund that has been paid already. Goods that come late, and in order, undo their debt. */
export async function closeAdvance(locked: LockedRefund): Promise<void> {
  const { trip } = locked.state;
  if (!trip.received) {
    locked.say(locked.t('advance_awaits_goods'));
    return awaitGoods(locked);
  }
  locked.move('completed');
  if (trip.receipt?.ok === false) return;
  trip.debt = undefined;
  await resolveRefundTickets(locked.tx, locked.refund.id, ['instant_refund_debt']);
  locked.say(locked.t('advance_closed'));
}
