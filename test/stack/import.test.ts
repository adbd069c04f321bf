import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { findCustomer } from '../../store/customers.ts';
import { type Records, sample, table } from '../import/files.ts';
import { useDesk } from '../setup/desk.ts';
import { daysAgo, movesOn } from '../setup/refunds.ts';

const shop = useDesk();
const { confirmed, receive, paid } = movesOn(shop);
const upload = (records: Records) => shop.client.connections.importOrders([new File([table(records)], 'orders.csv')]);
const stored = (id) => shop.client.orders.get(id);
const count = async (from) => (await sql`select count(*) from ${sql.raw(from)}`.execute(shop.desk.db)).rows[0].count;
const [placedAt, deliveredAt] = [daysAgo(5), daysAgo(2)];

/** A kettle for 100.00 and a mug for 50.00, as an export would give them. */
function sale() {
  const [id, customerId] = [`I-${randomUUID()}`, `C-${randomUUID()}`];
  const rows = (changes = {}) => [
    {
      order_id: id,
      customer_id: customerId,
      currency: 'CNY',
      status: 'delivered',
      placed_at: placedAt,
      delivered_at: deliveredAt,
      customer_phone: '13800138000',
      payment_method: 'wechat',
      payment_amount: '150',
      line_name: 'Kettle',
      unit_price: '100',
      quantity: '1',
      ...changes,
    },
    { order_id: id, line_name: 'Mug', unit_price: '50', quantity: '1' },
  ];
  return { id, customerId, rows };
}

async function withKettleRefunded() {
  const { id, rows } = sale();
  await upload(rows());
  const order = await stored(id);
  const kettle = { reason: 'changed_mind', lines: [{ lineId: order.lines[0].id, quantity: 1 }] };
  await receive(await confirmed(order, kettle));
  expect(await paid(order)).toEqual([10_000]);
  return { order, rows, rest: () => shop.client.orders.quote(id, { reason: 'changed_mind' }) };
}

test('stores orders and customers, and importing twice changes nothing', async () => {
  const { id, customerId, rows } = sale();
  expect(await upload(rows())).toEqual({
    orders: 1,
    added: 1,
    updated: 0,
    unchanged: 0,
    customers: 1,
    warnings: [],
    warningCount: 0,
  });
  expect(await findCustomer(shop.desk.db, customerId)).toEqual({ id: customerId, phone: '13800138000' });
  const [before, audited] = [await stored(id), await count('audit')];
  expect(await upload(rows())).toMatchObject({ added: 0, updated: 0, unchanged: 1, customers: 0 });
  expect([await stored(id), await count('audit')]).toEqual([before, audited]);
});

test('one bad row after several batches stores nothing', async () => {
  const before = [await count('orders'), await count('customers')];
  const records = [
    ...Array.from({ length: 1100 }, () => sale().rows()).flat(),
    ...sale().rows({ placed_at: '03/04/2026' }),
  ];
  await expect(upload(records)).rejects.toMatchObject({
    status: 400,
    problem: { problems: [{ row: 2202, column: 'placed_at' }] },
  });
  expect([await count('orders'), await count('customers'), await count('staged_orders')]).toEqual([...before, 0]);
});

test('a failure while publishing leaves every order as it was', async () => {
  const [old, fresh] = [sale(), sale()];
  await upload(old.rows({ status: 'shipped' }));
  await sql`alter table customers add constraint no_boom check (name <> 'Boom')`.execute(shop.desk.db);
  await expect(upload([...old.rows(), ...fresh.rows({ customer_name: 'Boom' })])).rejects.toMatchObject({
    status: 500,
  });
  expect((await stored(old.id)).status).toBe('shipped');
  await expect(stored(fresh.id)).rejects.toMatchObject({ status: 404 });
});

test('two imports at once add each order once', async () => {
  const records = Array.from({ length: 600 }, () => sale().rows()).flat();
  const summaries = await Promise.all([upload(records), upload(records.toReversed())]);
  expect(summaries.map(({ added }) => added).sort()).toEqual([0, 600]);
});

test('an older export neither takes an order back nor frees what was refunded elsewhere', async () => {
  const { id, rows } = sale();
  await upload(rows({ status: 'pending', delivered_at: '' }));
  expect(await upload(rows({ payment_refunded: '30' }))).toMatchObject({ updated: 1 });
  expect(await upload(rows({ status: 'pending' }))).toMatchObject({ unchanged: 1, warnings: [{ orderId: id }] });
  await upload(rows({ payment_id: 'renamed' }));
  expect(await stored(id)).toMatchObject({
    status: 'delivered',
    payments: [{ id: 'renamed', refundedElsewhere: 3000 }],
  });
});

