import { z } from 'zod';
import type { Desk } from '../../cases/desk.ts';
import { startRefund } from '../../cases/runs/submit.ts';
import { viewsOf } from '../../cases/view.ts';
import { Id, text } from '../../domain/fields.ts';
import { notFound } from '../../domain/problem.ts';
import { AuditEvent, RefundView, ThreadMessage } from '../../domain/refund-view.ts';
import { RefundRequest } from '../../domain/request.ts';
import { RefundStatus } from '../../domain/status.ts';
import { auditOf } from '../../store/audit.ts';
import { type Chat, findChat } from '../../store/conversations.ts';
import { listRefunds } from '../../store/refunds.ts';
import { threadOf } from '../../store/thread.ts';
import { actorOf, maySee, requireMayNameSum, STAFF, SUPPORT } from '../access.ts';
import { type App, ById, filter, Paging, paged } from '../app.ts';
import { shownTo } from '../auth/need-to-know.ts';
import { answerWith, REFUND_ANSWER, viewFor, visibleRefund } from './refund-answers.ts';

const READERS = ['backend', 'customer', ...STAFF] as const;

async function chatOf({ db }: Desk, customerId: string, id: string): Promise<Chat> {
  const chat = await findChat(db, id);
  if (chat?.audience !== 'customer' || chat.personId !== customerId) throw notFound('conversation', id);
  return chat;
}

export function refundRoutes(app: App, desk: Desk): void {
  app.post(
    '/v1/refunds',
    {
      config: { access: [...SUPPORT, 'customer'] },
      schema: {
        summary: "Open a refund from fields, from the customer's own words, or both",
        headers: z.looseObject({ 'idempotency-key': text(255).optional() }),
        body: RefundRequest.safeExtend({
          conversationId: Id.optional().describe("The customer's chat, whose transcript then shows it"),
        }),
        response: REFUND_ANSWER,
      },
    },
    async (request, reply) => {
      const { conversationId, ...body } = request.body;
      if (!maySee(request, body.customerId)) throw notFound('customer', body.customerId);
      requireMayNameSum(request, body);
      const chat = conversationId === undefined ? undefined : await chatOf(desk, body.customerId, conversationId);
      const answer = await startRefund(desk, {
        request: body,
        actor: actorOf(request),
        idempotencyKey: request.headers['idempotency-key'],
        conversationId,
        // A message shows its own language.
        locale: body.message ? undefined : chat?.locale,
      });
      return answerWith(desk, reply, answer);
    },
  );

  app.get(
    '/v1/refunds',
    {
      config: { access: [...SUPPORT, 'customer'] },
      schema: {
        summary: 'List refunds, newest first',
        querystring: Paging.extend({ customerId: filter(Id), orderId: filter(Id), status: filter(RefundStatus) }),
        response: { 200: paged(RefundView) },
      },
    },
    async ({ query, caller }) => {
      const page = await listRefunds(desk.db, {
        ...query,
        ...(caller.kind === 'customer' && { customerId: caller.id }),
      });
      return { ...page, items: (await viewsOf(desk, page.items)).map((view) => shownTo(caller, view)) };
    },
  );

  app.get(
    '/v1/refunds/:id',
    { config: { access: READERS }, schema: { summary: 'Read a refund', params: ById, response: { 200: RefundView } } },
    async (request) => viewFor(desk, request, await visibleRefund(desk, request, request.params.id)),
  );

  app.get(
    '/v1/refunds/:id/messages',
    {
      config: { access: [...SUPPORT, 'customer'] },
      schema: {
        summary: "A refund's thread with the customer",
        params: ById,
        response: { 200: z.object({ items: z.array(ThreadMessage) }) },
      },
    },
    async (request) => {
      const thread = await threadOf(desk.db, (await visibleRefund(desk, request, request.params.id)).id);
      return { items: thread.map((entry) => ({ ...entry, createdAt: entry.createdAt.toISOString() })) };
    },
  );

  app.get(
    '/v1/refunds/:id/audit',
    {
      config: { access: SUPPORT },
      schema: {
        summary: "A refund's audit trail",
        params: ById,
        response: { 200: z.object({ items: z.array(AuditEvent) }) },
      },
    },
    async (request) => {
      const trail = await auditOf(desk.db, (await visibleRefund(desk, request, request.params.id)).id);
      return { items: trail.map((entry) => ({ ...entry, at: entry.at.toISOString() })) };
    },
  );
}
