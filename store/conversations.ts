import { type Generated, type Selectable, sql, type Updateable } from 'kysely';
import type { ConversationStatus } from '../domain/conversation.ts';
import type { Locale } from '../domain/fields.ts';
import { type Database, type Page, type PageRequest, pageOf } from './database.ts';
import { guestOrderId } from './guest-scope.ts';
import { eraseNotes } from './memory.ts';

interface ConversationsTable {
  id: string;
  seq: Generated<number>;
  audience: 'customer' | 'staff';
  personId: string;
  /** Set if a guest began it: it then knows of that order alone, whoever writes in it. */
  guestOrderId: string | null;
  /** Set if it is held on a channel rather than the page. */
  channel: string | null;
  status: Generated<ConversationStatus>;
  owner: string | null;
  handedOverAt: Date | null;
  locale: Locale;
  title: Generated<string>;
  /** Written as JSON text. */
  focus: Generated<unknown>;
  createdAt: Generated<Date>;
  updatedAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    conversations: ConversationsTable;
  }
}

export type Chat = Selectable<ConversationsTable>;

export function insertChat(
  db: Database,
  chat: Pick<Chat, 'id' | 'audience' | 'personId' | 'locale'> & { channel?: string },
): Promise<Chat> {
  return db
    .insertInto('conversations')
    .values({ ...chat, guestOrderId: guestOrderId() })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function findChat(db: Database, id: string): Promise<Chat | undefined> {
  return db.selectFrom('conversations').selectAll().where('id', '=', id).executeTakeFirst();
}

/** Messages are added only under this lock, so their ids rise in the order of their commits and `after` misses none. */
export function lockChat(tx: Database, id: string): Promise<Chat | undefined> {
  return tx.selectFrom('conversations').selectAll().where('id', '=', id).forNoKeyUpdate().executeTakeFirst();
}

export async function updateChat(tx: Database, id: string, changes: Updateable<ConversationsTable>): Promise<void> {
  await tx
    .updateTable('conversations')
    .set({ ...changes, updatedAt: new Date() })
    .where('id', '=', id)
    .execute();
}

export async function listChats(
  db: Database,
  { customerId, onPage, limit, cursor }: { customerId?: string; onPage?: boolean } & PageRequest,
): Promise<Page<Chat>> {
  const rows = await db
    .selectFrom('conversations')
    .selectAll()
    .where((eb) => eb.and({ audience: 'customer' as const, personId: customerId }))
    // The page carries on the newest, which must not be a channel's, nor a guest's for someone who has signed in.
    .$if(onPage === true, (query) =>
      query.where((eb) => eb.and({ channel: null, guestOrderId: guestOrderId() ?? null })),
    )
    .$if(cursor !== undefined, (query) => query.where('seq', '<', Number(cursor)))
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, (row) => row);
}

/** Longest waiting first. The queue is short and changes as it is worked, so the cursor is an offset. */
export async function listHandedOver(
  db: Database,
  { limit, cursor = '0', ...filter }: { status?: ConversationStatus; owner?: string } & PageRequest,
): Promise<Page<Chat>> {
  const rows = await db
    .selectFrom('conversations')
    .selectAll()
    .where('status', '!=', 'agent')
    .where((eb) => eb.and(filter))
    .orderBy('handedOverAt')
    .offset(Number(cursor))
    .limit(limit + 1)
    .execute();
  return { items: rows.slice(0, limit), nextCursor: rows.length > limit ? String(Number(cursor) + limit) : null };
}

/** Puts a member of staff's chats back in the queue, where the agent answers while they wait. */
export async function releaseChats(tx: Database, owner: string): Promise<void> {
  await tx
    .updateTable('conversations')
    .set({ status: 'waiting', owner: null })
    .where('status', '=', 'staff')
    .where('owner', '=', owner)
    .execute();
}

/** Transcripts, traces, memory, briefs and drafts, and what the staff assistant said of them. Credits stay: they are books. */
export async function eraseConversations(tx: Database, customerId: string): Promise<void> {
  await tx.deleteFrom('conversations').where('audience', '=', 'customer').where('personId', '=', customerId).execute();
  const about = sql<boolean>`about @> array[${customerId}]::text[]`;
  const askedByStaff = tx.selectFrom('conversationTurns').select('conversationId').where(about);
  await tx.updateTable('conversations').set({ focus: '{}', title: '' }).where('id', 'in', askedByStaff).execute();
  await tx.deleteFrom('conversationTurns').where(about).execute();
  await eraseNotes(tx, customerId);
  const refunds = tx.selectFrom('refunds').select('id').where('customerId', '=', customerId);
  await tx.updateTable('briefs').set({ analysis: null }).where('refundId', 'in', refunds).execute();
  await tx.deleteFrom('drafts').where('customerId', '=', customerId).execute();
}
