import { z } from 'zod';
import type { Desk } from '../../cases/desk.ts';
import { changeView, recordChangeResult } from '../../cases/order-changes/outcome.ts';
import { requestOrderChange, retryOrderChange } from '../../cases/order-changes/request.ts';
import { Id, Locale, text } from '../../domain/fields.ts';
import { ChangeRequest, ChangeResult, OrderChange } from '../../domain/order-change.ts';
import { notFound } from '../../domain/problem.ts';
import { getChange, listChanges } from '../../store/order-changes.ts';
import { actorOf, maySee, SUPPORT } from '../access.ts';
import { type App, ById, listed } from '../app.ts';

const ANSWER = { 200: OrderChange, 202: OrderChange.describe('After 10 seconds: still `requested`. The work goes on') };
const statusOf = ({ state }: OrderChange): 200 | 202 => (state === 'requested' ? 202 : 200);

export function orderChangeRoutes(app: App, desk: Desk): void {
  const config = { access: [...SUPPORT, 'customer'] } as const;

  app.post(
    '/v1/order-changes',
    {
      config,
      schema: {
        summary: "Ask the shop to change an order's address, hold it, let go of it, or call its parcel back",
        headers: z.looseObject({ 'idempotency-key': text(255).optional() }),
        body: ChangeRequest.safeExtend({
          locale: Locale.optional().describe("Of the replies. Default: the customer's"),
        }),
        response: ANSWER,
      },
    },
    async (request, reply) => {
      const { locale, ...body } = request.body;
      if (!maySee(request, body.customerId)) throw notFound('customer', body.customerId);
      const asker = { actor: actorOf(request), idempotencyKey: request.headers['idempotency-key'], locale };
      const change = await requestOrderChange(desk, body, asker);
      return reply.status(statusOf(change)).send(change);
    },
  );

  app.get(
    '/v1/order-changes',
    {
      config,
      schema: {
        summary: 'The changes asked for on an order, newest first',
        querystring: z.object({ orderId: Id }),
        response: { 200: listed(OrderChange) },
      },
    },
    async (request) => {
      const all = await listChanges(desk.db, request.query);
      return { items: all.filter(({ customerId }) => maySee(request, customerId)).map((one) => changeView(desk, one)) };
    },
  );

  app.get(
    '/v1/order-changes/:id',
    { config, schema: { summary: 'Read an order change', params: ById, response: { 200: OrderChange } } },
    async (request) => {
      const change = await getChange(desk.db, request.params.id);
      if (!maySee(request, change.customerId)) throw notFound('order change', change.id);
      return changeView(desk, change);
    },
  );

  app.post(
    '/v1/order-changes/:id/result',
    {
      config: { access: SUPPORT },
      schema: {
        summary: 'Record what came of a change that is with staff; the customer is told',
        params: ById,
        body: z.strictObject({ outcome: ChangeResult }),
        response: { 200: OrderChange },
      },
    },
    (request) => recordChangeResult(desk, request.params.id, request.body.outcome, actorOf(request)),
  );

  app.post(
    '/v1/order-changes/:id/retry',
    {
      config: { access: SUPPORT },
      schema: {
        summary: 'Ask the shop again for a change that is with staff',
        params: ById,
        body: z.strictObject({}),
        response: ANSWER,
      },
    },
    async (request, reply) => {
      const change = await retryOrderChange(desk, request.params.id, actorOf(request));
      return reply.status(statusOf(change)).send(change);
    },
  );
}
