import { type ClaimedPart, isOnBalance } from '../../domain/claim.ts';
import type { Order } from '../../domain/order.ts';
import { drawsOnPayment, keyOf, type Payout } from '../../domain/payout.ts';
import { bookAgainstPayment, claimsOn, unbookFromPayment, unbookRestore } from '../../store/claims.ts';
import { originsOf } from '../../store/order-origins.ts';
import { type NewPayout, type PayoutRow, updatePayout, writePayouts } from '../../store/payouts.ts';
import type { LockedRefund } from '../locked-refund.ts';
import type { AtDoor } from './due.ts';

/** Longer than a worker takes from one activity to the next, and shorter than an outage. */
const FRESH_FOR_MS = 120_000;

export function isFresh(at: Date | string | null | undefined): boolean {
  return Date.now() - new Date(at ?? 0).getTime() < FRESH_FOR_MS;
}

export function isToSend({ state }: PayoutRow): boolean {
  return state === 'due' || state === 'unknown';
}

export function isUnpaid({ state }: PayoutRow): boolean {
  return state !== 'paid' && state !== 'withheld';
}

/** A shop's own route knows only that shop's orders, and Shopify only the payments that are on the order. */
export async function routed(
  { desk, tx }: LockedRefund,
  payout: Pick<Payout, 'method' | 'orderId' | 'paymentId'>,
): Promise<Pick<Payout, 'provider' | 'state'>> {
  const route = desk.providers.payouts[payout.method];
  const origin = route?.source && (await originsOf(tx, [payout.orderId])).get(payout.orderId);
  const isForeign = (origin ?? route?.source) !== route?.source || (payout.method === 'shopify' && isOnBalance(payout));
  return route && !isForeign ? { provider: route.name, state: 'due' } : { provider: 'staff', state: 'manual' };
}

/** What payouts draw from the order's payments, or with `sign` -1 give back to them. */
export function partsOf(payouts: readonly PayoutRow[], sign: 1 | -1): ClaimedPart[] {
  return payouts.filter(drawsOnPayment).map(({ id, paymentId, amount, points, purpose, method }) => ({
    paymentId,
    drawnOn: { method, position: Number(/-[PS](\d+)(?:R\d+)?$/.exec(id)?.[1] ?? 1) - 1 },
    amount: sign * amount,
    ...(points !== null && { points: sign * points }),
    forGoods: purpose === 'refund' && method === 'points' ? sign * amount : 0,
  }));
}

type Entry = Pick<NewPayout, 'id' | 'purpose' | 'paymentId' | 'method' | 'amount' | 'points' | 'paymentReference'> & {
  paymentAmount?: number;
};

/** The same request takes up its withheld key again, so that it pays once even if the gateway did have it. */
function idFor(payout: NewPayout, earlier: readonly PayoutRow[]): string {
  const rounds = earlier.filter(({ id }) => id === payout.id || id.startsWith(`${payout.id}R`));
  const fields = ['paymentId', 'method', 'amount', 'currency', 'points', 'paymentReference', 'paymentAmount'] as const;
  const same = rounds.find(
    (row) =>
      row.state === 'withheld' && row.code === null && fields.every((field) => row[field] === (payout[field] ?? null)),
  );
  return same?.id ?? (rounds.length === 0 ? payout.id : `${payout.id}R${rounds.length + 1}`);
}

export async function book(
  locked: LockedRefund,
  { order, payouts }: AtDoor,
  entries: readonly Entry[],
): Promise<NewPayout[]> {
  const links = { refundId: locked.refund.id, orderId: order.id, currency: order.currency };
  const rows: NewPayout[] = [];
  for (const entry of entries) {
    const row = { paymentAmount: entry.amount, ...entry, ...links, ...(await routed(locked, { ...entry, ...links })) };
    rows.push({ ...row, id: idFor(row, payouts) });
  }
  await writePayouts(locked.tx, rows);
  locked.state.ledger.hasPayouts ||= rows.length > 0;
  return rows;
}

/** Counts each part against its payment. In a payout's id, P1 is the order's first payment; balances follow its last. */
export async function drawOnPayments(
  { tx, refund }: LockedRefund,
  order: Order,
  purpose: 'refund' | 'shipping',
  parts: readonly ClaimedPart[],
): Promise<Entry[]> {
  const entries: Entry[] = [];
  const earlier = parts.some(isOnBalance) ? await claimsOn(tx, order.id) : [];
  const payments = [...order.payments, ...earlier.flatMap(({ balance }) => balance ?? [])];
  for (const { paymentId, amount, points } of parts) {
    const position = payments.findIndex(({ id }) => id === paymentId);
    const payment = payments[position];
    if (!payment) throw new Error(`Refund ${refund.id} names a payment that its order does not have`);
    await bookAgainstPayment(tx, order.id, payment, amount);
    const id = `${refund.id}-${purpose === 'refund' ? 'P' : 'S'}${position + 1}`;
    const original = { paymentReference: payment.reference, paymentAmount: payment.amount };
    entries.push({ id, purpose, paymentId, method: payment.method, amount, points, ...original });
  }
  return entries;
}

/** Takes back payouts that are known not to have left. */
export async function withhold(locked: LockedRefund, payouts: readonly PayoutRow[]): Promise<void> {
  const { tx } = locked;
  for (const payout of payouts) {
    const code = payout.state === 'failed' ? (payout.code ?? 'failed') : null;
    if (!(await updatePayout(tx, payout, [payout.state], { state: 'withheld', code, recheck: false, notBefore: null })))
      throw new Error(`Payout ${payout.id} changed while it was being withheld`);
    if (drawsOnPayment(payout)) await unbookFromPayment(tx, payout);
    if (payout.purpose === 'coupon') await unbookRestore(tx, payout.orderId, payout.paymentId);
    locked.audit('payout_withheld', { key: keyOf(payout), amount: payout.amount, was: payout.state });
  }
}
