import { type ColumnType, type Generated, type Insertable, type Selectable, sql } from 'kysely';
import type { Choice, ConversationMessage } from '../domain/conversation.ts';
import type { Database } from './database.ts';
import { toJson } from './stored.ts';

interface MessagesTable {
  id: Generated<number>;
  conversationId: string;
  turnId: string | null;
  author: ConversationMessage['author'];
  staffId: string | null;
  text: string;
  refundId: string | null;
  refundMessageId: number | null;
  quoteId: string | null;
  offerId: string | null;
  ticketId: string | null;
  choices: ColumnType<Choice[], never, string>;
  createdAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    conversationMessages: MessagesTable;
  }
}

export type MessageRow = Selectable<MessagesTable>;
export type NewMessage = Insertable<MessagesTable>;

/** The conversation must be locked. */
export async function addMessages(tx: Database, messages: readonly NewMessage[]): Promise<MessageRow[]> {
  return messages.length > 0 ? tx.insertInto('conversationMessages').values(messages).returningAll().execute() : [];
}

/** Puts the choices on the last message of a turn's reply. */
export async function offerChoices(tx: Database, turnId: string, choices: readonly Choice[]): Promise<void> {
  if (choices.length === 0) return;
  const last = tx
    .selectFrom('conversationMessages')
    .select((eb) => eb.fn.max('id').as('id'))
    .where('turnId', '=', turnId)
    .where('author', '=', 'agent');
  await tx
    .updateTable('conversationMessages')
    .set({ choices: toJson(choices) })
    .where('id', '=', last)
    .execute();
}

export function messagesAfter(db: Database, id: string, after: number, limit: number): Promise<MessageRow[]> {
  return db
    .selectFrom('conversationMessages')
    .selectAll()
    .where('conversationId', '=', id)
    .where('id', '>', after)
    .orderBy('id')
    .limit(limit)
    .execute();
}

/** Oldest first. */
export async function lastMessages(db: Database, id: string, limit: number): Promise<MessageRow[]> {
  const rows = await db
    .selectFrom('conversationMessages')
    .selectAll()
    .where('conversationId', '=', id)
    .orderBy('id', 'desc')
    .limit(limit)
    .execute();
  return rows.reverse();
}

export function messagesOfTurn(db: Database, turnId: string): Promise<MessageRow[]> {
  return db.selectFrom('conversationMessages').selectAll().where('turnId', '=', turnId).orderBy('id').execute();
}

export interface ThreadNews {
  id: number;
  refundId: string;
  author: 'customer' | 'desk';
  ticketId?: string | null;
  text: string;
  /** The quote that its refund waits to have confirmed, if any, read in the same snapshot. */
  quoteId: string | null;
  total: number | null;
  currency: string | null;
  /** The first thing that the quote sends, if it is for a replacement. */
  sends: string | null;
}

/** What the chat's refunds have in their threads that its transcript does not have yet. */
export function threadNews(db: Database, conversationId: string): Promise<ThreadNews[]> {
  return db
    .selectFrom('refunds as r')
    .innerJoin('refundMessages as m', 'm.refundId', 'r.id')
    .select(['m.id', 'm.refundId', 'm.author', 'm.text', 'm.ticketId', 'r.total', 'r.currency'])
    .select(
      sql<string | null>`case when r.status = 'awaiting_confirmation' then r.state #>> '{quoted,id}' end`.as('quoteId'),
    )
    .select(sql<string | null>`r.state #>> '{quoted,terms,outbound,0,name}'`.as('sends'))
    .where('r.conversationId', '=', conversationId)
    .where(
      sql<boolean>`m.id > (select coalesce(max(refund_message_id), 0) from conversation_messages where refund_id = r.id)`,
    )
    .orderBy('m.id')
    .execute();
}

/** As `staffId`, on what was said in a channel's own app. No member of staff has an empty id. */
export const ON_CHANNEL = '';

export async function writtenOnChannel(db: Database, conversationId: string, after: number): Promise<number[]> {
  const rows = await db
    .selectFrom('conversationMessages')
    .select('id')
    .where((eb) => eb.and({ conversationId, staffId: ON_CHANNEL }))
    .where('id', '>', after)
    .execute();
  return rows.map(({ id }) => id);
}
