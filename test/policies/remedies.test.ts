// Worked by hand from the rules, at the edges between remedies.
import { expect, test } from 'vitest';
import { dueFor, Order } from '../../domain/order.ts';
import { loadPolicy } from '../../policies/load.ts';
import { QuoteSeries, quoteSeries } from '../../policies/quote-series.ts';

const policy = loadPolicy();

const line = (unitPrice, quantity = 1, more = {}) => ({ name: 'goods', sku: 'A1', unitPrice, quantity, ...more });
const food = (unitPrice, quantity = 1) => line(unitPrice, quantity, { category: 'food' });
const of = (quantity, lineId = 'L1') => ({ lines: [{ lineId, quantity }] });
const spoiled = (share, more) => ({ reason: 'spoiled', share, ...more });
const goodwill = (amount, more) => ({ reason: 'goodwill', amount, ...more });
const swap = (forSku, quantity = 1, more = {}) => ({
  remedy: 'exchange',
  reason: 'wrong_size',
  lines: [{ lineId: 'L1', quantity, forSku }],
  ...more,
});
const [DROP, RETURN, FAULTY] = [{ reason: 'price_drop' }, { reason: 'changed_mind' }, { reason: 'defective' }];
const RESHIP = { remedy: 'reship', reason: 'damaged' };
const SHIPPING = { reason: 'late_delivery', covers: 'shipping' };
const WRAP = [{ id: 'F1', kind: 'gift_wrap', amount: 300 }];
const coupon = (amount, more) => ({ id: 'D1', kind: 'coupon', amount, ...more });
const auto = (total, more) => ({ outcome: 'auto', total, ...more });
const review = (total, ...reasons) => ({ outcome: 'review', total, reasons });
const refused = (reason) => ({ outcome: 'refused', total: 0, reasons: [reason] });

