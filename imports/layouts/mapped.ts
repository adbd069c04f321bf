import { sum, sumBy } from '../../domain/money.ts';
import type { Fee, OrderStatus, PaymentMethod } from '../../domain/order.ts';
import { readAmount } from '../amounts.ts';
import type { OrderRows } from '../order-rows.ts';
import { Unreadable } from '../problems.ts';
import { type Row, type Table, type Vocabulary, vocabulary } from '../row.ts';
import {
  afterDispatch,
  amountDue,
  customerIdOr,
  type Discount,
  discountsOf,
  earliest,
  feesOf,
  isClosed,
  type Line,
  latest,
  listPrice,
  onePayment,
  overallStatus,
  shipmentIn,
  unmasked,
  withIds,
  withStatuses,
  withTax,
} from './entries.ts';
import type { Draft, Layout, Report } from './layout.ts';
import type { Mapping } from './mapping.ts';

interface Words {
  statuses: Vocabulary<OrderStatus>;
  methods: Vocabulary<PaymentMethod>;
  categories: Vocabulary<string>;
  settled: Vocabulary<true>;
  onDelivery: Vocabulary<true>;
}

/** One item of a row. `{n}` in a header counts from 1, for exports that put all items on one row. */
interface Item {
  row: Row;
  columns(field: keyof Mapping['line']): string[];
}

function isNumbered(header: string): boolean {
  return header.includes('{n}');
}

function numbered(headers: readonly string[] | undefined, n: number): string[] {
  return (headers ?? []).map((header) => header.replace('{n}', String(n)));
}

const numbersByTable = new WeakMap<Table, number[]>();

/** Every number that has columns, also after a gap that a deleted item has left. */
function itemNumbers(table: Table, { name, quantity }: Mapping['line']): number[] {
  const headers = [...name, ...quantity].filter(isNumbered);
  const numbers =
    numbersByTable.get(table) ?? table.headers.map((_, at) => at + 1).filter((n) => table.has(numbered(headers, n)));
  numbersByTable.set(table, numbers);
  return numbers;
}

function itemsOf(row: Row, { line }: Mapping): Item[] {
  const item = (n: number): Item => ({ row, columns: (field) => numbered(line[field], n) });
  if (!line.name.every(isNumbered)) return [item(1)];
  return itemNumbers(row.table, line)
    .map(item)
    .filter(({ columns }) => row.text([...columns('name'), ...columns('quantity')]) !== undefined);
}

function itemSum(
  { row, columns }: Item,
  field: 'discount' | 'shippingFee' | 'paid' | 'refunded',
  currency: string,
): number {
  if (field === 'paid' && row.text(columns(field)) === undefined) row.missing(columns(field));
  const read = field === 'discount' || field === 'refunded' ? 'deduction' : 'amount';
  return sumBy(columns(field), (column) => row[read](column, currency) ?? 0);
}

/** A total that does not divide by the quantity is rounded up to a unit price; `excess` comes off again as a discount. */
function priced({ row, columns }: Item, currency: string): { unitPrice: number; quantity: number; excess: number } {
  const quantity = row.quantity(columns('quantity'));
  const unitPrice = row.amount(columns('unitPrice'), currency);
  if (unitPrice !== undefined) return { unitPrice, quantity, excess: 0 };
  const total = row.amount(columns('total'), currency) ?? row.missing([...columns('unitPrice'), ...columns('total')]);
  return { unitPrice: Math.ceil(total / quantity), quantity, excess: (quantity - (total % quantity)) % quantity };
}

function refundedOf(rows: OrderRows, { order: { refunded } }: Mapping, currency: string): number {
  if (!refunded || Array.isArray(refunded))
    return sumBy(refunded ?? [], (column) => rows.deduction(column, currency) ?? 0);
  const reading = { ...rows.first.table.conventions, currency, eitherSign: true };
  const label = `${refunded.key}:`;
  const total = rows.agreed(refunded.column, (row, column) =>
    row.read(column, (cell) => {
      const entries = String(cell)
        .split(/[|;]/)
        .filter((entry) => entry.trim().startsWith(label));
      if (entries.length === 0) throw new Unreadable(`has no "${label}" entry`);
      return sumBy(entries, (entry) => readAmount(entry.trim().slice(label.length), reading));
    }),
  );
  return total ?? 0;
}

