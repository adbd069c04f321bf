import { expect, test } from 'vitest';
import { expectAccessible, PHONE, press, sees, useBrowser } from '../setup/browser.ts';
import { line, movesOn, PHOTO } from '../setup/refunds.ts';

const running = useBrowser({ policy: { reship: false } });
const moves = movesOn(running);

test('shoes are exchanged for dearer ones, from the form through the balance and the warehouse to dispatch', async () => {
  const chat = await running.chatAs('C-1');
  await press(chat, /^换货$/);
  await press(chat, /ORD004/);
  await chat.getByRole('radio', { name: /运动鞋 \(44\).*缺货/, disabled: true }).waitFor();
  await chat.getByRole('searchbox', { name: '换其他商品' }).fill('登山');
  await chat.keyboard.press('Enter');
  await chat.getByRole('radio', { name: /登山鞋.*库存 16.*¥599\.00/ }).check();
  await chat.getByLabel('尺码不合适').check();
  await chat.getByLabel('未拆封').check();
  await expectAccessible(chat);
  await press(chat, '查看换货方案');
  await press(chat, '确认换货，补差价 ¥140.00');
  await sees(chat, '差价 ¥140.00 需在商城支付');
  const [refund] = (await running.client.refunds.list({ orderId: 'ORD004' })).items;

  const agent = await running.consoleAs({ id: 'agent-9', name: '客服丙', role: 'agent' });
  await agent.goto(`${running.baseUrl}/console/refunds/${refund.id}`);
  await press(agent, '登记差价');
  await agent.getByLabel('支付宝').check();
  await agent.getByLabel('支付单号').fill('ALI-140');
  await press(agent, '确认已收到差价');
  await moves.post(await moves.reaches(refund, 'awaiting_return'), 'SF7070');

  const warehouse = await running.consoleAs({ id: 'store-9', name: '仓管丁', role: 'warehouse' }, { viewport: PHONE });
  await warehouse.getByRole('searchbox').fill('SF7070');
  await Promise.all([warehouse.waitForResponse(/q=SF7070/), warehouse.keyboard.press('Enter')]);
  await sees(warehouse, 'SKU-1005-42');
  await press(warehouse, '验货无误');
  await sees(warehouse, '放行换货的新商品');
  await press(warehouse, '确认收货');
  await sees(warehouse, 'ORD004 已收货');
  await press(warehouse, '待发货 · 1');
  await sees(warehouse, 'SKU-1017');
  await press(warehouse, '登记发货');
  await warehouse.getByLabel('快递公司').fill('顺丰');
  await warehouse.getByLabel('快递单号').fill('SF8080');
  await press(warehouse, '确认已发出');
  await sees(warehouse, '没有待发的商品');

  const card = chat.getByRole('article');
  await sees(card, '换货已发出');
  await sees(card, '顺丰 SF8080');
  await sees(card, '¥140.00 · 支付宝');
  await sees(agent, '新商品已发出');
  for (const page of [card, agent.locator('.detail')]) expect(await page.textContent()).not.toMatch(/已退款|¥0\.00/);
  expect(await moves.ledger({ id: 'ORD004' })).toMatchObject({
    payouts: [],
    replacements: [{ lines: [{ sku: 'SKU-1017', quantity: 1 }], state: 'released' }],
  });

  // The boots now stand for the shoes.
  await press(chat, '申请退款');
  await press(chat, /ORD004/);
  await chat.getByRole('checkbox', { name: /登山鞋/, checked: true }).waitFor();
});

test('spoiled peaches are compensated by share, and a customer is offered only what is theirs to ask', async () => {
  const chat = await running.chatAs('C-4', { locale: 'en-GB' });
  await press(chat, /^Refund$/);
  await press(chat, /ORD-4004/);
  const asks = chat.getByRole('group', { name: 'What is needed' }).locator('label');
  expect(await asks.allTextContents()).toEqual(['Refund', 'Exchange', 'Partial refund', 'Price protection']);
  await chat.getByLabel('Spoiled').check();
  await press(chat, '25%');
  await expectAccessible(chat);
  await press(chat, 'See the compensation');
  await press(chat, 'Confirm compensation of ¥32.00');
  await chat.locator('article [type=file]').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: PHOTO });
  await sees(chat.getByRole('article'), 'Compensated');
  expect(await moves.paid({ id: 'ORD-4004' })).toEqual([3200]);

  // Beside other goods, nothing is taken to be spoiled until it is ticked.
  const lines = [line('L1', 12_800, { name: 'Peaches', category: 'food' }), line('L2', 59_900, { name: 'Kettle' })];
  const mixed = await moves.put({ customerId: 'C-4', lines });
  await press(chat, /^Refund$/);
  await press(chat, new RegExp(mixed.id));
  await chat.getByRole('checkbox', { name: /Kettle/, checked: true }).waitFor();
  await chat.getByLabel('Spoiled').check();
  await chat.getByRole('checkbox', { name: /Kettle/, checked: false }).waitFor();
});

test('an order is held from the form, and the answer is in the language of the page', async () => {
  const chat = await running.chatAs('C-1', { locale: 'en-GB' });
  await press(chat, 'More');
  await press(chat, 'Change a delivery');
  await press(chat, /ORD003/);
  await chat.getByLabel('Hold the order').check();
  await press(chat, 'Hold the order');
  await chat.getByLabel('Lift the hold').waitFor();
  await sees(chat, /order ORD003 .*hold/i);
  expect((await running.client.orderChanges.list('ORD003')).items).toMatchObject([{ kind: 'hold', state: 'done' }]);
});

test('a supervisor reads an exchange as one, and its goods count against their limit', async () => {
  const order = await moves.put({ lines: [line('L1', 45_900, { name: '运动鞋', sku: 'SKU-1005-42' })] });
  await moves.confirmed(order, { condition: 'used', lines: [{ lineId: 'L1', quantity: 1, forSku: 'SKU-1005-43' }] });
  const page = await running.consoleAs({ id: 'sup-9', name: '主管乙', role: 'supervisor', approvalLimit: 10_000 });
  await sees(page, `订单 ${order.id} 申请换货`);
  expect(await page.locator('main').textContent()).not.toContain('¥0.00');
  const queue = await page.evaluate(async () => (await fetch('/v1/queues/reviews')).json());
  expect(queue.items).toMatchObject([{ orderId: order.id, cannotDecide: 'over_limit' }]);
});
