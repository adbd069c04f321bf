import { describe, expect, it } from 'vitest';
import { Claim } from '../../domain/claim.ts';
import { revise } from '../../imports/revise.ts';
import { balanced, edited, read, recordsOf, refusal, sample, table } from './files.ts';

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const UNCONFIRMED = expect.stringContaining('payment is not confirmed');

/** One order of the sample of habits, with cells of its rows changed or rows added. */
function habit(name, ...changes) {
  const rows = recordsOf('shopify-habits').filter((row) => row.Name === name);
  return table(
    Array.from({ length: Math.max(rows.length, changes.length) }, (_, at) => ({
      Name: name,
      'Cancelled at': '',
      ...rows[at],
      ...changes[at],
    })),
  );
}

describe('goods that are paid for on delivery', () => {
  it.each(['fulfilled', 'partial'])('go to review when Shopify says pending and %s', async (state) => {
    const { orders, warnings } = await read(habit('#4001', { 'Fulfillment Status': state }));
    expect(orders).toMatchObject([{ flags: ['payment_unconfirmed'], payments: [{ method: 'manual', amount: 4500 }] }]);
    expect(warnings).toEqual([UNCONFIRMED]);
  });

  it.each([
    [{ 'Fulfillment Status': 'unfulfilled' }, 'unpaid', 0],
    [{ 'Cancelled at': '2026-09-03 10:00:00 -0400' }, 'cancelled', 0],
    [{ 'Financial Status': 'authorized' }, 'unpaid', 1],
    [{ 'Financial Status': 'expired' }, 'unpaid', 1],
  ])('have no payment with %o, and that is said if they have gone out', async (change, status, warned) => {
    const { orders, warnings } = await read(habit('#4001', change));
    expect([orders[0], warnings.length]).toMatchObject([{ status, payments: [], flags: [] }, warned]);
  });

  it.each([
    ['woocommerce', { payment_method: 'cod' }, true],
    ['jd', { 支付方式: '货到付款', 订单状态: '等待出库' }, true],
    ['jd', { 支付方式: '货到付款' }, false],
    ['jd', { 支付方式: '在线支付', 订单状态: '等待出库' }, false],
    ['douyin', { 支付方式: '货到付款', 订单状态: '已发货' }, true],
  ])('in %s with %o', async (mapping, change, flagged) => {
    const { orders } = await read(edited(mapping, change, mapping === 'woocommerce' ? {} : change), { mapping });
    expect(orders[0].flags.includes('payment_unconfirmed')).toBe(flagged);
  });
});

describe('a fee', () => {
  const TEA = { lines: [{ name: 'Tea sampler' }], discounts: [{ amount: 600 }] };
  it.each([
    ['a tip', {}, {}, 'tip'],
    ['a tip in any language', {}, { 'Lineitem name': 'Napiwek' }, 'tip'],
    ['a tip in an export without line statuses', {}, { 'Lineitem fulfillment status': '' }, 'tip'],
    ['a tip inside Subtotal', { Subtotal: '27.00' }, {}, 'tip'],
    ['a tip beside tax', { Taxes: '2.00', Total: '34.00' }, {}, 'tip'],
    ['a tip beside tax that is included', { Taxes: '2.00' }, {}, 'tip'],
    ['a charge for cash on delivery', { Subtotal: '27.00' }, { 'Lineitem name': 'COD Fee' }, 'cod'],
  ])('is %s, and no item or discount', async (_, first, second, kind) => {
    expect(await balanced(habit('#4002', first, second))).toMatchObject([{ ...TEA, fees: [{ kind, amount: 300 }] }]);
  });

  it('is no download or gift card', async () => {
    const [order] = await balanced(
      habit('#4002', { Subtotal: '27.00' }, { 'Lineitem name': 'Tips for brewing (PDF)' }),
    );
    expect([order.fees, order.lines.length, order.discounts.length]).toEqual([undefined, 2, 1]);
  });

  it('is a tip beside a free-shipping code', async () => {
    const code = { Subtotal: '30.00', 'Discount Amount': '5.00', 'Lineitem discount': '0.00', Total: '33.00' };
    expect(await balanced(habit('#4002', code))).toMatchObject([
      { discounts: [], shippingFee: 0, fees: [{ amount: 300 }] },
    ]);
  });

  it.each([
    ['3.00', '85.00', { fees: [{ kind: 'surcharge', amount: 300 }], discounts: [{}, { amount: 1000 }] }],
    ['-3.00', '79.00', { discounts: [{}, { amount: 1300 }] }],
  ])("is WooCommerce's fee_total of %s", async (fee_total, order_total, expected) => {
    const file = edited('woocommerce', { fee_total, order_total });
    expect((await balanced(file, { mapping: 'woocommerce' }))[0]).toMatchObject(expected);
  });

  it("is Taobao's service fee, where the buyer paid it", async () => {
    const [row] = recordsOf('taobao-orders');
    const one = {
      ...row,
      '宝贝种类 ': '1',
      宝贝总数量: '1',
      买家应付货款: '100',
      买家应付邮费: '8',
      退款金额: '0',
      买家服务费: '2元',
    };
    const plain = { 天猫卡券抵扣: '', 集分宝抵扣: '', 买家实际支付积分: '0' };
    const feesAt = async (paid) => (await balanced(table([{ ...one, ...plain, 买家实际支付金额: paid }])))[0].fees;
    expect([await feesAt('110'), await feesAt('108')]).toEqual([[{ id: 'cod', kind: 'cod', amount: 200 }], undefined]);
  });

  it('that has been refunded stays when an export drops it', async () => {
    const [[stored], [exported]] = [
      await balanced(habit('#4002')),
      (await read(habit('#4002', {}, { 'Lineitem price': '1.00' }))).orders,
    ];
    const held = {
      units: [],
      goods: 0,
      shipping: 0,
      parts: [],
      coupons: [],
      shippingGround: null,
      restoresCoupons: true,
    };
    const claim = Claim.parse({ ...held, paying: true, fees: [{ feeId: 'tip', amount: 300, cap: 300 }] });
    const { order, kept } = revise({ stored, exported, claims: [claim], refundedByUs: new Map() });
    expect([order.fees, kept]).toEqual([stored.fees, expect.stringContaining('fee tip')]);
  });
});

