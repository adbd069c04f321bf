import { UNSETTLED } from '../../domain/payout.ts';
import type { Refund } from '../../domain/refund.ts';
import type { Lookup } from '../../domain/refund-state.ts';
import { type PayoutRow, payoutsOf, updatePayout } from '../../store/payouts.ts';
import { callForHelp } from '../attention.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { balanceDue } from '../replacement/balance.ts';
import { isFresh, isToSend, isUnpaid, routed, withhold } from './booking.ts';
import { recordByHand, turnDownByHand } from './by-hand.ts';
import { creditDue } from './credit.ts';
import type { Due } from './due.ts';
import { freightDue } from './freight.ts';
import { holdsBack } from './hold.ts';
import { couponDue, refundDue } from './refund.ts';
import { releaseDue } from './release.ts';
import { shippingDue } from './shipping.ts';

const DUES: readonly Due[] = [refundDue, couponDue, shippingDue, freightDue, creditDue, balanceDue, releaseDue];

function wantsToPass(due: Due, refund: Refund, payouts: readonly PayoutRow[]): boolean {
  return (
    due.isUnbooked(refund, payouts) || payouts.some((payout) => payout.purpose === due.purpose && isToSend(payout))
  );
}

/** With nothing to permit, there is no need to read the order. */
export function needsPermit(refund: Refund, payouts: readonly PayoutRow[]): boolean {
  return refund.state.ledger.byHand !== undefined || DUES.some((due) => wantsToPass(due, refund, payouts));
}

function mayBeUnderWay({ state, absentAt }: PayoutRow): boolean {
  return UNSETTLED.includes(state) && !(state === 'unknown' && isFresh(absentAt));
}

/**
 * The one door for money. Every payout, of whatever purpose and on every try, is written or sent again only from here,
 * on the order and the parcels as they have just been read. Nothing else calls for the step `pay`, and a payout is
 * not sent once `permittedAt` has grown old.
 */
export async function permit(locked: LockedRefund, { order, parcels, at }: Lookup): Promise<void> {
  const { tx, refund, state } = locked;
  if (await holdsBack(locked, order)) return;
  if (!order && state.ledger.byHand) return recordByHand(locked);
  if (!order || !isFresh(at)) {
    locked.callFor('reread_order');
    return order ? undefined : callForHelp(locked, 'order_service', 'order_missing');
  }
  const read = async (): Promise<PayoutRow[]> => (state.ledger.hasPayouts ? payoutsOf(tx, [refund.id]) : []);
  if (state.ledger.byHand && !(await turnDownByHand(locked, { order, parcels, payouts: await read() })))
    return recordByHand(locked);
  let payouts = await read();

  for (const due of DUES) {
    if (!wantsToPass(due, refund, payouts)) continue;
    const facts = { order, parcels, payouts };
    const objection = await due.objection(locked, facts);
    if (!objection) {
      if (due.isUnbooked(refund, payouts)) await due.book(locked, facts);
      continue;
    }
    const purposes = [due.purpose, ...(due.alsoWithholds ?? [])];
    const unpaid = payouts.filter((payout) => purposes.includes(payout.purpose) && isUnpaid(payout));
    if (unpaid.some(mayBeUnderWay)) {
      state.ledger.settling = true;
      return locked.callFor('check_payouts');
    }
    await withhold(locked, unpaid);
    await objection(unpaid);
    payouts = await read();
  }

  // No gateway has heard of one that is due, so it may follow a change of settings.
  for (const payout of payouts.filter(({ state }) => state === 'due'))
    await updatePayout(tx, payout, ['due'], await routed(locked, payout));
  state.ledger.settling = false;
  if (state.step === 'release') state.ledger.permittedAt = at;
  if (state.step || !(state.ledger.hasPayouts || refund.status === 'paying')) return;
  state.ledger.permittedAt = at;
  locked.callFor('pay');
}
