// The order of a sequence: drawn as a short plan, built into the shop's record, and edited by the shop.
import { sumBy } from '../../domain/money.ts';

export const DAY = 86_400_000;

/** The shop renames `L1` to `L1x`. It is the same line, or payment, whatever the desk makes of that. */
export const sameAs = (id) => id.slice(0, 2);
export const byId = (items, id) => items.find((item) => sameAs(item.id) === sameAs(id));
export const countOf = (lines, id) => sumBy(lines, (line) => (sameAs(line.lineId) === sameAs(id) ? line.quantity : 0));
export const waybillOf = (order, line) => (line.shipment ?? order.shipment)?.trackingNumber;
const amountOf = (items) => sumBy(items, ({ amount }) => amount);
export const feesOf = ({ fees }) => amountOf(fees);
export const shippingOf = (order) => order.shippingFee - amountOf(order.discounts.filter(({ on }) => on));

/** By the shop's record. Where other lines have a waybill, one without has not left. */
export function hasLeft(order, line) {
  if (line.status) return line.status !== 'pending';
  if (order.deliveredAt || line.deliveredAt || waybillOf(order, line)) return true;
  return order.status === 'shipped' && !order.lines.some((other) => other.shipment);
}

/** One waybill for the order, or one (or none) for each line. */
export function drawParcels(dice, lineCount) {
  if (lineCount === 1 || dice.chance(0.4)) return dice.chance(0.93) ? 'out1' : null;
  return Array.from({ length: lineCount }, (_, index) => (index === 0 ? 'out1' : dice.of(['out1', 'out2', null])));
}

export function drawPlan(dice, habits) {
  const lines = Array.from({ length: dice.of([habits.several ? 3 : 1, 2, 2, 3]) }, (_, index) => ({
    unitPrice:
      index > 0 && dice.chance(0.06)
        ? 0
        : dice.of([990, 3333, 5000, 5000, 10_000, 29_999, ...(habits.instant ? [] : [29_999, 260_000])]),
    quantity: dice.of([1, 1, 2, 3]),
    category: dice.weighted([
      [20, 'general'],
      [2, 'electronics'],
      [habits.remedies ? 12 : 1, 'food'],
      [1, 'virtual'],
      [1, 'custom'],
    ]),
    ...(dice.chance(0.1) && { tax: 101 }),
  }));
  const status = dice.weighted([
    [habits.slow || habits.remedies ? 0.5 : 3, 'pending'],
    [habits.parcels ? 6 : 1, 'shipped'],
    [habits.lingers || habits.slow || habits.remedies || habits.instant ? 10 : 4, 'delivered'],
  ]);
  return {
    shop: dice.of(['built-in', 'connected']),
    stops: dice.of(['itself', 'staff']),
    status,
    daysOld:
      status === 'delivered' ? dice.of([3, 3, 3, habits.several ? 3 : 45, habits.remedies ? 3 : 45]) : dice.of([1, 9]),
    lines,
    ...(status !== 'pending' && { parcels: drawParcels(dice, lines.length) }),
    shippingFee: habits.lingers ? 1200 : dice.of([0, 1200]),
    ...(dice.chance(0.25) && { fees: 300 }),
    ...(dice.chance(0.15) && { shippingCoupon: dice.of([500, habits.lingers ? 500 : 1200]) }),
    ...(dice.chance(0.25) && { lineStatus: true }),
    ...(habits.instant && { tier: 'gold' }),
    discounts: dice.of([[], [], ['coupon'], ['coupon'], ['item_coupon', 'promotion']]),
    methods: dice.of([
      ['wechat'],
      ['stripe'],
      ['manual'],
      ['alipay', 'points'],
      ['wechat', 'store_credit'],
      ['alipay', 'manual'],
      ['wechat', 'stripe', 'points'],
    ]),
    flags: dice.chance(0.08) ? [dice.of(['suspicious', 'disputed', 'flash_sale'])] : [],
  };
}

/** Plans that are each one step plainer, for shrinking. */
export function plainerPlans(plan) {
  return [
    { discounts: [] },
    { shippingFee: 0 },
    { flags: [] },
    { fees: undefined },
    { shippingCoupon: undefined },
    { lineStatus: undefined },
    { tier: undefined },
    { methods: ['wechat'] },
    { stops: 'itself' },
    { lines: plan.lines.map(({ unitPrice, quantity }) => ({ unitPrice, quantity, category: 'general' })) },
  ]
    .map((change) => ({ ...plan, ...change }))
    .filter((plainer) => JSON.stringify(plainer) !== JSON.stringify(plan));
}

