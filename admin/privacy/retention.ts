import { z } from 'zod';
import { type Environment, readSettings } from '../../domain/settings.ts';
import { DAY_MS } from '../../policies/policy.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import {
  type Pruning,
  pruneBriefs,
  pruneChats,
  pruneCommands,
  pruneNotices,
  prunePhotos,
  pruneThreads,
  pruneTraces,
} from '../../store/retention.ts';

const BATCH = 200;

const HINT = 'expected a whole number of days from 1 to 36500; leave it unset to keep for ever';
const Days = z
  .string()
  .regex(/^\s*\d+\s*$/, HINT)
  .transform(Number)
  .pipe(z.int(HINT).min(1, HINT).max(36_500, HINT))
  .optional();

const Retention = z.object({
  KEEP_PHOTOS_DAYS: Days,
  KEEP_TRACES_DAYS: Days,
  KEEP_TRANSCRIPTS_DAYS: Days,
  KEEP_EVENTS_DAYS: Days,
});
export type Retention = z.infer<typeof Retention>;

/** Threads go before chats, which would copy them again. A command holds the words that it carried. */
const PRUNINGS: Readonly<Record<keyof Retention, readonly Pruning[]>> = {
  KEEP_PHOTOS_DAYS: [prunePhotos],
  KEEP_TRANSCRIPTS_DAYS: [pruneThreads, pruneCommands, pruneBriefs, pruneChats],
  KEEP_TRACES_DAYS: [pruneTraces],
  KEEP_EVENTS_DAYS: [pruneCommands, pruneNotices],
};

export function retentionFrom(environment: Environment): Retention {
  return readSettings(Retention, environment);
}

/** Removes what has outlived its retention, in short transactions, and notes how much in the audit trail. */
export async function applyRetention(db: Database, retention: Retention, stop?: AbortSignal): Promise<void> {
  for (const [setting, prunings] of Object.entries(PRUNINGS)) {
    const days = retention[setting as keyof Retention];
    if (days === undefined) continue;
    const cutoff = new Date(Date.now() - days * DAY_MS);
    let removed = 0;
    for (const prune of prunings) {
      for (let count = BATCH; count === BATCH && !stop?.aborted; removed += count)
        count = await prune(db, cutoff, BATCH);
    }
    const data = { setting, days, removed };
    if (removed > 0) await appendAudit(db, [{ refundId: null, actor: 'desk', event: 'retention_applied', data }]);
  }
}
