import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sumBy } from '../../domain/money.ts';
import { loadPolicy } from '../../policies/load.ts';
import { QuoteSeries, quoteSeries } from '../../policies/quote-series.ts';
import { Books } from './remedies-oracle.ts';

const policy = loadPolicy();
const SKUS = ['A1', 'A2', 'B1', 'B2', 'C1'];

const between = (min, max) => fc.integer({ min, max });
const price = fc.oneof(between(1, 9), between(1000, 1300), between(1, 20_000));
const sku = fc.constantFrom(...SKUS);

const products = fc
  .tuple(...SKUS.map(() => price))
  .map((prices) =>
    SKUS.map((name, at) => ({ sku: name, productId: name[0], name, price: prices[at], currency: 'CNY', stock: 99 })),
  );

const line = fc.record({
  sku,
  unitPrice: fc.oneof({ weight: 1, arbitrary: fc.constant(0) }, { weight: 7, arbitrary: price }),
  quantity: between(1, 3),
  rate: fc.constantFrom(0, 0, 6, 13),
  category: fc.constantFrom('general', 'food'),
});

const orders = fc
  .record({
    lines: fc.array(line, { minLength: 1, maxLength: 3 }),
    discounts: fc.array(fc.record({ size: between(1, 30), first: fc.boolean() }), { maxLength: 2 }),
    shippingFee: fc.constantFrom(0, 1200, 6000),
    freeShipping: fc.constantFrom(0, 0, 50, 100),
    fees: fc.array(between(1, 500), { maxLength: 2 }),
    payments: fc.uniqueArray(fc.record({ method: fc.constantFrom('wechat', 'points', 'alipay'), size: fc.nat(100) }), {
      minLength: 1,
      selector: ({ method }) => method,
    }),
  })
  .map((draft) => {
    const percent = (amount, size) => Math.floor((amount * size) / 100);
    const listed = ({ unitPrice, quantity }) => unitPrice * quantity;
    const lines = draft.lines.map(({ rate, ...one }, at) => ({
      ...one,
      id: `L${at}`,
      name: 'goods',
      tax: percent(listed(one), rate),
    }));
    const discounts = [
      ...draft.discounts.map(({ size, first }, at) => ({
        id: `D${at}`,
        kind: 'coupon',
        amount: percent(sumBy(first ? [lines[0]] : lines, listed), size),
        lineIds: first ? ['L0'] : undefined,
      })),
      { id: 'DS', kind: 'promotion', on: 'shipping', amount: percent(draft.shippingFee, draft.freeShipping) },
    ];
    const fees = draft.fees.map((amount, at) => ({ id: `F${at}`, kind: 'gift_wrap', amount }));
    const total = (items) => sumBy(items, ({ amount }) => amount);
    let due = sumBy(lines, (one) => listed(one) + one.tax) + draft.shippingFee + total(fees) - total(discounts);
    const payments = draft.payments.map(({ method, size }, at) => {
      const amount = at === draft.payments.length - 1 ? due : percent(due, size);
      due -= amount;
      return { id: `P${at}`, method, amount, points: method === 'points' ? amount * 3 : undefined };
    });
    const facts = { id: 'ORD-1', customerId: 'C-1', currency: 'CNY', status: 'delivered' };
    const dates = { placedAt: '2026-12-01T10:00:00+08:00', deliveredAt: '2026-12-08T10:00:00+08:00' };
    return { ...facts, ...dates, lines, discounts, shippingFee: draft.shippingFee, fees, payments };
  });

const some = fc.record({ line: fc.nat(), quantity: fc.nat() });
const remedy = (name, fields) =>
  fc.record({ remedy: fc.constant(name), some: fc.option(some, { freq: 4 }), ...fields });
const reason = (...reasons) => fc.constantFrom(...reasons);
const wishes = fc.array(
  fc.oneof(
    remedy('refund', { reason: reason('changed_mind', 'defective', 'missing_item') }),
    remedy('compensation', { reason: reason('spoiled'), share: fc.oneof(fc.constant(100), between(1, 100)) }),
    remedy('compensation', { reason: reason('goodwill', 'damaged'), amount: price }),
    remedy('compensation', { reason: reason('price_drop') }),
    fc.record({
      reason: reason('late_delivery'),
      covers: fc.constant('shipping'),
      amount: fc.option(price, { nil: undefined }),
    }),
    remedy('reship', { reason: reason('damaged') }),
    { weight: 3, arbitrary: remedy('exchange', { reason: reason('wrong_size', 'defective'), some, forSku: sku }) },
  ),
  { maxLength: 7, size: 'max' },
);

function requestFor(order, { some, forSku, ...request }) {
  if (!some) return request;
  const { id, quantity } = order.lines[some.line % order.lines.length];
  return { ...request, lines: [{ lineId: id, quantity: 1 + (some.quantity % quantity), forSku }] };
}

/** Each ends with the return of everything as faulty. */
const series = fc.tuple(orders, products, wishes).map(([order, products, wishes]) => ({
  now: '2026-12-10T12:00:00+08:00',
  order,
  products,
  requests: [...wishes.map((wish) => requestFor(order, wish)), { reason: 'defective' }],
}));

const holds = (seed, check) =>
  fc.assert(
    fc.property(series, (row) => check(row, quoteSeries(policy, QuoteSeries.parse(row)))),
    { seed, numRuns: 300 },
  );

test('each remedy of a series pays what the rules give one unit at a time', () =>
  holds(1, ({ order, products, requests }, quotes) => {
    const books = new Books(order, products);
    const said = quotes.map(({ outcome, reasons, lines, shipping, fees, due }) => ({
      goods: sumBy(lines, ({ amount }) => amount),
      shipping,
      fees,
      due,
      claimed: reasons.includes('claimed_before'),
      over: reasons.includes('over_allowance'),
      refused: outcome === 'refused' ? reasons[0] : undefined,
    }));
    expect(said).toEqual(requests.map((request) => books.settle(request)));
  }));

test('in any order, no payment gets back more than it paid, and the goods are paid for to the last fen', () =>
  holds(2, ({ order }, quotes) => {
    const parts = quotes.flatMap(({ payments }) => payments);
    const back = (id, field) => sumBy(parts, (part) => (part.paymentId === id ? (part[field] ?? 0) : 0));
    for (const { id, amount, points = 0 } of order.payments) {
      expect(back(id, 'amount')).toBeLessThanOrEqual(amount);
      expect(back(id, 'points')).toBe(back(id, 'amount') === amount ? points : Math.min(points, back(id, 'points')));
    }
    let balances = 0;
    for (const { lines, shipping, fees, adjustment, total, payments, due } of quotes) {
      expect(adjustment).toBe(0);
      expect(total).toBe(sumBy(lines, ({ amount }) => amount) + shipping + fees);
      expect(total).toBe(sumBy(payments, ({ amount }) => amount));
      expect(payments.every(({ amount }) => amount > 0)).toBe(true);
      balances += due - sumBy(payments, ({ method, amount }) => (method ? amount : 0));
      expect(balances).toBeGreaterThanOrEqual(0);
    }
    const goods = sumBy(new Books(order, []).units, ({ cost }) => cost);
    const forGoods = quotes.flatMap(({ lines }) => lines);
    expect(sumBy(forGoods, ({ amount }) => amount)).toBe(goods + sumBy(quotes, ({ due }) => due));
    const restored = quotes.flatMap(({ coupons }) => coupons).map(({ discountId, action }) => discountId + action);
    expect(new Set(restored).size).toBe(restored.length);
  }));
