import type { Swap } from '../../domain/claim.ts';
import { ReviewCode } from '../../domain/quote.ts';
import type { PricedOrder } from '../amounts.ts';
import type { Asking } from '../asking.ts';
import { judgeLine } from '../eligibility.ts';
import type { Slice } from '../left.ts';
import { productOf, withTax } from '../products.ts';
import type { Remedy } from './remedy.ts';
import { evenSwap, replacement, replacing, skuHeld } from './replacement.ts';
import { returnGoods } from './return.ts';

/** A variant is an even swap, unless it is far dearer today. Another product has its own price. */
function swapFor(input: Asking, priced: PricedOrder, slice: Slice): Swap {
  const swap = evenSwap(input, slice);
  const [wanted, held] = [productOf(input, swap.sku), productOf(input, skuHeld(input, slice))];
  const price = wanted?.price ?? 0;
  if (!held || held.productId !== wanted?.productId)
    return { ...swap, net: price, price: withTax(priced, slice.lineId, price, 'shop') };
  const dearer = price - held.price;
  const tolerated = dearer * 100 <= held.price * (input.policy.exchange?.variantTolerance ?? 0);
  return tolerated ? swap : { ...swap, net: dearer, extra: withTax(priced, slice.lineId, dearer, 'shop') };
}

/** The goods come back, and others go out; the difference is paid either way. */
export const exchange: Remedy = {
  ...returnGoods,
  ...replacement,
  suits: undefined,
  refusal: ({ policy }) => (policy.exchange ? undefined : 'not_offered'),

  /** What would refuse a return is for a supervisor to weigh, since the shop keeps the sale. */
  judge(input, line) {
    const { refusal, review } = judgeLine(input, line);
    const code = ReviewCode.safeParse(refusal).data;
    return code ? { review: [...review, code] } : { refusal, review };
  },

  price: (input, priced, slices) => ({
    ...replacing(slices),
    keptAs: 'exchange',
    swaps: slices.map((slice) => swapFor(input, priced, slice)),
  }),

  explain: (voice, order, terms) => [...returnGoods.explain(voice, order, terms), voice.t('quote_exchange_next')],
};
