import { DateTime } from 'luxon';
import type { Desk } from '../../cases/desk.ts';
import { waybillsOnTheirWay } from '../../cases/intake/lookup.ts';
import type { Locale } from '../../domain/fields.ts';
import { formatMoney } from '../../domain/money.ts';
import { type Order, paidFor, type Shipment } from '../../domain/order.ts';
import type { Parcel, Parcels } from '../../domain/parcel.ts';
import type { Terms } from '../../domain/quote.ts';
import type { Refund } from '../../domain/refund.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { listItems } from '../../policies/explain.ts';
import type { Voice } from '../../policies/messages.ts';
import { DAY_MS, entry, type Policy } from '../../policies/policy.ts';
import { remedyAskedFor } from '../../policies/requests.ts';
import type { StockItem } from '../../providers/shop/stock.ts';
import type { StaffPhrases } from '../assistant/phrases.ts';
import { CHAT_VARIABLES, type ChatPhrases } from './phrases.ts';

type TopicPhrase = Extract<keyof typeof CHAT_VARIABLES, `topic_${string}`>;

export interface Delivery {
  lines: string[];
  /** `unknown`: it is still to come, and nobody has said when. */
  outlook: 'on_time' | 'late' | 'stalled' | 'unknown';
}

/** Records put into words, in one language. Customers, staff and models are all told the same. */
export class Wording implements Voice {
  readonly policy: Policy;
  readonly t: Voice['t'];
  readonly chat: ChatPhrases;
  readonly staff: StaffPhrases;

  constructor(
    desk: Desk,
    readonly locale: Locale,
  ) {
    this.policy = desk.policy;
    this.t = desk.messages.refund[locale];
    this.chat = desk.support.chat[locale];
    this.staff = desk.support.staff[locale];
  }

  private local(time: string): DateTime {
    return DateTime.fromISO(time, { zone: this.policy.shop.timeZone, locale: this.locale });
  }

  /** An estimate holds until its day is over. */
  private hasPassed(time: string): boolean {
    return this.local(time).endOf('day').toMillis() < Date.now();
  }

  date(time: string): string {
    return this.local(time).toFormat(this.chat('date'));
  }

  items(order: Order): string {
    return listItems(this, order.lines);
  }

  choice(order: Order, index: number): string {
    const status = this.chat(`status_${order.status}`);
    return this.chat('order_choice', { number: index + 1, order: order.id, items: this.items(order), status });
  }

  order(order: Order): string {
    return this.chat('order', {
      order: order.id,
      items: this.items(order),
      status: this.chat(`status_${order.status}`),
      placed: this.date(order.placedAt),
      amount: formatMoney(paidFor(order), order.currency),
    });
  }

  private trace(parcel: Parcel | undefined): string {
    const trace = parcel?.latestTrace?.replace(/[。.]$/, '') ?? this.chat(`parcel_${parcel?.state ?? 'no_trace'}`);
    return parcel?.lastMovedAt ? this.chat('trace', { trace, date: this.date(parcel.lastMovedAt) }) : trace;
  }

  parcel({ carrier, trackingNumber: waybill }: Shipment, parcel: Parcel | undefined): string {
    return this.chat('parcel', { carrier, waybill, trace: this.trace(parcel) });
  }

  private awaited(due: string | undefined, [none, ahead, passed]: Due): Delivery {
    if (!due) return { lines: [this.chat(none)], outlook: 'unknown' };
    const late = this.hasPassed(due);
    return { lines: [this.chat(late ? passed : ahead, { date: this.date(due) })], outlook: late ? 'late' : 'on_time' };
  }

  /** Where the goods are, with the arrival estimate or word that there is none. */
  delivery(order: Order, parcels: Parcels): Delivery {
    if (order.status === 'pending') return this.awaited(order.shipBy, SHIPPING);
    if (order.status !== 'shipped') {
      const date = order.status === 'delivered' && order.deliveredAt && this.date(order.deliveredAt);
      return { lines: date ? [this.chat('delivered_on', { date })] : [], outlook: 'on_time' };
    }
    const shipments = waybillsOnTheirWay(order).map((one) => ({ ...one, parcel: entry(parcels, one.trackingNumber) }));
    const traces = shipments.map((one) => this.parcel(one, one.parcel));
    const coming = shipments.filter(({ parcel }) => !parcel || ['moving', 'no_trace'].includes(parcel.state));
    if (shipments.length > 0 && coming.length === 0) return { lines: traces, outlook: 'on_time' };

    const estimates = coming.flatMap(({ parcel }) => parcel?.estimatedDelivery ?? []);
    const latest = estimates.sort((a, b) => Date.parse(a) - Date.parse(b)).at(-1);
    const { lines, outlook } = this.awaited(latest ?? order.estimatedDelivery, ARRIVAL);
    const all = [...(traces.length > 0 ? traces : [this.chat('no_waybill')]), ...lines];
    return { lines: all, outlook: this.idleDays(parcels) > this.policy.review.stalledAfterDays ? 'stalled' : outlook };
  }

