import { type RawBuilder, sql } from 'kysely';
import type { Refund } from '../domain/refund.ts';
import type { AttentionCause } from '../domain/status.ts';
import { type Database, type Page, type PageRequest, pageOf } from './database.ts';
import { toRefund } from './refunds.ts';
import { summaries, toSummary } from './search.ts';
import { readableOf } from './stored.ts';
import {
  type AttentionGroup,
  MAX_COUNT,
  type ManualPayout,
  type QueueCounts,
  type QueuedFreightClaim,
  type QueuedReview,
} from './views/queues.ts';

// Written out, not passed as values, so that each is the condition of its partial index.
const TO_REVIEW = sql<boolean>`status = 'awaiting_approval'`;
const NEEDS_ATTENTION = sql<boolean>`status = 'needs_attention'`;
const FOR_FINANCE = sql<boolean>`payouts.state in ('manual', 'failed', 'declined')`;
const FREIGHT_TO_REVIEW = sql<boolean>`tickets.kind = 'freight_review' and tickets.status = 'open'`;

/** What judging who may decide a refund needs. */
export type Provenance = Pick<Refund, 'openedBy' | 'policyVersion'> & { proxies: readonly string[] };
const PROXIES = sql<string[]>`coalesce(state #> '{review,proxies}', '[]')`.as('proxies');

/** A damaged row that lacks what a queue shows would fail the whole answer. */
function has(path: string): RawBuilder<boolean> {
  return sql`state #> ${sql.lit(path)} is not null`;
}

function countOf(table: string, condition: RawBuilder<boolean>): RawBuilder<number> {
  return sql`(select count(*) from (select from ${sql.table(table)} where ${condition} limit ${MAX_COUNT}) as counted)`;
}

export function queueCounts(db: Database): Promise<QueueCounts> {
  return db
    .selectNoFrom([
      countOf('refunds', TO_REVIEW).as('reviews'),
      countOf('tickets', FREIGHT_TO_REVIEW).as('freightClaims'),
      countOf('refunds', NEEDS_ATTENTION).as('attention'),
      countOf('payouts', FOR_FINANCE).as('manualPayouts'),
      countOf(
        'payouts',
        sql`${FOR_FINANCE} and not exists (select from refunds where id = refund_id and ${NEEDS_ATTENTION})`,
      ).as('otherPayouts'),
      countOf('tickets', sql`status = 'open' or unanswered`).as('tickets'),
    ])
    .executeTakeFirstOrThrow();
}

export async function reviewQueue(
  db: Database,
  limit: number,
): Promise<{ items: (Omit<QueuedReview, 'cannotDecide'> & Provenance)[]; total: number }> {
  const rows = await summaries(db)
    .select(['openedBy', 'policyVersion', PROXIES])
    .select([
      sql<string>`state #>> '{quoted,id}'`.as('quoteId'),
      sql<QueuedReview['reasons']>`state #> '{quoted,terms,reasons}'`.as('reasons'),
      sql<QueuedReview['urgency']>`(array['overdue', 'pressing', 'normal'])[urgency + 1]`.as('urgency'),
      sql<string | null>`state #>> '{alarms,approvalEscalation}'`.as('escalatesAt'),
      countOf('refunds', TO_REVIEW).as('waiting'),
    ])
    .where(TO_REVIEW)
    .where(has('{quoted,terms,reasons}'))
    .orderBy(sql`refunds.urgency, status_since, seq`)
    .limit(limit)
    .execute();
  return { items: rows.map(({ waiting: _waiting, ...row }) => toSummary(row)), total: rows[0]?.waiting ?? 0 };
}

export async function freightQueue(
  db: Database,
  limit: number,
): Promise<(Omit<QueuedFreightClaim, 'cannotDecide'> & Provenance)[]> {
  const rows = await summaries(db)
    .innerJoin('tickets', 'tickets.refundId', 'refunds.id')
    .select(['openedBy', 'policyVersion', PROXIES, 'tickets.createdAt as claimedAt'])
    .select([
      sql<number>`state #> '{ledger,freightClaim,amount}'`.as('amount'),
      sql<string>`state #>> '{ledger,freightClaim,evidenceId}'`.as('evidenceId'),
    ])
    .where(FREIGHT_TO_REVIEW)
    .where(has('{ledger,freightClaim,amount}'))
    .orderBy('tickets.seq')
    .limit(limit)
    .execute();
  return rows.map((row) => ({ ...toSummary(row), claimedAt: row.claimedAt.toISOString() }));
}

export async function attentionGroups(db: Database, perGroup: number): Promise<Omit<AttentionGroup, 'retryable'>[]> {
  const { rows: causes } = await sql<{ cause: AttentionCause; count: number }>`
    select attention_cause as cause, count(*) from refunds where ${NEEDS_ATTENTION}
    group by attention_cause order by min(status_since)`.execute(db);
  return Promise.all(
    causes.map(async ({ cause, count }) => {
      const rows = await summaries(db)
        .select([
          sql<string | null>`state #>> '{attention,code}'`.as('code'),
          sql<string>`coalesce(state #>> '{attention,ticketId}', '')`.as('ticketId'),
        ])
        .where(NEEDS_ATTENTION)
        .where('attentionCause', '=', cause)
        .orderBy('statusSince')
        .limit(perGroup)
        .execute();
      return { cause, count, items: rows.map(toSummary) };
    }),
  );
}

/** Those that have waited longest and have no retry on its way. `total` counts all such. */
export async function refundsToRetry(
  db: Database,
  cause: AttentionCause,
  limit: number,
): Promise<{ refunds: Refund[]; total: number }> {
  const rows = await db
    .selectFrom('refunds')
    .selectAll()
    .select(sql<number>`count(*) over ()`.as('waiting'))
    .where(NEEDS_ATTENTION)
    .where('attentionCause', '=', cause)
    .where(
      sql<boolean>`not exists (select from commands where refund_id = refunds.id and type = 'retry' and handled_at is null)`,
    )
    .orderBy('statusSince')
    .limit(limit)
    .execute();
  return { refunds: readableOf(rows, toRefund), total: rows[0]?.waiting ?? 0 };
}

/** How many of these refunds are still at their retry, and how many of the others need attention again. */
export async function retriesOf(db: Database, ids: readonly string[]): Promise<{ working: number; failed: number }> {
  const { rows } = await sql<{ working: number; failed: number }>`
    select count(*) filter (where working) as working, count(*) filter (where not working and ${NEEDS_ATTENTION}) as failed
    from (
      select status, busy or exists (select from commands where refund_id = refunds.id and handled_at is null) as working
      from refunds where id = any(${ids})
    ) as retried`.execute(db);
  return rows[0] ?? { working: 0, failed: 0 };
}

export async function manualPayouts(db: Database, { limit, cursor }: PageRequest): Promise<Page<ManualPayout>> {
  const rows = await db
    .selectFrom('payouts')
    .innerJoin('refunds', 'refunds.id', 'payouts.refundId')
    .leftJoin('customers', 'customers.id', 'refunds.customerId')
    .selectAll('payouts')
    .select(['refunds.customerId', 'customers.name as customerName'])
    .where(FOR_FINANCE)
    .where('payouts.seq', '>', Number(cursor ?? 0))
    .orderBy('payouts.seq')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, (row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}
