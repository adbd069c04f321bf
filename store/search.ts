import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { Customer } from '../domain/customer.ts';
import type { Refund } from '../domain/refund.ts';
import type { RefundStatus } from '../domain/status.ts';
import { spellWaybill } from '../domain/waybill.ts';
import { findCustomer } from './customers.ts';
import { type Database, type Page, type PageRequest, pageOf, type Tables } from './database.ts';
import { orderIdsByWaybill } from './orders.ts';
import { toRefund } from './refunds.ts';
import { readableOf } from './stored.ts';
import type { RefundSummary } from './views/queues.ts';

export type SummaryRow = Omit<RefundSummary, 'statusSince' | 'createdAt'> & {
  seq: number;
  statusSince: Date;
  createdAt: Date;
};

/** Refunds as rows of a list. The subquery runs only for the rows that a page keeps. */
export function summaries(db: Database): SelectQueryBuilder<Tables, 'refunds', SummaryRow> {
  return db
    .selectFrom('refunds')
    .select([
      'refunds.id',
      'refunds.seq',
      'refunds.status',
      'refunds.customerId',
      'refunds.orderId',
      'refunds.createdAt',
    ])
    .select(['total', 'currency', 'waybill', 'version', 'statusSince'])
    .select([
      sql<SummaryRow['reason']>`reason`.as('reason'),
      sql<SummaryRow['kind']>`state #>> '{quoted,terms,kind}'`.as('kind'),
      sql<boolean>`state #>> '{ledger,heldSince}' is not null`.as('onHold'),
      sql<string | null>`(select name from customers where id = refunds.customer_id)`.as('customerName'),
    ]);
}

export function toSummary<Row extends SummaryRow>({
  seq: _seq,
  statusSince,
  createdAt,
  ...row
}: Row): Omit<Row, 'seq' | 'statusSince' | 'createdAt'> & Pick<RefundSummary, 'statusSince' | 'createdAt'> {
  return { ...row, statusSince: statusSince.toISOString(), createdAt: createdAt.toISOString() };
}

/** What was typed or scanned, and the same as ids and waybills are usually stored. */
function spellingsOf(q: string): string[] {
  return [...new Set([q.trim(), spellWaybill(q)])];
}

/** Refunds with this id, order or waybill, whether the return's or the one that the order went out under. */
async function namedBy(db: Database, q: string): Promise<RawBuilder<boolean>> {
  const names = spellingsOf(q);
  const orders = [...names];
  for (const name of names) orders.push(...(await orderIdsByWaybill(db, name)));
  return sql`(refunds.id = any(${names}) or waybill = any(${names}) or refunds.order_id = any(${orders}))`;
}

/** A LIKE pattern for `digits_backwards`, if the text can be the end of a phone number. */
function phonePattern(q: string): string | undefined {
  const digits = q.normalize('NFKC').replace(/[\s+()-]/g, '');
  // Ten digits tell numbers apart, and leave out a country code that only one side has.
  return /^\d{4,15}$/.test(digits) ? `${[...digits.slice(-10)].reverse().join('')}%` : undefined;
}

/** True where any of the columns holds the text, in any case. */
function holds(q: string, ...columns: string[]): RawBuilder<boolean> {
  const pattern = `%${q
    .normalize('NFKC')
    .trim()
    .replace(/[\\%_]/g, '\\$&')}%`;
  return sql`(${sql.join(
    columns.map((column) => sql`${sql.ref(column)} ilike ${pattern}`),
    sql` or `,
  )})`;
}

function customersLike(q: string): RawBuilder<boolean> {
  const phone = phonePattern(q);
  const byPhone = phone ? sql`or digits_backwards(customers.phone) like ${`%${phone}`}` : sql``;
  return sql`(${holds(q, 'customers.id', 'customers.name', 'customers.email')} ${byPhone})`;
}

/** A whole id is found by index. Only if it names nothing is every row read for a part. */
async function wholeElsePart(
  db: Database,
  whole: RawBuilder<boolean>,
  part: RawBuilder<boolean>,
): Promise<RawBuilder<boolean>> {
  const { rows } = await sql<{ found: number }>`select count(*) as found from refunds where ${whole}`.execute(db);
  return rows[0]?.found ? whole : part;
}

