import { type RawBuilder, sql } from 'kysely';
import { type Database, type PageRequest, rowsOf } from './database.ts';
import type { CurrencyFigures, PayoutEntry, PayoutSearch, Tally } from './views/reports.ts';

export interface Span {
  since: Date;
  before: Date;
}

/** A stretch of the journal, without the entries that are `cancelled`. */
export interface Journal extends Partial<Span> {
  cancelled: readonly number[];
}

export type EntryRow = Omit<PayoutEntry, 'id' | 'paidAt' | 'day'> & { seq: number; at: Date };

/** Each quoted line of a refund as `quoted`, beside its line of the order as `line`. */
export const QUOTED_LINES = sql`
  jsonb_to_recordset(state #> '{quoted,terms,lines}') as quoted ("lineId" text, quantity bigint)
  join jsonb_to_recordset(state #> '{quoted,order,lines}') as line (id text, name text, sku text)
    on line.id = quoted."lineId"`;

const TENDER = sql`case method when 'points' then 'points' when 'store_credit' then 'credit' else 'cash' end`;
const GOODS = sql`jsonb_to_recordset(goods) as good (name text, sku text, units bigint, amount bigint)`;
const REFUNDS = sql`count(distinct refund_id) filter (where entries.amount >= 0) as refunds`;

export function within(column: string, { since, before }: Partial<Span>): RawBuilder<boolean> {
  return sql`(${sql.ref(column)} >= ${since ?? '-infinity'} and ${sql.ref(column)} < ${before ?? 'infinity'})`;
}

/** The payments that were taken back within a span, each with the entry that did so. */
export function reversalsIn(
  db: Database,
  span: Partial<Span>,
): Promise<{ paid: number; paidAt: Date; failed: number; failedAt: Date }[]> {
  return rowsOf(
    db,
    sql`select paid.seq as paid, paid.at as paid_at, failed.seq as failed, failed.at as failed_at
      from payout_entries as failed join payout_entries as paid on paid.seq = failed.reverses
      where failed.reverses is not null and ${within('failed.at', span)}`,
  );
}

function entriesIn(journal: Journal): RawBuilder<unknown> {
  return sql`select *, ${TENDER} as tender from payout_entries
    where ${within('at', journal)} and seq <> all(${journal.cancelled}::bigint[])`;
}

/** The journal, and a row of no money for each case that was completed with nothing to pay, such as an exchange. */
export function settledIn(journal: Journal): RawBuilder<unknown> {
  return sql`(
    select refund_id, at, currency, reason, remedy, purpose, method, tender, amount, tax, goods from (${entriesIn(journal)}) as paid
    union all
    select id, status_since, currency, reason, state #>> '{quoted,terms,kind}', null, null, null, 0, 0,
      (select jsonb_agg(jsonb_build_object('name', name, 'sku', sku, 'units', quantity, 'amount', 0)) from ${QUOTED_LINES})
    from refunds where status = 'completed' and ${within('status_since', journal)} and total = 0
  ) as entries`;
}

export function matching({ product, ...columns }: Omit<PayoutSearch, 'from' | 'to'>): RawBuilder<boolean> {
  const tests = Object.entries(columns).flatMap(([name, value]) => (value ? [sql`${sql.ref(name)} = ${value}`] : []));
  if (product) tests.push(sql`exists (select from ${GOODS} where coalesce(sku, name) = ${product})`);
  return sql`${sql.join([sql`true`, ...tests], sql` and `)}`;
}

/** Oldest first, and one more than `limit`. */
export function listEntries(
  db: Database,
  journal: Journal,
  { limit, cursor, ...filter }: Omit<PayoutSearch, 'from' | 'to'> & PageRequest,
): Promise<EntryRow[]> {
  const later = cursor
    ? sql`(at, seq) > ((select at from payout_entries where seq = ${cursor}), ${cursor})`
    : sql`true`;
  return rowsOf(
    db,
    sql`select seq, at, payout_id, refund_id, order_id, purpose, method, tender, amount, tax, currency, provider, reference,
        approved_by, reason, remedy, reverses is not null as reversal
      from (${entriesIn(journal)}) as entries where ${matching(filter)} and ${later} order by at, seq limit ${limit + 1}`,
  );
}

export type Breakdown = 'day' | 'reason' | 'remedy' | 'method' | 'purpose';

/** A row has the one field that it is summed `by`, or none if it is its currency's total. */
export type TallyRow = Tally & { currency: string; by: Breakdown | null; value: string | null };

/** The days' first moments come from the caller, so that the database need not know the shop's time zone. */
export function talliesIn(
  db: Database,
  journal: Journal,
  days: readonly { day: string; since: Date }[],
): Promise<TallyRow[]> {
  const [names, starts] = [days.map(({ day }) => day), days.map(({ since }) => since.toISOString())];
  const inTender = (tender: string): RawBuilder<number> =>
    sql`coalesce(sum(amount) filter (where tender = ${tender}), 0)::bigint`;
  return rowsOf(
    db,
    sql`select currency, coalesce(day, reason, remedy, method, purpose) as value,
        case 0 when grouping(day) then 'day' when grouping(reason) then 'reason' when grouping(remedy) then 'remedy'
          when grouping(method) then 'method' when grouping(purpose) then 'purpose' end as by,
        ${REFUNDS}, sum(amount)::bigint as amount, sum(tax)::bigint as tax,
        ${inTender('cash')} as cash, ${inTender('points')} as in_points, ${inTender('credit')} as in_credit
      from ${settledIn(journal)},
        lateral (select (${names}::text[])[width_bucket(at, ${starts}::timestamptz[])] as day) as days
      group by currency, grouping sets ((), day, reason, remedy, method, purpose)
      order by amount desc, refunds desc, value`,
  );
}

export function productsIn(
  db: Database,
  journal: Journal,
  top: number,
): Promise<(CurrencyFigures['byProduct'][number] & { currency: string })[]> {
  const signed = (column: string): RawBuilder<number> =>
    sql`sum(case when entries.amount < 0 then -1 else 1 end * ${sql.ref(column)})::bigint`;
  return rowsOf(
    db,
    sql`select * from (
        select *, row_number() over (partition by currency order by amount desc, units desc, name) as place,
          row_number() over (partition by currency order by units desc, name) as place_by_units
        from (
          select currency, max(name) as name, max(sku) as sku, ${REFUNDS},
            ${signed('good.units')} as units, ${signed('good.amount')} as amount
          from ${settledIn(journal)}, ${GOODS} group by currency, coalesce(sku, name)
        ) as products
      ) as ranked where least(place, place_by_units) <= ${top} order by place`,
  );
}

/** The money that has gone back for each of these refunds, in any tender. */
export async function paidFor(db: Database, refundIds: readonly string[]): Promise<Map<string, number>> {
  const rows = await rowsOf<{ refundId: string; amount: number }>(
    db,
    sql`select refund_id, sum(amount)::bigint as amount from payout_entries where refund_id = any(${refundIds}) group by 1`,
  );
  return new Map(rows.map(({ refundId, amount }) => [refundId, amount]));
}

export function cashIn(db: Database, span: Span): Promise<{ currency: string; amount: number }[]> {
  return rowsOf(
    db,
    sql`select currency, sum(amount)::bigint as amount from payout_entries
      where ${within('at', span)} and ${TENDER} = 'cash' group by 1 order by 1`,
  );
}
