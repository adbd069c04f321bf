import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  answerOf,
  type Incoming,
  openChat,
  receive,
  toConversation,
  toTrace,
  whenReplied,
} from '../../agent/dialogue/receive.ts';
import { transcriptOf } from '../../agent/dialogue/transcript.ts';
import type { Desk } from '../../cases/desk.ts';
import { switchLanguage } from '../../cases/language.ts';
import { Conversation, Trace, Transcript, TurnAnswer } from '../../domain/conversation.ts';
import type { Turn } from '../../domain/conversation-turn.ts';
import { Id, Locale, MessageText, text } from '../../domain/fields.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import { type Chat, findChat, listChats } from '../../store/conversations.ts';
import { listTurns } from '../../store/conversations-turns.ts';
import { findCredits } from '../../store/credits.ts';
import { actorOf, maySee, SUPPORT } from '../access.ts';
import { type App, ById, filter, Paging, paged } from '../app.ts';
import { type Emit, sendEvents, wantsEvents } from '../event-stream.ts';
import { assistantRoutes } from './conversation-assistant.ts';
import { memoryRoutes } from './conversation-memory.ts';
import { staffSideRoutes } from './conversation-staff.ts';

const config = { access: [...SUPPORT, 'customer'] } as const;
/** Whatever is sent on these is the customer's own word, which may confirm a refund. Staff reply through the handover. */
const AS_CUSTOMER = { access: ['backend', 'customer'] } as const;
const ANSWER = { 200: TurnAnswer, 202: TurnAnswer.describe('After 55 seconds. The reply will be in the transcript') };

async function visibleChat(desk: Desk, request: FastifyRequest, id: string): Promise<Chat> {
  const chat = await findChat(desk.db, id);
  if (chat?.audience !== 'customer' || !maySee(request, chat.personId)) throw notFound('conversation', id);
  return chat;
}

function customerFor(request: FastifyRequest, named: string | undefined): string | undefined {
  if (named !== undefined && !maySee(request, named)) throw notFound('customer', named);
  return request.caller.kind === 'customer' ? request.caller.id : named;
}

/** `progress` events, then one `reply` or `error`. A client that leaves loses nothing: the turn goes on. */
async function relay(desk: Desk, turn: Turn, emit: Emit): Promise<void> {
  try {
    emit('reply', await answerOf(desk, await whenReplied(desk, turn, (text) => emit('progress', { text }))));
  } catch {
    const detail = 'The reply could not be read; look for it in the transcript';
    emit('error', { status: 503, code: 'not_ready', detail });
  }
}

async function answer(
  desk: Desk,
  reply: FastifyReply,
  chat: Chat,
  incoming: Omit<Incoming, 'actor'>,
): Promise<TurnAnswer> {
  const { request } = reply;
  const turn = await receive(desk, chat.id, { ...incoming, actor: actorOf(request) });
  if (wantsEvents(request)) return sendEvents(reply, (emit) => relay(desk, turn, emit));
  const answered = await answerOf(desk, await whenReplied(desk, turn));
  reply.status(answered.done ? 200 : 202);
  return answered;
}

