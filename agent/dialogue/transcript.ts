import type { Desk } from '../../cases/desk.ts';
import { type ConversationMessage, CreditOffer, type Transcript } from '../../domain/conversation.ts';
import { formatMoney } from '../../domain/money.ts';
import { type Chat, lockChat } from '../../store/conversations.ts';
import { addMessages, type MessageRow, messagesAfter, threadNews } from '../../store/conversations-messages.ts';
import { countUnanswered } from '../../store/conversations-turns.ts';
import { findCredits } from '../../store/credits.ts';
import type { Database } from '../../store/database.ts';

/**
 * Copies into the transcript what the chat's refunds have said since it was last done. The conversation must be
 * locked. Words that the turn itself passed on to a refund are in the transcript already.
 */
export async function gatherThreads(
  tx: Database,
  conversationId: string,
  turn?: { id: string; text: string },
): Promise<MessageRow[]> {
  const news = (await threadNews(tx, conversationId)).filter(({ text }) => text !== turn?.text);
  // 0.1.0 wrote amounts without commas.
  const showsQuote = ({ author, ticketId, text, total, currency, sends }: (typeof news)[number]): boolean =>
    author === 'desk' &&
    !ticketId &&
    total !== null &&
    currency !== null &&
    text.replaceAll(',', '').includes((sends ?? formatMoney(total, currency)).replaceAll(',', ''));
  return addMessages(
    tx,
    news.map((entry) => ({
      conversationId,
      turnId: turn?.id,
      author: entry.ticketId ? 'staff' : entry.author === 'desk' ? 'agent' : 'customer',
      ticketId: entry.ticketId,
      text: entry.text,
      refundId: entry.refundId,
      refundMessageId: entry.id,
      quoteId:
        news.findLast((other) => other.refundId === entry.refundId && showsQuote(other)) === entry
          ? entry.quoteId
          : null,
    })),
  );
}

export async function toMessages(db: Database, rows: readonly MessageRow[]): Promise<ConversationMessage[]> {
  const credits = await findCredits(
    db,
    rows.flatMap(({ offerId }) => offerId ?? []),
  );
  return rows.map(({ id, author, text, refundId, ticketId, quoteId, offerId, choices, createdAt }) => ({
    id,
    author,
    text,
    refundId,
    ticketId,
    quoteId,
    offer: CreditOffer.nullable().parse(credits.find((credit) => credit.id === offerId) ?? null),
    choices,
    createdAt: createdAt.toISOString(),
  }));
}

export async function transcriptOf({ db }: Desk, chat: Chat, after: number, limit: number): Promise<Transcript> {
  const answering = (await countUnanswered(db, chat.id)) > 0;
  // A turn that is under way gathers them itself, so that they follow its own words and count as its reply.
  if (!answering && (await threadNews(db, chat.id)).length > 0) {
    await db.transaction().execute(async (tx) => {
      if ((await lockChat(tx, chat.id)) && (await countUnanswered(tx, chat.id)) === 0) await gatherThreads(tx, chat.id);
    });
  }
  const rows = await messagesAfter(db, chat.id, after, limit + 1);
  return {
    items: await toMessages(db, rows.slice(0, limit)),
    more: rows.length > limit,
    status: chat.status,
    answering,
  };
}
