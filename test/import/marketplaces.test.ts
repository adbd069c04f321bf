import { describe, expect, it } from 'vitest';
import { mappingText, parseMapping } from '../../imports/layouts/mapping.ts';
import { balanced, edited, recordsOf, refusal, sample, table } from './files.ts';

describe('Taobao and Tmall', () => {
  const [orders, items] = [sample('taobao-orders'), sample('taobao-items')];

  it('joins the two reports, in either order', async () => {
    const joined = await balanced([orders, items]);
    expect(joined).toMatchObject([
      {
        id: '4102938475610293841',
        customerId: '青竹小筑',
        status: 'delivered',
        deliveredAt: '2026-11-22T18:00:09+08:00',
        shippingFee: 1000,
        lines: [
          { name: '铸铁锅', unitPrice: 110000 },
          { name: '木铲', quantity: 2 },
        ],
        discounts: [{ amount: 2000 }],
        shipment: { carrier: '顺丰速运', trackingNumber: 'SF1002003004005' },
        customer: { phone: '13700137000' },
      },
      { customerId: 'guest-4102938475610293842', status: 'pending', customer: { name: undefined, phone: undefined } },
    ]);
    expect(await balanced([items, orders])).toEqual(joined);
  });

  it.each(['1140.00', '1190.00'])('finds what was paid before a refund when the report says %s', async (stated) => {
    const [order] = await balanced([edited('taobao-orders', { 买家实际支付金额: stated }), items]);
    expect(order?.payments).toEqual([{ id: 'P1', method: 'manual', amount: 119000, refundedElsewhere: 5000 }]);
  });

  it("does not count the marketplace's vouchers as cash", async () => {
    const [order] = await balanced([
      edited('taobao-orders', { 买家实际支付金额: '1135.00', 天猫卡券抵扣: '5.00' }),
      items,
    ]);
    expect(order).toMatchObject({ discounts: [{ amount: 2500 }], payments: [{ amount: 118500 }] });
  });

  it.each([
    [{ 订单状态: '交易关闭', 买家实际支付金额: '0', 退款金额: '1190' }, 'refunded', 1],
    [{ 订单状态: '交易关闭', 买家实际支付金额: '0', 退款金额: '0' }, 'cancelled', 0],
    [{ 订单状态: '等待买家付款', 买家实际支付金额: '0', 退款金额: '0' }, 'unpaid', 0],
    [{ 订单状态: '买家已付款,等待卖家发货' }, 'pending', 1],
  ])('reads %o as %s', async (change, status, payments) => {
    const [order] = await balanced([edited('taobao-orders', change), items]);
    expect([order?.status, order?.payments.length]).toEqual([status, payments]);
  });

  it('reads a recent item report alone', async () => {
    expect(await balanced(sample('tmall-items'))).toMatchObject([
      {
        id: '4203948576120394851',
        status: 'delivered',
        discounts: [{ amount: 2000, lineIds: ['4203948576120394852'] }, { amount: 300 }],
        payments: [{ amount: 20600, refundedElsewhere: 2700 }],
      },
    ]);
  });

  it('sends an order to review while the marketplace is refunding it', async () => {
    const [order] = await balanced(
      edited('tmall-items', {}, { 订单状态: '交易成功', 退款状态: '买家已经申请退款，等待卖家同意' }),
    );
    expect(order).toMatchObject({ flags: ['disputed'], payments: [{ refundedElsewhere: undefined }] });
  });

  it('reads an order of one kind of item without the item report', async () => {
    expect(await balanced(table(recordsOf('taobao-orders').slice(1)))).toMatchObject([
      { lines: [{ name: '棉袜', unitPrice: 2990, quantity: 2 }] },
    ]);
  });

  it('refuses reports that do not cover each other', async () => {
    expect(await refusal(orders)).toContain('import the item report');
    expect(await refusal(items)).toContain('import the order report');
    const cut = await refusal([orders, table(recordsOf('taobao-items').slice(0, 1))]);
    expect(cut).toContain('says 3, but the item report has 1');
    expect(cut).toContain('order 4102938475610293842: is in no item report');
  });
});

describe('mappings', () => {
  it.each([
    [
      'jd',
      [
        {
          customerId: 'jd_hefang',
          shippingFee: 600,
          discounts: [{ amount: 1000 }],
          payments: [{ method: 'manual', amount: 16500 }],
        },
        { status: 'cancelled' },
      ],
    ],
    [
      'pinduoduo',
      [
        { flags: [], lines: [{ unitPrice: 3334, category: 'food' }], discounts: [{ amount: 2 }, { amount: 850 }] },
        { status: 'shipped', flags: ['disputed'] },
      ],
    ],
    [
      'douyin',
      [
        {
          id: '6920030040050060071',
          deliveredAt: '2026-11-28T09:00:00+08:00',
          shippingFee: 600,
          lines: [{ sku: 'CUP-5' }, {}],
          payments: [{ amount: 12590 }],
        },
      ],
    ],
    ['youzan', [{ discounts: [{ amount: 1000 }], payments: [{ amount: 14800, refundedElsewhere: 4000 }] }]],
    [
      'woocommerce',
      [
        {
          customerId: '17',
          currency: 'GBP',
          lines: [{ tax: 262 }, { tax: 438 }],
          payments: [{ method: 'stripe', amount: 8200, refundedElsewhere: 550 }],
          customer: { name: 'Isla Reid' },
        },
        { customerId: 'tom@example.com', lines: [{}], payments: [{ method: 'manual' }] },
      ],
    ],
  ])('%s', async (mapping, expected) => {
    expect(await balanced(sample(mapping), { mapping })).toMatchObject(expected);
  });

  it('refuses an unknown status, a missing row and a missing column', async () => {
    const mapping = 'jd';
    expect(await refusal(edited('jd', { 订单状态: '调度中' }), { mapping })).toContain('"调度中" is not one of');
    expect(await refusal(table(recordsOf('jd').slice(1)), { mapping })).toContain('is a row missing');
    expect(await refusal(sample('jd').replace('余额支付', '余额'), { mapping })).toContain('lacks "余额支付"');
  });

  it('never drops an item of a row that holds several', async () => {
    const mapping = 'woocommerce';
    const nameless = edited(mapping, { 'Product Item 2 Name': '' });
    expect(await refusal(nameless, { mapping })).toContain('row 2, column "Product Item 2 Name", order 501: is empty');
    const renamed = sample(mapping).replace('Product Item 2 Name', 'Second item');
    expect(await refusal(renamed, { mapping })).toContain('"Product Item 2 Name", order 501: is empty');
    const renumbered = sample(mapping).replaceAll('Product Item 2', 'Product Item 3');
    expect(await balanced(renumbered, { mapping })).toEqual(await balanced(sample(mapping), { mapping }));
  });

  it('names the line of a mistake in a mapping', () => {
    expect(() => parseMapping(mappingText('jd').replace('shippingFee', 'shiping'), 'my.yaml')).toThrow(
      /my.yaml, line 13: .*shiping/,
    );
  });
});
