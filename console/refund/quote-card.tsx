import type { ReactNode } from 'react';
import type { CustomerOrder, Order, Quote, Refund } from '../../api/client.ts';
import { counted, locale, named, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { GROUNDS, METHODS, sendsGoods } from '../wording/refunds.ts';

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

export function shippingPaid({ shippingFee, discounts }: AnyOrder): number {
  const off = discounts.reduce((total, { on, amount }) => total + (on === 'shipping' ? amount : 0), 0);
  return Math.max(0, shippingFee - off);
}

interface QuoteProps {
  refund: Refund;
  quote: Quote;
  order?: AnyOrder | null;
}

function groundOf({ reason }: Refund, code: string): string {
  return reason === 'price_drop' && code === 'window_passed'
    ? t('已超过价保期限', 'The price protection period has passed')
    : named(GROUNDS, code);
}

function notesOn({ refund, quote, order }: QuoteProps): string[] {
  const coupons = quote.coupons.map(({ discountId, action }) => {
    const coupon = order?.discounts.find(({ id }) => id === discountId);
    const worth = coupon ? `${money(coupon.amount, quote.currency)} ` : '';
    return action === 'restore'
      ? t(`${worth}优惠券退回账户，有效期不变`, `The ${worth}coupon goes back, with the same expiry date`)
      : t(`已使用的 ${worth}优惠券不退回，也不折现`, `The ${worth}coupon stays spent`);
  });
  const excluded = quote.excluded.map(({ lineId, reason }) =>
    t(
      `不含${lineName(order, lineId)}：${groundOf(refund, reason)}`,
      `${lineName(order, lineId)} is left out. ${groundOf(refund, reason)}`,
    ),
  );
  return [...new Set([...coupons, ...excluded])];
}

function Line({ refund, quote, order, line }: QuoteProps & { line: Quote['lines'][number] }): ReactNode {
  const { lineId, quantity, listPrice, discount, tax, amount, paidBefore } = line;
  const show = (sum: number): string => money(sum, quote.currency);
  const minor = (label: string, sum: number): ReactNode =>
    sum !== 0 && <Sum look="minor" label={label} amount={show(sum)} />;
  // What goes back may be a replacement, which has a name of its own.
  const name = refund.return?.expected.find((goods) => goods.lineId === lineId)?.name ?? lineName(order, lineId);
  const cost = listPrice - discount + tax;
  const before = t('此前已退还', 'Paid back earlier');
  if (quote.kind === 'compensation' || quote.kind === 'exchange') {
    return (
      <div>
        <Sum look="item" label={`${name} × ${quantity}`} amount={quote.kind === 'exchange' ? '' : show(amount)} />
        {minor(t('购买实付', 'Bought for'), cost)}
        {refund.share && <Sum look="minor" label={t('受损比例', 'Share affected')} amount={`${refund.share}%`} />}
        {minor(before, paidBefore)}
      </div>
    );
  }
  const rest = amount - cost + paidBefore;
  return (
    <div>
      <Sum look="item" label={`${name} × ${quantity}`} amount={show(listPrice)} />
      {minor(t('分摊优惠', 'Share of the discount'), -discount)}
      {minor(t('税费', 'Tax'), tax)}
      {minor(before, -paidBefore)}
      {minor(
        rest > 0
          ? t('换货时补的差价', 'Difference paid for the exchange')
          : t('已通过其他方式退还', 'Paid back another way'),
        rest,
      )}
    </div>
  );
}

/** The shipping and the fees: what goes back, or that it does not. */
function Charges({ quote, order }: QuoteProps): ReactNode {
  const show = (amount: number): string => money(amount, quote.currency);
  const refunds = quote.kind !== 'compensation' && order;
  const shipping = refunds ? shippingPaid(order) : 0;
  const fees = refunds ? (order.fees ?? []).reduce((total, { amount }) => total + amount, 0) : 0;
  const kept = (label: string): ReactNode => <Sum look="minor" label={label} amount={t('本次不退', 'Not included')} />;
  return (
    <>
      {quote.shipping > 0 && <Sum label={t('运费', 'Shipping')} amount={show(quote.shipping)} />}
      {quote.shipping === 0 && shipping > 0 && kept(t(`原运费 ${show(shipping)}`, `Shipping of ${show(shipping)}`))}
      {quote.fees > 0 && <Sum label={t('其他费用', 'Fees')} amount={show(quote.fees)} />}
      {quote.fees === 0 && fees > 0 && kept(t(`其他费用 ${show(fees)}`, `Fees of ${show(fees)}`))}
    </>
  );
}

/** An exchange of several lines can have a difference both ways. */
function totalsOf({ kind, total, due, currency }: Quote): [label: string, amount: string][] {
  if (kind === 'compensation') return [[t('补偿合计', 'Total compensation'), money(total, currency)]];
  if (!sendsGoods(kind)) return [[t('退款合计', 'Total refund'), money(total, currency)]];
  const totals: [string, string][] = [];
  if (due > 0) totals.push([t('应补差价', 'Difference to pay'), money(due, currency)]);
  if (total > 0) totals.push([t('退还差价', 'Difference paid back'), money(total, currency)]);
  return totals;
}

function adjustmentName({ counterOffer, return: trip }: Refund, { adjustment }: Quote): string {
  if (trip?.pickup && adjustment === -trip.pickupFee) return t('上门取件费', 'Pickup fee');
  return counterOffer ? t('协商调整', 'Counter-offer') : t('金额调整', 'Adjustment');
}

/** Every figure is the quote's own. The order lends only names. */
export function QuoteCard(props: QuoteProps): ReactNode {
  const { refund, quote, order } = props;
  const show = (amount: number): string => money(amount, quote.currency);
  if (quote.outcome === 'refused') {
    return (
      <ul className="notes">
        {quote.reasons.map((reason) => (
          <li key={reason}>{groundOf(refund, reason)}</li>
        ))}
      </ul>
    );
  }
  const totals = totalsOf(quote);
  return (
    <div className="quote">
      {quote.kind !== 'reship' && quote.lines.map((line) => <Line key={line.lineId} {...props} line={line} />)}
      {sendsGoods(quote.kind) ? (
        <div className="routes">
          <small>{quote.kind === 'exchange' ? t('换成', 'In exchange for') : t('补发', 'To send again')}</small>
          {quote.outbound.map(({ sku, name, quantity }) => (
            <Sum key={sku} look="item" label={name} amount={`× ${quantity}`} />
          ))}
        </div>
      ) : (
        <Charges {...props} />
      )}
      {quote.adjustment !== 0 && <Sum label={adjustmentName(refund, quote)} amount={show(quote.adjustment)} />}
      {totals.map(([label, amount]) => (
        <Sum key={label} look="total" label={label} amount={amount} />
      ))}
      {totals.length === 0 && (
        <Sum
          look="total"
          label={quote.kind === 'exchange' ? t('无需补差价', 'No difference to pay') : t('免费补发', 'Free of charge')}
          amount=""
        />
      )}
      {quote.payments.length > 0 && (
        <div className="routes">
          <small>{t('退回方式', 'Goes back to')}</small>
          {quote.payments.map(({ paymentId, amount, points, method }) => {
            const route = method ?? order?.payments.find(({ id }) => id === paymentId)?.method ?? 'stripe';
            const label = points === undefined ? named(METHODS, route) : counted(points, '积分', 'point');
            return <Sum key={paymentId} label={label} amount={show(amount)} />;
          })}
        </div>
      )}
      <ul className="notes">
        {[...refund.conditions[locale()], ...notesOn(props)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}
