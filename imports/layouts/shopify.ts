import { sum, sumBy } from '../../domain/money.ts';
import type { Fee, OrderStatus } from '../../domain/order.ts';
import type { OrderRows } from '../order-rows.ts';
import { type Row, vocabulary } from '../row.ts';
import {
  afterDispatch,
  customerIdOr,
  type Discount,
  discountsOf,
  feesOf,
  type Line,
  latest,
  listPrice,
  onePayment,
  withIds,
  withStatuses,
  withTax,
} from './entries.ts';
import type { Draft, Layout, OrderSheets, Report } from './layout.ts';

const REPORT: Report = {
  name: "Shopify's export",
  orderId: 'Name',
  required: [
    'Name',
    'Financial Status',
    'Fulfillment Status',
    'Total',
    'Created at',
    'Lineitem quantity',
    'Lineitem name',
    'Lineitem price',
  ],
  expected: ['Email', 'Subtotal', 'Shipping', 'Taxes', 'Discount Amount', 'Cancelled at', 'Refunded Amount'],
};

/** An authorised card has not been charged, so there is nothing to pay back. Cash on delivery stays `pending` for good. */
const FINANCIAL = vocabulary({
  paid: 'paid',
  partially_paid: 'part',
  partially_refunded: 'paid',
  refunded: 'refunded',
  pending: 'awaited',
  authorized: 'unpaid',
  unpaid: 'awaited',
  due: 'awaited',
  expired: 'unpaid',
  voided: 'voided',
});

const FULFILMENT = vocabulary({
  fulfilled: 'fulfilled',
  partial: 'partial',
  partially_fulfilled: 'partial',
  unfulfilled: 'pending',
  pending: 'pending',
  scheduled: 'pending',
  on_hold: 'pending',
  in_progress: 'pending',
  restocked: 'cancelled',
});

const LINE_FULFILMENT = vocabulary({ fulfilled: 'fulfilled', pending: 'pending', unfulfilled: 'pending' });

/** Charges that Shopify and its apps write as items which need no shipping. */
const FEES: readonly (readonly [kind: string, name: RegExp])[] = [
  ['tip', /^(tips?|gratuity|trinkgeld|pourboire|propina|mancia|fooi|gorjeta|小费|小費|チップ)$/i],
  ['cod', /^(cod|cash on delivery)( \(cod\))? (fee|charge)s?$|^货到付款手续费$/i],
  ['gift_wrap', /^gift[ -]?wrap(ping)?( fee)?$|^礼品包装费?$/i],
  ['surcharge', /^(payment |card |credit card )?surcharge$/i],
];

const nameIn = (row: Row): string => row.text('Lineitem name') ?? row.missing('Lineitem name');

function priceIn(row: Row, currency: string): { unitPrice: number; quantity: number } {
  const unitPrice = row.amount('Lineitem price', currency) ?? row.missing('Lineitem price');
  return { unitPrice, quantity: row.quantity('Lineitem quantity') };
}

/**
 * The rows that are fees, with their kinds: those named as one, and those that cannot be fulfilled and are in Total
 * but not in Subtotal, as a tip is in any language.
 */
function feeRows(rows: OrderRows, total: number, currency: string): Map<Row, string> {
  const [shipping = 0, taxes = 0, duties = 0] = ['Shipping', 'Taxes', 'Duties'].map((column) =>
    rows.amount(column, currency),
  );
  const subtotal = rows.amount('Subtotal', currency);
  const unshipped = rows.rows.filter((row) => row.yesNo('Lineitem requires shipping') !== true);
  const unfulfillable = unshipped.filter(
    (row) => row.text('Lineitem fulfillment status')?.toLowerCase() === 'not_eligible',
  );
  const named = (row: Row): string | undefined => FEES.find(([, name]) => name.test(nameIn(row).trim()))?.[0];
  const tips = unfulfillable.length > 0 ? unfulfillable : unshipped.filter((row) => named(row) === 'tip');
  const beyond = total - (subtotal ?? total) - duties - sumBy(tips, (row) => listPrice(priceIn(row, currency)));
  const shippingOff = Math.min(shipping, rows.deduction('Discount Amount', currency) ?? 0);
  const outside = [0, taxes].some((tax) => [0, shippingOff].some((off) => beyond === shipping - off + tax));
  const kinds = unshipped.flatMap((row): [Row, string][] => {
    const isTaxed = taxes > 0 && row.yesNo('Lineitem taxable') === true;
    const kind = outside && tips.includes(row) ? (named(row) ?? 'tip') : isTaxed ? undefined : named(row);
    return kind ? [[row, kind]] : [];
  });
  return new Map(kinds.length < rows.rows.length ? kinds : []);
}