it.each([
  [{}, 6000],
  [{ 'Financial Status': 'partially_refunded', 'Refunded Amount': '10.00' }, 6000],
  [{ 'Financial Status': 'refunded', 'Refunded Amount': '80.00', 'Outstanding Balance': '80.00' }, 8000],
  [{ 'Outstanding Balance': '-20.00' }, 8000],
  [{ 'Outstanding Balance': '' }, 8000],
])('what is outstanding has not been paid: %o', async (change, amount) => {
  expect((await read(habit('#4003', change))).orders[0].payments).toMatchObject([{ amount }]);
});

describe('an export that never says "delivered"', () => {
  it.each([
    [{}, {}, 'delivered'],
    [{ 'Created at': daysAgo(3) }, {}, 'shipped'],
    [{ 'Fulfilled at': daysAgo(29) }, {}, 'shipped'],
    [{ 'Fulfilled at': daysAgo(31) }, {}, 'delivered'],
    [{}, { fulfilled: 'shipped' }, 'shipped'],
    [{ 'Fulfillment Status': 'unfulfilled' }, {}, 'pending'],
  ])('has %o with %o as %s', async (change, options, status) => {
    const [order] = await balanced(habit('#4004', change), options);
    expect([order.status, order.deliveredAt]).toEqual([status, undefined]);
  });

  it.each([
    [3, 'shipped'],
    [90, 'delivered'],
  ])("has WooCommerce's completed order of %i days ago as %s", async (days, status) => {
    const { orders } = await read(edited('woocommerce', { order_date: daysAgo(days) }), { mapping: 'woocommerce' });
    expect(orders[0].status).toBe(status);
  });
});

describe('an order that has partly shipped says which lines have', () => {
  it('in Shopify', async () => {
    const first = { 'Fulfillment Status': 'partial', Subtotal: '50.00', Total: '50.00', 'Shipping Country': 'DE' };
    const second = {
      'Lineitem quantity': '1',
      'Lineitem name': 'Pen',
      'Lineitem price': '25.00',
      'Lineitem fulfillment status': 'pending',
    };
    expect(await balanced(habit('#4004', first, second))).toMatchObject([
      { status: 'shipped', market: 'DE', lines: [{ status: 'delivered' }, { status: 'pending' }] },
    ]);
  });

  it.each([
    ['douyin', '已发货', '待发货', { mapping: 'douyin' }],
    ['tmall-items', '卖家已发货', '买家已付款', {}],
  ])('in %s', async (name, gone, waiting, options) => {
    const [order] = (await read(edited(name, { 订单状态: gone }, { 订单状态: waiting }), options)).orders;
    expect(order).toMatchObject({ status: 'shipped', lines: [{ status: 'shipped' }, { status: 'pending' }] });
  });
});

it.each([
  [{ market: 'x'.repeat(33) }, 'column "market"'],
  [{ customer_tier: 'x'.repeat(65) }, 'column "customer_tier"'],
  [{ line_status: 'lost' }, 'column "line_status"'],
  [{ fee_kind: 'tip' }, 'column "fee_amount"'],
  [{ fee_kind: 'x'.repeat(65), fee_amount: '1' }, 'fees: is too long'],
])('our own layout refuses %o rather than drop it', async (change, where) => {
  expect(await refusal(edited('own', change))).toContain(where);
});

it('the sample of habits warns of two orders', async () => {
  expect((await read(sample('shopify-habits'))).warnings.slice(1)).toEqual([
    expect.stringMatching(/#4001.*not confirmed/),
    expect.stringMatching(/#4003.*80\.00 charged, .*60\.00 paid/),
  ]);
});

it.each([
  ['Ada Quill', 'ada quill', '+12025550100'],
  ['', 'Ben Reed', '+12025550100'],
  ['Ada Quill', 'Ben Reed', undefined],
])('the phone on a parcel that "%s" sends to "%s" is the buyer\'s: %s', async (buyer, recipient, phone) => {
  const cells = { 'Billing Name': buyer, 'Shipping Name': recipient, 'Shipping Phone': '+12025550100' };
  const { orders } = await read(habit('#4004', cells));
  expect(orders[0].customer.phone).toBe(phone);
});