function charges(
  rows: OrderRows,
  items: Item[],
  mapping: Mapping,
  words: Words,
  currency: string,
): { lines: Line[]; discounts: Discount[]; shippingFee: number; fees?: Fee[]; paid: number } {
  const { order, line } = mapping;
  const orderSum = (columns: string[] = []): number => sumBy(columns, (column) => rows.amount(column, currency) ?? 0);
  const prices = items.map((item) => ({ item, ...priced(item, currency) }));
  const untaxed = withIds(
    prices.map(({ item: { row, columns }, unitPrice, quantity }) => ({
      id: row.code(columns('id')),
      name: row.text(columns('name')) ?? row.missing(columns('name')),
      sku: row.code(columns('sku')),
      options: row.text(columns('options')),
      category: words.categories.find(row.text(columns('category')) ?? ''),
      unitPrice,
      quantity,
    })),
  );
  if (order.listTotal && orderSum(order.listTotal) !== sumBy(prices, (price) => listPrice(price) - price.excess)) {
    rows.first.refuse(order.listTotal, "is not the sum of the order's items; is a row missing or repeated?");
  }
  if (order.paid?.every((column) => rows.amount(column, currency) === undefined)) rows.missing(order.paid);
  const paid = line.paid ? sumBy(items, (item) => itemSum(item, 'paid', currency)) : orderSum(order.paid);
  const shippingFee = orderSum(order.shippingFee) + sumBy(items, (item) => itemSum(item, 'shippingFee', currency));
  const byLine = prices.map(({ item, excess, ...price }) => {
    if (line.discount || !line.paid || paid === 0) return excess + itemSum(item, 'discount', currency);
    return Math.max(
      excess,
      listPrice(price) + itemSum(item, 'shippingFee', currency) - itemSum(item, 'paid', currency),
    );
  });
  const weights = untaxed.map((it, at) => Math.max(0, listPrice(it) - (byLine[at] ?? 0)));
  const lines = withTax(untaxed, orderSum(order.tax), weights);
  const deducted = (columns: string[] = []): number =>
    sumBy(columns, (column) => rows.deduction(column, currency) ?? 0);
  const balance = (columns: string[] = []): number => sumBy(columns, (column) => rows.balance(column, currency) ?? 0);
  const charged = Object.entries(mapping.fees).map(([kind, columns]) => [kind, balance(columns)] as const);
  const fees = feesOf(charged);
  const offShipping = deducted(order.shippingDiscount);
  if (offShipping > shippingFee) rows.first.refuse(order.shippingDiscount, 'is more than the shipping fee');
  const onShipping: Discount[] =
    offShipping > 0 ? [{ id: 'D-shipping', kind: 'promotion', amount: offShipping, on: 'shipping' }] : [];
  const due = amountDue({ lines, shippingFee, fees, discounts: onShipping }) - sum(byLine);
  // Plug-ins write a discount as a fee below 0.
  const asFees = sumBy(charged, ([, amount]) => Math.max(0, -amount));
  const isStated = order.discount || paid === 0 || line.discount || line.paid;
  const rest = isStated ? deducted(order.discount) + asFees : due - paid;
  const owed = Math.min(paid, Math.max(0, balance(order.outstanding)));
  return {
    lines,
    discounts: [...discountsOf(lines, byLine, rest), ...onShipping],
    shippingFee,
    fees,
    paid: paid - owed,
  };
}

