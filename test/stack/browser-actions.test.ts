import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectAccessible, press, say, sees, useBrowser } from '../setup/browser.ts';
import { servers } from '../setup/desk.ts';
import { line, movesOn, PHOTO } from '../setup/refunds.ts';

const running = useBrowser();
const moves = movesOn(running);

const SUPERVISOR = { id: 'sup-1', name: '主管甲', role: 'supervisor' };
const read = ({ id }) => running.client.refunds.get(id);
const visit = (page, path) => page.goto(`${running.baseUrl}/console${path}`);
const closed = (page) => page.locator('dialog').waitFor({ state: 'detached' });

/** The next such request is carried out, and its answer never arrives. */
function loseAnswer(page, url) {
  let lost = false;
  return page.route(url, async (route) => {
    if (lost || route.request().method() === 'GET') return route.fallback();
    lost = true;
    await route.fetch();
    return route.abort();
  });
}

test('a scanner reads parcel after parcel, and never presses Confirm', async () => {
  const [first, second, third] = await Promise.all(
    [1, 2, 3].map(async (n) => moves.post(await moves.confirmed(await moves.put()), `SF900${n}`)),
  );
  const page = await running.consoleAs({ id: 'store-9', name: '仓管丁', role: 'warehouse' });
  const scan = (code) => page.keyboard.type(`${code}\n`);
  const showsOnly = ({ orderId }) =>
    expect
      .poll(() => page.getByRole('article').evaluateAll((cards) => cards.map(({ ariaLabel }) => ariaLabel)))
      .toEqual([orderId]);
  await page.getByRole('article').first().waitFor();
  await scan('SF9001');
  await showsOnly(first);
  await press(page, '验货无误');
  await press(page, '确认收货');
  await sees(page, `订单 ${first.orderId} 已收货`);
  await scan('SF9002');
  await showsOnly(second);
  expect(await page.getByText('已收货').count()).toBe(0);

  await press(page, '验货无误');
  await scan('SF9003');
  await sees(page, '已扫描 SF9003');
  expect(await read(second)).toMatchObject({ status: 'awaiting_receipt' });
  await press(page, '确认收货');
  await closed(page);
  await showsOnly(third);

  await press(page, '登记无主包裹');
  await press(page, '创建工单');
  await sees(page, `这是订单 ${third.orderId} 正在等待的退货`);
  await moves.reaches(second, 'completed');
  expect(await read(third)).toMatchObject({ status: 'awaiting_receipt' });
});

test('a lost answer, a double click and a colleague who was first are each told as they are', async () => {
  const refund = await moves.confirmed(
    await moves.put({ status: 'pending', price: 600_000, payments: [{ id: 'P1', method: 'manual', amount: 600_000 }] }),
  );
  const page = await running.consoleAs(SUPERVISOR);
  await visit(page, `/queue/${refund.id}`);
  await press(page, '批准');
  await sees(page, '需要财务人工打款');
  await loseAnswer(page, /decision$/);
  await press(page, '批准退款');
  await sees(page, '不确定这次操作是否已生效');
  await press(page, '批准退款');
  await sees(page, `已批准 · ${refund.orderId}`);

  const { attention, payouts } = await moves.reaches(refund, 'needs_attention');
  await visit(page, `/inbox/tickets/${attention.ticketId}`);
  await loseAnswer(page, /notes$/);
  await say(page, '已通知财务');
  await sees(page, '不确定这次操作是否已生效');
  await page.getByRole('button', { name: '发送' }).dblclick();
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect((await running.client.tickets.notes(attention.ticketId)).items).toHaveLength(1);

  await page.getByRole('link', { name: '异常处理' }).click();
  await press(page, '登记已打款');
  await page.getByLabel('凭证号').fill('BANK-2');
  await moves.rested(
    running.client.refunds.recordManualPayout(refund.id, { payoutId: payouts[0].id, reference: 'BANK-1' }),
  );
  await press(page, '确认登记');
  await sees(page, '没有需要人工打款的款项');
  await sees(page, /凭证号 BANK-1.*BANK-2 没有登记/);

  await visit(page, `/refunds/${refund.id}`);
  await sees(page, '登记人工打款未被执行：退款当时已不在这一步');
  await visit(page, '/refunds?q=nothing&from=2020-01-01');
  await page.getByRole('navigation').getByRole('link', { name: '退款查询' }).click();
  await expect
    .poll(() => page.locator('.filters input').evaluateAll((inputs) => inputs.map(({ value }) => value)))
    .toEqual(['', '', '']);
  await page.getByRole('searchbox').fill(refund.orderId);
  const [request] = await Promise.all([page.waitForRequest(/\.csv/), press(page, '导出 CSV')]);
  expect(request.url()).toContain(`q=${refund.orderId}`);
});

