import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { afterAll, describe, expect, test } from 'vitest';
import { NEWS, signed, startWecom } from '../doubles/wecom.ts';
import { useDesk } from '../setup/desk.ts';
import { anOrder, line, PHOTO, soon } from '../setup/refunds.ts';
import { asStaff, rowsHolding } from './access-callers.ts';

const wecom = await startWecom(() => running.baseUrl);
afterAll(() => wecom.close());
const running = useDesk({ env: { ...wecom.settings, WECOM_HANDOVER: 'wecom' } });

async function aBuyer(more = {}, details = {}) {
  const { client } = running;
  const { id: customerId } = await client.customers.put({ id: `W-${randomUUID()}`, ...details });
  const order = await client.orders.put(anOrder({ customerId, ...more }));
  const person = wecom.person();
  const { shown } = person.session;
  /** Waits until WeChat shows something new that fits. */
  async function after(act, expected) {
    const from = shown.length;
    await act();
    await wecom.ring();
    await soon(() =>
      expect(
        shown
          .slice(from)
          .map(({ text }) => text)
          .join('\n'),
      ).toMatch(expected),
    );
    return shown.at(-1);
  }
  const refunds = async () => (await client.refunds.list({ customerId })).items;
  const chat = async () => (await client.conversations.list({ customerId })).items[0];
  return {
    ...person,
    order,
    customerId,
    shown,
    after,
    refunds,
    chat,
    say: (content, expected) => after(() => person.write('text', { content }), expected),
    tap: ({ id, content }, expected) => after(() => person.write('text', { content, menu_id: id }), expected),
    link: () => client.channels.link('wecom', person.sender, customerId),
    transcript: async () => (await client.conversations.messages((await chat()).id)).items,
    reaches: (status) => soon(async () => expect((await refunds())[0]?.status).toBe(status)),
  };
}

/** Everything in the double's log has been fetched and handled. */
async function settled(buyer) {
  await wecom.ring();
  const wanted = wecom.log.length;
  await soon(async () => {
    const { rows } = await sql`
      select (select substr(cursor, 2)::int from channel_accounts) as read, count(*) as waiting from channel_inbox
      where event is not null and session_id in (select id from channel_sessions where sender = ${buyer.sender})`.execute(
      running.desk.db,
    );
    expect(rows[0].read).toBeGreaterThanOrEqual(wanted);
    expect(rows[0].waiting).toBe(0);
  });
}

test('WeCom can check the address, a forged callback is refused, and old messages are left alone', async () => {
  const { query, sealed } = signed('8461937');
  const url = '/v1/callbacks/wecom';
  expect((await running.app.inject({ url, query: { ...query, echostr: sealed } })).payload).toBe('8461937');
  const forged = signed(NEWS, { token: 'guess' });
  const headers = { 'content-type': 'text/xml' };
  expect(
    (await running.app.inject({ method: 'POST', url, query: forged.query, payload: forged.body, headers })).statusCode,
  ).toBe(400);
  expect(wecom.requests).toEqual([]);

  const buyer = await aBuyer();
  buyer.write('text', { content: '前天的消息' }, { send_time: Math.floor(Date.now() / 1000) - 2 * 86_400 });
  await settled(buyer);
  expect(buyer.shown).toEqual([]);
  const { checks } = await running.client.connections.diagnose();
  expect(checks.find(({ name }) => name === 'channel')).toMatchObject({ subject: 'wecom', code: 'ok' });
});

