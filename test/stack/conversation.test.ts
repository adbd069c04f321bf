import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { Worker } from '@temporalio/worker';
import { getEncoding } from 'js-tiktoken';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { probeOrderChecker } from '../../agent/dialogue/order-checker.ts';
import { RefundDesk } from '../../api/client.ts';
import { eraseConversations } from '../../store/conversations.ts';
import { chatOn, HISTORIES } from '../agent/chat-moves.ts';
import { startModelDouble } from '../doubles/model.ts';
import { servers, useDesk } from '../setup/desk.ts';
import { daysAgo, line, movesOn } from '../setup/refunds.ts';

const model = await startModelDouble();
afterAll(() => model.close());
beforeEach(() => model.reset());
const running = useDesk({
  env: { LLM_BASE_URL: model.baseUrl, LLM_MODEL: 'double', LLM_TIMEOUT_MS: '5000', LLM_CALLS_PER_SECOND: '500' },
});
const moves = movesOn(running);
const o200k = getEncoding('o200k_base');
const tokensOf = ({ body }) => o200k.encode(JSON.stringify([body.messages, body.tools])).length;
const calls = (name, args = {}) => ({ calls: [{ name, args }] });
const REFUSES = { status: 401 };

const aChat = (customerId) => chatOn(running, customerId);

describe('with a model', () => {
  it('takes an ordinary refund in one call, and keeps words out of history', async () => {
    const chat = await aChat();
    const order = await chat.put({ lines: [line('L1', 29_999, { name: '无线耳机' })] });
    model.next(calls('request_refund', { orderId: order.id, reason: 'changed_mind', condition: 'unopened' }));
    const progress = [];
    const quoted = await chat.say(`${order.id} 的耳机不想要了，没拆封，我的电话 13800138000`, {
      onProgress: (text) => progress.push(text),
    });
    expect(progress).toEqual(['我来为您处理退款申请']);
    expect(quoted.reply).toContain('¥299.99');
    await chat.say('确认');
    expect((await running.client.refunds.get(quoted.refundIds[0])).status).toBe('awaiting_return');
    expect(model.requests).toHaveLength(1);
    expect(JSON.stringify(model.requests)).not.toContain('13800138000');
    expect(tokensOf(model.requests[0])).toBeLessThanOrEqual(2500);
    if (process.env.PRINT_TOKENS) console.log('ordinary refund', tokensOf(model.requests[0]));
    const history = JSON.stringify(await chat.record('refund'));
    const payloads = [...history.matchAll(/"data":"([^"]+)"/g)]
      .map(([, data]) => Buffer.from(data, 'base64').toString())
      .join();
    expect(payloads).toContain('request_refund');
    expect(payloads).not.toMatch(/耳机|13800138000/);
  });

  it("sends a model's wording of what a tool found, but not what it made up", async () => {
    const chat = await aChat('C-1');
    const honest = '您的智能手表已发货，快件已到达上海转运中心。';
    model.next(calls('track_parcel', { orderId: 'ORD001' }), { text: honest });
    expect((await chat.say('我那块表到哪了')).reply).toBe(honest);
    model.next(calls('track_parcel', { orderId: 'ORD001' }), { text: `${honest}我们补偿您 50 元。` });
    expect((await chat.say('到底到哪了')).reply).toMatch(/^订单 ORD001.*SF1000000001/s);
    expect(await chat.trace()).toMatchObject({
      route: 'tools',
      repliedBy: 'template',
      blocked: expect.arrayContaining(['amount']),
    });
    model.next(calls('search_knowledge', { question: '食品退货政策' }), {
      text: '食品在签收后 7 天内、未拆封可以退。',
    });
    expect((await chat.say('食品的退货政策是什么')).reply).toMatch(/未拆封可以退。\n（来源：《.+》）/);
    await chat.record('tool-loop');
  });

  it.each([
    ['fails', { status: 500 }, 2],
    ['hangs', { fault: 'hang' }, 1],
    ['talks nonsense', { text: '香蕉香蕉' }, 1],
  ])('answers by the built-in path when the model %s', async (name, step, requests) => {
    const chat = await aChat('C-1');
    model.always(step);
    expect((await chat.say('ORD001 到哪了')).reply).toContain('上海转运中心');
    expect(model.requests).toHaveLength(requests);
    if (name === 'fails') await chat.record('model-fails');
  });

  it('keeps the fault that was told when a model reads none and the customer does not answer', async () => {
    const chat = await aChat();
    const order = await chat.put({ shippingFee: 700 });
    const request = (more) => calls('request_refund', { orderId: order.id, ...more });
    model.next(request({ reason: 'changed_mind', condition: 'unopened' }), request());
    const { refundIds } = await chat.say('You sent the wrong item');
    expect((await running.client.refunds.get(refundIds[0])).status).toBe('collecting');
    await chat.say('just refund me');
    expect((await running.client.refunds.get(refundIds[0])).quote.total).toBe(10_700);
  });

  it('asks the model about no turn that a signal names wrongly', async () => {
    const chat = await aChat();
    const order = await chat.put({ status: 'pending' });
    model.always(calls('request_refund', { orderId: order.id, reason: 'changed_mind' }));
    const turnIds = async () =>
      (
        await running.desk.db
          .selectFrom('conversationTurns')
          .select('id')
          .where('conversationId', '=', chat.id)
          .orderBy('createdAt')
          .execute()
      ).map(({ id }) => id);
    await chat.say(`取消订单 ${order.id}`);
    for (const forModel of [...(await turnIds()), 'no such turn', 7]) await chat.handle.signal('message', { forModel });
    const [confirmed] = await running.withoutWorker(async () => {
      const sent = chat.say('确认');
      await expect.poll(turnIds).toHaveLength(2);
      await chat.handle.signal('message', { forModel: (await turnIds())[1] });
      return [sent];
    });
    await confirmed;
    await expect.poll(() => moves.paid(order)).toEqual([10_000]);
    expect(model.requests).toHaveLength(1);
  });

  it('has a brief at once, and adds the analysis unless it invents a sum', async () => {
    const review = async (text) => {
      model.always(({ body }) => (body.messages.some(({ role }) => role === 'tool') ? { text } : calls('get_order')));
      const refund = await moves.confirmed(await moves.put({ price: 700_000, flags: ['suspicious'] }));
      expect((await running.client.conversations.brief(refund.id)).summary).toMatch(
        /¥7,000\.00.*大额订单、订单被标记为可疑/,
      );
      const check = running.desk.temporal.workflow.getHandle(`order-check-${refund.quote.id}`);
      await expect.poll(() => check.result().catch(() => undefined)).toBeDefined();
      return (await running.client.conversations.brief(refund.id)).analysis;
    };
    expect(await review('实付 ¥7,000.00，订单有可疑标记。')).toMatchObject({
      text: expect.stringContaining('可疑'),
      tools: ['get_order'],
    });
    expect(await review('实付 ¥9,100.00。')).toBeNull();
    await probeOrderChecker(running.desk);
    model.always(REFUSES);
    await expect(probeOrderChecker(running.desk)).rejects.toThrow('http_401');
  });
});

