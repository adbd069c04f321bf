import type { Generated } from 'kysely';
import type { Database } from './database.ts';

export interface ThreadEntry {
  author: 'customer' | 'desk';
  text: string;
  /** Set if staff wrote it on a ticket. */
  ticketId?: string | null;
}

declare module './database.ts' {
  interface Tables {
    refundMessages: ThreadEntry & { id: Generated<number>; refundId: string; createdAt: Generated<Date> };
  }
}

export async function addToThread(db: Database, refundId: string, entries: readonly ThreadEntry[]): Promise<void> {
  if (entries.length === 0) return;
  await db
    .insertInto('refundMessages')
    .values(entries.map((entry) => ({ ...entry, refundId })))
    .execute();
}

export function threadOf(db: Database, refundId: string): Promise<(ThreadEntry & { id: number; createdAt: Date })[]> {
  return db
    .selectFrom('refundMessages')
    .select(['id', 'author', 'text', 'ticketId', 'createdAt'])
    .where('refundId', '=', refundId)
    .orderBy('id')
    .execute();
}
