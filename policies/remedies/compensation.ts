import { DateTime } from 'luxon';
import { share } from '../../domain/money.ts';
import { isDelivered, type OrderLine } from '../../domain/order.ts';
import { claimedBefore, goodwillLeft, keeping, mayKeep } from '../allowances.ts';
import type { PricedOrder } from '../amounts.ts';
import type { Asking } from '../asking.ts';
import { shippingLeft } from '../charges.ts';
import { judgeLine, windowOf } from '../eligibility.ts';
import { hasShipped } from '../goods.ts';
import { leftIn, type Slice, spreadOver, totalOf } from '../left.ts';
import { categoryOf, entry } from '../policy.ts';
import { productOf, withTax } from '../products.ts';
import { namesASum } from '../requests.ts';
import { heldSku } from '../stand-ins.ts';
import { doubtIfKept } from './refund-only.ts';
import { grounds, type Pricing, type Remedy, type Verdict } from './remedy.ts';

function isMerchantFault({ policy, request }: Asking): boolean {
  return policy.reasons[request.reason].fault === 'merchant';
}

function forLateness({ policy, order }: Asking): number {
  return entry(policy.compensation?.lateDelivery ?? {}, order.currency) ?? 0;
}

/** A date alone holds to the end of that day in the shop's time zone. */
function isLate({ policy, order, now }: Asking, line: OrderLine): boolean {
  const missed = (promise: string | undefined, at: string = now.toISOString()): boolean => {
    const time = DateTime.fromISO(promise ?? '', { zone: policy.shop.timeZone });
    return Date.parse(at) > (promise?.includes('T') ? time : time.endOf('day')).toMillis();
  };
  if (!hasShipped(order, line)) return missed(order.shipBy) || missed(order.estimatedDelivery);
  const deliveredAt = line.deliveredAt ?? order.deliveredAt;
  if (!isDelivered(order, line)) return missed(order.estimatedDelivery);
  return deliveredAt !== undefined && missed(order.estimatedDelivery, deliveredAt);
}

/** What one unit cost above today's price, less what earlier drops have paid. */
function dropOn(input: Asking, priced: PricedOrder, slice: Slice): number {
  const line = input.order.lines.find(({ id }) => id === slice.lineId);
  const today = productOf(input, line && heldSku(line, slice))?.price ?? slice.net;
  return withTax(priced, slice.lineId, Math.max(0, slice.net - today), 'customer') - slice.dropped;
}

function judgeDrop(input: Asking, priced: PricedOrder, slice: Slice, line: OrderLine): Verdict {
  const { order } = priced;
  const days = input.policy.priceProtection?.days;
  const window = isDelivered(order, line) ? windowOf({ ...input, order }, line, days) : 'inside';
  const review: Verdict['review'] = window === 'unknown' ? ['unknown_delivery_date'] : [];
  if (!productOf(input, heldSku(line, slice))) return { refusal: 'unknown_product', review };
  if (window === 'passed' && !input.disputed) return { refusal: 'window_passed', days, review };
  return { refusal: dropOn(input, priced, slice) > 0 ? undefined : 'no_price_drop', review };
}

function judgeFault(input: Asking, line: OrderLine): Verdict {
  const verdict = judgeLine(input, line);
  if (namesASum(input.request)) return { review: verdict.review };
  if (!hasShipped(input.order, line)) return { refusal: 'not_shipped', review: [] };
  return { ...verdict, review: [...verdict.review, ...mayKeep(input, line)] };
}

/** Paid as given, out of the allowance. */
function asGoodwill(input: Asking, amount: number): Pick<Pricing, 'allowances' | 'review'> {
  const fixed = namesASum(input.request) ? 0 : forLateness(input);
  return { allowances: [{ amount }], review: amount > goodwillLeft(input, fixed) ? ['over_allowance'] : [] };
}

function price(input: Asking, priced: PricedOrder, slices: readonly Slice[]): Pricing {
  const { order, request, others } = input;
  const { reason, amount, covers } = request;
  const kept = { shippingGround: null, restoresCoupons: false };
  const way = reason === 'late_delivery' ? reason : 'goodwill';
  if (covers) {
    const shipping = Math.min(amount ?? Number.POSITIVE_INFINITY, shippingLeft(order, others));
    return { ...kept, keptAs: way, charges: { shipping, fees: [] }, ...asGoodwill(input, shipping) };
  }
  if (reason === 'price_drop') {
    const asks = slices.map((slice) => ({ ...slice, each: dropOn(input, priced, slice) }));
    return { ...kept, keptAs: reason, asks, review: [] };
  }

  const byShare = isMerchantFault(input) && amount === undefined;
  const coins = Math.ceil(totalOf(slices, ({ cost }) => cost) / priced.coin);
  const ofShare = (coins - share(coins, 100 - (request.share ?? 100), 100)) * priced.coin;
  const sum = Math.min(byShare ? ofShare : (amount ?? forLateness(input)), leftIn(slices));
  const asks = spreadOver(slices, sum, priced.coin);
  const { allowances, review } = byShare ? keeping(input, asks) : asGoodwill(input, sum);
  if (!isMerchantFault(input)) return { ...kept, keptAs: way, asks, allowances, review };
  return {
    ...kept,
    ...(sum === leftIn(slices) && grounds(input, priced, slices)),
    keptAs: 'fault',
    asks,
    allowances,
    review: [...review, ...claimedBefore(slices, ['fault', 'reship'])],
  };
}

/** Money back, and the goods are kept: a share for a fault, a drop in price, goodwill, or the shipping alone. */
export const compensation: Remedy = {
  refusal(input) {
    const { policy, order, request, others } = input;
    if (!(request.reason === 'price_drop' ? policy.priceProtection : policy.compensation)) return 'not_offered';
    if (request.covers) return shippingLeft(order, others) > 0 ? undefined : 'nothing_left';
    if (request.reason !== 'late_delivery' || namesASum(request)) return undefined;
    if (forLateness(input) === 0) return 'not_offered';
    if (others.some(({ keptAs }) => keptAs === 'late_delivery')) return 'nothing_left';
    return input.disputed || order.lines.some((line) => isLate(input, line)) ? undefined : 'not_late';
  },

  judge(input, held, { slice, line, priced }) {
    if (isMerchantFault(input)) return judgeFault(input, held);
    const verdict = input.request.reason === 'price_drop' ? judgeDrop(input, priced, slice, line) : { review: [] };
    const { review } = categoryOf(input.policy, line);
    return { ...verdict, review: [...verdict.review, ...(review ? [review] : [])] };
  },

  firmRefusals: ['unknown_product', 'no_price_drop', 'not_shipped'],
  price,
  beforeShipping: false,
  goodsComeBack: false,
  givesUpGoods: () => false,
  doubt: (today, line) => (today.quoted.terms.fault === 'merchant' ? doubtIfKept(today, line) : undefined),
  explain: ({ t }, _, { lines }) => (lines.length > 0 ? [t('quote_compensation')] : []),
};
