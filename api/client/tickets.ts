import type { Ticket, TicketRequest } from '../../domain/ticket.ts';
import type { TicketNote } from '../../store/views/shop.ts';
import { type Page, type Paging, path, type Transport } from './transport.ts';

export class Tickets {
  constructor(private readonly http: Transport) {}

  list(
    query: Paging & {
      status?: Ticket['status'];
      priority?: Ticket['priority'];
      unanswered?: boolean;
      kind?: string;
      owner?: string;
      customerId?: string;
      orderId?: string;
      refundId?: string;
    } = {},
  ): Promise<Page<Ticket>> {
    return this.http.json('GET', '/v1/tickets', { query });
  }

  /** `text` is for staff. While it is open, the same request gives the same ticket. */
  open(request: TicketRequest): Promise<Ticket> {
    return this.http.json('POST', '/v1/tickets', { body: request });
  }

  get(id: string): Promise<Ticket> {
    return this.http.json('GET', path`/v1/tickets/${id}`);
  }

  /** Its notes, replies and the customer's answers, oldest first. */
  notes(id: string): Promise<{ items: TicketNote[] }> {
    return this.http.json('GET', path`/v1/tickets/${id}/notes`);
  }

  addNote(id: string, text: string): Promise<TicketNote> {
    return this.http.json('POST', path`/v1/tickets/${id}/notes`, { body: { text } });
  }

  /** To the customer's chat. If the ticket has a refund, it goes to that refund's thread too. */
  reply(id: string, text: string): Promise<TicketNote> {
    return this.http.json('POST', path`/v1/tickets/${id}/replies`, { body: { text } });
  }

  /** With `from`, a 409 unless that is its owner now. */
  assign(id: string, owner: string | null, from?: string | null): Promise<Ticket> {
    return this.http.json('POST', path`/v1/tickets/${id}/assign`, { body: { owner, from } });
  }

  /** `resolution` is for staff, and `reply` for the customer. A 409 for a ticket that closes by itself. */
  resolve(id: string, resolution?: string, reply?: string): Promise<Ticket> {
    return this.http.json('POST', path`/v1/tickets/${id}/resolve`, { body: { resolution, reply } });
  }
}
