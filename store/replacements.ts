import type { Generated } from 'kysely';
import { z } from 'zod';
import { ReplacementAction, ReplacementAnswer, ReplacementState, SkuCount } from '../domain/replacement.ts';
import type { Database, Json } from './database.ts';
import { fromStored, toStored } from './stored.ts';

/** What has been done under one key, for a shop that keeps no keys itself. */
const Replacement = z.object({
  state: ReplacementState.optional(),
  lines: z.array(SkuCount),
  /** The shop's own id for it. */
  reference: z.string().optional(),
  answers: z.partialRecord(ReplacementAction, ReplacementAnswer),
});
export type Replacement = z.infer<typeof Replacement>;

declare module './database.ts' {
  interface Tables {
    replacements: { key: string; seq: Generated<number>; orderId: string; body: Json<unknown> };
  }
}

/** Makes the key's row if it has none, and locks it until the transaction ends. */
export async function lockReplacement(tx: Database, key: string, orderId: string): Promise<Replacement> {
  const row = await tx
    .insertInto('replacements')
    .values({ key, orderId, body: toStored(Replacement, { lines: [], answers: {} }) })
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ key }))
    .returning('body')
    .executeTakeFirstOrThrow();
  return fromStored(Replacement, row.body);
}

export async function saveReplacement(tx: Database, key: string, replacement: Replacement): Promise<void> {
  await tx
    .updateTable('replacements')
    .set({ body: toStored(Replacement, replacement) })
    .where('key', '=', key)
    .execute();
}

export function reviseReplacement(
  db: Database,
  key: string,
  orderId: string,
  change: (held: Replacement) => Partial<Replacement>,
): Promise<Replacement> {
  return db.transaction().execute(async (tx) => {
    const held = await lockReplacement(tx, key, orderId);
    const revised = { ...held, ...change(held) };
    await saveReplacement(tx, key, revised);
    return revised;
  });
}

/** Those under which something was reserved, oldest first. */
export async function listReplacements(db: Database, orderId?: string): Promise<(Replacement & { key: string })[]> {
  const rows = await db
    .selectFrom('replacements')
    .select(['key', 'body'])
    .where((eb) => eb.and({ orderId }))
    .orderBy('seq')
    .execute();
  return rows.map(({ key, body }) => ({ key, ...fromStored(Replacement, body) })).filter(({ state }) => state);
}
