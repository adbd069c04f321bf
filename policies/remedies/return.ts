import { isDelivered } from '../../domain/order.ts';
import { judgeLine } from '../eligibility.ts';
import { isLeftBehind, physicalLines, waybillOf, whereabouts } from '../goods.ts';
import { categoryOf, entry } from '../policy.ts';
import { isBeingResent, type Remedy, refundPrice, waybillAsQuoted } from './remedy.ts';

/** The goods come back, by post or by the customer refusing their parcel, and then the money does. */
export const returnGoods: Remedy = {
  suits: () => true,
  judge: judgeLine,
  price: refundPrice,
  beforeShipping: false,
  goodsComeBack: true,
  givesUpGoods: () => true,

  doubt(today, line) {
    const { trip } = today.state;
    if (!categoryOf(today.policy, line).physical) return undefined;
    // 0.1.0 recorded a refusal for the refund as a whole.
    const refusedAs = entry(trip.refused, line.id) ?? (trip.atDoor ? waybillAsQuoted(today, line) : undefined);
    if (refusedAs !== undefined && isBeingResent(today, line.id, refusedAs)) return 'being_resent';
    if (trip.receipt) return undefined;
    const where = whereabouts(today, line);
    // Nobody has looked into the return, and what never reached the customer cannot be in it.
    if (refusedAs === undefined) return where === 'delivered' || where === 'returning' ? undefined : where;
    if (where === 'delivered' || where === 'moving') return where;
    if (refusedAs !== waybillOf(today.order, line)) return 'reshipped';
    return today.failedParcels?.includes(refusedAs) ? 'parcel_failed' : undefined;
  },

  explain({ policy, locale, t }, order, terms) {
    const all = physicalLines(policy, order, terms);
    const goods = all.filter((line) => !isLeftBehind(order, line));
    if (goods.length === 0 && all.length > 0) return [t('quote_cancel')];
    const stop = goods.length < all.length ? [t('quote_stop_rest')] : [];
    if (goods.length > 0 && goods.every((line) => !isDelivered(order, line))) return [t('quote_at_door'), ...stop];
    const notes =
      terms.fault === 'customer' ? goods.flatMap((line) => categoryOf(policy, line).note?.[locale] ?? []) : [];
    const fullStop = locale === 'zh' ? '。' : '.';
    return [
      t(`quote_return_${terms.returnFreight ?? terms.fault}`),
      ...[...new Set(notes)].map((note) => note + fullStop),
      ...stop,
    ];
  },
};
