import { randomUUID } from 'node:crypto';
import type { Desk } from '../../cases/desk.ts';
import type { LockedRefund } from '../../cases/locked-refund.ts';
import { workOn } from '../../cases/work.ts';
import type { ActorName } from '../../domain/staff.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { closedBy } from '../../domain/ticket-causes.ts';
import type { RefundPhrases } from '../../policies/messages.ts';
import { type Chat, insertChat, updateChat } from '../../store/conversations.ts';
import { addMessages } from '../../store/conversations-messages.ts';
import { lockChatsFor } from '../../store/conversations-tickets.ts';
import { findCustomer } from '../../store/customers.ts';
import type { Database } from '../../store/database.ts';
import { once } from '../../store/once.ts';
import { addToThread, threadOf } from '../../store/thread.ts';
import { auditTicket, findTicket, flagTicket, reopenTicket } from '../../store/tickets.ts';
import { findNote, insertNote } from '../../store/tickets-notes.ts';
import { dropNotices } from '../../store/tickets-notices.ts';
import type { TicketNote } from '../../store/views/shop.ts';

export interface Sender {
  actor: ActorName;
  /** The same for a request that is sent again. */
  digest?: string;
}

const EVENTS = { note: 'ticket_noted', reply: 'ticket_replied', answer: 'ticket_answered' } as const;

/** Returns the new note's id. */
export async function write(
  tx: Database,
  ticket: Ticket,
  kind: TicketNote['kind'],
  text: string,
  author: ActorName,
): Promise<string> {
  const { id } = await insertNote(tx, { ticketId: ticket.id, kind, author, text });
  if (kind !== 'note') await flagTicket(tx, ticket.id, kind === 'answer');
  await auditTicket(tx, [ticket], author, EVENTS[kind], { noteId: id });
  return String(id);
}

/** The chat that the ticket came from, and those that the customer's pages show. One is started if there is none. */
async function lockChatsOf(desk: Desk, tx: Database, ticket: Ticket): Promise<Chat[]> {
  const { customerId } = ticket;
  if (!customerId) return [];
  const chats = await lockChatsFor(tx, { ...ticket, customerId });
  if (chats.length > 0) return chats;
  const locale = (await findCustomer(tx, customerId))?.locale ?? desk.policy.shop.locale;
  return [await insertChat(tx, { id: randomUUID(), audience: 'customer', personId: customerId, locale })];
}

type Tell = (words: (t: RefundPhrases) => string) => Promise<void>;

/**
 * Work on a ticket that may tell its customer something: in their chat, and in the thread of its refund. Locks are
 * taken in the order that all others keep: the refund, the chats, the ticket.
 */
export async function withCustomer(
  desk: Desk,
  ticket: Ticket,
  { actor, digest }: Sender,
  work: (tx: Database, tell: Tell) => Promise<string>,
): Promise<string> {
  const { id: ticketId, refundId } = ticket;
  let made = '';
  const run = async (tx: Database, locked?: LockedRefund): Promise<void> => {
    const chats = await lockChatsOf(desk, tx, ticket);
    const tell: Tell = async (words) => {
      const inThread = locked && words(locked.t);
      if (locked && inThread) {
        await addToThread(tx, locked.refund.id, [{ author: 'desk', text: inThread, ticketId }]);
        locked.state.reply = inThread;
        locked.refund.updatedAt = locked.now;
      }
      // A refund's own chat gathers its thread.
      for (const { id, locale } of chats.filter((chat) => chat.id !== locked?.refund.conversationId)) {
        const text = inThread ?? words(desk.messages.refund[locale]);
        await addMessages(tx, [{ conversationId: id, author: 'staff', text, ticketId, refundId }]);
        await updateChat(tx, id, {});
      }
    };
    made = await once(tx, digest, () => work(tx, tell));
  };
  if (refundId) await workOn(desk, refundId, actor, (locked) => run(locked.tx, locked));
  else await desk.db.transaction().execute(run);
  return made;
}

/** The customer's words land on the ticket and flag it. It opens again, unless it stood for a cause that has passed. */
export async function takeAnswer(
  tx: Database,
  ticket: Ticket,
  text: string,
  { actor, digest }: Sender,
): Promise<TicketNote> {
  const id = await once(tx, digest, async () => {
    if (!closedBy(ticket)) await reopenTicket(tx, ticket, actor);
    const noteId = await write(tx, ticket, 'answer', text, actor);
    await dropNotices(tx, { ticketId: ticket.id });
    return noteId;
  });
  return findNote(tx, id);
}

/** A message to a refund is also an answer, if the last word in its thread was a reply on a ticket. */
export async function answerInThread({ db }: Desk, refundId: string, text: string, sender: Sender): Promise<void> {
  const ticketId = (await threadOf(db, refundId)).at(-1)?.ticketId;
  const ticket = ticketId ? await findTicket(db, ticketId) : undefined;
  if (ticket?.status === 'open') await db.transaction().execute((tx) => takeAnswer(tx, ticket, text, sender));
}
