import type { Refund } from '../domain/refund.ts';
import type { Lookup } from '../domain/refund-state.ts';
import { remedyOf } from '../policies/remedies/table.ts';
import { payoutsOf } from '../store/payouts.ts';
import { keepLookup } from '../store/refunds.ts';
import type { Desk } from './desk.ts';
import { takeUnits } from './intake/confirm.ts';
import { askShop, waybillsToTrack } from './intake/lookup.ts';
import { needsPermit, permit } from './ledger/door.ts';
import type { LockedRefund } from './locked-refund.ts';
import { takeStopAnswer } from './returns/stop.ts';
import { finishStep, getRefund, workOn } from './work.ts';

/** A refund that has just come to the door passes it on what was read a moment ago. */
async function carryOn(locked: LockedRefund, lookup: Lookup | undefined): Promise<void> {
  if (locked.state.step !== 'reread_order' || !lookup) return;
  locked.endStep();
  await permit(locked, lookup);
}

/** The steps that are finished on the order as the shop has it this moment. */
export const ON_FRESH_ORDER = {
  async confirm(locked: LockedRefund, lookup: Lookup): Promise<void> {
    await takeUnits(locked, lookup);
    await carryOn(locked, lookup);
  },
  reread_order: permit,
};

/** Undefined if the carrier must be asked too: the order is then kept, and the step left open. */
export async function rereadOrder(desk: Desk, id: string): Promise<Refund | undefined> {
  const refund = await getRefund(desk, id);
  const { step, ledger } = refund.state;
  if (step !== 'confirm' && step !== 'reread_order') return refund;
  if (step === 'reread_order' && !needsPermit(refund, ledger.hasPayouts ? await payoutsOf(desk.db, [id]) : []))
    return finishStep(desk, id, step, (locked) => locked.callFor('check_payouts'));
  const lookup = await askShop(desk, refund);
  if (waybillsToTrack(refund, lookup).length > 0) {
    await keepLookup(desk.db, refund, lookup);
    return undefined;
  }
  return workOn(desk, id, 'desk', async (locked) => {
    // An attempt that was given up may get here late, with an order that is no longer fresh.
    if (locked.refund.version !== refund.version) return;
    locked.endStep();
    await ON_FRESH_ORDER[step](locked, lookup);
  });
}

export async function stopShipment(desk: Desk, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  const { step, quoted, trip } = refund.state;
  if (step !== 'stop_shipment' || !quoted) return refund;
  const lines = quoted.terms.lines
    .filter(({ lineId }) => trip.stopLines?.includes(lineId) ?? true)
    .map(({ lineId, quantity }) => ({ lineId, quantity }));
  const key = `${id}-stop${trip.stopsMissed > 0 ? trip.stopsMissed + 1 : ''}`;
  const answer = await desk.providers.orders.stopShipment({ key, orderId: quoted.order.id, lines });
  // The shop may have repaid or closed the order while it stopped it. Reading it here saves a cancellation an activity.
  const paysNext = answer === 'stopped' && remedyOf(quoted.terms).beforeShipping;
  const lookup = paysNext ? await askShop(desk, refund) : undefined;
  return finishStep(desk, id, 'stop_shipment', async (locked) => {
    await takeStopAnswer(locked, answer);
    await carryOn(locked, lookup);
  });
}
