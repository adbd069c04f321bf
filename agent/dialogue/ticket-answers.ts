import { takeAnswer } from '../../admin/queues/ticket-talk.ts';
import type { Turn } from '../../domain/conversation-turn.ts';
import type { Intent } from '../../domain/reading.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { DAY_MS } from '../../policies/policy.ts';
import type { Chat } from '../../store/conversations.ts';
import type { MessageRow } from '../../store/conversations-messages.ts';
import type { Database } from '../../store/database.ts';
import { listRefunds } from '../../store/refunds.ts';
import { findTicket, listTickets } from '../../store/tickets.ts';
import { notesOn } from '../../store/tickets-notes.ts';
import { isExactConfirmation } from '../understand/words/consent.ts';
import { ASKS_AFTER_TICKET, CONTENT, THANKS } from '../understand/words/cues.ts';
import { classify } from '../understand/words/intent.ts';
import { findOrderIds } from '../understand/words/order-id.ts';
import { fold } from '../understand/words/phrases.ts';
import { ticketTopic } from '../understand/words/ticket-topic.ts';

/** An answer often comes in several messages. */
const GOES_ON_FOR_MS = 600_000;
const REOPENS_FOR_MS = 7 * DAY_MS;
const TICKETS_READ = 20;
const QUESTION =
  /[?？吗呢]|怎么|什么|多少|多久|几点|哪|能不能|可不可以|^(?:what|when|where|how|why|who|can|do|is|are)\b/;
const ASKS_NOTHING: readonly Intent[] = ['item_problem', 'complaint', 'smalltalk', 'other'];
const SAYS_IT_IS_NOT_OVER: readonly Intent[] = ['item_problem', 'complaint', 'order_status', 'refund_status', 'other'];

function asksAfter({ id }: Ticket, text: string): boolean {
  const rest = fold(text).replaceAll(id.toLowerCase(), '');
  return (
    !/[\p{L}\p{N}]/u.test(rest) || ASKS_AFTER_TICKET.test(rest) || /怎么样了|进度|status|any (?:news|update)/.test(rest)
  );
}

async function hasReply(tx: Database, { id }: Ticket): Promise<boolean> {
  return (await notesOn(tx, [id])).some(({ kind }) => kind === 'reply');
}

async function hasOpenQuote(tx: Database, { id }: Chat): Promise<boolean> {
  return (await listRefunds(tx, { conversationId: id, status: 'awaiting_confirmation', limit: 1 })).items.length > 0;
}

/** What the agent adds to a ticket is an answer too, once staff have written on it. */
export async function answerIfAsked(tx: Database, ticket: Ticket, { id, state: { text, actor } }: Turn): Promise<void> {
  if (await hasReply(tx, ticket)) await takeAnswer(tx, ticket, text, { actor, digest: `${id} ${ticket.id}` });
}

/** A transaction is not narrowed to a guest's order. */
function isOf({ id, personId, guestOrderId }: Chat, { customerId, orderId, conversationId }: Ticket): boolean {
  return customerId === personId && (!guestOrderId || orderId === guestOrderId || conversationId === id);
}

/** The open tickets on which staff have had the last word, and lately. The latest comes first. */
async function awaitingAnswer(tx: Database, chat: Chat): Promise<Ticket[]> {
  const { items } = await listTickets(tx, { customerId: chat.personId, status: 'open', limit: TICKETS_READ });
  const tickets = items.filter((ticket) => isOf(chat, ticket) && !ticket.unanswered);
  const notes = await notesOn(
    tx,
    tickets.map(({ id }) => id),
  );
  return notes
    .filter(({ kind, createdAt }) => kind === 'reply' && Date.now() - Date.parse(createdAt) < REOPENS_FOR_MS)
    .reverse()
    .flatMap(({ ticketId }) => tickets.filter(({ id }) => id === ticketId));
}

