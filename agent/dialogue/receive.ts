import { randomUUID } from 'node:crypto';
import type { Desk } from '../../cases/desk.ts';
import { inTime } from '../../cases/runs/delivery.ts';
import { waitFor } from '../../cases/runs/waiting.ts';
import type { Conversation, Trace, TurnAnswer } from '../../domain/conversation.ts';
import { type Call, Focus, type MessageHint, type Turn, TurnState } from '../../domain/conversation-turn.ts';
import type { Locale } from '../../domain/fields.ts';
import { localeShownBy } from '../../domain/language.ts';
import { sumBy } from '../../domain/money.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { type Chat, findChat, insertChat, lockChat, updateChat } from '../../store/conversations.ts';
import { addMessages, lastMessages, type MessageRow, messagesOfTurn } from '../../store/conversations-messages.ts';
import { countUnanswered, findTurn, insertTurn, takeUnanswered } from '../../store/conversations-turns.ts';
import { findCustomer } from '../../store/customers.ts';
import { CONVERSATION_WORKFLOW, MESSAGE_SIGNAL } from '../../workflows/definitions.ts';
import { classify } from '../understand/words/intent.ts';
import { goesToModel } from './first-reader.ts';
import { landOnTicket } from './ticket-answers.ts';
import { gatherThreads, toMessages } from './transcript.ts';
import { excerpt } from './wording.ts';

/** Long enough for a model to time out and the built-in interpreter to answer instead. */
const REPLY_WITHIN_MS = 55_000;
const MOST_UNANSWERED = 20;
const RESIGNAL_AFTER_MS = 5000;

export function toConversation({ id, personId, status, locale, title, createdAt, updatedAt }: Chat): Conversation {
  return {
    id,
    customerId: personId,
    status,
    locale,
    title,
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  };
}

export async function openChat(
  desk: Desk,
  audience: Chat['audience'],
  personId: string,
  locale?: Locale,
  channel?: string,
): Promise<Chat> {
  const known = locale ?? (audience === 'customer' ? (await findCustomer(desk.db, personId))?.locale : undefined);
  return insertChat(desk.db, {
    id: randomUUID(),
    audience,
    personId,
    channel,
    locale: known ?? desk.policy.shop.locale,
  });
}

export async function wake(desk: Desk, conversationId: string, hint?: MessageHint): Promise<void> {
  await inTime(desk, () =>
    desk.temporal.workflow.signalWithStart(CONVERSATION_WORKFLOW, {
      workflowId: `conversation-${conversationId}`,
      taskQueue: desk.taskQueue,
      args: [{ conversationId }],
      signal: MESSAGE_SIGNAL,
      signalArgs: [hint],
    }),
  );
}

/** Starts a run for each message whose own was terminated, or never began. */
export async function wakeUnanswered(desk: Desk): Promise<void> {
  for (const id of await takeUnanswered(desk.db, RESIGNAL_AFTER_MS, 100)) await wake(desk, id);
}

/** The quotes and offers that the customer has been shown, and the one that a bare yes would answer. */
function shownIn(recent: readonly MessageRow[]): TurnState['shown'] {
  // What came from staff, or unprompted like their reply on a ticket, may be the question that a yes answers.
  const interrupts = ({ author, turnId, refundId }: MessageRow): boolean =>
    author !== 'customer' && (author !== 'agent' || (turnId === null && refundId === null));
  const ours = recent.slice(recent.findLastIndex(interrupts) + 1);
  const earlier = [...new Set(ours.flatMap(({ quoteId, offerId }) => quoteId ?? offerId ?? []))];
  const since = ours.slice(ours.findLastIndex(({ author }) => author === 'customer') + 1);
  const asking = since.filter(({ quoteId, offerId }) => quoteId ?? offerId);
  const last = asking.at(-1);
  const refundId = since.findLast((message) => message.refundId)?.refundId ?? undefined;
  if (!last) return { earlier, refundId };
  if (since.some(({ id, turnId }) => id > last.id && turnId === null)) {
    const overtaken = since.some((message) => message.id > last.id && message.refundId === last.refundId);
    return { earlier: overtaken ? earlier.filter((id) => id !== last.quoteId) : earlier, refundId };
  }
  if (asking.some((other) => other.refundId !== last.refundId || other.offerId !== last.offerId)) return { earlier };
  return {
    earlier,
    refundId: last.refundId ?? undefined,
    quoteId: last.quoteId ?? undefined,
    offerId: last.offerId ?? undefined,
  };
}

export interface Incoming {
  text: string;
  actor: ActorName;
  button?: Call;
  idempotencyKey?: string;
  /** The last message that had reached them, where a channel may hold later ones back. */
  seenThrough?: number;
}

