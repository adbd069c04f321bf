import { describe, expect, it } from 'vitest';
import { Order } from '../../domain/order.ts';
import { balanced, edited, read, recordsOf, sample, table } from './files.ts';

describe('our own layout', () => {
  it('expresses every field of an order and its customer', async () => {
    const [order] = await balanced(
      table([
        {
          order_id: 'A-1',
          customer_id: 'C-9',
          currency: 'usd',
          status: 'Shipped',
          placed_at: '2026-12-01T10:00:00Z',
          delivered_at: '2026-12-04 09:00',
          shipping_fee: '5',
          refundable: 'no',
          flags: 'flash_sale|disputed',
          carrier: 'UPS',
          tracking_number: '1Z9',
          ship_by: '2026-12-02',
          estimated_delivery: '2026-12-05 18:00',
          market: 'DE',
          invoice_number: '00412',
          invoice_issued_at: '2026-12-02',
          customer_tier: 'gold',
          customer_tags: 'vip|staff',
          line_status: 'Delivered',
          customer_name: 'Nan',
          customer_phone: '+1 202 555 0143',
          customer_email: 'nan@example.com',
          customer_locale: 'en-US',
          customer_sms_opt_out: 'yes',
          line_id: 'L1',
          line_name: 'Boots',
          sku: '007',
          options: '{"size":42}',
          category: 'Apparel',
          unit_price: '50',
          quantity: '2',
          tax: '8',
          line_delivered_at: '2026-12-03 09:00',
          line_carrier: 'DHL',
          line_tracking_number: 'JD1',
        },
        {
          order_id: 'A-1',
          discount_id: 'D1',
          discount_kind: 'item_coupon',
          discount_amount: '-10',
          discount_threshold: '80',
          discount_line_ids: 'L1',
        },
        {
          order_id: 'A-1',
          payment_id: 'P1',
          payment_method: 'stripe',
          payment_amount: '100',
          payment_reference: 'pi_1',
          payment_refunded: '1',
        },
        { order_id: 'A-1', fee_kind: 'gift_wrap', fee_amount: '2' },
        { order_id: 'A-1', discount_kind: 'free_shipping', discount_amount: '2', discount_on: 'shipping' },
        { order_id: 'A-1', payment_id: 'P2', payment_method: 'points', payment_amount: '3', payment_points: '300' },
      ]),
    );
    expect(order).toEqual({
      id: 'A-1',
      customerId: 'C-9',
      currency: 'USD',
      status: 'shipped',
      placedAt: '2026-12-01T10:00:00Z',
      deliveredAt: '2026-12-04T09:00:00+08:00',
      shippingFee: 500,
      refundable: false,
      flags: ['flash_sale', 'disputed'],
      shipment: { carrier: 'UPS', trackingNumber: '1Z9' },
      shipBy: '2026-12-02',
      estimatedDelivery: '2026-12-05T18:00:00+08:00',
      customer: {
        name: 'Nan',
        phone: '+1 202 555 0143',
        email: 'nan@example.com',
        locale: 'en',
        smsOptOut: true,
        tier: 'gold',
        tags: ['vip', 'staff'],
      },
      market: 'DE',
      invoice: { number: '00412', issuedAt: '2026-12-02' },
      fees: [{ id: 'gift_wrap', kind: 'gift_wrap', amount: 200 }],
      lines: [
        {
          id: 'L1',
          name: 'Boots',
          sku: '007',
          options: { size: 42 },
          category: 'apparel',
          unitPrice: 5000,
          quantity: 2,
          tax: 800,
          status: 'delivered',
          deliveredAt: '2026-12-03T09:00:00+08:00',
          shipment: { carrier: 'DHL', trackingNumber: 'JD1' },
        },
      ],
      discounts: [
        { id: 'D1', kind: 'item_coupon', amount: 1000, threshold: 8000, lineIds: ['L1'] },
        { id: 'free_shipping', kind: 'free_shipping', amount: 200, threshold: 0, on: 'shipping' },
      ],
      payments: [
        { id: 'P1', method: 'stripe', amount: 10000, reference: 'pi_1', refundedElsewhere: 100 },
        { id: 'P2', method: 'points', amount: 300, points: 300 },
      ],
    });
    expect(Object.keys(order ?? {}).sort()).toEqual([...Object.keys(Order.shape), 'customer'].sort());
  });

  it('counts a payment that is filled down once', async () => {
    const payment = { payment_method: 'wechat', payment_amount: '1317.79', payment_points: '' };
    const [order] = await balanced(edited('own', payment, payment));
    expect(order?.payments).toEqual([{ id: 'wechat', method: 'wechat', amount: 131779 }]);
  });

  it('warns of a mistyped column, and of the books it upsets', async () => {
    expect((await read(sample('own').replace('shipping_fee', 'shiping_fee'))).warnings).toEqual([
      '1, row 1: unknown columns are ignored: "shiping_fee"',
      expect.stringContaining('order ORD-1001: the books do not balance: ¥1,309.79 charged, ¥1,317.79 paid'),
    ]);
  });
});