/** The first letter of a SKU is its product. Each step is a request and what its quote says. */
const CASES = {
  'a share is rounded up once, not for each unit': {
    lines: [food(101, 3)],
    steps: [
      [spoiled(50), auto(152)],
      [RETURN, auto(151)],
    ],
  },
  'a share is of what the units cost, and capped at what they have left': {
    lines: [food(10_000)],
    shippingFee: 800,
    fees: WRAP,
    steps: [
      [spoiled(60), auto(6000, { shipping: 0, fees: 0 })],
      [spoiled(60), { ...review(5100, 'claimed_before'), shipping: 800, fees: 300 }],
      [RETURN, refused('nothing_left')],
    ],
  },
  'what may be kept counts over the order, to the fen': {
    lines: [food(10_000, 2), food(1)],
    steps: [
      [spoiled(100, of(1)), auto(10_000)],
      [spoiled(100, of(1)), auto(10_000)],
      [spoiled(100), review(1, 'over_allowance')],
    ],
  },
  'a request takes the unit that was compensated least': {
    lines: [food(1000, 3)],
    steps: [
      [spoiled(50, of(1)), auto(500)],
      [spoiled(20, of(1)), auto(200)],
      [{ ...RETURN, ...of(2) }, auto(1800, { lines: [{ paidBefore: 200 }] })],
      [RETURN, auto(500, { lines: [{ paidBefore: 500 }] })],
    ],
  },
  'a unit compensated in full counts as kept for a coupon': {
    lines: [food(6000), food(6000)],
    discounts: [coupon(2000, { threshold: 6000 })],
    steps: [
      [spoiled(100, of(1)), auto(5000, { coupons: [] })],
      [RETURN, auto(5000, { coupons: [] })],
    ],
  },
  'a unit compensated in part, then returned, restores the coupon': {
    lines: [line(6000)],
    discounts: [coupon(2000)],
    steps: [
      [goodwill(500), auto(500, { coupons: [] })],
      [RETURN, auto(3500, { coupons: [{ action: 'restore' }] })],
    ],
  },
  'goodwill that empties the units returns no shipping or fee': {
    lines: [line(3000)],
    shippingFee: 800,
    fees: WRAP,
    steps: [
      [goodwill(9000), auto(3000)],
      [SHIPPING, auto(800)],
      [SHIPPING, refused('nothing_left')],
    ],
  },
  'shipping goes back in parts, and shares the allowance': {
    lines: [line(9000)],
    shippingFee: 1200,
    steps: [
      [goodwill(4500), auto(4500)],
      [{ ...SHIPPING, amount: 500 }, auto(500)],
      [{ ...SHIPPING, amount: 1 }, review(1, 'over_allowance')],
      [FAULTY, auto(5199, { shipping: 699 })],
    ],
  },
  'points take their part of a compensation, and all come back in the end': {
    lines: [line(10_000)],
    payments: [
      { id: 'P1', method: 'wechat', amount: 6667 },
      { id: 'P2', method: 'points', amount: 3333, points: 100 },
    ],
    steps: [
      [goodwill(1000), { cash: 667, payments: [{ amount: 667 }, { amount: 333, points: 9 }] }],
      [RETURN, { payments: [{ amount: 6000 }, { amount: 3000, points: 91 }] }],
    ],
  },
  'tax follows a price drop at the rate of its line': {
    lines: [line(10_000, 2, { tax: 2000 })],
    prices: { A1: 9000 },
    steps: [
      [DROP, auto(2200)],
      [DROP, refused('no_price_drop')],
      [RETURN, auto(19_800)],
    ],
  },
  'goodwill does not use up a price drop': {
    lines: [line(10_000)],
    prices: { A1: 9000 },
    steps: [
      [goodwill(3000), auto(3000)],
      [DROP, auto(1000)],
      [RETURN, auto(6000)],
    ],
  },
  'a price drop for one unit leaves the other its own': {
    lines: [line(10_000, 2)],
    prices: { A1: 9000 },
    steps: [
      [{ ...DROP, ...of(1) }, auto(1000)],
      [DROP, auto(1000)],
      [DROP, refused('no_price_drop')],
    ],
  },
  'a price drop for one unit finds the one that has had none': {
    lines: [line(10_000, 2)],
    prices: { A1: 9000 },
    steps: [
      [{ ...DROP, ...of(1) }, auto(1000)],
      [{ ...DROP, ...of(1) }, auto(1000)],
    ],
  },
  'price protection ends with its seventh day': {
    lines: [line(10_000), line(10_000, 1, { deliveredAt: '2026-12-02T23:59:00+08:00' })],
    deliveredAt: '2026-12-03T00:01:00+08:00',
    prices: { A1: 9000 },
    steps: [[DROP, auto(1000, { excluded: [{ lineId: 'L2', reason: 'window_passed' }] })]],
  },
  'an exchange starts a new window for a return, and none for price protection': {
    lines: [line(10_000)],
    deliveredAt: '2026-10-20T10:00:00+08:00',
    prices: { A1: 9000, A2: 9000 },
    steps: [
      [swap('A2'), review(0, 'window_passed')],
      [DROP, refused('window_passed')],
      [RETURN, auto(10_000)],
    ],
  },
  'a price drop is that of the SKU now held': {
    lines: [line(10_000)],
    prices: { A1: 5000, B1: 12_000, A2: 5200 },
    steps: [
      [swap('B1'), auto(0, { due: 2000 })],
      [DROP, refused('no_price_drop')],
      [RETURN, auto(12_000)],
    ],
  },
  'the difference for a cheaper product is not paid again as a price drop': {
    lines: [line(10_000)],
    prices: { A1: 10_000, B1: 7000 },
    steps: [
      [swap('B1'), auto(3000)],
      [DROP, refused('no_price_drop')],
      [RETURN, auto(7000)],
    ],
  },
  'tax that does not divide evenly makes no price drop of an exchange': {
    lines: [line(1103, 3, { tax: 430 })],
    prices: { A1: 1103, B1: 5295 },
    steps: [
      [swap('B1', 3), auto(0, { due: 14_210 })],
      [DROP, refused('no_price_drop')],
    ],
  },
  'a variant is even up to the tolerance, and all of the difference is due past it': {
    lines: [line(8000, 2)],
    prices: { A1: 10_000, A2: 11_000, A3: 11_001 },
    steps: [
      [swap('A3', 2), { due: 2002 }],
      [swap('A2', 2), { due: 0, total: 0 }],
      [RETURN, auto(18_002)],
    ],
  },
  'a variant at the tolerance is even': {
    lines: [line(8000)],
    prices: { A1: 10_000, A2: 11_000 },
    steps: [[swap('A2'), auto(0, { due: 0, outbound: [{ sku: 'A2', quantity: 1 }] })]],
  },
  'another product is priced against what is left': {
    lines: [line(10_000)],
    prices: { A1: 10_000, B1: 10_000 },
    steps: [
      [goodwill(2000), auto(2000)],
      [swap('B1'), auto(0, { due: 2000 })],
      [RETURN, auto(10_000)],
    ],
  },
  'a chain of exchanges gives back the order and each balance': {
    lines: [line(10_000)],
    prices: { A1: 10_000, B1: 15_000, C1: 4000, D1: 6000 },
    steps: [
      [swap('B1'), auto(0, { due: 5000 })],
      [swap('C1'), review(11_000, 'claimed_before')],
      [swap('D1'), { due: 2000 }],
      [RETURN, auto(6000, { adjustment: 0 })],
    ],
  },
  'an exchange for a fault returns no shipping, and its later refund does': {
    lines: [line(10_000)],
    shippingFee: 800,
    discounts: [coupon(1000)],
    prices: { A1: 10_000 },
    steps: [
      [swap('A1', 1, FAULTY), auto(0, { coupons: [], returnFreight: 'merchant' })],
      [FAULTY, auto(9800, { coupons: [{ action: 'restore' }] })],
    ],
  },
  'stock is counted over the lines of one exchange': {
    lines: [line(1000, 3), line(1000, 3)],
    prices: { A1: 1000, A2: 1000 },
    steps: [
      [
        { ...swap('A2'), lines: ['L1', 'L2'].map((lineId) => ({ lineId, quantity: 3, forSku: 'A2' })) },
        { outbound: [{ sku: 'A2', quantity: 3 }], excluded: [{ reason: 'out_of_stock' }] },
      ],
    ],
  },
  'a reship uses up what may be kept, and its unit is reviewed ever after': {
    lines: [food(15_000, 2)],
    prices: { A1: 15_000 },
    steps: [
      [{ ...RESHIP, ...of(1) }, auto(0, { kind: 'reship', returnFreight: null })],
      [RETURN, review(30_000, 'claimed_before')],
    ],
  },
  'two reships of the same unit': {
    lines: [food(15_000)],
    prices: { A1: 15_000 },
    steps: [
      [RESHIP, auto(0)],
      [RESHIP, review(0, 'claimed_before', 'over_allowance')],
    ],
  },
  'a reship sends the SKU now held': {
    lines: [food(1000)],
    prices: { A1: 1000, A2: 1000 },
    steps: [
      [swap('A2'), auto(0)],
      [RESHIP, { reasons: ['claimed_before'], outbound: [{ sku: 'A2' }] }],
    ],
  },
  'a fee goes with the last unit only if that is a fault': {
    lines: [line(1000, 2)],
    fees: WRAP,
    steps: [
      [{ ...FAULTY, ...of(1) }, auto(1000)],
      [RETURN, auto(1000, { fees: 0 })],
    ],
  },
  'a fee goes with the last unit, after one was compensated in full': {
    lines: [food(1000, 2)],
    fees: WRAP,
    steps: [
      [spoiled(100, of(1)), auto(1000)],
      [FAULTY, auto(1300, { fees: 300 })],
    ],
  },
  'a coupon for shipping comes back only with the shipping': {
    lines: [line(1000, 2)],
    shippingFee: 1000,
    discounts: [coupon(600, { on: 'shipping' })],
    steps: [
      [{ ...RETURN, ...of(1) }, auto(1000, { coupons: [] })],
      [FAULTY, auto(1400, { shipping: 400, coupons: [{ action: 'restore' }] })],
    ],
  },
  'a coupon for all of the shipping is kept on a change of mind': {
    lines: [line(1000)],
    shippingFee: 1000,
    discounts: [coupon(1000, { on: 'shipping' })],
    steps: [[RETURN, auto(1000, { coupons: [] })]],
  },
  'a coupon for all of the shipping comes back once for a fault': {
    lines: [line(1000, 2)],
    shippingFee: 1000,
    discounts: [coupon(1000, { on: 'shipping' })],
    steps: [
      [{ ...FAULTY, ...of(1) }, auto(1000, { coupons: [{ action: 'restore' }] })],
      [FAULTY, auto(1000, { coupons: [] })],
    ],
  },
  'a high value is reviewed whatever the remedy': {
    lines: [line(500_000)],
    prices: { A1: 499_000 },
    steps: [
      [goodwill(1), review(1, 'high_value')],
      [DROP, review(1000, 'high_value')],
      [swap('A1'), review(0, 'high_value')],
    ],
  },
};

test.each(Object.entries(CASES))('%s', (_name, { steps, prices = {}, lines, ...fields }) => {
  const order = Order.parse({
    id: 'ORD-1',
    customerId: 'C-1',
    currency: 'CNY',
    status: 'delivered',
    placedAt: '2026-10-01T10:00:00+08:00',
    deliveredAt: '2026-12-08T15:00:00+08:00',
    lines: lines.map((one, at) => ({ id: `L${at + 1}`, ...one })),
    payments: [],
    ...fields,
  });
  const payments = fields.payments ?? [{ id: 'P1', method: 'wechat', amount: dueFor(order) }];
  const products = Object.entries(prices).map(([sku, price]) => ({
    sku,
    productId: sku[0],
    name: sku,
    price,
    currency: 'CNY',
    stock: 5,
  }));
  const row = {
    now: '2026-12-10T12:00:00+08:00',
    order: { ...order, payments },
    products,
    requests: steps.map(([request]) => request),
  };
  const quotes = quoteSeries(policy, QuoteSeries.parse(row));
  expect(quotes.map((quote) => ({ ...quote, reasons: quote.reasons.toSorted() }))).toMatchObject(
    steps.map(([, said]) => said),
  );
});
