import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { useDesk } from '../setup/desk.ts';
import { asCustomer } from './access-callers.ts';

const running = useDesk();

async function shelf(stock, source = running.desk.providers.orders) {
  const sku = randomUUID();
  await running.client.products.put({ sku, productId: sku, name: 'Cap', price: 900, currency: 'CNY', stock });
  return {
    sku,
    act: (action, quantity = 2, key = 'a') =>
      source.replace({ key: sku + key, orderId: sku, action, lines: [{ sku, quantity }] }),
    stock: async () => (await running.client.products.get(sku)).stock,
    ledger: async () => (await running.client.sandbox.ledger(sku)).replacements,
  };
}

describe.concurrent('products', () => {
  it("offers a customer their own order's variants, or a search in its currency", async () => {
    const { products } = await asCustomer(running, 'C-1');
    const skus = async (q) => (await products.forOrder('ORD004', q)).items.map(({ sku }) => sku);
    expect(await skus()).toEqual(['SKU-1005-41', 'SKU-1005-42', 'SKU-1005-43', 'SKU-1005-44']);
    expect(await skus('鞋 42')).toEqual(['SKU-1005-42', 'SKU-1016', 'SKU-1017']);
    for (const q of ['%', 'shoes', 'null', '尺码']) expect(await skus(q)).toEqual([]);
    await expect(products.forOrder('11111')).rejects.toMatchObject({ status: 404 });
  });

  it.for([
    ['reserve reserve release release', 'done done done done', 3, 'released'],
    ['reserve cancel cancel release reserve', 'done done done ask_staff done', 5, 'cancelled'],
    ['reserve release cancel', 'done done ask_staff', 3, 'released'],
    ['cancel reserve', 'done out_of_stock', 5, undefined],
    ['release reserve release', 'ask_staff done ask_staff', 3, 'reserved'],
  ])('answers %s with %s', async ([actions, answers, left, state]) => {
    const { act, stock, ledger } = await shelf(5);
    const got = [];
    for (const action of actions.split(' ')) got.push(await act(action));
    expect([got.join(' '), await stock(), (await ledger())[0]?.state]).toEqual([answers, left, state]);
  });

  it('gives the last units to one of many, and takes back what is not released', async () => {
    const { sku, act, stock, ledger } = await shelf(3);
    const keys = ['a', 'b', 'c', 'd'];
    const answers = await Promise.all([...keys, ...keys].map((key) => act('reserve', 2, key)));
    expect(answers.filter((answer) => answer === 'done')).toHaveLength(2);
    const key = keys[answers.indexOf('done')];
    expect([await act('release', 1, key), await stock()]).toEqual(['done', 2]);
    expect(await ledger()).toEqual([{ key: sku + key, lines: [{ sku, quantity: 1 }], state: 'released' }]);
  });

  it('keeps count outside the sandbox, and leaves the goods to staff', async () => {
    const { act, stock } = await shelf(3, running.desk.providers.orderCheck);
    expect([await act('reserve'), await act('reserve'), await stock()]).toEqual(['ask_staff', 'ask_staff', 1]);
    expect([await act('reserve', 2, 'b'), await act('cancel', 2, 'b')]).toEqual(['out_of_stock', 'done']);
    expect([await act('cancel'), await stock()]).toEqual(['ask_staff', 3]);
  });
});

it('reserves once when the answer is lost', async () => {
  const { act, stock } = await shelf(5);
  await running.client.sandbox.setFault({ target: 'replacements', mode: 'commit_then_fail', count: 1 });
  await expect(act('reserve')).rejects.toThrow('replacements_unavailable');
  expect([await act('reserve'), await stock()]).toEqual(['done', 3]);
});