test('an export that knows of no dispute leaves the order in review', async () => {
  const { id, rows } = sale();
  await upload(rows({ flags: 'flash_sale|disputed' }));
  expect(await upload(rows())).toMatchObject({ updated: 1, warnings: [{ orderId: id }] });
  expect(await upload(rows())).toMatchObject({ unchanged: 1 });
  expect((await stored(id)).flags).toEqual(['disputed']);
});

test("a customer's latest order gives their details, and no import undoes an opt-out", async () => {
  const { customerId, rows } = sale();
  const another = (more) => sale().rows({ customer_id: customerId, ...more });
  await upload([
    ...rows({ customer_sms_opt_out: 'yes' }),
    ...another({ placed_at: daysAgo(9), customer_phone: '13900139000' }),
  ]);
  await upload(
    another({
      placed_at: daysAgo(30),
      customer_phone: '13700137000',
      customer_name: 'Lin',
      customer_sms_opt_out: 'no',
    }),
  );
  expect(await findCustomer(shop.desk.db, customerId)).toMatchObject({
    phone: '13800138000',
    name: 'Lin',
    smsOptOut: true,
  });
  await upload(another({ placed_at: daysAgo(1), customer_phone: '13600136000' }));
  expect(await findCustomer(shop.desk.db, customerId)).toMatchObject({ phone: '13600136000', name: 'Lin' });
});

describe('after a refund of ours', () => {
  test('only what the export has refunded beyond it counts as made elsewhere', async () => {
    const { order, rows, rest } = await withKettleRefunded();
    expect(await upload(rows({ payment_refunded: '100' }))).toMatchObject({ unchanged: 1, warnings: [] });
    expect(await rest()).toMatchObject({ outcome: 'auto', total: 5000 });
    for (const outcome of [{ updated: 1 }, { unchanged: 1 }]) {
      expect(await upload(rows({ payment_refunded: '120' }))).toMatchObject(outcome);
    }
    expect((await stored(order.id)).payments[0].refundedElsewhere).toBe(2000);
    expect(await rest()).toMatchObject({ outcome: 'review', total: 3000 });
  });

  test('no change to the export frees its units', async () => {
    const { order, rows, rest } = await withKettleRefunded();
    const changes = [
      { line_name: 'Kettle (new model)' },
      { line_id: 'other' },
      { line_id: order.lines[0].id, line_name: 'Teapot' },
      { payment_amount: '60' },
      { payment_method: 'alipay', payment_refunded: '100' },
      { customer_id: 'C-2' },
    ];
    for (const change of changes) {
      const { warnings } = await upload(rows(change));
      expect(warnings.at(-1).cause).toContain('the stored lines and payments are kept');
      expect(await stored(order.id)).toEqual(order);
    }
    expect(await upload(rows().toReversed())).toMatchObject({ warnings: [] });
    expect(await rest()).toMatchObject({ total: 5000, lines: [{ lineId: order.lines[1].id }] });
  });
});

test("Shopify's habits are quoted as the shop would have them", async () => {
  await shop.client.connections.importOrders([new File([sample('shopify-habits')], 'orders.csv')]);
  const quote = (id) => shop.client.orders.quote(id, { reason: 'changed_mind' });
  expect(await Promise.all(['#4001', '#4002', '#4003', '#4004'].map(quote))).toMatchObject([
    { outcome: 'review', total: 4000, reasons: expect.arrayContaining(['payment_unconfirmed']) },
    { total: 2400, reasons: ['unknown_delivery_date'] },
    { outcome: 'review', total: 6000 },
    { kind: 'return', total: 2500, reasons: ['unknown_delivery_date'] },
  ]);
});

test("a customer's tier and tags are stored, and stay when an export has none", async () => {
  const { customerId, rows } = sale();
  await upload(rows({ customer_tier: 'gold', customer_tags: 'vip|"a b"' }));
  expect((await upload(rows())).customers).toBe(0);
  expect(await findCustomer(shop.desk.db, customerId)).toMatchObject({ tier: 'gold', tags: ['vip', '"a b"'] });
});
