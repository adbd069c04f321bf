import {
  type Fee,
  OrderFields,
  OrderLine,
  OrderStatus,
  type Payment,
  PaymentMethod,
  type Shipment,
} from '../../domain/order.ts';
import { OrderRows } from '../order-rows.ts';
import { quoted, Unreadable } from '../problems.ts';
import { type Row, type Vocabulary, vocabulary } from '../row.ts';
import { type Discount, type Line, withIds } from './entries.ts';
import type { Draft, Layout, OrderSheets, Report } from './layout.ts';

const COLUMNS = {
  id: 'order_id',
  customerId: 'customer_id',
  currency: 'currency',
  status: 'status',
  placedAt: 'placed_at',
  deliveredAt: 'delivered_at',
  shippingFee: 'shipping_fee',
  refundable: 'refundable',
  flags: 'flags',
  'shipment.carrier': 'carrier',
  'shipment.trackingNumber': 'tracking_number',
  shipBy: 'ship_by',
  estimatedDelivery: 'estimated_delivery',
  market: 'market',
  invoice: 'invoice_number',
  'invoice.issuedAt': 'invoice_issued_at',
  'customer.name': 'customer_name',
  'customer.phone': 'customer_phone',
  'customer.email': 'customer_email',
  'customer.locale': 'customer_locale',
  'customer.smsOptOut': 'customer_sms_opt_out',
  'customer.tier': 'customer_tier',
  'customer.tags': 'customer_tags',
  'lines.id': 'line_id',
  'lines.name': 'line_name',
  'lines.sku': 'sku',
  'lines.options': 'options',
  'lines.category': 'category',
  'lines.unitPrice': 'unit_price',
  'lines.quantity': 'quantity',
  'lines.tax': 'tax',
  'lines.status': 'line_status',
  'lines.deliveredAt': 'line_delivered_at',
  'lines.shipment.carrier': 'line_carrier',
  'lines.shipment.trackingNumber': 'line_tracking_number',
  'discounts.id': 'discount_id',
  'discounts.kind': 'discount_kind',
  'discounts.amount': 'discount_amount',
  'discounts.threshold': 'discount_threshold',
  'discounts.lineIds': 'discount_line_ids',
  'discounts.on': 'discount_on',
  'fees.id': 'fee_id',
  'fees.kind': 'fee_kind',
  'fees.amount': 'fee_amount',
  'payments.id': 'payment_id',
  'payments.method': 'payment_method',
  'payments.amount': 'payment_amount',
  'payments.points': 'payment_points',
  'payments.reference': 'payment_reference',
  'payments.refundedElsewhere': 'payment_refunded',
} as const;

const REPORT: Report = {
  name: "Refund Desk's layout",
  orderId: 'order_id',
  required: [
    'order_id',
    'customer_id',
    'status',
    'placed_at',
    'line_name',
    'unit_price',
    'quantity',
    'payment_method',
    'payment_amount',
  ],
  known: Object.values(COLUMNS),
};

function wordsOf<const T extends string>(words: readonly T[]): Vocabulary<T> {
  return vocabulary(Object.fromEntries(words.map((word) => [word, word])));
}

const STATUSES = wordsOf(OrderStatus.options);
const METHODS = wordsOf(PaymentMethod.options);
const FLAGS = wordsOf(OrderFields.shape.flags.unwrap().element.options);
const LINE_STATUSES = wordsOf(['pending', 'shipped', 'delivered']);
const DISCOUNTED = wordsOf(['goods', 'shipping']);
const LOCALES = vocabulary({ 'zh*': 'zh', 'en*': 'en' });

function columnsOf(entries: string): string[] {
  return Object.entries(COLUMNS).flatMap(([field, column]) => (field.startsWith(`${entries}.`) ? [column] : []));
}

const LINE_COLUMNS = columnsOf('lines');
const DISCOUNT_COLUMNS = columnsOf('discounts');
const FEE_COLUMNS = columnsOf('fees');
const PAYMENT_COLUMNS = columnsOf('payments');

function shipmentOf(rows: OrderRows, carrierColumn: string, numberColumn: string): Shipment | undefined {
  const [carrier, trackingNumber] = [rows.text(carrierColumn), rows.code(numberColumn)];
  return trackingNumber ? { carrier: carrier ?? rows.missing(carrierColumn), trackingNumber } : undefined;
}

function optionsOf(row: Row): Line['options'] {
  return row.read('options', (cell) => {
    const text = String(cell).normalize('NFC');
    try {
      return text.startsWith('{') ? OrderLine.shape.options.parse(JSON.parse(text)) : text;
    } catch {
      throw new Unreadable(`${quoted(text)} is not a JSON object such as {"size":"M"}`);
    }
  });
}

function linesOf(rows: readonly Row[], currency: string): Line[] {
  return withIds(
    rows.map((row) => ({
      id: row.code('line_id'),
      name: row.text('line_name') ?? row.missing('line_name'),
      sku: row.code('sku'),
      options: optionsOf(row),
      category: row.text('category')?.toLowerCase(),
      unitPrice: row.amount('unit_price', currency) ?? row.missing('unit_price'),
      quantity: row.quantity('quantity'),
      tax: row.amount('tax', currency),
      status: row.word('line_status', LINE_STATUSES),
      deliveredAt: row.instant('line_delivered_at'),
      shipment: shipmentOf(new OrderRows(row, [row]), 'line_carrier', 'line_tracking_number'),
    })),
  );
}