describe('Shopify', () => {
  it('reads continuation rows, tax, a coupon and an earlier refund', async () => {
    expect(await balanced(sample('shopify'))).toMatchObject([
      {
        id: '#2001',
        customerId: 'noor@example.com',
        status: 'delivered',
        placedAt: '2026-11-20T19:50:32-05:00',
        shippingFee: 1200,
        lines: [
          { unitPrice: 120000, quantity: 1, tax: 9446 },
          { unitPrice: 2500, quantity: 2, tax: 394 },
        ],
        discounts: [{ kind: 'coupon', amount: 2000 }],
        payments: [{ method: 'manual', amount: 134040, refundedElsewhere: 2500 }],
      },
      {
        customerId: 'guest-#2002',
        status: 'unpaid',
        payments: [],
        flags: ['suspicious'],
        lines: [{ category: 'virtual' }],
      },
    ]);
  });

  it('adds no tax that the prices include', async () => {
    const [order] = await balanced(edited('shopify', { Total: '1242.00' }));
    expect(order?.lines.map((line) => line.tax)).toEqual([undefined, undefined]);
  });

  it('takes a free-shipping code off the shipping, not the goods', async () => {
    const [order] = await balanced(
      edited('shopify', { Subtotal: '1250.00', 'Discount Amount': '12.00', Total: '1348.40' }),
    );
    expect(order).toMatchObject({ shippingFee: 0, discounts: [] });
  });

  it.each(['20.00', '15.00'])("keeps a line's discount on its line when Discount Amount is %s", async (stated) => {
    const [order] = await balanced(edited('shopify', { 'Discount Amount': stated }, { 'Lineitem discount': '5.00' }));
    expect(order?.discounts).toMatchObject([{ amount: 500, lineIds: [order?.lines[1]?.id] }, { amount: 1500 }]);
  });

  it('does not explain away a repeated row as a discount', async () => {
    const records = recordsOf('shopify');
    expect((await read(table([...records, ...records.slice(1, 2)]))).warnings).toEqual([
      expect.stringContaining('do not balance'),
    ]);
  });

  it('counts only what a partly paid order has paid', async () => {
    const { orders } = await read(
      edited('shopify', { 'Financial Status': 'partially_paid', 'Outstanding Balance': '340.40' }),
    );
    expect(orders[0]?.payments[0]?.amount).toBe(100000);
  });

  it.each([
    [{ 'Fulfillment Status': 'unfulfilled' }, 'pending'],
    [{ 'Fulfillment Status': 'partial' }, 'shipped'],
    [{ 'Financial Status': 'authorized', 'Fulfillment Status': 'unfulfilled' }, 'unpaid'],
    [{ 'Financial Status': 'refunded' }, 'refunded'],
    [{ 'Cancelled at': '2026-11-21 09:00:00 -0500' }, 'cancelled'],
    [{}, 'delivered'],
  ])('reads %o as %s where fulfilled counts as delivered', async (change, status) => {
    expect((await balanced(edited('shopify', change), { fulfilled: 'delivered' }))[0]?.status).toBe(status);
  });

  it('gives a line the same id wherever its row stands', async () => {
    const [sorted] = await balanced(sample('shopify'));
    const reversed = (await balanced(table(recordsOf('shopify').reverse()))).at(-1);
    expect(reversed?.lines.map((line) => line.id).reverse()).toEqual(sorted?.lines.map((line) => line.id));
  });
});