test('forms and typing each reach their own refund when two are open', async () => {
  const customerId = 'C-301';
  const coat = await moves.put({ customerId, lines: [line('L1', 120_000, { name: '大衣', category: 'apparel' })] });
  const lamp = await moves.put({ customerId, lines: [line('L1', 9900, { name: '台灯' })] });
  const refundOf = async ({ id }) => (await running.client.refunds.list({ orderId: id })).items[0];
  const chat = await running.chatAs(customerId);
  const card = ({ id }) => chat.getByRole('article').filter({ hasText: id });
  await say(chat, `${coat.id} 不想要了，没拆封`);
  await card(coat).getByText('请保留吊牌').waitFor();

  await press(chat, '申请退款');
  await chat.goBack();
  await closed(chat);
  await press(chat, '申请退款');
  await press(chat, /台灯/);
  await chat.getByLabel('收到时已破损').check();
  await press(chat, '查看可退金额');
  await card(lamp).getByRole('button', { name: '确认退款 ¥99.00' }).dblclick();
  await card(lamp).getByRole('button', { name: '上传照片' }).waitFor();
  const photo = (name, buffer = PHOTO) => ({ name, mimeType: 'image/png', buffer });
  await card(lamp)
    .locator('[type=file]')
    .setInputFiles([
      photo('a.png'),
      photo('bad.png', Buffer.from('no')),
      photo('c.png', Buffer.concat([PHOTO, Buffer.alloc(1)])),
    ]);
  await sees(chat, /bad\.png.*其余 2 张已上传/);
  expect((await refundOf(lamp)).evidenceIds).toHaveLength(2);

  await card(coat).getByRole('button', { name: '确认退款 ¥1,200.00' }).click();
  const next = card(coat).getByRole('button', { name: '填写快递单号' });
  await expect.poll(async () => (await next.boundingBox()).y).toSatisfy((y) => y > 0 && y < 730);
  await say(chat, '台灯寄了，顺丰 SF1400003001');
  await expect.poll(() => refundOf(lamp)).toMatchObject({ status: 'awaiting_receipt' });
  expect(await refundOf(coat)).toMatchObject({ status: 'awaiting_return' });

  await press(chat, 'English');
  await expect.poll(() => refundOf(coat)).toMatchObject({ locale: 'en' });
  await card(coat).getByRole('button', { name: 'Withdraw' }).click();
  await press(chat, 'Yes, withdraw it');
  await expect
    .poll(() => refundOf(coat))
    .toMatchObject({ status: 'withdrawn', reply: expect.stringMatching(/withdrawn/) });
  expect(await refundOf(lamp)).toMatchObject({ status: 'awaiting_receipt' });
});

test('a new colleague whose answer was lost gets their password at the second try', async () => {
  const page = await running.consoleAs({ id: 'boss', name: '店长', role: 'admin' });
  await visit(page, '/team');
  await press(page, '添加成员');
  await page.getByLabel('姓名').fill('小莫');
  await page.getByLabel('登录账号').fill('mo');
  await loseAnswer(page, '**/v1/staff/mo');
  await press(page, '保存');
  await page.getByRole('cell', { name: /小莫/, includeHidden: true }).first().waitFor();
  await press(page, '保存');
  await sees(page, /^(\w{5}-){3}\w{5}$/);
});

test('a ticket that staff open is answered from the customer’s list, and resolved in words for them', async () => {
  await running.client.customers.put({ id: 'C-302', name: '林小雨' });
  await moves.put({ id: 'ORD-302', customerId: 'C-302' });
  const agent = await running.consoleAs({ id: 'agent-9', name: '客服丙', role: 'agent' });
  await press(agent, '新建工单');
  await agent.getByRole('searchbox').fill('小雨');
  await agent.keyboard.press('Enter');
  await press(agent, '林小雨');
  await agent.getByLabel('订单号（选填）').fill('ord-302');
  await agent.getByLabel('事情经过').fill('来电问发票');
  await press(agent, '创建工单');
  await press(agent, '回复客户');
  await say(agent, '请问抬头是？');
  await sees(agent, '已发给客户');

  const chat = await running.chatAs('C-302');
  await sees(chat, /工单 T-\d+ 的回复：请问抬头是？/);
  await press(chat, /^工单$/);
  await press(chat, /客服已回复/);
  await say(chat, '示例科技');
  await sees(agent, '客户已回复');
  await expectAccessible(chat);
  await expectAccessible(agent);
  await press(agent, '标记解决');
  await agent.getByLabel('回复客户').fill('发票已开好');
  await agent.getByLabel('内部备注').fill('财务补开');
  await press(agent, '确认解决');
  await sees(chat, '发票已开好');
  expect(await chat.getByText(/财务补开|来电问发票/).count()).toBe(0);
});

test('an import is worded for the page, is checked again once corrected, and warns of a new owner', async () => {
  const order = await moves.put();
  const file = join(servers.directory, `${order.id}.csv`);
  const save = (price) =>
    writeFileSync(
      file,
      `order_id,customer_id,currency,status,placed_at,line_name,unit_price,quantity,payment_method,payment_amount
${order.id},C-2,CNY,delivered,2026-12-01 10:00:00,台灯,${price},1,wechat,100.00`,
    );
  save('一百');
  const page = await running.consoleAs({ id: 'admin-9', name: '管理员', role: 'admin' });
  await visit(page, '/system');
  await page.getByLabel('订单导出文件').setInputFiles(file);
  await press(page, '检查文件');
  await sees(page, '"一百" 不是有效的 CNY 金额');
  save('100.00');
  await press(page, '检查文件');
  await sees(page, '文件在选择后被修改过');
  await page.getByLabel('订单导出文件').setInputFiles(file);
  await press(page, '检查文件');
  await sees(page, '原属客户 C-1，文件把它归到了 C-2 名下');
});
