import { keeping, mayKeep } from '../allowances.ts';
import { judgeLine } from '../eligibility.ts';
import { hasShipped } from '../goods.ts';
import { doubtIfKept, neverCame } from './refund-only.ts';
import type { Remedy } from './remedy.ts';
import { evenSwap, replacement, replacing } from './replacement.ts';

/** The same goods go out again, with no return and no money. */
export const reship: Remedy = {
  ...replacement,
  refusal: ({ policy }) => (policy.reship ? undefined : 'not_offered'),

  judge(input, line) {
    if (!hasShipped(input.order, line)) return { refusal: 'not_shipped', review: [] };
    const { refusal, review } = judgeLine(input, line);
    return { refusal, review: neverCame(input.request.reason) ? review : [...review, ...mayKeep(input, line)] };
  },

  firmRefusals: ['not_shipped'],

  price(input, _, slices) {
    const worth = slices.map((slice) => ({ ...slice, each: Math.min(slice.cost, slice.left) }));
    const { allowances, review } = keeping(input, neverCame(input.request.reason) ? [] : worth);
    const basis = replacing(slices);
    const swaps = slices.map((slice) => evenSwap(input, slice));
    return { ...basis, keptAs: 'reship', swaps, allowances, review: [...basis.review, ...review] };
  },

  goodsComeBack: false,
  givesUpGoods: () => false,
  doubt: doubtIfKept,
  explain: ({ t }) => [t('quote_refund_only')],
};
