import { sql } from 'kysely';
import type { Database } from './database.ts';
import { cashIn } from './reports-payouts.ts';

export type DayCounts = Record<
  'opened' | 'completed' | 'tickets' | 'chats' | 'approvals' | 'stuck' | 'openTickets' | 'waiting',
  number
>;

/** What happened between two moments, and what is waiting now. */
export async function dayFigures(
  db: Database,
  since: Date,
  until: Date,
): Promise<{ counts: DayCounts; paid: { currency: string; amount: number }[] }> {
  const count = (from: string, when = sql`true`): ReturnType<typeof sql<number>> =>
    sql`(select count(*) from ${sql.raw(from)} and ${when})`;
  const within = (column: string): ReturnType<typeof sql> =>
    sql`${sql.ref(column)} >= ${since} and ${sql.ref(column)} < ${until}`;
  const wrote = sql`exists (select from conversation_messages m where m.conversation_id = conversations.id and author = 'customer' and ${within('m.created_at')})`;
  const counts = await db
    .selectNoFrom([
      count('refunds where true', within('created_at')).as('opened'),
      count("refunds where status = 'completed'", within('status_since')).as('completed'),
      count('tickets where true', within('created_at')).as('tickets'),
      count("conversations where audience = 'customer'", sql`updated_at >= ${since} and ${wrote}`).as('chats'),
      count("refunds where status = 'awaiting_approval'").as('approvals'),
      count("refunds where status = 'needs_attention'").as('stuck'),
      count("tickets where status = 'open'").as('openTickets'),
      count("conversations where status = 'waiting'").as('waiting'),
    ])
    .executeTakeFirstOrThrow();
  return { counts, paid: await cashIn(db, { since, before: until }) };
}