function chatRoutes(app: App, desk: Desk): void {
  const opening = z.object({
    customerId: Id.optional().describe("Required, except with a customer's token"),
    locale: Locale.optional(),
  });
  app.post(
    '/v1/conversations',
    { config, schema: { summary: 'Start a chat', body: opening, response: { 200: Conversation } } },
    async (request) => {
      const customerId = customerFor(request, request.body.customerId);
      if (!customerId) throw new Problem('invalid_request', 'customerId: is required');
      return toConversation(await openChat(desk, 'customer', customerId, request.body.locale));
    },
  );

  const querystring = Paging.extend({ customerId: filter(Id) });
  app.get(
    '/v1/conversations',
    { config, schema: { summary: 'List chats, newest first', querystring, response: { 200: paged(Conversation) } } },
    async (request) => {
      const page = await listChats(desk.db, {
        ...request.query,
        customerId: customerFor(request, request.query.customerId),
        onPage: request.caller.kind === 'customer',
      });
      return { ...page, items: page.items.map(toConversation) };
    },
  );

  app.get(
    '/v1/conversations/:id',
    { config, schema: { summary: 'Read a chat', params: ById, response: { 200: Conversation } } },
    async (request) => toConversation(await visibleChat(desk, request, request.params.id)),
  );

  app.post(
    '/v1/conversations/:id/language',
    {
      config: AS_CUSTOMER,
      schema: {
        summary: "Go on in another language, in the chat and in its customer's open refunds",
        params: ById,
        body: z.strictObject({ locale: Locale }),
        response: { 200: Conversation },
      },
    },
    async (request) => {
      const chat = await visibleChat(desk, request, request.params.id);
      await switchLanguage(desk, chat, request.body.locale, actorOf(request));
      return toConversation({ ...chat, ...request.body });
    },
  );

  const after = z.object({
    after: z.coerce.number().int().min(0).default(0),
    limit: z.coerce.number().int().min(1).max(1000).default(1000),
  });
  app.get(
    '/v1/conversations/:id/messages',
    {
      config,
      schema: {
        summary: "Read a chat's transcript, with its refunds' messages",
        params: ById,
        querystring: after,
        response: { 200: Transcript },
      },
    },
    async (request) =>
      transcriptOf(desk, await visibleChat(desk, request, request.params.id), request.query.after, request.query.limit),
  );

  app.get(
    '/v1/conversations/:id/traces',
    {
      config: { access: SUPPORT },
      schema: {
        summary: 'How each message was answered, newest first',
        params: ById,
        querystring: Paging,
        response: { 200: paged(Trace) },
      },
    },
    async (request) => {
      const page = await listTurns(desk.db, (await visibleChat(desk, request, request.params.id)).id, request.query);
      return { ...page, items: page.items.map(toTrace) };
    },
  );
}

function turnRoutes(app: App, desk: Desk): void {
  app.post(
    '/v1/conversations/:id/messages',
    {
      config: AS_CUSTOMER,
      schema: {
        summary: "Send the customer's message and get the reply",
        description:
          'With "Accept: text/event-stream", the answer is `progress` events of {text}, then `reply` or `error`.',
        params: ById,
        headers: z.looseObject({ 'idempotency-key': text(255).optional() }),
        body: z.object({ text: MessageText }),
        response: ANSWER,
      },
    },
    async (request, reply) => {
      const chat = await visibleChat(desk, request, request.params.id);
      return answer(desk, reply, chat, { text: request.body.text, idempotencyKey: request.headers['idempotency-key'] });
    },
  );

  app.post(
    '/v1/conversations/:id/handover',
    { config: AS_CUSTOMER, schema: { summary: 'Ask for a person', params: ById, response: ANSWER } },
    async (request, reply) => {
      const chat = await visibleChat(desk, request, request.params.id);
      const words = desk.support.chat[chat.locale]('button_person');
      return answer(desk, reply, chat, { text: words, button: { name: 'hand_over', args: {}, words } });
    },
  );

  app.post(
    '/v1/conversations/:id/offers/:offerId/accept',
    {
      config: AS_CUSTOMER,
      schema: {
        summary: 'Accept store credit; repeating it is harmless',
        params: ById.extend({ offerId: Id }),
        response: ANSWER,
      },
    },
    async (request, reply) => {
      const { id, offerId } = request.params;
      const chat = await visibleChat(desk, request, id);
      const [offer] = await findCredits(desk.db, [offerId]);
      if (offer?.customerId !== chat.personId) throw notFound('offer', offerId);
      const words = desk.support.chat[chat.locale]('button_accept');
      return answer(desk, reply, chat, { text: words, button: { name: 'accept_credit', args: { offerId }, words } });
    },
  );
}

export function conversationRoutes(app: App, desk: Desk): void {
  for (const routes of [chatRoutes, turnRoutes, staffSideRoutes, memoryRoutes, assistantRoutes]) routes(app, desk);
}