/**
 * The export does not say whether prices include tax, nor whether a discount was on the goods or the shipping.
 * Subtotal and Total do: the reading taken is the one under which they add up.
 */
function charges(
  rows: OrderRows,
  goods: readonly Row[],
  items: Line[],
  { total, fees = [] }: { total: number; fees: Fee[] | undefined },
  currency: string,
): { lines: Line[]; discounts: Discount[]; shippingFee: number } {
  const [shipping = 0, taxes = 0, duties = 0] = ['Shipping', 'Taxes', 'Duties'].map((column) =>
    rows.amount(column, currency),
  );
  const stated = rows.deduction('Discount Amount', currency) ?? 0;
  const byLine = goods.map((row) => row.deduction('Lineitem discount', currency) ?? 0);
  const list = sumBy(items, listPrice);
  const subtotal = rows.amount('Subtotal', currency);
  const inFees = sumBy(fees, ({ amount }) => amount);
  const tips = sumBy(fees, ({ kind, amount }) => (kind === 'tip' ? amount : 0));
  // Subtotal has the other fees, and as a rule not the tip.
  const implied = subtotal === undefined ? [] : [inFees - tips, inFees].map((within) => list + within - subtotal);
  const possible = implied.filter((off) => off >= 0 && off <= stated + sum(byLine));
  const onGoods =
    possible.find((off) => off === stated || off === stated + sum(byLine)) ??
    possible[0] ??
    Math.max(stated, sum(byLine));
  const onLines = sum(byLine) <= onGoods ? byLine : [];
  const onShipping = [0, stated - onGoods, stated - onGoods + sum(onLines)].filter(
    (off) => off >= 0 && off <= shipping,
  );
  const readings = [taxes, 0].flatMap((tax) => onShipping.map((off) => ({ tax, shippingFee: shipping - off })));
  const { tax, shippingFee } = readings.find(
    (it) => list - onGoods + it.shippingFee + it.tax + duties + inFees === total,
  ) ?? {
    tax: taxes,
    shippingFee: shipping,
  };
  const taxable = items.map((line, at) =>
    goods[at]?.yesNo('Lineitem taxable') === false ? 0 : Math.max(0, listPrice(line) - (onLines[at] ?? 0)),
  );
  const kind = rows.text('Discount Code') ? 'coupon' : 'promotion';
  return {
    lines: withTax(items, tax + duties, taxable),
    discounts: discountsOf(items, onLines, onGoods - sum(onLines), kind),
    shippingFee,
  };
}