describe.concurrent('a sender', () => {
  test('is nobody until a code comes back, then has that order alone, and is paid by a tap', async () => {
    const buyer = await aBuyer({ status: 'pending' }, { phone: '13600136000' });
    const { client } = running;
    const other = await client.orders.put(
      anOrder({ customerId: buyer.customerId, lines: [line('L1', 900, { name: '羊绒围巾' })] }),
    );
    await buyer.say('不想要了，帮我取消订单', '请发送订单号');
    const unknown = await buyer.say('NOPE-404 13600136000', '验证码');
    await buyer.say(buyer.order.id, /手机号/);
    expect((await buyer.say('136 0013 6000', '验证码已经发出')).text).toBe(unknown.text);
    expect(await buyer.chat()).toBeUndefined();
    const code = await soon(async () => /\d{6}/.exec((await client.sandbox.ledger(buyer.order.id)).sms[0].text)[0]);
    await buyer.say(code === '000000' ? '000001' : '000000', '不正确');
    const quote = await buyer.say(code, '¥100.00');
    await buyer.tap(
      quote.menu.find(({ content }) => content === '确认'),
      /已退|退款成功|原路/,
    );
    await buyer.reaches('completed');
    await buyer.say(`${other.id} 到哪了`, other.id);
    expect(JSON.stringify(buyer.shown)).not.toContain('羊绒围巾');
    expect(JSON.stringify(await buyer.transcript())).not.toMatch(new RegExp(`13600136000|"${code}"`));
    await buyer.say('换个订单', '请发送订单号');
    await expect(client.channels.sender('wecom', buyer.sender)).rejects.toMatchObject({ status: 404 });
  });

  test("is linked by a token in the shop's link, which then links nobody else; erasure forgets them", async () => {
    const [buyer, friend] = [await aBuyer(), await aBuyer()];
    const { token } = await running.client.customers.createToken(buyer.customerId);
    buyer.event('enter_session', { scene_param: token });
    await buyer.say('我的订单到哪了', buyer.order.id);
    friend.event('enter_session', { scene_param: token });
    await friend.say('我的订单到哪了', '请发送订单号');
    await running.client.customers.erase(buyer.customerId);
    expect(await rowsHolding(running.desk.db, buyer.sender)).toEqual([]);
    await buyer.say('我的订单到哪了', '请发送订单号');
  });

  test('sends a photo before saying what is wrong, and it becomes the evidence', async () => {
    const buyer = await aBuyer();
    await buyer.link();
    await buyer.after(() => buyer.write('voice', { media_id: 'v' }), '文字');
    await buyer.after(() => buyer.photo(PHOTO), '照片已收到');
    await buyer.say('收到就是坏的，我要退款', '照片已附');
    await soon(async () => expect((await buyer.refunds())[0].evidenceIds).toHaveLength(1));
    await buyer.after(() => buyer.photo(Buffer.from('not an image')), '没能保存');
  });

  test.for([
    ['is over 10 MiB', () => Buffer.alloc(10 * 1024 * 1024 + 1)],
    ['WeCom never hands over', () => -1],
  ])('is still answered after a photo that %s', async ([, photo]) => {
    const buyer = await aBuyer();
    await buyer.link();
    await buyer.say('收到就是坏的，我要退款', /./);
    await buyer.after(() => buyer.photo(photo()), '没能保存');
    await buyer.say('我的订单到哪了', buyer.order.id);
  });

  test('gets five replies at most until they write, and a yes confirms no quote that has not reached them', async () => {
    const buyer = await aBuyer({ status: 'pending' });
    await buyer.link();
    await buyer.say('你好', /./);
    const { id: conversationId } = await buyer.chat();
    const { db } = running.desk;
    for (const text of ['第1条', '第2条', '第3条', '第4条'])
      await buyer.after(
        () => db.insertInto('conversationMessages').values({ conversationId, author: 'system', text }).execute(),
        text,
      );
    const request = { customerId: buyer.customerId, orderId: buyer.order.id, reason: 'changed_mind', conversationId };
    await running.client.refunds.open(request);
    await soon(async () => expect((await buyer.transcript()).at(-1).quoteId).toBeTruthy());
    await settled(buyer);
    const tries = wecom.requests.filter(
      ({ url, body }) => url.pathname.endsWith('send_msg') && body.includes(buyer.sender),
    );
    expect(tries).toHaveLength(5);
    await buyer.say('确认', '¥100.00');
    await soon(async () => expect((await buyer.transcript()).at(-1).author).toBe('agent'));
    expect((await buyer.refunds())[0].status).toBe('awaiting_confirmation');
  });

  test("who taps an old menu's Confirm does not confirm a newer quote", async () => {
    const buyer = await aBuyer({ status: 'pending', lines: [line('L1', 3000), line('L2', 7000)] });
    await buyer.link();
    const old = await buyer.say('整单都不要了，取消订单', '¥100.00');
    const [{ id }] = await buyer.refunds();
    await buyer.after(() => running.client.refunds.amend(id, { lines: [{ lineId: 'L1', quantity: 1 }] }), '¥30.00');
    await buyer.tap(
      old.menu.find(({ content }) => content === '确认'),
      '¥30.00',
    );
    expect((await buyer.refunds())[0].status).toBe('awaiting_confirmation');
  });

  test('whose yes is delivered late does not confirm a quote that was sent after they wrote it', async () => {
    const buyer = await aBuyer({ status: 'pending' });
    await buyer.link();
    const send_time = Math.floor(Date.now() / 1000) - 10;
    await buyer.say('不想要了，取消订单', '¥100.00');
    const { menu } = await buyer.after(() => buyer.write('text', { content: '确认' }, { send_time }), '¥100.00');
    expect((await buyer.refunds())[0].status).toBe('awaiting_confirmation');
    const { id } = menu.find(({ content }) => content === '确认');
    await buyer.after(() => buyer.write('text', { content: '确认', menu_id: id }, { send_time }), /已退/);
  });

  test('gets a reply once if its answer is lost, and again if WeCom reports that it failed', async () => {
    const buyer = await aBuyer();
    await buyer.link();
    buyer.loseNextAnswer();
    const first = await buyer.say('我的订单到哪了', buyer.order.id);
    await buyer.after(() => buyer.write('video', { media_id: 'v' }), '文字');
    const copies = () => buyer.shown.filter(({ text }) => text === first.text).length;
    expect(copies()).toBe(1);
    buyer.event('msg_send_fail', { fail_msgid: first.msgid, fail_type: 4 });
    await buyer.after(() => buyer.write('video', { media_id: 'v' }), '文字');
    expect(copies()).toBe(2);
  });

  test("is passed to WeCom's people, and the agent is silent until they end the session", async () => {
    const [buyer, stranger] = [await aBuyer(), await aBuyer()];
    await buyer.link();
    await Promise.all([buyer.say('转人工', '人工'), stranger.say('人工', '转接')]);
    await soon(() => expect([buyer.session.state, stranger.session.state]).toEqual([2, 2]));
    const before = buyer.shown.length;
    buyer.session.state = 3;
    buyer.staffSay('您好，我是小林');
    buyer.write('text', { content: '我要退款' });
    await settled(buyer);
    expect((await buyer.transcript()).slice(-2)).toMatchObject([
      { author: 'staff' },
      { author: 'customer', text: '我要退款' },
    ]);
    buyer.session.state = 4;
    buyer.event('session_status_change', { change_type: 3 });
    await buyer.say('我的订单到哪了', buyer.order.id);
    expect(buyer.shown.slice(before)).toHaveLength(1);
    expect(buyer.shown.at(-1).text).not.toContain('小林');
    expect([(await buyer.chat()).status, await buyer.refunds()]).toEqual(['agent', []]);
  });

  test('hears from staff in the console, and is told here when they have no phone or e-mail', async () => {
    const buyer = await aBuyer({ status: 'pending' });
    await buyer.link();
    await buyer.say('你好', /./);
    const { refunds } = running.client;
    const refund = await refunds.open({
      customerId: buyer.customerId,
      orderId: buyer.order.id,
      reason: 'changed_mind',
    });
    await buyer.reaches('awaiting_confirmation');
    await buyer.after(async () => refunds.confirm(refund.id, (await refunds.get(refund.id)).quote.id), '已退款¥100.00');
    const staff = await asStaff(running, 'wecom-agent', 'agent');
    const url = `/v1/handovers/${(await buyer.chat()).id}/reply`;
    await buyer.after(() => staff.http.json('POST', url, { body: { text: '请查收' } }), '【人工客服】请查收');

    // Once the shop says that they are someone else, nothing more of the first chat reaches them.
    await running.client.channels.link('wecom', buyer.sender, 'C-2');
    await staff.http.json('POST', url, { body: { text: '只给原客户' } });
    await buyer.say('你好', /./);
    expect(JSON.stringify(buyer.shown)).not.toContain('只给原客户');
  });
});

test('a message is handled once, however often it is delivered and across a restart', async () => {
  const buyer = await aBuyer();
  await buyer.link();
  await buyer.say('你好', /./);
  await running.withoutWorker(async () => {
    const message = buyer.write('text', { content: '我的订单到哪了' });
    wecom.log.push(message, message);
    expect(await Promise.all([wecom.ring(), wecom.ring()])).toEqual(['success', 'success']);
    // As after a crash between the turn and the mark that its message was handled, and with the cursor lost too.
    await sql`
      update channel_inbox set event = '{"type": "text", "text": "你好"}'
      where session_id = (select id from channel_sessions where sender = ${buyer.sender})`.execute(running.desk.db);
    await sql`update channel_accounts set cursor = ${`c${wecom.log.length - 4}`}`.execute(running.desk.db);
  });
  await soon(() => expect(buyer.shown.at(-1).text).toContain(buyer.order.id));
  await settled(buyer);
  const said = (await buyer.transcript()).filter(({ author }) => author === 'customer');
  expect(said.map(({ text }) => text)).toEqual(['你好', '我的订单到哪了']);
  expect(buyer.shown).toHaveLength(2);
});