export function priceOf({ lines, discounts, shippingFee, fees }) {
  const goods = sumBy(lines, (line) => line.unitPrice * line.quantity + (line.tax ?? 0));
  return goods - amountOf(discounts) + shippingFee + amountOf(fees);
}

/** The order as placed and paid, with books that balance. */
export function placeOrder(plan, number) {
  const order = {
    id: `ORD-${number}`,
    customerId: `C-${number}`,
    currency: 'CNY',
    status: 'pending',
    placedAt: new Date().toISOString(),
    lines: plan.lines.map((line, index) => ({
      id: `L${index + 1}`,
      sku: `S${index + 1}`,
      name: `商品${index + 1}`,
      ...line,
    })),
    shippingFee: plan.shippingFee,
    discounts: plan.discounts.map((kind, index) => ({
      id: `D${index + 1}`,
      kind,
      amount: 301,
      threshold: kind === 'coupon' ? 4000 : 0,
      ...(kind === 'item_coupon' && { lineIds: ['L1'] }),
    })),
    fees: plan.fees ? [{ id: 'F1', kind: 'gift_wrap', amount: plan.fees }] : [],
    refundable: true,
    flags: plan.flags,
  };
  if (plan.shippingCoupon && plan.shippingFee)
    order.discounts.push({ id: 'D9', kind: 'coupon', on: 'shipping', amount: plan.shippingCoupon });
  const share = Math.floor(priceOf(order) / 4);
  const payments = plan.methods.map((method, index) => ({
    id: `P${index + 1}`,
    method,
    amount: index === 0 ? priceOf(order) - share * (plan.methods.length - 1) : share,
    ...(method === 'points' && { points: share }),
  }));
  return { ...order, payments };
}

/** The record of a shop that gives each line a status of its own. */
export function showLineStatus(order) {
  for (const line of order.lines) {
    line.status = undefined;
    const left = hasLeft(order, line) ? 'shipped' : 'pending';
    line.status = order.deliveredAt || line.deliveredAt ? 'delivered' : left;
  }
}

/** Each changes a copy of the record. `send(name)` hands a parcel to the carrier and gives its shipment. */
export const EDITS = {
  ship(order, { parcels }, send) {
    if (order.status === 'pending') order.status = 'shipped';
    if (typeof parcels === 'string') order.shipment ??= send(parcels);
    if (!Array.isArray(parcels) || order.shipment) return;
    order.lines.forEach((line, index) => {
      if (parcels[index]) line.shipment ??= send(parcels[index]);
    });
  },
  reship(order, { line, parcel }, send) {
    const old = waybillOf(order, byId(order.lines, line));
    for (const holder of [order, ...order.lines])
      if (old && holder.shipment?.trackingNumber === old) holder.shipment = send(parcel);
  },
  markDelivered(order, { line }) {
    if (!line) order.status = 'delivered';
    (line ? byId(order.lines, line) : order).deliveredAt ??= new Date().toISOString();
  },
  close(order, { status }) {
    order.status = status;
  },
  flag(order, { flag }) {
    if (flag === 'not_refundable') order.refundable = false;
    else order.flags = flag ? [...new Set([...order.flags, flag])] : [];
  },
  refundElsewhere(order, { payment, amount }) {
    const paid = byId(order.payments, payment);
    if (paid) paid.refundedElsewhere = Math.min(paid.amount, (paid.refundedElsewhere ?? 0) + amount);
  },
  reprice(order, { line, change, balanced }) {
    const [repriced, [paid]] = [byId(order.lines, line), order.payments];
    const amount = paid.amount + (balanced ? change * repriced.quantity : 0);
    if (repriced.unitPrice + change < 700 || amount <= (paid.refundedElsewhere ?? 0)) return;
    repriced.unitPrice += change;
    paid.amount = amount;
  },
  rename(order, { id }) {
    const renamed = byId([...order.lines, ...order.payments], id);
    if (renamed) renamed.id += 'x';
    for (const discount of order.discounts)
      if (discount.lineIds) discount.lineIds = discount.lineIds.map((lineId) => byId(order.lines, lineId).id);
  },
};
