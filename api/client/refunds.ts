import type { CommandBody, Decision, Receipt } from '../../domain/command.ts';
import type { Shipment } from '../../domain/order.ts';
import type { PickupRequest } from '../../domain/parcel.ts';
import type { AuditEvent, RefundView, ThreadMessage } from '../../domain/refund-view.ts';
import type { RefundRequest } from '../../domain/request.ts';
import type { RefundStatus } from '../../domain/status.ts';
import type { Review } from '../../store/views/queues.ts';
import { type Page, type Paging, path, type Transport } from './transport.ts';

/** A call that changes a refund answers with it once it next has to wait for someone, or after 10 seconds. */
export class Refunds {
  constructor(private readonly http: Transport) {}

  open(
    request: RefundRequest & { conversationId?: string },
    { idempotencyKey }: { idempotencyKey?: string } = {},
  ): Promise<RefundView> {
    return this.http.json('POST', '/v1/refunds', {
      body: request,
      headers: idempotencyKey ? { 'idempotency-key': idempotencyKey } : {},
    });
  }

  get(id: string): Promise<RefundView> {
    return this.http.json('GET', path`/v1/refunds/${id}`);
  }

  list(
    query: Paging & { customerId?: string; orderId?: string; status?: RefundStatus } = {},
  ): Promise<Page<RefundView>> {
    return this.http.json('GET', '/v1/refunds', { query });
  }

  thread(id: string): Promise<{ items: ThreadMessage[] }> {
    return this.http.json('GET', path`/v1/refunds/${id}/messages`);
  }

  /** For staff: all that a decision needs. */
  review(id: string): Promise<Review> {
    return this.http.json('GET', path`/v1/refunds/${id}/review`);
  }

  audit(id: string): Promise<{ items: AuditEvent[] }> {
    return this.http.json('GET', path`/v1/refunds/${id}/audit`);
  }

  /** The shop's checkout has collected an exchange's difference. */
  recordBalance(id: string, balance: CommandBody<'balance'>): Promise<RefundView> {
    return this.command(id, 'balance', balance);
  }

  recordDispatch(id: string, shipment: CommandBody<'dispatch'>): Promise<RefundView> {
    return this.command(id, 'dispatch', shipment);
  }

  say(id: string, text: string): Promise<RefundView> {
    return this.command(id, 'messages', { text });
  }

  amend(id: string, details: CommandBody<'details'>): Promise<RefundView> {
    return this.command(id, 'details', details);
  }

  confirm(id: string, quoteId: string): Promise<RefundView> {
    return this.command(id, 'confirm', { quoteId });
  }

  addPhoto(id: string, image: Blob): Promise<RefundView> {
    const form = new FormData();
    form.set('image', image, 'image');
    return this.command(id, 'evidence', form);
  }

  async photo(id: string, evidenceId: string): Promise<Blob> {
    return (await this.http.fetch('GET', path`/v1/refunds/${id}/evidence/${evidenceId}`)).blob();
  }

  dispute(id: string, text: string): Promise<RefundView> {
    return this.command(id, 'dispute', { text });
  }

  withdraw(id: string): Promise<RefundView> {
    return this.command(id, 'withdraw', {});
  }

  decide(id: string, decision: Decision): Promise<RefundView> {
    return this.command(id, 'decision', decision);
  }

  bookPickup(id: string, pickup: PickupRequest): Promise<RefundView> {
    return this.command(id, 'pickup', pickup);
  }

  recordShipment(id: string, shipment: Shipment): Promise<RefundView> {
    return this.command(id, 'shipment', shipment);
  }

  recordReceipt(id: string, receipt: Receipt): Promise<RefundView> {
    return this.command(id, 'receipt', receipt);
  }

  claimFreight(id: string, claim: CommandBody<'freight_claim'>): Promise<RefundView> {
    return this.command(id, 'freight-claim', claim);
  }

  decideFreight(id: string, decision: CommandBody<'freight_decision'>): Promise<RefundView> {
    return this.command(id, 'freight-decision', decision);
  }

  retry(id: string): Promise<RefundView> {
    return this.command(id, 'retry', {});
  }

  recordStop(id: string, stopped: boolean): Promise<RefundView> {
    return this.command(id, 'stop-result', { stopped });
  }

  recordManualPayout(id: string, payout: CommandBody<'manual_payout'>): Promise<RefundView> {
    return this.command(id, 'manual-payout', payout);
  }

  private command(id: string, name: string, body: unknown): Promise<RefundView> {
    return this.http.json('POST', path`/v1/refunds/${id}/${name}`, { body });
  }
}