/** Rows that name the same discount, fee or payment state it once, as when a total is filled down. */
function entriesOf(order: OrderRows, columns: string[], idOf: (row: Row) => string): [string, OrderRows][] {
  const groups = new Map<string, [Row, ...Row[]]>();
  for (const row of order.rows.filter((row) => !/^[0.,]*$/.test(columns.map((column) => row.text(column)).join('')))) {
    const id = idOf(row);
    if (!groups.get(id)?.push(row)) groups.set(id, [row]);
  }
  return [...groups].map(([id, rows]) => [id, new OrderRows(rows[0], rows)]);
}

function kindOf(row: Row): string | undefined {
  return row.text('discount_kind')?.toLowerCase();
}

function discountOf(id: string, rows: OrderRows, currency: string): Discount {
  return {
    id,
    kind: rows.agreed('discount_kind', kindOf) ?? rows.missing('discount_kind'),
    amount: rows.deduction('discount_amount', currency) ?? rows.missing('discount_amount'),
    threshold: rows.amount('discount_threshold', currency),
    lineIds: rows.list('discount_line_ids'),
    on: rows.agreed('discount_on', (row, column) => row.word(column, DISCOUNTED)),
  };
}

function feesIn(order: OrderRows, currency: string): Fee[] | undefined {
  const kindIn = (row: Row): string | undefined => row.text('fee_kind')?.toLowerCase();
  const entries = entriesOf(order, FEE_COLUMNS, (row) => row.code('fee_id') ?? kindIn(row) ?? row.missing('fee_kind'));
  const fees = entries.map(([id, rows]) => ({
    id,
    kind: rows.agreed('fee_kind', kindIn) ?? rows.missing('fee_kind'),
    amount: rows.amount('fee_amount', currency) ?? rows.missing('fee_amount'),
  }));
  return fees.length > 0 ? fees : undefined;
}

function methodOf(row: Row): PaymentMethod | undefined {
  return row.word('payment_method', METHODS);
}

function paymentOf(id: string, rows: OrderRows, currency: string): Payment {
  return {
    id,
    method: rows.agreed('payment_method', methodOf) ?? rows.missing('payment_method'),
    amount: rows.amount('payment_amount', currency) ?? rows.missing('payment_amount'),
    points: rows.agreed('payment_points', (row, column) => row.count(column)),
    reference: rows.code('payment_reference'),
    refundedElsewhere: rows.deduction('payment_refunded', currency),
  };
}

function draft({ id, first, rowsIn }: OrderSheets): Draft {
  const rows = rowsIn(REPORT) ?? first.missing('order_id');
  const currency = rows.currency('currency');
  const lineRows = rows.rows.filter((row) => row.text(LINE_COLUMNS) !== undefined);
  if (lineRows.length === 0) rows.missing('line_name');
  const discounts = entriesOf(
    rows,
    DISCOUNT_COLUMNS,
    (row) => row.code('discount_id') ?? kindOf(row) ?? row.missing('discount_kind'),
  );
  const payments = entriesOf(
    rows,
    PAYMENT_COLUMNS,
    (row) => row.code('payment_id') ?? methodOf(row) ?? row.missing('payment_method'),
  );
  const flags = rows
    .list('flags')
    ?.map(
      (flag) => FLAGS.find(flag) ?? first.refuse('flags', `${quoted(flag)} is not one of: ${FLAGS.words.join(', ')}`),
    );
  return {
    order: {
      id,
      customerId: rows.code('customer_id') ?? rows.missing('customer_id'),
      currency,
      status: rows.agreed('status', (row, column) => row.word(column, STATUSES)) ?? rows.missing('status'),
      placedAt: rows.instant('placed_at') ?? rows.missing('placed_at'),
      deliveredAt: rows.instant('delivered_at'),
      lines: linesOf(lineRows, currency),
      shippingFee: rows.amount('shipping_fee', currency),
      fees: feesIn(rows, currency),
      discounts: discounts.map(([id, rows]) => discountOf(id, rows, currency)),
      payments: payments.map(([id, rows]) => paymentOf(id, rows, currency)),
      refundable: rows.agreed('refundable', (row, column) => row.yesNo(column)),
      flags,
      shipment: shipmentOf(rows, 'carrier', 'tracking_number'),
      shipBy: rows.agreed('ship_by', (row, column) => row.dayOrInstant(column)),
      estimatedDelivery: rows.agreed('estimated_delivery', (row, column) => row.dayOrInstant(column)),
      market: rows.text('market'),
      invoice: rows.invoice('invoice_number', 'invoice_issued_at'),
    },
    customer: {
      name: rows.text('customer_name'),
      phone: rows.code('customer_phone'),
      email: rows.text('customer_email'),
      locale: rows.agreed('customer_locale', (row, column) => row.word(column, LOCALES)),
      smsOptOut: rows.agreed('customer_sms_opt_out', (row, column) => row.yesNo(column)),
      tier: rows.text('customer_tier'),
      tags: rows.list('customer_tags'),
    },
    sources: {
      lines: lineRows,
      discounts: discounts.map(([, rows]) => rows.first),
      payments: payments.map(([, rows]) => rows.first),
    },
  };
}

export const OWN_LAYOUT: Layout = {
  name: 'refund-desk',
  reports: [REPORT],
  columns: COLUMNS,
  hasAccounts: true,
  draft,
};
