import { decimalPlaces } from '../../domain/currency.ts';
import { sumBy } from '../../domain/money.ts';
import { type Order, paidFor } from '../../domain/order.ts';
import type { Terms } from '../../domain/quote.ts';
import { type Figure, POINTS } from './amounts.ts';
import type { Deed, Process } from './claims.ts';

export interface RefundRecord {
  id: string;
  orderId?: string | null;
  status: string;
  /** Paid before the goods are back. */
  paidEarly?: boolean;
  quote?: Terms | null;
}

export interface CreditRecord {
  amount: number;
  currency: string;
  orderId?: string;
}

/** The signed-in customer's records, read by code. Nothing that the customer or the model wrote belongs here. */
export interface Backing {
  orders?: readonly Order[];
  refunds?: readonly RefundRecord[];
  /** Quotes that nobody has confirmed: they back their figures, and no promise. */
  quotes?: readonly Terms[];
  /** Store credit or freight that is booked. */
  credits?: readonly CreditRecord[];
  tickets?: readonly string[];
  /** Other things that may be named: return waybills, the customer's phone, an order id that was not found. */
  references?: readonly string[];
  /** What else the records show as done. */
  done?: readonly ('message_sent' | 'replaced' | 'order_changed')[];
  /** The texts of knowledge hits, and carriers' traces. */
  passages?: readonly string[];
}

export type Sum = Omit<Figure, 'text'>;

/** One record that makes a claim true, with the sums that may be named in the same breath. */
export interface Evidence {
  orderId?: string | null;
  sums: Sum[];
}

const ENDED = ['refused', 'rejected', 'withdrawn', 'expired'];
/** An even exchange is completed with nothing refunded. */
const isPaid = ({ status, paidEarly, quote }: RefundRecord): boolean =>
  paidEarly === true || (status === 'completed' && quote?.total !== 0);

const ACCEPTED = [
  'awaiting_payment',
  'awaiting_return',
  'awaiting_receipt',
  'paying',
  'awaiting_dispatch',
  'completed',
];

function sums(currency: string, amounts: number[], payments: readonly { points?: number }[] = []): Sum[] {
  const unit = 10 ** decimalPlaces(currency);
  return [
    ...amounts.map((amount) => ({ value: Math.abs(amount) / unit, currency })),
    ...payments.flatMap(({ points }) => (points === undefined ? [] : [{ value: points, currency: POINTS }])),
  ];
}

function payable(quote: Terms | null | undefined): Sum[] {
  if (!quote) return [];
  const parts = [...quote.payments, ...quote.lines].map((part) => part.amount);
  // A counter-offer or a cap pays less than the lines say.
  const amounts = [quote.total, quote.cash, quote.shipping, ...parts].filter((amount) => amount <= quote.total);
  return sums(quote.currency, amounts, quote.payments);
}

function quoteSums(quote: Terms): Sum[] {
  const lines = quote.lines.flatMap((line) => [line.listPrice, line.discount, line.tax, line.amount]);
  return [...payable(quote), ...sums(quote.currency, [quote.adjustment, ...lines])];
}

function orderSums(order: Order): Sum[] {
  const amounts = [
    paidFor(order),
    order.shippingFee,
    sumBy(order.lines, (line) => line.unitPrice * line.quantity),
    sumBy(order.discounts, (discount) => discount.amount),
    ...order.lines.flatMap((line) => [line.unitPrice, line.unitPrice * line.quantity, line.tax ?? 0]),
    ...order.discounts.flatMap((discount) => [discount.amount, discount.threshold]),
    ...order.payments.flatMap((payment) => [payment.amount, payment.refundedElsewhere ?? 0]),
  ];
  return sums(order.currency, amounts, order.payments);
}

function quotesOf({ quotes = [], refunds = [] }: Backing): Terms[] {
  return [...quotes, ...refunds.flatMap((refund) => refund.quote ?? [])];
}