function draftOf(id: string, rows: OrderRows, mapping: Mapping, words: Words): Draft {
  const { order, customer, line } = mapping;
  const currency = rows.currency(order.currency);
  const items = rows.rows.flatMap((row) => itemsOf(row, mapping));
  if (items.length === 0) rows.missing(numbered(line.name, 1));
  const statuses = rows.each((row) => row.word(order.status, words.statuses));
  const stated = overallStatus(statuses) ?? rows.missing(order.status);
  const placedAt = earliest(rows.each((row) => row.instant(order.placedAt))) ?? rows.missing(order.placedAt);
  const byLine = items.map(({ row, columns }) =>
    row.word(line.status ? columns('status') : order.status, words.statuses),
  );
  const dispatched = Object.values(mapping.statuses).includes('delivered')
    ? 'shipped'
    : afterDispatch(rows.first, latest(rows.each((row) => row.instant(order.shippedAt))) ?? placedAt);
  const status = stated === 'shipped' && !byLine.includes('pending') ? dispatched : stated;
  const method = rows.text(order.paymentMethod) ?? '';
  // An export that says "delivered" has it from the courier, who has then collected the money.
  const unconfirmed = words.onDelivery.find(method) && (stated === 'pending' || stated === 'shipped');
  const { paid, lines, ...charged } = charges(rows, items, mapping, words, currency);
  const refunded = refundedOf(rows, mapping, currency) + sumBy(items, (item) => itemSum(item, 'refunded', currency));
  // Money may have gone back, or be about to, in an amount that the export does not give.
  const inDoubt =
    rows.each((row) => row.text(order.afterSale)).some((state) => !words.settled.find(state)) ||
    (refunded === 0 && !isClosed(status) && statuses.some(isClosed));
  const accounts = order.customerId?.map((column) => rows.code(column));
  return {
    order: {
      id,
      customerId: customerIdOr(
        accounts?.find((account) => account !== '0' && unmasked(account)),
        id,
      ),
      currency,
      status,
      placedAt,
      deliveredAt: status === 'delivered' ? latest(rows.each((row) => row.instant(order.deliveredAt))) : undefined,
      lines:
        status === 'shipped'
          ? withStatuses(
              lines,
              byLine.map((own) => (own === 'shipped' ? dispatched : own)),
            )
          : lines,
      ...charged,
      payments: onePayment(status, {
        method: words.methods.find(method) ?? 'manual',
        amount: paid,
        reference: rows.code(order.paymentReference),
        refundedElsewhere: refunded,
      }),
      flags: [...(inDoubt ? (['disputed'] as const) : []), ...(unconfirmed ? (['payment_unconfirmed'] as const) : [])],
      shipment: rows.each((row) => shipmentIn(row, order.carrier, order.trackingNumber))[0],
      shipBy: latest(rows.each((row) => row.dayOrInstant(order.shipBy))),
      estimatedDelivery: latest(rows.each((row) => row.dayOrInstant(order.estimatedDelivery))),
      market: rows.text(order.market),
      invoice: rows.invoice(order.invoiceNumber, order.invoiceIssuedAt),
    },
    customer: {
      name: unmasked(
        customer.name
          ?.map((column) => rows.text(column) ?? '')
          .join(' ')
          .trim() || undefined,
      ),
      phone: unmasked(rows.code(customer.phone)),
      email: unmasked(rows.text(customer.email)),
      tier: rows.text(customer.tier),
      tags: rows.list(customer.tags),
    },
    sources: { lines: items.map((item) => item.row) },
  };
}

/** A mistyped header would read as an empty column, so every field that a mapping names must be in the file. */
function requiredBy({ order, line, customer, fees, optional }: Mapping): Report['required'] {
  const summed = ['listTotal', 'shippingFee', 'discount', 'shippingDiscount', 'tax', 'paid', 'outstanding', 'refunded'];
  const columns = [order, line, customer].flatMap((part) =>
    Object.entries(part).flatMap(([field, value]): Report['required'] => {
      const headers = numbered(Array.isArray(value) ? value : [value.column], 1);
      return summed.includes(field) ? headers : [headers];
    }),
  );
  return [...columns, ...Object.values(fees).flat()].filter(
    (column) => ![column].flat().every((header) => optional.includes(header)),
  );
}

export function mappedLayout(mapping: Mapping): Layout {
  const { name, order, line, dateOrder, decimalMark, timeZone, currency, encoding } = mapping;
  const report: Report = { name: `the mapping "${name}"`, orderId: order.id, required: requiredBy(mapping) };
  const among = (values: string[]): Vocabulary<true> =>
    vocabulary(Object.fromEntries(values.map((value) => [value, true])));
  const words: Words = {
    statuses: vocabulary(mapping.statuses),
    methods: vocabulary(mapping.methods),
    categories: vocabulary(mapping.categories),
    settled: among(mapping.settledAfterSales),
    onDelivery: among(mapping.payOnDelivery),
  };
  return {
    name,
    reports: [report],
    defaults: { dateOrder, decimalMark, timeZone, currency, encoding },
    columns: { id: order.id, 'lines.id': line.id, 'lines.name': line.name, 'lines.quantity': line.quantity },
    draft: ({ id, first, rowsIn }) => draftOf(id, rowsIn(report) ?? first.missing(order.id), mapping, words),
  };
}