/** Stores a message as a turn, then tells the workflow. Once this returns, the message will be answered. */
export async function receive(
  desk: Desk,
  conversationId: string,
  { idempotencyKey, seenThrough = Number.POSITIVE_INFINITY, ...incoming }: Incoming,
): Promise<Turn> {
  let hint: MessageHint | undefined;
  const turn = await desk.db.transaction().execute(async (tx): Promise<Turn> => {
    const chat = await lockChat(tx, conversationId);
    if (!chat) throw notFound('conversation', conversationId);
    const earlier = idempotencyKey ? await findTurn(tx, { conversationId, idempotencyKey }) : undefined;
    if (earlier?.state.text === incoming.text) return earlier;
    if (earlier) throw new Problem('idempotency_conflict', 'This Idempotency-Key was used for another message');
    const unanswered = await countUnanswered(tx, conversationId);
    if (unanswered >= MOST_UNANSWERED)
      throw new Problem('rate_limited', `At most ${MOST_UNANSWERED} messages may wait for their replies`);

    // Before the threads are gathered: a quote that arrives only now has not been seen.
    const recent = await lastMessages(tx, conversationId, 30);
    const seen = recent.filter(({ id, author }) => id <= seenThrough || author === 'customer');
    const shown = { ...shownIn(seen), early: unanswered > 0 || seen.length < recent.length };
    const gathered = unanswered === 0 ? await gatherThreads(tx, conversationId) : [];
    const id = randomUUID();
    const [message] = await addMessages(tx, [
      { conversationId, turnId: id, author: chat.audience, text: incoming.text },
    ]);
    const state = TurnState.parse({ ...incoming, shown, messageId: message?.id, locale: chat.locale });
    const forStaff = chat.status === 'staff' && incoming.button?.name !== 'accept_credit';
    if (forStaff) state.intent = classify(incoming.text);
    const now = new Date();
    const created = { id, conversationId, version: 0, state, createdAt: now, repliedAt: forStaff ? now : null };
    const ticketId = await landOnTicket(tx, chat, created, [...recent, ...gathered].slice(-10));
    if (ticketId) created.repliedAt = now;
    await insertTurn(tx, created, idempotencyKey);
    if (ticketId && !forStaff) {
      const text = desk.support.chat[localeShownBy(incoming.text) ?? chat.locale]('ticket_updated', {
        ticket: ticketId,
      });
      await addMessages(tx, [{ conversationId, turnId: id, author: 'agent', text, ticketId }]);
    }
    const { data: focus } = Focus.safeParse(chat.focus);
    if (unanswered === 0 && focus && goesToModel(desk, chat, focus, state)) hint = { forModel: id };
    await updateChat(tx, conversationId, { title: chat.title || excerpt(incoming.text, 40) });
    return created;
  });
  if (turn.repliedAt) return turn;
  await wake(desk, conversationId, hint).catch((error: Error) =>
    desk.log.warn(
      { conversationId, reason: error.message },
      'Temporal is unavailable; the message will be delivered later',
    ),
  );
  return turn;
}

/** The turn once it has its reply, or as it stands when the time is up. */
export async function whenReplied(desk: Desk, turn: Turn, onProgress?: (text: string) => void): Promise<Turn> {
  let latest = turn;
  let told = 0;
  await waitFor(desk, turn.id, Date.now() + REPLY_WITHIN_MS, async () => {
    const found = await findTurn(desk.db, { id: turn.id });
    if (!found) throw notFound('conversation', turn.conversationId);
    latest = found;
    for (const text of latest.state.progress.slice(told)) onProgress?.(text);
    told = latest.state.progress.length;
    return latest.repliedAt ?? undefined;
  });
  return latest;
}

export async function answerOf(desk: Desk, { id, conversationId, state, repliedAt }: Turn): Promise<TurnAnswer> {
  const [rows, chat] = await Promise.all([messagesOfTurn(desk.db, id), findChat(desk.db, conversationId)]);
  const messages = await toMessages(desk.db, rows);
  const said = messages.filter(({ author }) => author === 'agent').map(({ text }) => text);
  return {
    reply: repliedAt ? said.join('\n') : desk.support.chat[state.locale]('still_working'),
    choices: messages.at(-1)?.choices ?? [],
    intent: state.intent,
    refundIds: state.refundIds,
    ticketIds: state.ticketIds,
    steps: state.steps.map(({ kind, name, ok }) => ({ kind, name: kind === 'model' ? kind : name, ok })),
    messages,
    status: chat?.status ?? 'agent',
    done: repliedAt !== null,
  };
}

export function toTrace({ id, state, createdAt, repliedAt }: Turn): Trace {
  const { messageId, intent, route, skills, steps, repliedBy, blocked } = state;
  const [input = 0, output = 0] = (['input', 'output'] as const).map((side) =>
    sumBy(steps, ({ tokens }) => tokens?.[side] ?? 0),
  );
  const ms = repliedAt && repliedAt.getTime() - createdAt.getTime();
  return {
    id,
    messageId,
    intent,
    route,
    skills,
    steps,
    repliedBy,
    blocked,
    tokens: { input, output },
    ms,
    createdAt: createdAt.toISOString(),
  };
}