async function refundsLike(db: Database, q: string): Promise<RawBuilder<boolean>> {
  const phone = phonePattern(q);
  return wholeElsePart(
    db,
    sql`(${await namedBy(db, q)} or customer_id = any(${spellingsOf(q)}))`,
    sql`(${holds(q, 'refunds.id', 'refunds.orderId', 'refunds.customerId', 'refunds.waybill')}
      or customer_id in (select id from customers where ${customersLike(q)})
      ${phone ? sql`or digits_backwards(state #>> '{trip,pickup,phone}') like ${`%${phone}`}` : sql``})`,
  );
}

export interface SearchFilter {
  q?: string;
  status?: RefundStatus;
  customerId?: string;
  opened?: { since?: Date; before?: Date };
}

export async function searchRefunds(
  db: Database,
  { q, status, customerId, opened: { since, before } = {}, limit, cursor }: SearchFilter & PageRequest,
): Promise<Page<RefundSummary>> {
  let query = summaries(db).where((eb) => eb.and({ status, customerId }));
  if (q) query = query.where(await refundsLike(db, q));
  if (since) query = query.where('createdAt', '>=', since);
  if (before) query = query.where('createdAt', '<', before);
  // A period is walked by its own index; in order of seq, every later refund would be read first.
  const order = since || before ? sql`created_at, seq` : sql`seq`;
  if (cursor) query = query.where(sql<boolean>`(${order}) < (select ${order} from refunds where seq = ${cursor})`);
  if (since || before) query = query.orderBy('createdAt', 'desc');
  const rows = await query
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, toSummary);
}

/** Without `q`, the returns that are awaited. With it, also those that have ended: their parcel may still come. */
export async function searchReturns(
  db: Database,
  { q, limit, cursor }: { q?: string } & PageRequest,
): Promise<Page<{ refund: Refund; phone: string | null }>> {
  let matches = sql<boolean>`status in ('awaiting_return', 'awaiting_receipt')`;
  if (q) {
    const phone = phonePattern(q);
    matches = await namedBy(db, q);
    if (phone) {
      matches = sql`(${matches} or digits_backwards(state #>> '{trip,pickup,phone}') like ${phone}
        or customer_id = any(array(select id from customers where digits_backwards(phone) like ${phone})))`;
    }
    matches = await wholeElsePart(db, matches, holds(q, 'refunds.id', 'refunds.orderId', 'refunds.waybill'));
    matches = sql`${matches} and (state #>> '{quoted,terms,kind}' in ('return', 'exchange')
      or state #>> '{trip,received}' = 'true')`;
  }
  const rows = await db
    .selectFrom('refunds')
    .selectAll()
    .select(sql<string | null>`(select phone from customers where id = refunds.customer_id)`.as('phone'))
    .where(matches)
    .$if(cursor !== undefined, (query) => query.where('seq', '<', Number(cursor)))
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, (row) => ({ refund: toRefund(row), phone: row.phone }));
}

/** Replacements that have been released and have not left, oldest case first. */
export async function searchDispatches(
  db: Database,
  { q, limit, cursor }: { q?: string } & PageRequest,
): Promise<Page<Refund>> {
  let query = db
    .selectFrom('refunds')
    .selectAll()
    .where('status', '=', 'awaiting_dispatch')
    .where('seq', '>', Number(cursor ?? 0));
  if (q)
    query = query.where(
      sql<boolean>`(${await namedBy(db, q)} or ${holds(q, 'refunds.id', 'refunds.orderId', 'refunds.waybill')})`,
    );
  return pageOf(
    await query
      .orderBy('seq')
      .limit(limit + 1)
      .execute(),
    limit,
    toRefund,
  );
}

/** The refunds that a scanned code names in full, as their own waybill or as the one that their order went out under. */
export async function refundsOfParcel(db: Database, scanned: string): Promise<Refund[]> {
  const rows = await db
    .selectFrom('refunds')
    .selectAll()
    .where(await namedBy(db, scanned))
    .orderBy('seq', 'desc')
    .execute();
  return readableOf(rows, toRefund);
}

/** Whole matches first. A whole id, e-mail or end of a phone number ends the search; a name may be part of another. */
export async function searchCustomers(db: Database, q: string, limit: number): Promise<Customer[]> {
  const phone = phonePattern(q);
  const idsOf = async (query: RawBuilder<unknown>): Promise<string[]> =>
    (await sql<{ id: string }>`${query} limit ${limit}`.execute(db)).rows.map(({ id }) => id);
  let ids = await idsOf(sql`
    select id from customers where id = any(${spellingsOf(q)}) or lower(email) = lower(${q.trim()})
      ${phone ? sql`or digits_backwards(phone) like ${phone}` : sql``}`);
  if (ids.length === 0)
    ids = await idsOf(
      sql`select id from customers where ${customersLike(q)} order by lower(name) = lower(${q.trim()}) desc nulls last, id`,
    );
  if (ids.length === 0)
    ids = await idsOf(
      sql`select distinct customer_id as id from orders where ${holds(q, 'orders.id', 'orders.customerId')}`,
    );
  return Promise.all(ids.map(async (id) => (await findCustomer(db, id)) ?? { id, smsOptOut: false }));
}
