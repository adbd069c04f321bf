import { type Selectable, sql } from 'kysely';
import { type Chargeback, ChargebackNews, supersedes } from '../domain/chargeback.ts';
import type { Database, Json } from './database.ts';
import { fromStored, toStored } from './stored.ts';

interface ChargebacksTable extends Omit<Chargeback, 'updatedAt'>, Pick<ChargebackNews, 'at'> {
  appeal: boolean;
  paymentReference: string | null;
  paymentAmount: number;
  updatedAt: Date;
}
export type ChargebackRow = Selectable<ChargebacksTable>;

/** One payment of one order. */
export type Place = Pick<ChargebackRow, 'orderId' | 'paymentId' | 'paymentReference' | 'paymentAmount' | 'currency'>;

declare module './database.ts' {
  interface Tables {
    chargebacks: ChargebacksTable;
    unplacedChargebacks: { id: string; paymentReferences: string[]; news: Json<unknown> };
  }
}

export function chargebacksOn(db: Database, orderId: string): Promise<ChargebackRow[]> {
  return db.selectFrom('chargebacks').selectAll().where('orderId', '=', orderId).orderBy('id').execute();
}

export async function saveChargeback(tx: Database, row: ChargebackRow): Promise<void> {
  await tx
    .insertInto('chargebacks')
    .values(row)
    .onConflict((conflict) => conflict.columns(['orderId', 'id']).doUpdateSet(row))
    .execute();
}

/** One is open. With `permittedAt`, also one that has been lost since the door looked. */
export async function isHeld(db: Database, orderId: string, permittedAt?: string): Promise<boolean> {
  const since = Date.parse(permittedAt ?? '');
  const all = await chargebacksOn(db, orderId);
  return all.some(({ state, updatedAt }) => state === 'open' || (state === 'lost' && updatedAt.getTime() > since));
}

/** Keeps a gateway's latest word on a dispute until its payment is found on an order. */
export function keepUnplaced(db: Database, news: ChargebackNews): Promise<void> {
  const row = { id: news.id, paymentReferences: news.references, news: toStored(ChargebackNews, news) };
  return db.transaction().execute(async (tx) => {
    const known = await tx
      .insertInto('unplacedChargebacks')
      .values(row)
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ id: news.id }))
      .returning('news')
      .executeTakeFirstOrThrow();
    if (supersedes(news, fromStored(ChargebackNews, known.news)))
      await tx.updateTable('unplacedChargebacks').set(row).where('id', '=', news.id).execute();
  });
}

export async function anyUnplaced(db: Database, references: readonly string[]): Promise<boolean> {
  const found = db
    .selectFrom('unplacedChargebacks')
    .select('id')
    .where(sql<boolean>`payment_references && ${references}`);
  return references.length > 0 && (await found.limit(1).executeTakeFirst()) !== undefined;
}

export async function takeUnplaced(tx: Database, reference: string): Promise<ChargebackNews[]> {
  const rows = await tx
    .deleteFrom('unplacedChargebacks')
    .where(sql<boolean>`payment_references @> ${[reference]}`)
    .returning('news')
    .execute();
  return rows.map(({ news }) => fromStored(ChargebackNews, news));
}

/** The payment with one of these references, if an earlier chargeback or a payout has named it. */
export async function findPlace(db: Database, references: readonly string[]): Promise<Place | undefined> {
  const { rows } = await sql<Place>`
    select order_id, payment_id, payment_reference, payment_amount, currency from chargebacks
    where payment_reference = any(${references})
    union all
    select order_id, payment_id, payment_reference, payment_amount, currency from payouts
    where payment_reference = any(${references}) and payment_id not like 'exchange:%'
    limit 1`.execute(db);
  return rows[0];
}
