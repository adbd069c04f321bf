import { sql } from 'kysely';
import type { Terms } from '../domain/quote.ts';
import type { RefundStatus } from '../domain/status.ts';
import { type Database, rowsOf } from './database.ts';
import { type Span, within } from './reports-payouts.ts';
import { toJson } from './stored.ts';

const MOST_PAST_CASES = 200;

/** What a request was last quoted on, and what came of that. */
export interface StoredInput extends Pick<Terms, 'outcome' | 'total'> {
  refundId: string;
  orderId: string;
  status: RefundStatus;
  askedAt: Date;
  input: unknown;
}

/** It keeps whatever the input holds besides its policy, so that a new fact needs no change here. */
export async function keepQuoteInput(
  tx: Database,
  refundId: string,
  { policy: _, now, ...facts }: { policy: unknown; now: Date; order: { id: string } },
  { outcome, total }: Terms,
): Promise<void> {
  await sql`
    insert into quote_inputs (refund_id, order_id, asked_at, quoted_at, input, outcome, total)
    values (${refundId}, ${facts.order.id}, ${now}, clock_timestamp(), ${toJson(facts)}, ${outcome}, ${total})
    on conflict (refund_id) do update set (order_id, asked_at, quoted_at, input, outcome, total) =
      (excluded.order_id, excluded.asked_at, excluded.quoted_at, excluded.input, excluded.outcome, excluded.total)`.execute(
    tx,
  );
}

export async function countOpened(db: Database, span: Partial<Span>): Promise<number> {
  const [row] = await rowsOf<{ count: number }>(
    db,
    sql`select count(*) from refunds where ${within('created_at', span)}`,
  );
  return row?.count ?? 0;
}

/** The next refunds by opening, each with the order that it was quoted on, if its input was kept. */
export function openedAfter(
  db: Database,
  span: Partial<Span>,
  after: string | undefined,
  limit: number,
): Promise<{ id: string; orderId: string | null }[]> {
  const last = sql`(select created_at from refunds where id = ${after}), (select seq from refunds where id = ${after})`;
  // One lower bound, so that the index scan starts at it whichever the planner would have chosen.
  const rest = after
    ? sql`(created_at, seq) > (${last}) and created_at < ${span.before ?? 'infinity'}`
    : within('created_at', span);
  return rowsOf(
    db,
    sql`select id, (select order_id from quote_inputs where refund_id = id) as order_id
      from refunds where ${rest} order by created_at, seq limit ${limit}`,
  );
}

/** Of the orders whose first refund in the span is among `refunds`: all their inputs in it, as they were quoted. */
export function inputsBeginningWith(
  db: Database,
  span: Partial<Span>,
  refunds: readonly { id: string; orderId: string | null }[],
): Promise<StoredInput[]> {
  const [ids, orderIds] = [refunds.map(({ id }) => id), [...new Set(refunds.flatMap(({ orderId }) => orderId ?? []))]];
  // Laterals keep each lookup on its index: a table that has just grown has no statistics yet.
  return rowsOf(
    db,
    sql`select cases.* from unnest(${orderIds}::text[]) as orders (id), lateral (
        select quote_inputs.*, status, first_value(refund_id) over (order by created_at, seq) as first
        from quote_inputs, lateral (select status, created_at, seq from refunds where id = refund_id limit 1) as refund
        where order_id = orders.id and ${within('created_at', span)}
      ) as cases where first = any(${ids}) order by order_id, quoted_at`,
  );
}

/** The cases that a request's customer had confirmed when it was quoted, and that still stand; and their orders here. */
export async function customerAsOf(
  db: Database,
  refundId: string,
  since: { cases: Date; orders: Date },
): Promise<{ cases: { quoted: unknown; createdAt: Date }[]; ordersPlaced: number }> {
  const request = sql`(select customer_id, quoted_at from quote_inputs join refunds on id = refund_id where id = ${refundId}) as request`;
  const cases = await rowsOf<{ quoted: unknown; createdAt: Date }>(
    db,
    sql`select state -> 'quoted' as quoted, created_at from ${request} join refunds using (customer_id)
      where id <> ${refundId} and created_at between ${since.cases} and quoted_at
        and exists (select from claims where refund_id = refunds.id)
        and exists (select from audit where refund_id = refunds.id and event = 'confirmed' and at <= quoted_at)
      order by seq desc limit ${MOST_PAST_CASES}`,
  );
  const [placed] = await rowsOf<{ count: number }>(
    db,
    sql`select count(*) from ${request} join orders using (customer_id)
      where placed_at between ${since.orders} and quoted_at and body ->> 'status' <> 'unpaid'`,
  );
  return { cases, ordersPlaced: placed?.count ?? 0 };
}