function speaksOf({ kind, orderId }: Ticket, text: string): boolean {
  return ticketTopic(text) === kind || findOrderIds(text).some((id) => id.toUpperCase() === orderId?.toUpperCase());
}

/**
 * The ticket that staff have written on and the message names, or else that of the last word before it, unless it speaks
 * of another that waits. `goesOn` is set where the words before it were not staff's.
 */
async function meant(
  tx: Database,
  chat: Chat,
  { state }: Turn,
  before: readonly MessageRow[],
): Promise<{ ticket?: Ticket; goesOn?: boolean }> {
  const number = /\bt-\d{4,15}\b/.exec(fold(state.text))?.[0].toUpperCase();
  const named = number ? await findTicket(tx, number) : undefined;
  if (named && isOf(chat, named))
    return (await hasReply(tx, named)) && !asksAfter(named, state.text) ? { ticket: named } : {};
  // Someone who read a reply in an SMS, or in an earlier chat, may answer it in a new one.
  if (before.length === 0) {
    if (classify(state.text) !== 'other' || QUESTION.test(fold(state.text))) return {};
    const waiting = await awaitingAnswer(tx, chat);
    return { ticket: waiting.find((ticket) => speaksOf(ticket, state.text)) ?? waiting[0], goesOn: true };
  }
  const since = before.slice(before.findLastIndex(({ author }) => author === 'customer') + 1);
  const last = since.findLast(({ ticketId, quoteId, offerId, staffId }) => ticketId ?? quoteId ?? offerId ?? staffId);
  const goesOn = last?.author === 'agent';
  if (!last?.ticketId || (goesOn && Date.now() - last.createdAt.getTime() > GOES_ON_FOR_MS)) return {};
  const ticket = await findTicket(tx, last.ticketId);
  if (ticket && speaksOf(ticket, state.text)) return { ticket, goesOn };
  const other = (await awaitingAnswer(tx, chat)).find((waiting) => speaksOf(waiting, state.text));
  return other ? { ticket: other } : { ticket, goesOn };
}

/**
 * Puts a message that follows staff's words on a ticket onto that ticket. It returns the ticket if that is all there
 * is to do: a message that may also ask for something goes to the agent as well, so a misreading loses neither.
 */
export async function landOnTicket(
  tx: Database,
  chat: Chat,
  turn: Turn,
  before: readonly MessageRow[],
): Promise<string | undefined> {
  const { text, actor, button, ticketIds } = turn.state;
  const { ticket, goesOn } = button || chat.audience === 'staff' ? {} : await meant(tx, chat, turn, before);
  if (!ticket) return undefined;
  const intent = classify(text);
  const words = text.replace(new RegExp(ticket.id, 'gi'), ' ');
  const otherOrder = findOrderIds(words).some((id) => id.toUpperCase() !== ticket.orderId?.toUpperCase());
  const otherTopic = (ticketTopic(text) ?? ticket.kind) !== ticket.kind && /要|想|帮我|want|need|please/i.test(text);
  const asksMore =
    !ASKS_NOTHING.includes(intent) ||
    otherOrder ||
    otherTopic ||
    (isExactConfirmation(text) && (await hasOpenQuote(tx, chat))) ||
    asksAfter(ticket, text);
  const content =
    intent === 'smalltalk' || (intent === 'other' && (THANKS.test(fold(text)) || CONTENT.test(fold(text))));
  if (goesOn && (asksMore || content)) return undefined;
  if (ticket.resolvedAt) {
    const recent = Date.now() - Date.parse(ticket.resolvedAt) < REOPENS_FOR_MS;
    if (
      !recent ||
      content ||
      asksAfter(ticket, text) ||
      otherOrder ||
      otherTopic ||
      !SAYS_IT_IS_NOT_OVER.includes(intent)
    )
      return undefined;
  }
  await takeAnswer(tx, ticket, text, { actor, digest: `${turn.id} ${ticket.id}` });
  ticketIds.push(ticket.id);
  return asksMore ? undefined : ticket.id;
}
