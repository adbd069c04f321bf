import { type RawBuilder, sql } from 'kysely';
import { type Database, type Page, type PageRequest, pageOf, rowsOf } from './database.ts';
import { type Journal, matching, QUOTED_LINES, type Span, settledIn, within } from './reports-payouts.ts';
import { summaries, toSummary } from './search.ts';
import type { RefundSummary } from './views/queues.ts';
import type { CaseFigure, CaseSearch, Overview, RisingFault, Timing } from './views/reports.ts';

const ALONE = sql`(opened_by not like 'staff:%' and not exists (
  select from audit where refund_id = refunds.id and event in ('decided', 'ticket_opened')
))`;

/** The shop answers for a parcel that never came, but that says nothing of the product in it. */
const REPORTS_A_FAULT = sql`
  status not in ('withdrawn', 'rejected', 'expired') and reason <> 'not_received'
  and state #>> '{quoted,terms,fault}' = 'merchant'`;

function completedIn(span: Partial<Span>): RawBuilder<boolean> {
  return sql`status = 'completed' and ${within('status_since', span)}`;
}

export function refundCounts(
  db: Database,
  span: Span,
): Promise<Pick<Overview, 'opened' | 'completed' | 'handledAlone'>> {
  const count = (test: RawBuilder<unknown>): RawBuilder<number> => sql`(select count(*) from refunds where ${test})`;
  return db
    .selectNoFrom([
      count(within('created_at', span)).as('opened'),
      count(completedIn(span)).as('completed'),
      count(sql`${completedIn(span)} and ${ALONE}`).as('handledAlone'),
    ])
    .executeTakeFirstOrThrow();
}

/**
 * Against the stretch from `earlier` to the span. A rise counts once it is as large as chance would usually make it,
 * which for two counts is the square root of their sum: 2 after 0 and 115 after 100, but not 101.
 */
export function risingFaults(db: Database, span: Span, earlier: Date, top: number): Promise<RisingFault[]> {
  const inSpan = sql`created_at >= ${span.since}`;
  return rowsOf(
    db,
    sql`select * from (
        select max(name) as name, max(sku) as sku, mode() within group (order by reason) filter (where ${inSpan}) as reason,
          count(distinct order_id) filter (where ${inSpan}) as orders,
          count(distinct order_id) filter (where not ${inSpan}) as orders_before
        from refunds, ${QUOTED_LINES}
        where ${within('created_at', { ...span, since: earlier })} and ${REPORTS_A_FAULT} and order_id is not null
        group by coalesce(sku, name)
      ) as faults, lateral (select (orders - orders_before) / sqrt(orders + orders_before) as rise) as rises
      where orders > 1 and rise >= 1 order by rise desc, name limit ${top}`,
  );
}

/** Newest first. */
export async function casesBehind(
  db: Database,
  journal: Journal,
  { figure, limit, cursor, ...slice }: Omit<CaseSearch, 'from' | 'to'> & PageRequest,
): Promise<Page<RefundSummary>> {
  const { product, currency, reason, remedy } = slice;
  const tests: Record<CaseFigure, RawBuilder<boolean>> = {
    settled: sql`id in (select refund_id from ${settledIn(journal)} where amount >= 0 and ${matching(slice)})`,
    opened: within('created_at', journal),
    completed: completedIn(journal),
    alone: sql`${completedIn(journal)} and ${ALONE}`,
    with_person: sql`${completedIn(journal)} and not ${ALONE}`,
    decided: sql`id in (select refund_id from audit where event = 'decided' and ${within('at', journal)})`,
    faults: sql`${within('created_at', journal)} and ${REPORTS_A_FAULT}`,
  };
  const asQuoted = [
    matching({ currency, reason }),
    ...(remedy ? [sql`state #>> '{quoted,terms,kind}' = ${remedy}`] : []),
    ...(product ? [sql`exists (select from ${QUOTED_LINES} where coalesce(sku, name) = ${product})`] : []),
  ];
  const rows = await summaries(db)
    .where(tests[figure])
    .$if(figure !== 'settled', (query) => query.where(sql<boolean>`${sql.join(asQuoted, sql` and `)}`))
    .$if(cursor !== undefined, (query) => query.where('seq', '<', Number(cursor)))
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, toSummary);
}

/** `waits` selects one interval, as `took`. */
async function timingOf(db: Database, waits: RawBuilder<unknown>): Promise<Timing> {
  const [timing] = await rowsOf<Timing>(
    db,
    sql`select count(took),
        percentile_cont(0.5) within group (order by extract(epoch from took)) as median_seconds,
        percentile_cont(0.9) within group (order by extract(epoch from took)) as p90_seconds
      from (${waits}) as waits`,
  );
  return timing ?? { count: 0, medianSeconds: null, p90Seconds: null };
}

export function timeToDecision(db: Database, { since, before }: Span): Promise<Timing> {
  return timingOf(
    db,
    sql`select at - (
        select max(at) from audit where refund_id = decided.refund_id and id < decided.id and event = 'approval_requested'
      ) as took
      from audit as decided where event = 'decided' and at >= ${since} and at < ${before}`,
  );
}

export function timeToPayout(db: Database, span: Span): Promise<Timing> {
  return timingOf(db, sql`select status_since - created_at as took from refunds where ${completedIn(span)}`);
}

/** Each refund's goods in a line, such as "T恤 × 2, 袜子 × 1". */
export async function goodsOf(db: Database, refundIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await rowsOf<{ id: string; goods: string }>(
    db,
    sql`select refunds.id, string_agg(line.name || ' × ' || quoted.quantity, ', ' order by line.id) as goods
      from refunds, ${QUOTED_LINES} where refunds.id = any(${refundIds}) group by refunds.id`,
  );
  return new Map(rows.map(({ id, goods }) => [id, goods]));
}
