import type { Generated, Selectable, Updateable } from 'kysely';
import type { NoticeKind } from '../domain/notice.ts';
import type { Database, Json } from './database.ts';
import { toJson } from './stored.ts';

interface NoticesTable {
  id: string;
  refundId: string;
  kind: NoticeKind;
  variables: Json<Record<string, string>>;
  state: Generated<'due' | 'unknown' | 'sent' | 'failed' | 'skipped'>;
  code: string | null;
  /** The way that was last tried. */
  via: Generated<'sms' | 'email' | 'channel'>;
  firstTriedAt: Date | null;
  createdAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    notices: NoticesTable;
  }
}

export type Notice = Selectable<NoticesTable>;

export async function insertNotice(
  tx: Database,
  notice: Pick<Notice, 'id' | 'refundId' | 'kind' | 'variables'>,
): Promise<void> {
  await tx
    .insertInto('notices')
    .values({ ...notice, variables: toJson(notice.variables) })
    .execute();
}

export function getNotice(db: Database, id: string): Promise<Notice> {
  return db.selectFrom('notices').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

/** A compare-and-set, so that of two runs that both find a notice due, one sends it. Returns its way, if it changed. */
export async function updateNotice(
  db: Database,
  id: string,
  from: readonly Notice['state'][],
  change: Updateable<NoticesTable>,
): Promise<Notice['via'] | undefined> {
  const updated = await db
    .updateTable('notices')
    .set(change)
    .where('id', '=', id)
    .where('state', 'in', from)
    .returning('via')
    .executeTakeFirst();
  return updated?.via;
}
