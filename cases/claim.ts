import type { Claim } from '../domain/claim.ts';
import { retakeUnits, reviseClaim } from '../store/claims.ts';
import type { LockedRefund } from './locked-refund.ts';

/** Shipping that this refund lets go passes to one that has been paid without it. One yet to pay picks it up itself. */
export async function passOnShipping(locked: LockedRefund, before: Claim, after?: Claim): Promise<void> {
  if (before.shipping <= (after?.shipping ?? 0)) return;
  const others = await locked.otherClaims(locked.quoted.order.id);
  const heir = others.find((other) => other.paying && other.shippingGround === 'merchant_fault');
  if (heir) locked.followUps.push({ refundId: heir.refundId, command: { type: 'shipping_due', body: {} } });
}

/** Units that the customer keeps are free again, with what they have left. */
export async function finishClaim(
  { tx, refund, quoted: { order, claim } }: LockedRefund,
  as: Claim = claim,
): Promise<void> {
  if (!as.keptAs) return;
  as.done = true;
  await reviseClaim(tx, refund.id, as);
  await retakeUnits(tx, { refundId: refund.id, orderId: order.id }, as);
}
