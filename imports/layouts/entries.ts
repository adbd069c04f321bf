import { createHash } from 'node:crypto';
import { share, sum, sumBy } from '../../domain/money.ts';
import type { Fee, OrderInput, OrderStatus, Payment, Shipment } from '../../domain/order.ts';
import { DAY_MS } from '../../policies/policy.ts';
import type { Column, Row } from '../row.ts';

export type Line = OrderInput['lines'][number];
export type Discount = NonNullable<OrderInput['discounts']>[number];

const GUEST = 'guest-';
const LONGEST_DELIVERY_MS = 30 * DAY_MS;

/**
 * Exports seldom number their lines, and a position changes when a sheet is sorted. An id made from what was sold
 * stays the same in the next export, so a refunded unit stays refunded.
 */
export function withIds(lines: readonly (Omit<Line, 'id'> & { id?: string | undefined })[]): Line[] {
  const seen = new Map<string, number>();
  return lines.map(({ id, ...line }) => {
    if (id !== undefined) return { id, ...line };
    const identity = JSON.stringify([line.sku ?? line.name, line.options, line.unitPrice, line.quantity]);
    const digest = createHash('sha256').update(identity).digest('hex').slice(0, 8);
    const nth = (seen.get(digest) ?? 0) + 1;
    seen.set(digest, nth);
    return { id: nth === 1 ? `L-${digest}` : `L-${digest}-${nth}`, ...line };
  });
}

export function listPrice(line: Pick<Line, 'unitPrice' | 'quantity'>): number {
  return line.unitPrice * line.quantity;
}

/** An order's discounts from what each line was reduced by, and what the order was besides. */
export function discountsOf(
  lines: readonly Line[],
  byLine: readonly number[],
  rest: number,
  kind = 'promotion',
): Discount[] {
  const own = lines.map(({ id }, at) => ({ id: `D-${id}`, kind: 'promotion', amount: byLine[at] ?? 0, lineIds: [id] }));
  return [...own, { id: 'D1', kind, amount: rest }].filter((discount) => discount.amount > 0);
}

/** Puts an order's tax on its lines in proportion to `weights`. Running totals keep the sum exact. */
export function withTax(lines: readonly Line[], tax: number, weights: readonly number[]): Line[] {
  const used = sum(weights) > 0 ? weights : lines.map(() => 1);
  const whole = sum(used);
  let before = 0;
  return lines.map((line, at) => {
    const upTo = before + (used[at] ?? 0);
    const part = share(tax, upTo, whole) - share(tax, before, whole);
    before = upTo;
    return part > 0 ? { ...line, tax: (line.tax ?? 0) + part } : line;
  });
}

/** What the payments must add up to. */
export function amountDue({
  lines,
  discounts = [],
  shippingFee = 0,
  fees = [],
}: {
  lines: Line[];
  discounts?: Discount[];
  shippingFee?: number;
  fees?: Fee[];
}): number {
  return (
    sumBy(lines, (line) => listPrice(line) + (line.tax ?? 0)) -
    sumBy(discounts, ({ amount }) => amount) +
    shippingFee +
    sumBy(fees, ({ amount }) => amount)
  );
}

/** One fee of each kind, named by it, so that its id is the same in the next export. */
export function feesOf(charged: readonly (readonly [kind: string, amount: number])[]): Fee[] | undefined {
  const fees = [...new Set(charged.map(([kind]) => kind))]
    .map((kind) => ({ id: kind, kind, amount: sumBy(charged, ([other, amount]) => (other === kind ? amount : 0)) }))
    .filter(({ amount }) => amount > 0);
  return fees.length > 0 ? fees : undefined;
}

/** For an export that never says that a parcel has arrived. One that left long ago is not on its way. */
export function afterDispatch({ table }: Row, shippedAt: string): 'shipped' | 'delivered' {
  return (
    table.conventions.fulfilled ?? (Date.now() - Date.parse(shippedAt) > LONGEST_DELIVERY_MS ? 'delivered' : 'shipped')
  );
}

/** Where an order's lines are at different stages, each says which. */
export function withStatuses(lines: readonly Line[], statuses: readonly (OrderStatus | undefined)[]): Line[] {
  const open = statuses.map((status) =>
    status === 'pending' || status === 'shipped' || status === 'delivered' ? status : undefined,
  );
  const differ = new Set(open.filter(Boolean)).size > 1;
  return lines.map((line, at) => (differ && open[at] ? { ...line, status: open[at] } : line));
}

/** The single payment of an export that gives only a total. */
export function onePayment(status: OrderStatus, payment: Omit<Payment, 'id'>): Payment[] {
  if (status === 'unpaid' || payment.amount === 0) return [];
  return [{ id: 'P1', ...payment, refundedElsewhere: payment.refundedElsewhere || undefined }];
}

export function isClosed(status: OrderStatus): boolean {
  return status === 'cancelled' || status === 'refunded';
}

/** Once anything has left the warehouse, an order is no longer one that can simply be cancelled. */
export function overallStatus(statuses: readonly OrderStatus[]): OrderStatus | undefined {
  const open = new Set(statuses.filter((status) => !isClosed(status)));
  if (open.size === 0) return statuses.includes('refunded') ? 'refunded' : statuses[0];
  if (open.has('unpaid')) return 'unpaid';
  return open.size === 1 ? [...open][0] : 'shipped';
}

/** Marketplaces mask buyers as "t**8", which would make one customer of many. */
export function unmasked(value: string | undefined): string | undefined {
  return value?.includes('*') ? undefined : value;
}

/** An order whose buyer is unknown belongs to a customer of its own. Shop software writes 0 for a guest. */
export function customerIdOr(account: string | undefined, orderId: string): string {
  return (account !== '0' && unmasked(account)) || GUEST + orderId;
}

export function isGuest(order: { id: string; customerId: string }): boolean {
  return order.customerId === GUEST + order.id;
}

export function shipmentIn(row: Row, carrier: Column | undefined, number: Column | undefined): Shipment | undefined {
  const trackingNumber = row.code(number)?.replace(/^No[:：]\s*/i, '');
  return trackingNumber ? { carrier: row.text(carrier) ?? 'unknown', trackingNumber } : undefined;
}

export function latest(instants: readonly string[]): string | undefined {
  return instants.toSorted((a, b) => Date.parse(a) - Date.parse(b)).at(-1);
}

export function earliest(instants: readonly string[]): string | undefined {
  return instants.toSorted((a, b) => Date.parse(a) - Date.parse(b))[0];
}
