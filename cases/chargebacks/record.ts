import { randomUUID } from 'node:crypto';
import { Chargeback, type ChargebackDetails, type ChargebackNews, supersedes } from '../../domain/chargeback.ts';
import { formatMoney } from '../../domain/money.ts';
import type { Order, Payment } from '../../domain/order.ts';
import { Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { appendAudit } from '../../store/audit.ts';
import {
  anyUnplaced,
  type ChargebackRow,
  chargebacksOn,
  findPlace,
  keepUnplaced,
  type Place,
  saveChargeback,
  takeUnplaced,
} from '../../store/chargebacks.ts';
import { deliverNext, insertCommand } from '../../store/commands.ts';
import { type Database, lockOrder } from '../../store/database.ts';
import { refundsOfOrder } from '../../store/refunds.ts';
import type { Desk } from '../desk.ts';
import { raiseProof } from './proof.ts';

function placeOf({ id: orderId, currency }: Order, { id, amount, reference }: Payment): Place {
  return { orderId, currency, paymentId: id, paymentAmount: amount, paymentReference: reference ?? null };
}

function shown(row: ChargebackRow): Chargeback {
  return Chargeback.parse({ ...row, updatedAt: row.updatedAt.toISOString() });
}

/** The order is locked, so a case either sees this at the door or is already waiting there, and is woken. */
async function save(desk: Desk, tx: Database, row: ChargebackRow, actor: ActorName): Promise<ChargebackRow> {
  const { id: disputeId, orderId, paymentId, amount, currency, state } = row;
  const all = await chargebacksOn(tx, orderId);
  const known = all.find(({ id }) => id === disputeId);
  const same = known?.state === state && known.amount === amount && known.paymentId === paymentId;
  const saved = same ? { ...row, updatedAt: known.updatedAt } : row;
  await saveChargeback(tx, saved);
  if (same) return saved;

  const data = { disputeId, orderId, paymentId, amount, currency, state };
  await appendAudit(tx, [{ refundId: null, actor, event: 'chargeback_changed', data }]);
  const refunds = await refundsOfOrder(tx, orderId);
  if (state !== 'won' && (known?.state ?? 'won') === 'won') await raiseProof(desk, tx, row, refunds, actor);
  if (state === 'open' || all.some((other) => other !== known && other.state === 'open')) return saved;
  for (const { id: refundId } of refunds.filter((refund) => refund.state.ledger.heldSince)) {
    const id = randomUUID();
    await insertCommand(tx, { id, refundId, actor: 'desk', command: { type: 'hold_ended', body: {} } });
    await deliverNext(tx, id);
  }
  return saved;
}

async function hear(desk: Desk, tx: Database, place: Place, news: ChargebackNews, actor: ActorName): Promise<void> {
  const { id, state, at, appeal = false } = news;
  const known = (await chargebacksOn(tx, place.orderId)).find((other) => other.id === id);
  if (known && !supersedes(news, known)) return;
  // A bank that has converted the amount may dispute more than was paid, or in another currency.
  const amount = news.currency === place.currency ? Math.min(news.amount, place.paymentAmount) : place.paymentAmount;
  if (amount > 0) await save(desk, tx, { ...place, id, state, amount, at, appeal, updatedAt: new Date() }, actor);
}

function underLock<T>(db: Database, orderId: string, work: (tx: Database) => Promise<T>): Promise<T> {
  const locked = (tx: Database): Promise<T> => lockOrder(tx, orderId).then(() => work(tx));
  return db.isTransaction ? locked(db) : db.transaction().execute(locked);
}

async function hearUnplaced(desk: Desk, tx: Database, place: Place, actor: ActorName): Promise<void> {
  if (!place.paymentReference) return;
  for (const news of await takeUnplaced(tx, place.paymentReference)) await hear(desk, tx, place, news, actor);
}

/** No shop can be asked which order a gateway's reference belongs to, so a dispute waits until its order is next read. */
export async function placeChargebacks(desk: Desk, db: Database, order: Order): Promise<void> {
  if (
    !(await anyUnplaced(
      db,
      order.payments.flatMap(({ reference }) => reference ?? []),
    ))
  )
    return;
  await underLock(db, order.id, async (tx) => {
    for (const payment of order.payments) await hearUnplaced(desk, tx, placeOf(order, payment), 'desk');
  });
}

export async function chargebacksOf(desk: Desk, order: Order): Promise<Chargeback[]> {
  await placeChargebacks(desk, desk.db, order);
  return (await chargebacksOn(desk.db, order.id)).map(shown);
}

/** The shop's own word on a dispute, which always stands. */
export async function putChargeback(
  desk: Desk,
  order: Order,
  { id, paymentId, amount, state }: ChargebackDetails & { id: string },
  actor: ActorName,
): Promise<Chargeback> {
  const payment = order.payments.find((each) => each.id === paymentId);
  if (!payment) throw new Problem('invalid_request', `paymentId: order ${order.id} has no payment "${paymentId}"`);
  if (amount > payment.amount)
    throw new Problem('invalid_request', `amount: the payment is only ${formatMoney(payment.amount, order.currency)}`);
  return underLock(desk.db, order.id, async (tx) => {
    await placeChargebacks(desk, tx, order);
    const now = new Date();
    const row = { ...placeOf(order, payment), id, state, amount, at: now, appeal: false, updatedAt: now };
    return shown(await save(desk, tx, row, actor));
  });
}

/**
 * Takes a gateway's or a platform's event about a dispute, in any order and any number of times. With `orderId`, one
 * whose references name none of that order's payments falls on the largest.
 */
export async function recordChargeback(
  desk: Desk,
  { orderId, ...news }: ChargebackNews & { orderId?: string },
  actor: ActorName,
): Promise<void> {
  const order = orderId === undefined ? undefined : await desk.providers.orderCheck.findOrder(orderId);
  const payments = order?.payments.toSorted((a, b) => b.amount - a.amount) ?? [];
  const payment = payments.find(({ reference = '' }) => news.references.includes(reference)) ?? payments[0];
  if (order && payment)
    return underLock(desk.db, order.id, (tx) => hear(desk, tx, placeOf(order, payment), news, actor));

  // Committed first, so that a case which is placing this dispute right now has either taken it or is found below.
  await keepUnplaced(desk.db, news);
  const place = await findPlace(desk.db, news.references);
  if (place) await underLock(desk.db, place.orderId, (tx) => hearUnplaced(desk, tx, place, actor));
}
