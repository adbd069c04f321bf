import { keyOf, UNSETTLED } from '../../domain/payout.ts';
import type { Refund } from '../../domain/refund.ts';
import type { PayoutOrder, PayoutRoute, PayoutStatus } from '../../providers/payments/port.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { appendAudit } from '../../store/audit.ts';
import { isHeld } from '../../store/chargebacks.ts';
import { type Database, lockOrder } from '../../store/database.ts';
import { findPayout, lastSentForPayment, type PayoutRow, updatePayout } from '../../store/payouts.ts';
import { findRefund } from '../../store/refunds.ts';
import type { Desk } from '../desk.ts';
import { isFresh, isToSend } from './booking.ts';

function goodsOf({ id: refundId, state: { quoted } }: Refund, payout: PayoutRow): PayoutOrder['goods'] {
  const methodOf = (paymentId: string): string | undefined =>
    quoted?.order.payments.find(({ id }) => id === paymentId)?.method;
  const first = quoted?.terms.payments.find(({ paymentId }) => methodOf(paymentId) === payout.method);
  if (!quoted || first?.paymentId !== payout.paymentId) return undefined;
  const { terms, claim } = quoted;
  const givenUp = payout.purpose === 'refund' && !claim.keptAs ? terms.lines : [];
  return { refundId, lines: givenUp.map(({ lineId, quantity }) => ({ lineId, quantity })), shipping: terms.shipping };
}

export function payoutOrder(refund: Refund, payout: PayoutRow): PayoutOrder {
  const { orderId, paymentId, paymentReference, paymentAmount, amount, currency, points } = payout;
  return {
    key: keyOf(payout),
    orderId,
    customerId: refund.customerId,
    paymentId,
    paymentReference: paymentReference ?? undefined,
    paymentAmount,
    amount,
    currency,
    points: points ?? undefined,
    goods: goodsOf(refund, payout),
    lastRefusal: payout.code ?? undefined,
  };
}

/** A key that one provider may have paid is never sent to another. */
export function routeFor(desk: Desk, payout: PayoutRow): PayoutRoute {
  const route = desk.providers.payouts[payout.method];
  if (!route || route.name !== payout.provider) throw new ProviderFailure(payout.provider, 'no_longer_configured');
  return route;
}

function changeFor(payout: PayoutRow, status: PayoutStatus): Partial<PayoutRow> {
  switch (status.outcome) {
    case 'paid':
      return {
        state: 'paid',
        code: null,
        reference: status.reference ?? payout.reference,
        paidAt: payout.paidAt ?? new Date(),
      };
    case 'declined':
      return { state: status.final ? 'failed' : 'declined', code: status.code, paidAt: null };
    case 'pending':
      // Paid is undone only by a refusal: anything else would be an old answer, or reason to send it again.
      if (payout.state === 'paid') return {};
      return {
        state: 'pending',
        code: null,
        reference: status.reference ?? payout.reference,
        notBefore: new Date(Date.now() + (status.checkAfterMs ?? 0)),
      };
    case 'not_found':
      return { state: payout.state === 'pending' ? 'unknown' : payout.state, absentAt: new Date() };
  }
}

async function recordStatus(desk: Desk, payout: PayoutRow, status: PayoutStatus): Promise<void> {
  const change = { ...changeFor(payout, status), recheck: false };
  await desk.db.transaction().execute(async (tx) => {
    // An answer that was slow to come must not overwrite a later "paid".
    const from = payout.state === 'paid' ? [payout.state] : UNSETTLED;
    if (!(await updatePayout(tx, payout, from, change)) || (change.state ?? payout.state) === payout.state) return;
    const data = { key: keyOf(payout), provider: payout.provider, amount: payout.amount, code: change.code };
    await appendAudit(tx, [{ refundId: payout.refundId, actor: 'desk', event: `payout_${change.state}`, data }]);
  });
}

async function load(db: Database, payoutId: string): Promise<{ payout: PayoutRow; refund: Refund }> {
  const payout = await findPayout(db, payoutId);
  const refund = payout && (await findRefund(db, payout.refundId));
  if (!payout || !refund) throw new Error(`There is no payout ${payoutId}`);
  return { payout, refund };
}

/** Marks a payout unknown before its gateway hears of it, so that a crash at any later point leads to a query. */
function markSent(desk: Desk, payout: PayoutRow, { minimumGapMs }: PayoutRoute): Promise<boolean> {
  const mark = (db: Database): Promise<boolean> =>
    updatePayout(db, payout, [payout.state], { state: 'unknown', sentAt: new Date(), absentAt: null, notBefore: null });
  if (minimumGapMs === 0) return mark(desk.db);
  return desk.db.transaction().execute(async (tx) => {
    await lockOrder(tx, payout.orderId);
    const notBefore = new Date(((await lastSentForPayment(tx, payout))?.getTime() ?? 0) + minimumGapMs);
    if (notBefore.getTime() <= Date.now()) return mark(tx);
    await updatePayout(tx, payout, [payout.state], { notBefore });
    return false;
  });
}

/** One attempt to pay. After an unknown outcome it asks first, and sends the same key again only if that is not found. */
export async function sendPayout(desk: Desk, payoutId: string): Promise<void> {
  const { payout, refund } = await load(desk.db, payoutId);
  if (refund.state.step !== 'pay' || !isFresh(refund.state.ledger.permittedAt) || !isToSend(payout)) return;
  if (await isHeld(desk.db, payout.orderId, refund.state.ledger.permittedAt)) return;
  const route = routeFor(desk, payout);
  const order = payoutOrder(refund, payout);

  const resent = payout.state === 'unknown';
  if (resent) {
    const status = await route.query(order);
    if (status.outcome !== 'not_found') return recordStatus(desk, payout, status);
  }
  if (!(await markSent(desk, payout, route))) return;
  await recordStatus(desk, { ...payout, state: 'unknown' }, await route.create({ ...order, resent }));
}

/** Read-only: it never sends anything. */
export async function checkPayout(desk: Desk, payoutId: string): Promise<void> {
  const { payout, refund } = await load(desk.db, payoutId);
  if (!UNSETTLED.includes(payout.state) && payout.state !== 'paid') return;
  await recordStatus(desk, payout, await routeFor(desk, payout).query(payoutOrder(refund, payout)));
}
