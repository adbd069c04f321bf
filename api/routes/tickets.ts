import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { addNote, assignTicket, raiseTicket, replyToTicket, resolveTicket } from '../../admin/queues/tickets.ts';
import type { Desk } from '../../cases/desk.ts';
import { Id, MessageText } from '../../domain/fields.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import { Ticket, TicketRequest } from '../../domain/ticket.ts';
import { findTicket, listTickets } from '../../store/tickets.ts';
import { notesOn } from '../../store/tickets-notes.ts';
import { TicketNote } from '../../store/views/shop.ts';
import { actorOf, isAmong, STAFF, SUPPORT } from '../access.ts';
import { type App, ById, filter, listed, Paging, paged } from '../app.ts';
import { isWarehouse, ticketShownTo } from '../auth/need-to-know.ts';
import { KEYED, senderOf } from '../repeats.ts';

const Words = z.strictObject({ text: MessageText });

const Filter = Paging.extend({
  status: filter(Ticket.shape.status),
  priority: filter(Ticket.shape.priority),
  unanswered: filter(z.stringbool()),
  kind: filter(Id),
  owner: filter(Id),
  customerId: filter(Id),
  orderId: filter(Id),
  refundId: filter(Id),
});

export function ticketRoutes(app: App, desk: Desk): void {
  const config = { access: ['backend', ...STAFF] } as const;
  const ticketAt = async ({ params, caller }: FastifyRequest<{ Params: { id: string } }>): Promise<Ticket> => {
    const ticket = await findTicket(desk.db, params.id, { forWarehouse: isWarehouse(caller) });
    if (!ticket) throw notFound('ticket', params.id);
    return ticketShownTo(caller, ticket);
  };

  app.get(
    '/v1/tickets',
    {
      config,
      schema: { summary: 'List tickets, newest first', querystring: Filter, response: { 200: paged(Ticket) } },
    },
    async ({ query, caller }) => {
      const page = await listTickets(desk.db, { ...query, forWarehouse: isWarehouse(caller) });
      return { ...page, items: page.items.map((ticket) => ticketShownTo(caller, ticket)) };
    },
  );

  app.post(
    '/v1/tickets',
    {
      config: { access: SUPPORT },
      schema: { summary: 'Open a ticket for a customer', body: TicketRequest, response: { 200: Ticket } },
    },
    (request) => raiseTicket(desk, request.body, actorOf(request)),
  );

  app.get(
    '/v1/tickets/:id',
    { config, schema: { summary: 'Read a ticket', params: ById, response: { 200: Ticket } } },
    ticketAt,
  );

  app.get(
    '/v1/tickets/:id/notes',
    {
      config,
      schema: { summary: "A ticket's notes, replies and answers", params: ById, response: { 200: listed(TicketNote) } },
    },
    async (request) => {
      const notes = await notesOn(desk.db, [(await ticketAt(request)).id]);
      return { items: notes.filter(({ kind }) => kind !== 'answer' || !isWarehouse(request.caller)) };
    },
  );

  app.post(
    '/v1/tickets/:id/notes',
    {
      config,
      schema: {
        summary: 'Add a note for staff',
        params: ById,
        headers: KEYED,
        body: Words,
        response: { 200: TicketNote },
      },
    },
    async (request) => addNote(desk, await ticketAt(request), request.body.text, senderOf(request)),
  );

  app.post(
    '/v1/tickets/:id/replies',
    {
      config: { access: SUPPORT },
      schema: {
        summary: "Reply to the customer, in their chat and in the thread of the ticket's refund",
        params: ById,
        headers: KEYED,
        body: Words,
        response: { 200: TicketNote },
      },
    },
    async (request) => replyToTicket(desk, await ticketAt(request), request.body.text, senderOf(request)),
  );

  app.post(
    '/v1/tickets/:id/assign',
    {
      config,
      schema: {
        summary: 'Give a ticket an owner, or none',
        params: ById,
        body: z.strictObject({
          owner: Id.nullable(),
          from: Id.nullable().optional().describe('A 409 unless this is its owner now'),
        }),
        response: { 200: Ticket },
      },
    },
    async (request) => {
      const ticket = await assignTicket(desk, await ticketAt(request), request.body, actorOf(request));
      return ticketShownTo(request.caller, ticket);
    },
  );

  app.post(
    '/v1/tickets/:id/resolve',
    {
      config,
      schema: {
        summary: 'Resolve a ticket, and tell the customer if they know of it',
        headers: KEYED,
        params: ById,
        body: z.strictObject({
          resolution: filter(MessageText).describe('For staff'),
          reply: filter(MessageText).describe('For the customer'),
        }),
        response: { 200: Ticket },
      },
    },
    async (request) => {
      const open = await ticketAt(request);
      const { caller } = request;
      const mayAnswer = isAmong(caller, ['relay', 'supervisor']) && caller.id !== open.details.staff;
      if (open.kind === 'approval_request' && !mayAnswer)
        throw new Problem('forbidden', 'A request for approval is answered by a supervisor other than its author');
      if (request.body.reply && isWarehouse(caller))
        throw new Problem('forbidden', 'reply: the warehouse does not write to customers');
      const ticket = await resolveTicket(desk, open, request.body, senderOf(request));
      return ticketShownTo(request.caller, ticket);
    },
  );
}
