import { type Generated, sql } from 'kysely';
import type { Database } from './database.ts';

declare module './database.ts' {
  interface Tables {
    requestsDone: { digest: string; made: string | null; createdAt: Generated<Date> };
  }
}

/** Does `work` unless a request with this digest has in the last day. Either way, it gives the id of what was made. */
export async function once(tx: Database, digest: string | undefined, work: () => Promise<string>): Promise<string> {
  if (digest === undefined) return work();
  // A repeat that comes while the first is under way waits here for it to commit.
  const { made } = await tx
    .insertInto('requestsDone')
    .values({ digest })
    .onConflict((conflict) => conflict.column('digest').doUpdateSet({ digest }))
    .returning('made')
    .executeTakeFirstOrThrow();
  if (made !== null) return made;
  const id = await work();
  await tx.updateTable('requestsDone').set({ made: id }).where('digest', '=', digest).execute();
  await sql`
    delete from requests_done where digest in (
      select digest from requests_done where created_at < now() - interval '1 day' for update skip locked
    )`.execute(tx);
  return id;
}
