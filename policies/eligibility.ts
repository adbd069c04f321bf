import { DateTime } from 'luxon';
import { deliveredAtOf, isDelivered, isPending, type Order, type OrderLine } from '../domain/order.ts';
import type { Parcels } from '../domain/parcel.ts';
import type { RefusalCode, ReviewCode } from '../domain/quote.ts';
import type { QuoteRequest } from '../domain/request.ts';
import { type Whereabouts, whereabouts } from './goods.ts';
import { categoryOf, DAY_MS, type Policy } from './policy.ts';

export interface Situation {
  policy: Policy;
  order: Order;
  request: QuoteRequest;
  /** When the customer asked. Windows are judged at this time, however long the refund then takes. */
  now: Date;
  parcels?: Parcels;
}

export interface LineVerdict {
  refusal?: RefusalCode;
  review: ReviewCode[];
}

export function orderRefusal({ policy, order, request }: Situation): RefusalCode | undefined {
  if (order.status === 'unpaid') return 'order_unpaid';
  if (order.status === 'cancelled' || order.status === 'refunded') return 'order_closed';
  if (!order.refundable && policy.reasons[request.reason].fault === 'customer') return 'not_refundable';
  return undefined;
}

/** A time zone's calendar is most of what a quote costs, and matters only around the last day. */
function isWithin(now: Date, days: number, start: string, zone: string): boolean {
  const over = (now.getTime() - Date.parse(start)) / DAY_MS - days;
  if (Math.abs(over) > 2) return over < 0;
  return now.getTime() <= DateTime.fromISO(start, { zone }).plus({ days }).endOf('day').toMillis();
}

/** The window starts the day after delivery and runs to the end of its last day in the shop's time zone. */
export function windowOf(
  { policy, order, now }: Situation,
  line: OrderLine,
  days: number = categoryOf(policy, line).windowDays,
): 'inside' | 'passed' | 'unknown' {
  const deliveredAt = deliveredAtOf(order, line);
  if (isWithin(now, days, deliveredAt ?? order.placedAt, policy.shop.timeZone)) return 'inside';
  return deliveredAt ? 'passed' : 'unknown';
}

const NOT_RECEIVED: Readonly<Record<Whereabouts, LineVerdict>> = {
  delivered: { refusal: 'signed_for', review: [] },
  moving: { refusal: 'in_transit', review: [] },
  returning: { review: ['parcel_returned'] },
  stalled: { review: ['parcel_stalled'] },
  unshipped: { review: ['parcel_stalled'] },
};

function customerRefusal(situation: Situation, line: OrderLine): RefusalCode | undefined {
  const category = categoryOf(situation.policy, line);
  // Goods that are still on their way cannot have been opened.
  const onItsWay = category.physical && !isDelivered(situation.order, line);
  const condition = onItsWay ? 'unopened' : (situation.request.condition ?? 'unopened');
  if (category.excluded === 'always') return 'category_excluded';
  if (category.excluded === 'unless_unopened' && condition !== 'unopened') return 'category_excluded';
  if (windowOf(situation, line) === 'passed') return 'window_passed';
  return category.accepted.includes(condition) ? undefined : 'condition';
}

export function judgeLine(situation: Situation, line: OrderLine): LineVerdict {
  const { policy, order, request } = situation;
  const category = categoryOf(policy, line);
  const review: ReviewCode[] = category.review ? [category.review] : [];

  if (isPending(order, line)) return { review };
  if (request.reason === 'not_received') return NOT_RECEIVED[whereabouts(situation, line)];
  if (request.reason === 'missing_item') return { review: ['unverified_claim'] };

  const window = windowOf(situation, line);
  if (window === 'unknown') review.push('unknown_delivery_date');
  if (policy.reasons[request.reason].fault === 'merchant') {
    return { review: window === 'passed' ? [...review, 'late_defect'] : review };
  }
  return { refusal: customerRefusal(situation, line), review };
}
