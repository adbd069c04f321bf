import { formatMoney, sumBy } from '../domain/money.ts';
import { type Order, type OrderLine, shipmentOf, shippingPaid } from '../domain/order.ts';
import type { Parcels } from '../domain/parcel.ts';
import type { Exclusion, RefusalCode, Terms } from '../domain/quote.ts';
import type { Quoted } from '../domain/refund-state.ts';
import type { RemedyName } from '../domain/request.ts';
import type { Voice } from './messages.ts';
import { categoryOf, DAY_MS, type DeadlineName, entry, type Policy, toMs } from './policy.ts';
import { nameOf } from './products.ts';
import { remedyOf } from './remedies/table.ts';
import { isOpenToAlternatives } from './store-credit.ts';

const MOST_ITEMS_NAMED = 10;

export function daysOf(policy: Policy, deadline: DeadlineName): number {
  return Math.ceil(toMs(policy.deadlines[deadline]) / DAY_MS);
}

export function returnAddress({ shop }: Policy): string {
  return `${shop.returnAddress.address} ${shop.returnAddress.name} ${shop.returnAddress.phone}`;
}

export function listItems({ t }: Voice, items: readonly { name: string; quantity: number }[]): string {
  const named = items.slice(0, MOST_ITEMS_NAMED).map(({ name, quantity }) => t('item', { name, quantity }));
  return named.join(t('separator')) + (items.length > MOST_ITEMS_NAMED ? '…' : '');
}

function lineOf(order: Order, lineId: string): OrderLine | undefined {
  return order.lines.find((line) => line.id === lineId);
}

function why(
  { policy, locale, t }: Voice,
  order: Order,
  parcels: Parcels,
  exclusion: Partial<Exclusion> & { reason: RefusalCode },
): string {
  const line = lineOf(order, exclusion.lineId ?? '');
  const category = line ? categoryOf(policy, line) : policy.categories.general;
  switch (exclusion.reason) {
    case 'nothing_left':
      return exclusion.left ? t('why_fewer_left', { left: exclusion.left }) : t('why_nothing_left');
    case 'category_excluded':
    case 'condition':
      return t(`why_${exclusion.reason}`, { category: category.name[locale] });
    case 'window_passed':
      if (exclusion.days !== undefined) return t('why_protection_passed', { days: exclusion.days });
      return t('why_window_passed', { days: category.windowDays });
    case 'in_transit': {
      const waybill = (line && shipmentOf(order, line)?.trackingNumber) ?? '';
      return t('why_in_transit', { trace: entry(parcels, waybill)?.latestTrace ?? waybill });
    }
    default:
      return t(`why_${exclusion.reason}`);
  }
}

/** What can be had instead of a replacement that cannot. */
function insteadOf({ t }: Voice, { excluded }: Terms): string[] {
  if (!excluded.some(({ inStock }) => inStock)) return [];
  const names = excluded.flatMap(({ inStock = [] }) => inStock.map(({ name }) => name)).slice(0, MOST_ITEMS_NAMED);
  return [names.length > 0 ? t('offer_variants', { variants: names.join(t('separator')) }) : t('offer_a_refund')];
}

/** Nobody can argue stock or a price into being, so these are not offered for dispute. */
const MATTERS_OF_FACT: readonly string[] = ['unknown_product', 'out_of_stock', 'no_price_drop'];

export function explainRefusal(
  voice: Voice,
  order: Order,
  terms: Terms,
  parcels: Parcels,
  remedy: RemedyName = 'refund',
  covers?: 'shipping',
): string[] {
  const { policy, locale, t } = voice;
  const causes =
    terms.excluded.length > 0 ? terms.excluded : terms.reasons.map((reason) => ({ reason: reason as RefusalCode }));
  const reasons = new Set(
    causes.map((cause) =>
      covers && cause.reason === 'nothing_left' ? t('why_no_shipping') : why(voice, order, parcels, cause),
    ),
  );
  const refusal =
    order.status === 'refunded'
      ? t('already_refunded', { order: order.id })
      : t(remedy === 'refund' ? 'refused' : `refused_${remedy}`, {
          order: order.id,
          why: [...reasons].join(locale === 'zh' ? '；' : '; '),
        });
  return [
    refusal,
    ...insteadOf(voice, terms),
    ...(isOpenToAlternatives(terms) ? [t('offer_alternatives')] : []),
    ...(terms.reasons.every((code) => MATTERS_OF_FACT.includes(code))
      ? []
      : [t('offer_dispute', { days: daysOf(policy, 'dispute') })]),
  ];
}

/** Where each part goes back to, and what becomes of each coupon. */
export function explainRoutes({ t }: Voice, order: Order, terms: Terms): string[] {
  const money = (amount: number): string => formatMoney(amount, terms.currency);
  const routes = terms.payments.map(({ paymentId, amount, points, method: ofBalance }) => {
    const method = order.payments.find(({ id }) => id === paymentId)?.method ?? ofBalance ?? 'manual';
    return t(`route_${method}`, { amount: money(amount), points: points ?? '' });
  });
  const coupons = terms.coupons.map(({ discountId, action }) =>
    t(`coupon_${action}`, { amount: money(order.discounts.find(({ id }) => id === discountId)?.amount ?? 0) }),
  );
  return [...(routes.length > 0 ? [t('quote_routes', { routes: routes.join(t('separator')) })] : []), ...coupons];
}

