import type { AttentionCause } from '../../domain/status.ts';
import type { Ticket } from '../../domain/ticket.ts';
import type {
  AttentionGroup,
  DueDispatch,
  ExpectedReturn,
  ManualPayout,
  QueueCounts,
  QueuedFreightClaim,
  RetryOutcome,
  ReviewQueue,
  StrayParcel,
} from '../../store/views/queues.ts';
import type { Page, Paging, Transport } from './transport.ts';

/** The work that waits for staff. All of it is cheap to poll. */
export class Queues {
  constructor(private readonly http: Transport) {}

  counts(): Promise<QueueCounts> {
    return this.http.json('GET', '/v1/queues');
  }

  /** Most urgent first. */
  reviews(query: { limit?: number } = {}): Promise<ReviewQueue> {
    return this.http.json('GET', '/v1/queues/reviews', { query });
  }

  /** Oldest first. */
  freightClaims(query: { limit?: number } = {}): Promise<{ items: QueuedFreightClaim[] }> {
    return this.http.json('GET', '/v1/queues/freight-claims', { query });
  }

  attention(): Promise<{ items: AttentionGroup[] }> {
    return this.http.json('GET', '/v1/queues/attention');
  }

  /** Asks up to 200 refunds to retry, and waits up to 10 seconds for how they fare. */
  retryAll(cause: AttentionCause, limit?: number): Promise<RetryOutcome> {
    return this.http.json('POST', '/v1/queues/attention/retry', { body: { cause, limit } });
  }

  /** Payouts that are manual, have failed for good, or were declined. Oldest first. */
  manualPayouts(query: Paging = {}): Promise<Page<ManualPayout>> {
    return this.http.json('GET', '/v1/queues/manual-payouts', { query });
  }
}

export class Returns {
  constructor(private readonly http: Transport) {}

  /** By waybill, order, refund, or a phone's last four or more digits. Without `q`: those that are awaited. */
  find(query: Paging & { q?: string } = {}): Promise<Page<ExpectedReturn>> {
    return this.http.json('GET', '/v1/returns', { query });
  }

  /** The replacements that wait to leave, oldest first. */
  dispatches(query: Paging & { q?: string } = {}): Promise<Page<DueDispatch>> {
    return this.http.json('GET', '/v1/dispatches', { query });
  }

  /** Opens a `late_parcel` or an `unknown_parcel` ticket. */
  reportStray(parcel: StrayParcel): Promise<Ticket> {
    return this.http.json('POST', '/v1/returns/stray-parcels', { body: parcel });
  }
}
