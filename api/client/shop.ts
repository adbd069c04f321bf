import type { CustomerToken, Erasure } from '../../domain/account.ts';
import type { Chargeback, ChargebackDetails } from '../../domain/chargeback.ts';
import type { Customer } from '../../domain/customer.ts';
import type { Ignored } from '../../domain/ignored.ts';
import type { Order, OrderInput } from '../../domain/order.ts';
import type { Parcel } from '../../domain/parcel.ts';
import type { Product } from '../../domain/product.ts';
import type { Quote } from '../../domain/quote.ts';
import type { QuoteRequest } from '../../domain/request.ts';
import type { SandboxFault, SandboxLedger } from '../../domain/sandbox.ts';
import type { CustomerOrder, CustomerTicket, DemoCustomer, TicketNote } from '../../store/views/shop.ts';
import { type Page, type Paging, path, type Transport } from './transport.ts';

export class Orders {
  constructor(private readonly http: Transport) {}

  put(order: OrderInput): Promise<Order & Ignored> {
    return this.http.json('PUT', path`/v1/orders/${order.id}`, { body: order });
  }

  get(id: string): Promise<Order> {
    return this.http.json('GET', path`/v1/orders/${id}`);
  }

  /** Says where a chargeback stands. While one is open, nothing is paid or released on its order. */
  putDispute(orderId: string, disputeId: string, details: ChargebackDetails): Promise<Chargeback> {
    return this.http.json('PUT', path`/v1/orders/${orderId}/disputes/${disputeId}`, { body: details });
  }

  disputes(orderId: string): Promise<{ items: Chargeback[] }> {
    return this.http.json('GET', path`/v1/orders/${orderId}/disputes`);
  }

  quote(orderId: string, request: QuoteRequest): Promise<Quote> {
    return this.http.json('POST', '/v1/quotes', { body: { orderId, ...request } });
  }
}

export class Products {
  constructor(private readonly http: Transport) {}

  put(product: Product): Promise<Product> {
    return this.http.json('PUT', path`/v1/products/${product.sku}`, { body: product });
  }

  get(sku: string): Promise<Product> {
    return this.http.json('GET', path`/v1/products/${sku}`);
  }

  /** The variants of an order's goods, or with `q` a search. A customer may ask for their own order. */
  forOrder(orderId: string, q?: string): Promise<{ items: Product[] }> {
    return this.http.json('GET', path`/v1/orders/${orderId}/products`, { query: { q } });
  }
}

export class Customers {
  constructor(private readonly http: Transport) {}

  put({ id, ...details }: Customer): Promise<Customer & Ignored> {
    return this.http.json('PUT', path`/v1/customers/${id}`, { body: details });
  }

  get(id: string): Promise<Customer> {
    return this.http.json('GET', path`/v1/customers/${id}`);
  }

  /** For staff: by any part of an id, name, e-mail, order id or phone number. */
  find(q: string): Promise<{ items: Customer[] }> {
    return this.http.json('GET', '/v1/customers', { query: { q } });
  }

  /** Newest first. `q` is part of an order's id or of a product's name. */
  orders(id: string, query: Paging & { q?: string } = {}): Promise<Page<CustomerOrder>> {
    return this.http.json('GET', path`/v1/customers/${id}/orders`, { query });
  }

  order(id: string, orderId: string): Promise<CustomerOrder> {
    return this.http.json('GET', path`/v1/customers/${id}/orders/${orderId}`);
  }

  tickets(id: string): Promise<{ items: CustomerTicket[] }> {
    return this.http.json('GET', path`/v1/customers/${id}/tickets`);
  }

  /** The customer's own words on one of their tickets, which flag it for staff. */
  answerTicket(id: string, ticketId: string, text: string): Promise<TicketNote> {
    return this.http.json('POST', path`/v1/customers/${id}/tickets/${ticketId}/answers`, { body: { text } });
  }

  /** For the shop's backend. The token is the `apiKey` of that customer's own client. */
  createToken(customerId: string, { ttlSeconds }: { ttlSeconds?: number } = {}): Promise<CustomerToken> {
    return this.http.json('POST', '/v1/customer-tokens', { body: { customerId, ttlSeconds } });
  }

  /** A 409 with `refundIds` while any of their refunds is live. */
  erase(id: string): Promise<Erasure> {
    return this.http.json('POST', path`/v1/customers/${id}/erase`, { body: {} });
  }
}

/** It needs no credentials, and answers 404 unless the shop's `demo` is true. */
export class Demo {
  constructor(private readonly http: Transport) {}

  customers(): Promise<{ items: DemoCustomer[] }> {
    return this.http.json('GET', '/v1/demo/customers');
  }

  createToken(customerId: string): Promise<CustomerToken> {
    return this.http.json('POST', '/v1/demo/customer-tokens', { body: { customerId } });
  }
}

export class Sandbox {
  constructor(private readonly http: Transport) {}

  ledger(orderId?: string): Promise<SandboxLedger> {
    return this.http.json('GET', '/v1/sandbox/ledger', { query: { orderId } });
  }

  setFault(fault: SandboxFault): Promise<SandboxFault> {
    return this.http.json('PUT', '/v1/sandbox/faults', { body: fault });
  }

  setParcel(trackingNumber: string, parcel: Parcel): Promise<Parcel> {
    return this.http.json('PUT', path`/v1/sandbox/parcels/${trackingNumber}`, { body: parcel });
  }
}
