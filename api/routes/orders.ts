import type { FastifyRequest } from 'fastify';
import type { Desk } from '../../cases/desk.ts';
import { quoteOrder } from '../../cases/intake/estimate.ts';
import { replaceOrder } from '../../cases/replace-order.ts';
import { Customer, CustomerDetails } from '../../domain/customer.ts';
import { Id } from '../../domain/fields.ts';
import { Ignored, ignoredOf } from '../../domain/ignored.ts';
import { Order, OrderFields } from '../../domain/order.ts';
import { notFound, Problem, parseInput } from '../../domain/problem.ts';
import { Quote } from '../../domain/quote.ts';
import { QuoteRequest } from '../../domain/request.ts';
import { saveCustomer } from '../../store/customers.ts';
import { ADMINS, maySee, SUPPORT } from '../access.ts';
import { type App, ById } from '../app.ts';

export async function visibleOrder(desk: Desk, request: FastifyRequest, id: string): Promise<Order> {
  const order = await desk.providers.orderCheck.findOrder(id);
  if (!order || !maySee(request, order.customerId)) throw notFound('order', id);
  return order;
}

export function orderRoutes(app: App, desk: Desk): void {
  // Validation replaces a body with what its schema kept.
  const asSent = new WeakMap<FastifyRequest, unknown>();
  const preValidation = async (request: FastifyRequest): Promise<void> => void asSent.set(request, request.body);

  app.put(
    '/v1/customers/:id',
    {
      config: { access: ADMINS },
      preValidation,
      schema: {
        summary: 'Set contact details, tier and tags; fields left out are kept',
        params: ById,
        body: CustomerDetails,
        response: { 200: Customer.extend(Ignored.shape) },
      },
    },
    async (request) => {
      const { params, body } = request;
      const ignored = ignoredOf(asSent.get(request), { ...body, id: params.id });
      return { ...(await saveCustomer(desk.db, params.id, body)), ...ignored };
    },
  );

  app.put(
    '/v1/orders/:id',
    {
      config: { access: ADMINS },
      preValidation,
      schema: {
        summary: 'Put an order in the built-in store',
        params: ById,
        body: OrderFields.partial({ id: true }),
        response: { 200: OrderFields.extend(Ignored.shape) },
      },
    },
    async (request) => {
      const { params, body } = request;
      if ((body.id ?? params.id) !== params.id)
        throw new Problem('invalid_request', `id: must be "${params.id}", as in the path`);
      const order = parseInput(Order, { ...body, id: params.id });
      await replaceOrder(desk.db, order);
      return { ...order, ...ignoredOf(asSent.get(request), order) };
    },
  );

  app.get(
    '/v1/orders/:id',
    {
      config: { access: SUPPORT },
      schema: { summary: 'Read an order', params: ById, response: { 200: Order } },
    },
    (request) => visibleOrder(desk, request, request.params.id),
  );

  app.post(
    '/v1/quotes',
    {
      config: { access: SUPPORT },
      schema: {
        summary: 'What a request would be owed; changes nothing',
        body: QuoteRequest.extend({
          orderId: Id,
          customerId: Id.optional().describe('If given, the order must be theirs'),
        }),
        response: { 200: Quote },
      },
    },
    async (request) => {
      const { orderId, customerId, ...quoteRequest } = request.body;
      const order = await visibleOrder(desk, request, orderId);
      if ((customerId ?? order.customerId) !== order.customerId) throw notFound('order', orderId);
      return quoteOrder(desk, order, quoteRequest);
    },
  );
}