describe('a chat', () => {
  beforeEach(() => model.always(REFUSES));

  it("follows its refund's thread, and a yes is only to a quote that was shown", async () => {
    const chat = await aChat();
    const order = await chat.put({ status: 'pending', price: 600_000 });
    const { refundIds, messages } = await chat.say(`取消订单 ${order.id}`);
    const refund = await running.client.refunds.confirm(refundIds[0], messages.at(-1).quoteId);
    expect(await chat.transcript(messages.at(-1).id)).toMatchObject([
      { refundId: refund.id, text: expect.stringContaining('专员复核') },
    ]);
    await moves.decide(refund, 'counter', { amount: 100_000 });
    expect((await chat.say('好的')).reply).toContain('¥1,000.00');
    expect(await moves.paid(order)).toEqual([]);
    await chat.say('确认');
    expect(await moves.paid(order)).toEqual([100_000]);
  });

  it('does not confirm with a yes that was sent before the quote', async () => {
    const chat = await aChat();
    const order = await chat.put({ status: 'pending' });
    const sent = await running.withoutWorker(async () => {
      const first = chat.say(`取消订单 ${order.id}`);
      await expect.poll(chat.transcript).toHaveLength(1);
      const second = chat.say('确认');
      await expect.poll(chat.transcript).toHaveLength(2);
      await expect.poll(() => chat.handle.terminate()).toBeDefined();
      return [first, second];
    });
    for (const { reply } of await Promise.all(sent)) expect(reply).toContain('请回复“确认”');
    expect(await moves.paid(order)).toEqual([]);
  });

  it('ends an idle run, starts another, and answers one key once', async () => {
    const chat = await aChat();
    const { temporal, taskQueue } = running.desk;
    await temporal.workflow.execute('conversation', {
      workflowId: chat.handle.workflowId,
      taskQueue,
      args: [{ conversationId: chat.id, idleMs: 50 }],
    });
    await chat.record('idle');
    const [one, two] = await Promise.all([1, 2].map(() => chat.say('你好', { idempotencyKey: 'k' })));
    expect(one).toEqual(two);
    expect(await chat.transcript()).toHaveLength(2);
    await expect(chat.say('再见', { idempotencyKey: 'k' })).rejects.toMatchObject({ status: 409 });
  });

  it('goes to staff with a summary, and comes back', async () => {
    const { handovers } = running.client.conversations;
    await running.client.staff.put({ id: 'agent-9', name: '小王', role: 'agent' });
    const chat = await aChat('C-1');
    await chat.say('ORD001 到哪了');
    expect(await running.client.conversations.askForPerson(chat.id)).toMatchObject({
      status: 'waiting',
      reply: expect.stringContaining('9:00'),
    });
    expect((await handovers.list()).items).toMatchObject([
      { conversationId: chat.id, owner: null, summary: expect.stringContaining('ORD001 到哪了') },
    ]);
    expect((await handovers.get(chat.id, { locale: 'en' })).summary).toMatch(/^The customer/);
    await handovers.take(chat.id, { staff: 'sup-1' });
    await expect(handovers.reply(chat.id, '我来', { staff: 'agent-9' })).rejects.toMatchObject({ status: 409 });
    await expect(handovers.reply(chat.id, '我来')).rejects.toMatchObject({ status: 400 });
    expect(await chat.say('我要退款')).toMatchObject({ reply: '', refundIds: [], status: 'staff' });
    await handovers.reply(chat.id, '您好，我来处理', { staff: 'sup-1' });
    await handovers.handBack(chat.id, { staff: 'sup-1' });
    expect((await chat.say('你好')).reply).toContain('小智');
    expect((await chat.transcript()).slice(4).map(({ author }) => author)).toEqual([
      'system',
      'customer',
      'staff',
      'system',
      'customer',
      'agent',
    ]);
    expect((await running.client.tickets.list({ kind: 'handover' })).items).toMatchObject([
      { status: 'resolved', owner: 'sup-1' },
    ]);
  });

  it('does not talk over staff who step in before the reply', async () => {
    const chat = await aChat();
    const [answer] = await running.withoutWorker(async () => {
      const sent = chat.say('退货政策是什么');
      await expect.poll(() => chat.transcript()).toHaveLength(1);
      await running.client.conversations.handovers.reply(chat.id, '您好，我来解答', { staff: 'sup-1' });
      return [sent];
    });
    expect(await answer).toMatchObject({ reply: '', status: 'staff', done: true });
    expect((await chat.transcript()).map(({ author }) => author)).toEqual(['customer', 'system', 'staff']);
  });

  it('books store credit once, within the cap, however many chats accept at once', async () => {
    const customerId = `U-${randomUUID()}`;
    const offers = [];
    for (const _ of [1, 2]) {
      const chat = await aChat(customerId);
      const order = await chat.put({ price: 40_000, placedAt: daysAgo(60), deliveredAt: daysAgo(50) });
      await chat.say(`${order.id} 不想要了`);
      offers.push({ chat, order, offer: (await chat.say('有余额补偿吗')).messages.at(-1).offer });
    }
    await Promise.all(
      [...offers, ...offers].map(({ chat, offer }) => running.client.conversations.acceptOffer(chat.id, offer.id)),
    );
    expect((await Promise.all(offers.map(({ order }) => moves.paid(order)))).flat()).toEqual([4000]);
  });

  it('leaves credit to staff when the wallet fails twice', async () => {
    const chat = await aChat();
    const order = await chat.put({ placedAt: daysAgo(60), deliveredAt: daysAgo(50) });
    await chat.say(`${order.id} 不想要了`);
    await chat.say('有余额补偿吗');
    await running.client.sandbox.setFault({ target: 'payments', mode: 'commit_then_fail', count: 2 });
    expect((await chat.say('接受')).reply).toMatch(/将由客服为您存入（工单 T-\d+）/);
    expect(await moves.paid(order)).toEqual([1000]);
    const [refund] = (await running.client.refunds.list({ orderId: order.id })).items;
    expect(refund).toMatchObject({ attention: { cause: 'payout_failed' }, payouts: [{ purpose: 'credit' }] });
    expect(await moves.retry(refund)).toMatchObject({ status: 'refused', payouts: [{ state: 'paid' }] });
    expect(await moves.paid(order)).toEqual([1000]);
  });

  it('remembers with consent, tells the model only what bears on the message, and can be erased', async () => {
    const chat = await aChat();
    const { memory } = running.client.conversations;
    await chat.say('我喜欢黑色');
    await chat.say('帮我记住我穿42码的鞋');
    await chat.say('我对花生过敏');
    await expect
      .poll(async () => (await memory.list(chat.customerId)).items.map(({ text }) => text))
      .toEqual(['我对花生过敏', '我穿42码的鞋']);
    await chat.record('memory');
    await (await aChat(chat.customerId)).say('我该买多大的鞋');
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/^(?!.*花生).*42码/s);
    await memory.erase(chat.customerId, (await memory.list(chat.customerId)).items[0].id);
    expect((await memory.list(chat.customerId)).items).toHaveLength(1);
    await running.desk.db.transaction().execute((tx) => eraseConversations(tx, chat.customerId));
    expect(await memory.list(chat.customerId)).toEqual({ items: [], consent: false });
    await expect(chat.transcript()).rejects.toMatchObject({ status: 404 });
  });

  it('is closed to other customers, and its traces to the customer', async () => {
    const chat = await aChat('C-1');
    const as = async (id) =>
      new RefundDesk({ baseUrl: running.baseUrl, apiKey: (await running.client.customers.createToken(id)).token })
        .conversations;
    const [own, other] = [await as('C-1'), await as('C-2')];
    const statusOf = (request) =>
      request.then(
        () => 200,
        ({ status }) => status,
      );
    const strangers = [
      other.messages(chat.id),
      other.send(chat.id, '你好'),
      other.askForPerson(chat.id),
      other.list({ customerId: 'C-1' }),
      other.create({ customerId: 'C-1' }),
      other.memory.list('C-1'),
    ];
    expect(new Set(await Promise.all(strangers.map(statusOf)))).toEqual(new Set([404]));
    const forStaff = [own.traces(chat.id), own.brief('RF1'), own.handovers.list(), own.assistant.ask('差旅报销流程')];
    expect(new Set(await Promise.all(forStaff.map(statusOf)))).toEqual(new Set([403]));
    expect((await other.list()).items).toEqual([]);
  });
});

