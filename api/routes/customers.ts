import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { eraseCustomer } from '../../admin/privacy/erase.ts';
import { knownCustomer, lookUpCustomers, withFreeUnits } from '../../admin/queues/customers.ts';
import { ticketsOfCustomer } from '../../admin/queues/tickets.ts';
import type { Desk } from '../../cases/desk.ts';
import { Erasure } from '../../domain/account.ts';
import { Customer } from '../../domain/customer.ts';
import { Id } from '../../domain/fields.ts';
import { notFound } from '../../domain/problem.ts';
import { appendAudit } from '../../store/audit.ts';
import { CustomerOrder, CustomerTicket } from '../../store/views/shop.ts';
import { ADMINS, actorOf, maySee, SUPPORT } from '../access.ts';
import { type App, ById, listed } from '../app.ts';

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
          q: Id.describe("An id, name, e-mail or order id, or a phone's last four or more digits"),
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
      const customer = await knownCustomer(desk, visibleCustomerId(request));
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
        querystring: z.object({ limit: z.coerce.number().int().min(1).max(100).default(20) }),
        response: { 200: listed(CustomerOrder) },
      },
    },
    async (request) => {
      const id = visibleCustomerId(request);
      const orders = (await shop.listOrders(id, request.query.limit)).filter(({ customerId }) => customerId === id);
      return { items: await Promise.all(orders.map((order) => withFreeUnits(desk, order))) };
    },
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