  idleDays(parcels: Parcels): number {
    const moved = Object.values(parcels).flatMap(({ state, lastMovedAt }) => (state === 'moving' && lastMovedAt) || []);
    return Math.max(0, ...moved.map((time) => (Date.now() - Date.parse(time)) / DAY_MS));
  }

  /** What a case gives: its sum, or what it sends. */
  worth({ total, currency, outbound }: Terms): string {
    return outbound.length > 0 ? listItems(this, outbound) : formatMoney(total, currency);
  }

  /** What a case is called, if it is not for a refund. */
  remedy({ state: { request, quoted } }: Refund): string | undefined {
    const remedy = remedyAskedFor(request, quoted?.order);
    return remedy === 'refund' ? undefined : this.topic(request.reason === 'price_drop' ? 'price_protection' : remedy);
  }

  refund(refund: Refund): string {
    const { orderId, status, state } = refund;
    const remedy = this.remedy(refund);
    const terms = state.quoted?.terms.outcome === 'refused' ? undefined : state.quoted?.terms;
    const own = terms?.outbound.length ? entry(SENDING, status) : remedy && status === 'refused' && 'remedy_refused';
    const paidEarly = status === 'awaiting_receipt' && state.trip.advance === 'paid' && 'refund_paid_early';
    const held = status === 'paying' && state.ledger.heldSince && 'refund_held';
    const values = { order: orderId ?? '?', status: this.chat(held || paidEarly || own || `refund_${status}`) };
    if (!terms) return remedy ? this.chat('remedy', { ...values, remedy }) : this.chat('refund', values);
    const amount = this.worth(terms);
    return remedy
      ? this.chat('remedy_with_terms', { ...values, remedy, terms: amount })
      : this.chat('refund_with_amount', { ...values, amount });
  }

  topic(kind: string): string {
    return this.chat(Object.hasOwn(CHAT_VARIABLES, `topic_${kind}`) ? (`topic_${kind}` as TopicPhrase) : 'topic_other');
  }

  topicLabel(kind: string): string {
    return this.topic(kind).replace(/^./, (first) => first.toUpperCase());
  }

  refundLabel(order?: Order): string {
    return this.chat(order?.status === 'pending' ? 'choice_cancel' : 'choice_refund');
  }

  /** Its summary, details and resolution are written for staff, and stay out. */
  ticket({ id, kind, orderId, createdAt, status, owner }: Ticket): string {
    const stands = this.chat(status === 'resolved' ? 'ticket_resolved' : owner ? 'ticket_taken' : 'ticket_waiting');
    const values = { ticket: id, topic: this.topic(kind), date: this.date(createdAt), status: stands };
    return orderId ? this.chat('ticket', { ...values, order: orderId }) : this.chat('ticket_no_order', values);
  }

  stock({ sku, name, warehouses }: StockItem): string {
    const total = warehouses.reduce((sum, { quantity }) => sum + quantity, 0);
    const each = warehouses.slice(0, 10).map((warehouse) => this.staff('warehouse', warehouse));
    return this.staff('stock', { sku, name, total, warehouses: each.join(this.t('separator')) });
  }
}

const SENDING = { paying: 'refund_awaiting_dispatch', completed: 'remedy_sent' } as const;
const SHIPPING = ['no_ship_date', 'ships_by', 'ship_date_passed'] as const;
const ARRIVAL = ['no_estimate', 'arrives', 'arrival_passed'] as const;
type Due = typeof SHIPPING | typeof ARRIVAL;

/** Never splits a character, which PostgreSQL would refuse. */
export function excerpt(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, ' ').trim()];
  return characters.length > length ? `${characters.slice(0, length).join('')}…` : characters.join('');
}
