import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { eraseCustomer } from '../../admin/privacy/erase.ts';
import { knownCustomer, lookUpCustomers, ordersOf, withFreeUnits } from '../../admin/queues/customers.ts';
import { answerTicket, ticketsOfCustomer } from '../../admin/queues/tickets.ts';
import type { Desk } from '../../cases/desk.ts';
import { Erasure } from '../../domain/account.ts';
import { Customer } from '../../domain/customer.ts';
import { Id, MessageText } from '../../domain/fields.ts';
import { notFound } from '../../domain/problem.ts';
import { appendAudit } from '../../store/audit.ts';
import { guestOrderId } from '../../store/guest-scope.ts';
import { asBuyerOf } from '../../store/order-buyers.ts';
import { CustomerOrder, CustomerTicket, TicketNote } from '../../store/views/shop.ts';
import { ADMINS, actorOf, maySee, SUPPORT } from '../access.ts';
import { type App, ById, filter, listed, Paging, paged } from '../app.ts';
import { KEYED, senderOf } from '../repeats.ts';

function visibleCustomerId(request: FastifyRequest<{ Params: { id: string } }>): string {
  const { id } = request.params;
  if (!maySee(request, id)) throw notFound('customer', id);
  return id;
}

export function customerRoutes(app: App, desk: Desk): void {
  const config = { access: [...SUPPORT, 'customer'] } as const;
  const { orderCheck: shop } = desk.providers;

  app.get(
    '/v1/customers',
    {
      config: { access: SUPPORT },
      schema: {
        summary: 'Find a customer',
        querystring: z.object({
          q: Id.describe('Any part of an id, name, e-mail or order id, or four or more digits of a phone number'),
        }),
        response: { 200: listed(Customer) },
      },
    },
    async (request) => {
      const items = await lookUpCustomers(desk, request.query.q);
      const data = { customerIds: items.map(({ id }) => id) };
      if (items.length > 0)
        await appendAudit(desk.db, [{ refundId: null, actor: actorOf(request), event: 'customers_looked_up', data }]);
      return { items };
    },
  );

  app.get(
    '/v1/customers/:id',
    {
      config,
      schema: { summary: 'What is known of a customer, if only their id', params: ById, response: { 200: Customer } },
    },
    async (request) => {
      const [known, only] = [await knownCustomer(desk, visibleCustomerId(request)), guestOrderId()];
      const customer = only === undefined ? known : await asBuyerOf(desk.db, only, known);
      return request.caller.kind === 'customer' ? { ...customer, tags: undefined } : customer;
    },
  );

  app.get(
    '/v1/customers/:id/orders',
    {
      config,
      schema: {
        summary: "A customer's orders, newest first, with the units that are still free",
        params: ById,
        querystring: Paging.extend({
          limit: z.coerce.number().int().min(1).max(100).default(20),
          q: filter(Id).describe("Part of an order's id, or of a product's name"),
        }),
        response: { 200: paged(CustomerOrder) },
      },
    },
    (request) => ordersOf(desk, visibleCustomerId(request), request.query),
  );

  app.get(
    '/v1/customers/:id/orders/:orderId',
    {
      config,
      schema: {
        summary: "One of a customer's orders",
        params: ById.extend({ orderId: Id }),
        response: { 200: CustomerOrder },
      },
    },
    async (request) => {
      const id = visibleCustomerId(request);
      const order = await shop.findOrder(request.params.orderId);
      if (order?.customerId !== id) throw notFound('order', request.params.orderId);
      return withFreeUnits(desk, order);
    },
  );

  app.get(
    '/v1/customers/:id/tickets',
    {
      config,
      schema: {
        summary: 'The tickets that a customer knows of, with their replies',
        params: ById,
        response: { 200: listed(CustomerTicket) },
      },
    },
    async (request) => ({ items: await ticketsOfCustomer(desk, visibleCustomerId(request)) }),
  );

  app.post(
    '/v1/customers/:id/tickets/:ticketId/answers',
    {
      config: { access: ['backend', 'customer'] },
      schema: {
        summary: "Put the customer's own words on one of their tickets, which flags it and may reopen it",
        params: ById.extend({ ticketId: Id }),
        headers: KEYED,
        body: z.strictObject({ text: MessageText }),
        response: { 200: TicketNote },
      },
    },
    (request) =>
      answerTicket(
        desk,
        { customerId: visibleCustomerId(request), ticketId: request.params.ticketId, ...request.body },
        senderOf(request),
      ),
  );

  app.post(
    '/v1/customers/:id/erase',
    {
      config: { access: ADMINS },
      schema: {
        summary: "Erase a customer's words, photos and contact details, and keep the ledger",
        description: 'A 409 with `refundIds` while any of their refunds is live. Repeating it is harmless.',
        params: ById,
        response: { 200: Erasure },
      },
    },
    async (request) => {
      const { id } = request.params;
      // Staff may have typed a name or a phone that only the shop's own system holds.
      return eraseCustomer(desk.db, id, actorOf(request), await desk.providers.orderCheck.findCustomer(id));
    },
  );
}
