import { canWithdraw, holdsUnits } from '../domain/refund.ts';
import { isSetAside } from '../domain/refund-state.ts';
import { paidSoFar } from '../policies/revisions.ts';
import { releaseClaim, reviseClaim } from '../store/claims.ts';
import { lockOrder } from '../store/database.ts';
import { resolveRefundTickets } from '../store/tickets.ts';
import { resume } from './attention.ts';
import { finishClaim, passOnShipping } from './claim.ts';
import type { LockedRefund } from './locked-refund.ts';
import { resendRefused, sendBack } from './returns/resend.ts';

/** Gives the units back, unless part of their price has been paid: that part then is all that the refund draws. */
export async function freeUnits(locked: LockedRefund): Promise<void> {
  if (!holdsUnits(locked.refund)) return;
  const { tx, refund, quoted } = locked;
  const { claim } = quoted;
  await lockOrder(tx, quoted.order.id);
  if (claim.gone && claim.keptAs)
    return finishClaim(locked, paidSoFar(await locked.standing(), locked.state.replacement.state === 'released'));
  if (claim.gone)
    return reviseClaim(tx, refund.id, {
      ...claim,
      parts: claim.gone,
      shippingGround: null,
      feeGround: undefined,
      restoresCoupons: false,
    });
  await releaseClaim(tx, refund.id);
  locked.audit('units_freed');
  await passOnShipping(locked, claim);
}

/** What was confirmed cannot be had after all, so its units are freed and quoted as they now are. */
export async function quoteAfresh(locked: LockedRefund, why: 'just_shipped' | 'just_sold_out'): Promise<void> {
  const { state } = locked;
  await freeUnits(locked);
  locked.move('collecting');
  state.quoted = undefined;
  state.consent.agreed = undefined;
  state.intake.preface = why;
  locked.callFor('quote');
}

export async function endUnpaid(locked: LockedRefund, status: 'rejected' | 'withdrawn' | 'expired'): Promise<void> {
  const { state } = locked;
  await freeUnits(locked);
  locked.move(status);
  locked.endStep();
  state.intake = { ...state.intake, unread: undefined, mentions: [], asked: [] };
  if (status !== 'rejected') locked.say(locked.t(status));
  await resolveRefundTickets(locked.tx, locked.refund.id, ['approval_overdue', 'parcel_not_refused', 'freight_review']);
  // Goods that have been paid for in part are not simply the customer's again.
  const unpaid = holdsUnits(locked.refund) && !locked.quoted.claim.gone;
  if (unpaid && locked.quoted.terms.kind !== 'compensation')
    await (state.trip.received || state.trip.postedAt ? sendBack(locked) : resendRefused(locked));
  if (state.stop === 'asked' || state.stop === 'stopped') await locked.ticket('stopped_unpaid');
  if (isSetAside(state.replacement)) locked.callFor('cancel_replacement');
}

/** A courier who is booked is called off first, since they may have the parcel already. */
export async function giveUp(locked: LockedRefund, how: 'withdraw' | 'expire'): Promise<void> {
  const { state } = locked;
  if (!state.trip.booking) return endUnpaid(locked, how === 'withdraw' ? 'withdrawn' : 'expired');
  state.trip.afterCancelling = how;
  locked.callFor('cancel_pickup');
}

export async function withdraw(locked: LockedRefund, commandId: string): Promise<void> {
  if (locked.refund.status === 'withdrawn') return;
  if (!canWithdraw(locked.refund))
    throw locked.wrongState('withdraw once the return is posted, paying has started or it has ended');
  if (locked.state.attention) await resume(locked, { quietly: true });
  locked.state.commandId = commandId;
  await giveUp(locked, 'withdraw');
}
