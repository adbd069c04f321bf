import { describe, expect, test } from 'vitest';
import { RefundDesk } from '../../api/client.ts';
import { useDesk } from '../setup/desk.ts';
import { line, movesOn } from '../setup/refunds.ts';

const running = useDesk();
const { put, open } = movesOn(running);

describe.concurrent('what cannot be read', () => {
  test('is left out of an order and named, and the rest is kept', async () => {
    const order = await put({
      lines: [line('L1', 5000, { status: 'picked' }), line('L2', 5000, { status: 'shipped', colour: 'red' })],
      discounts: [{ id: 'D1', kind: 'promotion', amount: 100, on: 'x' }],
      fees: 'none',
      market: 7,
      invoice: { number: 'FP-1', issuedAt: 'yesterday' },
    });
    expect(order.ignored.toSorted()).toEqual([
      'discounts[0].on',
      'fees',
      'invoice.issuedAt',
      'lines[0].status',
      'lines[1].colour',
      'market',
    ]);
    const { ignored: _, ...kept } = order;
    expect(await running.client.orders.get(order.id)).toEqual(kept);
    expect(kept).toMatchObject({ invoice: { number: 'FP-1' }, lines: [{}, { status: 'shipped' }] });
    expect(await running.client.orders.put(kept)).toEqual(kept);
  });

  test('is still refused in a field that 0.1.0 checked', async () => {
    await expect(put({ flags: ['gift'] })).rejects.toMatchObject({ problem: { status: 400 } });
  });

  test("leaves a customer's tier and tags as they were", async () => {
    const { customers } = running.client;
    const id = 'C-tiered';
    expect(await customers.put({ id, tier: 'gold', tags: ['vip'] })).toEqual({ id, tier: 'gold', tags: ['vip'] });
    const kept = { id, tier: 'gold', tags: ['vip'], ignored: ['tier', 'tags'] };
    expect(await customers.put({ id, tier: 3, tags: 'a, b' })).toEqual(kept);
    expect(await customers.put({ id, tier: null })).toEqual({ id, tags: ['vip'] });
    const own = new RefundDesk({ baseUrl: running.baseUrl, apiKey: (await customers.createToken(id)).token });
    expect(await own.customers.get(id)).not.toHaveProperty('tags');
  });
});

test('a payment that nobody has confirmed goes to review', async () => {
  const refund = await open(await put({ flags: ['payment_unconfirmed'] }));
  expect(refund.quote).toMatchObject({ outcome: 'review', reasons: ['payment_unconfirmed'] });
});