/** The sums that may be named of a refund that comes about so. Undefined if the records rule it out. */
export function sumsAllowed(process: Process, { quotes = [], refunds = [], orders = [] }: Backing): Sum[] | undefined {
  const { onYesAlone, inFull, atOnce, guaranteed } = process;
  const live = refunds.flatMap(({ status, quote }) => (ENDED.includes(status) ? [] : (quote ?? [])));
  const standing = [...quotes, ...live].filter(
    ({ outcome, total, kind }) =>
      outcome !== 'refused' &&
      (!inFull || orders.some((order) => paidFor(order) === total)) &&
      (!atOnce || kind !== 'return') &&
      (!onYesAlone || outcome === 'auto'),
  );
  // With no quote at all it is the general rule, to which nothing may be added.
  const general = !inFull && !atOnce && (!onYesAlone || quotesOf({ quotes, refunds }).length === 0);
  return !guaranteed && (general || standing.length > 0) ? standing.flatMap(payable) : undefined;
}

export function recordedSums(backing: Backing): Sum[] {
  return [
    ...(backing.orders ?? []).flatMap(orderSums),
    ...quotesOf(backing).flatMap(quoteSums),
    ...(backing.credits ?? []).flatMap((credit) => sums(credit.currency, [credit.amount])),
  ];
}

export function orderIdsOf({ orders = [], refunds = [] }: Backing): string[] {
  return [...orders.map((order) => order.id), ...refunds.flatMap((refund) => refund.orderId ?? [])];
}

export function recordedReferences(backing: Backing): string[] {
  const { orders = [], refunds = [], tickets = [], references = [] } = backing;
  const shipments = orders.flatMap((order) => [order, ...order.lines]).flatMap((part) => part.shipment ?? []);
  return [
    ...orderIdsOf(backing),
    ...shipments.map((shipment) => shipment.trackingNumber),
    ...refunds.map((refund) => refund.id),
    ...tickets,
    ...references,
  ];
}

export function evidenceFor(deed: Deed, backing: Backing): Evidence[] {
  const { orders = [], refunds = [], credits = [], tickets = [], done = [] } = backing;
  const refundsThat = (test: (refund: RefundRecord) => boolean): Evidence[] =>
    refunds.filter(test).map((refund) => ({ orderId: refund.orderId, sums: payable(refund.quote) }));
  const ordersThat = (test: (order: Order) => boolean): Evidence[] =>
    orders.filter(test).map((order) => ({ orderId: order.id, sums: orderSums(order) }));
  const accepted = (refund: RefundRecord): boolean => ACCEPTED.includes(refund.status);
  const general = (isTrue: boolean): Evidence[] => (isTrue ? [{ sums: recordedSums(backing) }] : []);

  switch (deed) {
    case 'refunded':
      return [...refundsThat(isPaid), ...ordersThat((o) => o.status === 'refunded')];
    case 'not_refunded': {
      const paid = evidenceFor('refunded', backing).map(({ orderId }) => orderId);
      if (paid.length === 0) return general(true);
      return [
        ...refundsThat(({ status }) => status !== 'completed' && !ENDED.includes(status)),
        ...ordersThat(({ id }) => !paid.includes(id)),
      ];
    }
    case 'will_refund':
    case 'approved':
    case 'will_approve':
      return refundsThat(accepted);
    case 'refund_started':
      return refundsThat(({ status }) => !ENDED.includes(status));
    case 'withdrawn':
      return refundsThat(({ status }) => status === 'withdrawn');
    case 'cancelled':
      return [
        ...ordersThat(({ status }) => status === 'cancelled'),
        ...refundsThat(({ status, quote }) => status === 'completed' && quote?.kind === 'cancel'),
      ];
    case 'coupon_restored':
      return refunds
        .filter(accepted)
        .filter(
          ({ quote }) => quote?.coupons.some((c) => c.action === 'restore') || quote?.payments.some((p) => p.points),
        )
        .map(({ orderId, quote }) => ({ orderId, sums: quote ? quoteSums(quote) : [] }));
    case 'compensated':
      return credits.map(({ orderId, amount, currency }) => ({ orderId, sums: sums(currency, [amount]) }));
    case 'shipped':
      return ordersThat(
        (order) => ['shipped', 'delivered'].includes(order.status) || order.lines.some((l) => l.shipment),
      );
    case 'ticket_opened':
      return general(tickets.length > 0);
    case 'message_sent':
    case 'replaced':
    case 'order_changed':
      return general(done.includes(deed));
  }
}