function nameIn({ order, claim }: Pick<Quoted, 'order' | 'claim'>, lineId: string): string {
  const line = lineOf(order, lineId);
  return claim.standIns.find((held) => held.lineId === lineId)?.name ?? (line ? nameOf(line) : lineId);
}

function explainMoney({ t }: Voice, quoted: Quoted): string[] {
  const { order, terms } = quoted;
  const money = (amount: number): string => formatMoney(amount, terms.currency);
  const compensates = terms.kind === 'compensation';
  const heading = quoted.reason === 'price_drop' ? 'quote_price_drop' : 'quote_compensated';
  const lines = terms.lines.flatMap(({ lineId, quantity, listPrice, discount, tax, amount, paidBefore }) => {
    const values = { item: t('item', { name: nameIn(quoted, lineId), quantity }), amount: money(amount) };
    const isItsPrice = amount + paidBefore === listPrice - discount + tax;
    // A compensation is lowered by an earlier one only when it takes all that is left.
    const earlier =
      compensates && amount + paidBefore < listPrice - discount + tax ? 'quote_had_before' : 'quote_paid_before';
    return [
      discount > 0 && isItsPrice
        ? t('quote_line_discounted', { ...values, listPrice: money(listPrice), discount: money(discount) })
        : t('quote_line', values),
      ...(paidBefore > 0 ? [t(earlier, { amount: money(paidBefore) })] : []),
    ];
  });
  return [
    t(compensates ? heading : 'quote', { order: order.id, amount: money(terms.total) }),
    ...lines,
    ...(terms.shipping > 0 ? [t('quote_shipping', { amount: money(terms.shipping) })] : []),
    ...(terms.fees > 0 ? [t('quote_fees', { amount: money(terms.fees) })] : []),
    ...(terms.adjustment !== 0 ? [t('quote_adjustment', { amount: money(terms.adjustment) })] : []),
  ];
}

function explainReplacement(voice: Voice, quoted: Quoted): string[] {
  const { t, policy } = voice;
  const { order, terms } = quoted;
  const money = (amount: number): string => formatMoney(amount, terms.currency);
  const outbound = listItems(voice, terms.outbound);
  if (!remedyOf(terms).goodsComeBack) return [t('quote_reship', { order: order.id, outbound })];
  const held = terms.lines.map(({ lineId, quantity }) => ({ name: nameIn(quoted, lineId), quantity }));
  const paidBefore = sumBy(terms.lines, (line) => line.paidBefore);
  const even = terms.due === 0 && terms.total === 0;
  return [
    t('quote_exchange', { order: order.id, items: listItems(voice, held), outbound }),
    ...(terms.due > 0 ? [t('quote_due', { amount: money(terms.due), days: daysOf(policy, 'balance') })] : []),
    ...(terms.total > 0 ? [t('quote_difference', { amount: money(terms.total) })] : []),
    ...(even ? [t('quote_even')] : []),
    ...(paidBefore > 0 && !even ? [t('quote_paid_before', { amount: money(paidBefore) })] : []),
  ];
}

/** The reasons for review are for staff: a customer is never told that their order looks suspicious. */
export function explainQuote(voice: Voice, quoted: Quoted, known: { parcels: Parcels; received: boolean }): string[] {
  const { t } = voice;
  const { order, terms, claim, approvedBy, restOfParcel } = quoted;
  const name = (lineId: string): string => nameIn(quoted, lineId);
  const shippingKept =
    shippingPaid(order) > 0 &&
    terms.shipping === 0 &&
    terms.fault === 'customer' &&
    !remedyOf(terms).beforeShipping &&
    !claim.keptAs;
  return [
    ...(terms.outbound.length > 0 ? explainReplacement : explainMoney)(voice, quoted),
    ...explainRoutes(voice, order, terms),
    ...(shippingKept ? [t('quote_shipping_kept', { amount: formatMoney(shippingPaid(order), terms.currency) })] : []),
    ...terms.excluded.map((excluded) =>
      t('quote_excluded', { name: name(excluded.lineId), why: why(voice, order, known.parcels, excluded) }),
    ),
    ...insteadOf(voice, terms),
    ...(known.received ? [] : remedyOf(terms).explain(voice, order, terms)),
    ...(restOfParcel.length > 0 && !known.received
      ? [t('quote_rest_of_parcel', { items: listItems(voice, restOfParcel) })]
      : []),
    ...(terms.outcome === 'review' && !approvedBy
      ? [t(terms.outbound.length > 0 ? 'review_before_sending' : 'review_ahead')]
      : []),
    t('ask_confirmation'),
  ];
}