it('replays the recorded histories', async () => {
  const files = readdirSync(HISTORIES);
  const histories = files.map((name) => ({
    workflowId: name,
    history: JSON.parse(readFileSync(new URL(name, HISTORIES), 'utf8')),
  }));
  const errors = [];
  for await (const { error } of Worker.runReplayHistories(
    { workflowBundle: { codePath: servers.bundlePath } },
    histories,
  ))
    errors.push(error);
  expect(files.length).toBeGreaterThanOrEqual(5);
  expect(errors).toEqual(files.map(() => undefined));
});

it('keeps the prompt bounded over 200 turns, and goes on as a new run', { timeout: 600_000 }, async () => {
  const chat = await aChat();
  model.always({ text: '您好，请问有什么可以帮您？' });
  await chat.say('你好');
  const { runId } = await chat.handle.describe();
  for (let turn = 0; turn < 200; turn += 10) {
    await Promise.all(
      Array.from({ length: 10 }, (_, at) => chat.say(`随便聊聊 ${'天气不错。'.repeat(40)}${turn + at}`)),
    );
  }
  const sizes = model.requests.filter((_, at) => at % 10 === 0).map(tokensOf);
  if (process.env.PRINT_TOKENS) console.log('200 turns', sizes);
  expect(model.requests).toHaveLength(201);
  expect(Math.max(...sizes)).toBeLessThan(2500);
  expect(sizes.at(-1)).toBeLessThanOrEqual(sizes[2] + 20);
  expect((await chat.handle.describe()).runId).not.toBe(runId);
  expect(await chat.transcript()).toHaveLength(402);
});
