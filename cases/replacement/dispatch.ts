import type { Shipment } from '../../domain/order.ts';
import { parseInput } from '../../domain/problem.ts';
import { stageOf } from '../../domain/refund.ts';
import { Waybill } from '../../domain/waybill.ts';
import { explainRoutes, listItems } from '../../policies/explain.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import { resume, schedule } from '../attention.ts';
import { finishClaim } from '../claim.ts';
import { reverseInvoice } from '../ledger/invoice.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { amountsForNotice, notify } from '../notices.ts';
import { giveBackBalance } from './balance.ts';

/** Freight, or a balance that was not all needed, goes once the replacement has. */
function seeToTheRest(locked: LockedRefund): void {
  const { ledger, replacement } = locked.state;
  if (ledger.hasPayouts || ledger.freightClaim || replacement.balances.length > 0) schedule(locked, 'check_payouts');
}

/** Where a case stands once its replacement has been released and its payouts are paid. */
export function awaitDispatch(locked: LockedRefund): void {
  const { sent } = locked.quoted.claim;
  locked.move(sent ? 'completed' : 'awaiting_dispatch');
  if (!sent) locked.setAlarm('dispatch');
}

export async function markReleased(locked: LockedRefund): Promise<void> {
  const { order, terms } = locked.quoted;
  const outbound = listItems(locked, terms.outbound);
  locked.state.replacement.state = 'released';
  locked.state.notices.announced = true;
  giveBackBalance(locked, terms.due);
  awaitDispatch(locked);
  locked.audit('replacement_released', { lines: terms.outbound });
  await resolveRefundTickets(locked.tx, locked.refund.id, ['replacement_reserve', 'payout_overdue']);
  locked.say(locked.t('awaiting_dispatch', { outbound }));
  seeToTheRest(locked);
  await reverseInvoice(locked);
  if (terms.total === 0) return notify(locked, 'replacement_ready', {});
  locked.say(
    locked.t('difference_paid', { amount: locked.money(terms.total) }),
    ...explainRoutes(locked, order, terms),
  );
  return notify(locked, 'paid', amountsForNotice(locked));
}

/** The replacement has left, which also settles a release that the shop never answered. */
export async function takeDispatch(locked: LockedRefund, given: Shipment): Promise<void> {
  const { refund, state, tx } = locked;
  const shipment = parseInput(Waybill, given);
  if (state.quoted?.claim.sent?.shipment?.trackingNumber === shipment.trackingNumber) return;
  const unanswered = state.attention?.resume.step === 'release';
  if (stageOf(refund) !== 'awaiting_dispatch' && !unanswered) throw locked.wrongState('record a dispatch');
  await resume(locked, { quietly: true });
  locked.endStep();
  if (unanswered) await markReleased(locked);

  locked.quoted.claim.sent = { shipment, at: locked.now.toISOString() };
  await finishClaim(locked);
  locked.move('completed');
  locked.audit('replacement_dispatched', shipment);
  await resolveRefundTickets(tx, refund.id, ['replacement_send', 'dispatch_overdue']);
  const parcel = { carrier: shipment.carrier, waybill: shipment.trackingNumber };
  locked.say(locked.t('dispatched', { ...parcel, outbound: listItems(locked, locked.quoted.terms.outbound) }));
  seeToTheRest(locked);
  await notify(locked, 'dispatched', parcel);
}
