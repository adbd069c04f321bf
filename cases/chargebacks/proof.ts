import { keyOf } from '../../domain/payout.ts';
import type { Refund } from '../../domain/refund.ts';
import type { ActorName } from '../../domain/staff.ts';
import type { ChargebackRow } from '../../store/chargebacks.ts';
import type { Database } from '../../store/database.ts';
import { type PayoutRow, payoutsOf } from '../../store/payouts.ts';
import { openTicket } from '../../store/tickets.ts';
import type { Desk } from '../desk.ts';

/** Finance may be paying one by hand this minute, and has to be told too. */
const MAY_HAVE_LEFT: readonly PayoutRow['state'][] = ['paid', 'pending', 'unknown', 'manual'];

function proofOf(payout: PayoutRow): object {
  const { refundId, paymentId, method, provider, amount, state, reference, paidAt } = payout;
  return { refundId, key: keyOf(payout), paymentId, method, provider, amount, state, reference, paidAt };
}

/** The customer may get the same money twice unless staff show the bank, in time, what has gone back already. */
export async function raiseProof(
  desk: Desk,
  tx: Database,
  { id: disputeId, orderId, paymentId, amount, currency }: ChargebackRow,
  refunds: readonly Refund[],
  actor: ActorName,
): Promise<void> {
  const payouts = (
    await payoutsOf(
      tx,
      refunds.map(({ id }) => id),
    )
  ).filter((payout) => payout.amount > 0 && MAY_HAVE_LEFT.includes(payout.state));
  const replaced = refunds.filter(({ state }) => state.replacement.state === 'released');
  const refund = refunds.find(({ id }) => id === payouts[0]?.refundId) ?? replaced[0];
  if (!refund) return;
  const replacements = replaced.map(({ id, state: { quoted } }) => ({
    refundId: id,
    outbound: quoted?.terms.outbound,
    ...quoted?.claim.sent?.shipment,
  }));
  const { id: refundId, customerId } = refund;
  const summary = desk.messages.tickets[desk.policy.shop.locale]('chargeback', { order: orderId, refund: refundId });
  const details = { disputeId, paymentId, amount, currency, payouts: payouts.map(proofOf), replacements };
  const links = { subjectKey: JSON.stringify([orderId, disputeId]), orderId, refundId, customerId };
  await openTicket(tx, { kind: 'chargeback', priority: 'urgent', summary, details, ...links }, actor);
}
