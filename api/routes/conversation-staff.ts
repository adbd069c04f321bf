import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { briefFor } from '../../agent/dialogue/brief.ts';
import { handBack, handoverOf, replyAsStaff, takeChat } from '../../agent/dialogue/handover.ts';
import type { Desk } from '../../cases/desk.ts';
import { getRefund } from '../../cases/work.ts';
import { Brief, ConversationMessage, Handover } from '../../domain/conversation.ts';
import { Id, Locale, MessageText } from '../../domain/fields.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import type { StaffMember } from '../../domain/staff.ts';
import { findChat, listHandedOver } from '../../store/conversations.ts';
import { findStaff } from '../../store/staff.ts';
import { SUPPORT } from '../access.ts';
import { type App, ById, filter, Paging, paged } from '../app.ts';
import { digestOfRequest, KEYED } from '../repeats.ts';

const config = { access: SUPPORT };

const InLanguage = z.object({ locale: filter(Locale) });

export const AsStaff = z.object({ staff: Id.optional().describe('Who acts. Required with a key') });

/** A person acts only as themselves. A key names someone, and needs to be one that relays decisions to name a superior. */
export async function actingStaff(
  { db }: Desk,
  { caller }: FastifyRequest,
  named: string | undefined,
): Promise<StaffMember> {
  const id = named ?? (caller.kind === 'staff' ? caller.id : undefined);
  if (!id) throw new Problem('invalid_request', 'staff: is required with a key');
  const member = await findStaff(db, id);
  const mayName = caller.kind === 'backend' ? caller.relaysDecisions || member?.role === 'agent' : caller.id === id;
  if (member?.active && member.role !== 'warehouse' && mayName) return member;
  throw new Problem(
    'forbidden',
    `staff: "${id}" is not an active member of the support staff whom these credentials may act as`,
  );
}

export function staffSideRoutes(app: App, desk: Desk): void {
  const querystring = Paging.extend({
    ...InLanguage.shape,
    status: filter(z.enum(['waiting', 'staff'])),
    owner: filter(Id),
  });
  app.get(
    '/v1/handovers',
    {
      config,
      schema: {
        summary: 'List the chats that are handed to staff, longest waiting first',
        querystring,
        response: { 200: paged(Handover) },
      },
    },
    async ({ query: { locale, ...query } }) => {
      const page = await listHandedOver(desk.db, query);
      const items: Handover[] = [];
      for (const chat of page.items) items.push(await handoverOf(desk, chat, locale));
      return { ...page, items };
    },
  );

  app.get(
    '/v1/handovers/:id',
    {
      config,
      schema: {
        summary: "Read a chat's summary for staff",
        params: ById,
        querystring: InLanguage,
        response: { 200: Handover },
      },
    },
    async ({ params, query }) => {
      const chat = await findChat(desk.db, params.id);
      if (chat?.audience !== 'customer') throw notFound('conversation', params.id);
      return handoverOf(desk, chat, query.locale);
    },
  );

  const taking = AsStaff.extend({ force: z.boolean().default(false).describe('Take it from a colleague') });
  app.post(
    '/v1/handovers/:id/take',
    {
      config,
      schema: {
        summary: 'Take a chat; the agent falls silent',
        params: ById,
        body: taking,
        response: { 200: Handover },
      },
    },
    async (request) => {
      const { params, body } = request;
      return handoverOf(
        desk,
        await takeChat(desk, params.id, await actingStaff(desk, request, body.staff), body.force),
      );
    },
  );

  app.post(
    '/v1/handovers/:id/reply',
    {
      config,
      schema: {
        summary: 'Reply to the customer, taking the chat if nobody has it',
        params: ById,
        headers: KEYED,
        body: AsStaff.extend({ text: MessageText }),
        response: { 200: ConversationMessage },
      },
    },
    async (request) => {
      const { params, body } = request;
      const [message] = await replyAsStaff(
        desk,
        params.id,
        await actingStaff(desk, request, body.staff),
        body.text,
        digestOfRequest(request),
      );
      if (!message) throw notFound('conversation', params.id);
      return message;
    },
  );

  app.post(
    '/v1/handovers/:id/hand-back',
    { config, schema: { summary: 'Give a chat back to the agent', params: ById, body: AsStaff } },
    async (request, reply) => {
      await handBack(desk, request.params.id, await actingStaff(desk, request, request.body.staff));
      return reply.status(204).send();
    },
  );

  app.get(
    '/v1/refunds/:id/brief',
    {
      config,
      schema: {
        summary: "Read the supervisor's brief",
        params: ById,
        querystring: InLanguage,
        response: { 200: Brief },
      },
    },
    async ({ params, query }) => briefFor(desk, await getRefund(desk, params.id), query.locale),
  );
}
