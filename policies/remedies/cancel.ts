import { isPending } from '../../domain/order.ts';
import { judgeLine } from '../eligibility.ts';
import type { Remedy } from './remedy.ts';

/** Nothing has shipped: the shop stops the units, and the money goes back. */
export const cancel: Remedy = {
  suits: ({ order }, accepted) => accepted.every((line) => isPending(order, line)),
  judge: judgeLine,
  price: () => ({ shippingGround: 'cancellation', feeGround: 'all', restoresCoupons: true, review: [] }),
  beforeShipping: true,
  goodsComeBack: false,
  givesUpGoods: () => true,
  doubt: () => 'not_stopped',
  explain: ({ t }) => [t('quote_cancel')],
};