function draft({ id, first, rowsIn }: OrderSheets): Draft {
  const rows = rowsIn(REPORT) ?? first.missing('Name');
  const currency = rows.currency('Currency');
  const financial =
    rows.agreed('Financial Status', (row, column) => row.word(column, FINANCIAL)) ?? rows.missing('Financial Status');
  const fulfilment = rows.agreed('Fulfillment Status', (row, column) => row.word(column, FULFILMENT)) ?? 'pending';
  const placedAt = rows.instant('Created at') ?? rows.missing('Created at');
  const dispatched = afterDispatch(first, latest(rows.each((row) => row.instant('Fulfilled at'))) ?? placedAt);
  const hasLeft = fulfilment === 'fulfilled' || fulfilment === 'partial';
  const unconfirmed = financial === 'awaited' && hasLeft;
  const unpaid = financial === 'unpaid' || (financial === 'awaited' && !hasLeft);
  const shipping: OrderStatus =
    fulfilment === 'fulfilled' ? dispatched : fulfilment === 'partial' ? 'shipped' : fulfilment;
  const cancelled = financial === 'voided' || rows.text('Cancelled at') !== undefined;
  const status = cancelled ? 'cancelled' : unpaid ? 'unpaid' : financial === 'refunded' ? financial : shipping;

  const total = rows.amount('Total', currency) ?? rows.missing('Total');
  const kinds = feeRows(rows, total, currency);
  const fees = feesOf([...kinds].map(([row, kind]) => [kind, listPrice(priceIn(row, currency))]));
  const goods = rows.rows.filter((row) => !kinds.has(row));
  const items = withStatuses(
    withIds(
      goods.map((row) => ({
        name: nameIn(row),
        sku: row.code('Lineitem sku'),
        category: row.yesNo('Lineitem requires shipping') === false ? 'virtual' : undefined,
        ...priceIn(row, currency),
      })),
    ),
    goods.map((row) => {
      const own =
        status === 'shipped' &&
        fulfilment === 'partial' &&
        LINE_FULFILMENT.find(row.text('Lineitem fulfillment status') ?? '');
      return own === 'fulfilled' ? dispatched : own || undefined;
    }),
  );
  // An order stays `paid` when it is edited upwards. Below 0, the shop owes the difference.
  const balance = rows.balance('Outstanding Balance', currency);
  const owed = Math.max(0, balance ?? (financial === 'part' ? rows.missing('Outstanding Balance') : 0));
  const refunded = rows.deduction('Refunded Amount', currency);
  const charged =
    financial === 'awaited'
      ? unconfirmed && !cancelled
        ? total
        : 0
      : Math.max(total - owed, Math.min(total, refunded ?? 0));
  const reference = rows.code('Payment Reference');
  // Shopify Payments runs on Stripe too, but not on an account that the shop's own key can refund from.
  const byStripe = /^stripe$/i.test(rows.text('Payment Method') ?? '') && /^(pi|ch)_/.test(reference ?? '');
  const email = rows.agreed('Email', (row, column) => row.text(column)?.toLowerCase());
  const [buyer, recipient] = ['Billing Name', 'Shipping Name'].map((column) => rows.each((row) => row.text(column))[0]);
  // A phone on record gets the notices of all the customer's orders, so it is never that of a gift's recipient.
  const isGift = buyer && recipient && buyer.toLowerCase() !== recipient.toLowerCase();
  return {
    order: {
      id,
      customerId: customerIdOr(email, id),
      currency,
      status,
      placedAt,
      ...charges(rows, goods, items, { total, fees }, currency),
      fees,
      payments: onePayment(status, {
        method: byStripe ? 'stripe' : 'manual',
        amount: financial === 'unpaid' || financial === 'voided' ? 0 : charged,
        reference,
        refundedElsewhere: refunded,
      }),
      flags: [
        ...(rows.text('Risk Level')?.toLowerCase() === 'high' ? (['suspicious'] as const) : []),
        ...(unconfirmed && !cancelled ? (['payment_unconfirmed'] as const) : []),
      ],
      market: rows.each((row) => row.text('Shipping Country')).find((country) => /^[A-Z]{2}$/.test(country)),
    },
    warning:
      status === 'unpaid' && hasLeft
        ? 'it has shipped, but was never charged. It counts as unpaid, and cannot be refunded'
        : undefined,
    customer: {
      name: buyer ?? recipient,
      phone: rows.code('Phone') ?? rows.code('Billing Phone') ?? (isGift ? undefined : rows.code('Shipping Phone')),
      email,
    },
    sources: { lines: goods },
  };
}

export const SHOPIFY: Layout = {
  name: 'shopify',
  reports: [REPORT],
  columns: {
    id: 'Name',
    customerId: 'Email',
    'lines.name': 'Lineitem name',
    'lines.sku': 'Lineitem sku',
    'lines.quantity': 'Lineitem quantity',
    'payments.amount': 'Total',
    'payments.reference': 'Payment Reference',
    'payments.refundedElsewhere': 'Refunded Amount',
  },
  draft,
};
