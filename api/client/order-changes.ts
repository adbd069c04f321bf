import type { Locale } from '../../domain/fields.ts';
import type { ChangeRequest, ChangeResult, OrderChange } from '../../domain/order-change.ts';
import { path, type Transport } from './transport.ts';

export class OrderChanges {
  constructor(private readonly http: Transport) {}

  /** It answers with the outcome, or after 10 seconds with `requested`. */
  request(
    body: ChangeRequest & { locale?: Locale },
    { idempotencyKey }: { idempotencyKey?: string } = {},
  ): Promise<OrderChange> {
    const headers = idempotencyKey ? { 'idempotency-key': idempotencyKey } : undefined;
    return this.http.json('POST', '/v1/order-changes', { body, headers });
  }

  get(id: string): Promise<OrderChange> {
    return this.http.json('GET', path`/v1/order-changes/${id}`);
  }

  /** Newest first. */
  list(orderId: string): Promise<{ items: OrderChange[] }> {
    return this.http.json('GET', '/v1/order-changes', { query: { orderId } });
  }

  /** For one that is `with_staff`. It closes the ticket and tells the customer. */
  recordResult(id: string, outcome: ChangeResult): Promise<OrderChange> {
    return this.http.json('POST', path`/v1/order-changes/${id}/result`, { body: { outcome } });
  }

  retry(id: string): Promise<OrderChange> {
    return this.http.json('POST', path`/v1/order-changes/${id}/retry`, { body: {} });
  }
}
