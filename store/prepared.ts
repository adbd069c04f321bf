import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** Lists of values make texts without end, and the server keeps a plan for each. */
const MOST_PREPARED = 200;

/** The best plan for a range, a search or a page depends on the values, so it is made afresh each time. */
const DEPENDS_ON_VALUES = /\s[<>]=?\s|\b(?:limit|i?like|between|group by)\b/;

/** A table has gained a column under a kept plan. The next try plans afresh. */
export function isOutdatedPlan(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.routine === 'RevalidateCachedQuery';
}

/**
 * Has a connection keep the plans of lookups and writes, which saves a quarter of the database's work.
 * A pooler, which gives itself away by a process id of its own, may send the next statement to another session.
 */
export async function keepPlans(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<{ pid: number }>('select pg_backend_pid() as pid');
  if (rows[0]?.pid !== (client as { processID?: number }).processID) return;
  const names = new Map<string, string>();
  const query: (config: pg.QueryConfig) => Promise<pg.QueryResult> = client.query.bind(client);
  Object.assign(client, {
    query(text: string, values: unknown[] = []): Promise<pg.QueryResult> {
      // Random, since the embedded database has one session, which outlives its connections.
      if (values.length > 0 && names.size < MOST_PREPARED && !names.has(text) && !DEPENDS_ON_VALUES.test(text))
        names.set(text, randomUUID());
      return query({ name: names.get(text), text, values }).catch((error: unknown) => {
        if (isOutdatedPlan(error)) names.clear();
        throw error;
      });
    },
  });
}
