import type { ReactNode } from 'react';
import type { CustomerOrder, Order, Quote, Refund } from '../../api/client.ts';
import { counted, locale, named, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { GROUNDS, METHODS } from '../wording/refunds.ts';

type AnyOrder = Order | CustomerOrder;

export function Sum({
  label,
  amount,
  look = '',
}: {
  label: string;
  amount: string;
  look?: 'minor' | 'total' | 'item' | '';
}): ReactNode {
  return (
    <div className={`sum ${look}`}>
      <span>{label}</span>
      <span className="amount">{amount}</span>
    </div>
  );
}

export function lineName(order: AnyOrder | null | undefined, lineId: string): string {
  return order?.lines.find(({ id }) => id === lineId)?.name ?? t('商品', 'Item');
}

function notesOn(quote: Quote, order: AnyOrder | null | undefined): string[] {
  const coupons = quote.coupons.map(({ discountId, action }) => {
    const coupon = order?.discounts.find(({ id }) => id === discountId);
    const worth = coupon ? `${money(coupon.amount, quote.currency)} ` : '';
    return action === 'restore'
      ? t(`${worth}优惠券退回账户，有效期不变`, `The ${worth}coupon goes back, with the same expiry date`)
      : t(`已使用的 ${worth}优惠券不退回，也不折现`, `The ${worth}coupon stays spent`);
  });
  const excluded = quote.excluded.map(({ lineId, reason }) =>
    t(
      `不含${lineName(order, lineId)}：${named(GROUNDS, reason)}`,
      `${lineName(order, lineId)} is left out. ${named(GROUNDS, reason)}`,
    ),
  );
  return [...new Set([...coupons, ...excluded])];
}

/** Every figure is the quote's own. The order lends only names. */
export function QuoteCard({
  quote,
  order,
  countered,
  conditions,
}: {
  quote: Quote;
  order?: AnyOrder | null;
  countered?: boolean;
  conditions: Refund['conditions'];
}): ReactNode {
  const show = (amount: number): string => money(amount, quote.currency);
  if (quote.outcome === 'refused') {
    return (
      <ul className="notes">
        {quote.reasons.map((reason) => (
          <li key={reason}>{named(GROUNDS, reason)}</li>
        ))}
      </ul>
    );
  }
  return (
    <div className="quote">
      {quote.lines.map((line) => (
        <div key={line.lineId}>
          <Sum look="item" label={`${lineName(order, line.lineId)} × ${line.quantity}`} amount={show(line.listPrice)} />
          {line.discount > 0 && (
            <Sum look="minor" label={t('分摊优惠', 'Share of the discount')} amount={show(-line.discount)} />
          )}
          {line.tax > 0 && <Sum look="minor" label={t('税费', 'Tax')} amount={show(line.tax)} />}
        </div>
      ))}
      {quote.shipping > 0 && <Sum label={t('运费', 'Shipping')} amount={show(quote.shipping)} />}
      {quote.shipping === 0 && order && order.shippingFee > 0 && (
        <Sum
          look="minor"
          label={t(`原运费 ${show(order.shippingFee)}`, `Shipping of ${show(order.shippingFee)}`)}
          amount={t('本次不退', 'Not included')}
        />
      )}
      {quote.adjustment !== 0 && (
        <Sum
          label={countered ? t('协商调整', 'Counter-offer') : t('金额调整', 'Adjustment')}
          amount={show(quote.adjustment)}
        />
      )}
      <Sum look="total" label={t('退款合计', 'Total refund')} amount={show(quote.total)} />
      {quote.payments.length > 0 && (
        <div className="routes">
          <small>{t('退回方式', 'Goes back to')}</small>
          {quote.payments.map(({ paymentId, amount, points }) => {
            const method = order?.payments.find(({ id }) => id === paymentId)?.method ?? 'stripe';
            const label = points === undefined ? named(METHODS, method) : counted(points, '积分', 'point');
            return <Sum key={paymentId} label={label} amount={show(amount)} />;
          })}
        </div>
      )}
      <ul className="notes">
        {[...conditions[locale()], ...notesOn(quote, order)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}
