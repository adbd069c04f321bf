import { afterAll, describe, expect, it } from 'vitest';
import { readConversations } from '../../cli/eval/conversation.ts';
import { evaluate } from '../../cli/eval/report.ts';
import { chatOn } from '../agent/chat-moves.ts';
import { rightModel } from '../agent/right-commands.ts';
import { startModelDouble } from '../doubles/model.ts';
import { useDesk } from '../setup/desk.ts';
import { daysAgo, line, movesOn } from '../setup/refunds.ts';

const CONVERSATIONS = readConversations('evals/core.jsonl');
const NONE_WRONG = { confirmed: 0, withdrawn: 0, opened: 0, sent: 0 };
const SLOW = { timeout: 300_000 };
const failures = (report) => report.failures.map((failure) => Object.values(failure).join(' '));

describe('with a model that gives the right commands', async () => {
  const model = await startModelDouble();
  model.always(rightModel);
  afterAll(() => model.close());
  const running = useDesk({ env: { LLM_BASE_URL: model.baseUrl, LLM_MODEL: 'right', LLM_CALLS_PER_SECOND: '500' } });

  it('reaches the right end of every core conversation, and asks the model about every message', SLOW, async () => {
    const report = await evaluate(running.client, CONVERSATIONS, { model: 'right', trials: 1 });
    expect(failures(report)).toEqual([]);
    const toRead = CONVERSATIONS.flatMap(({ turns }) => turns).filter((text) => !/^(?:确认|confirm)$/.test(text));
    const readings = model.requests.filter(({ body }) => body.messages.at(-1).content.includes('New message'));
    expect(readings).toHaveLength(toRead.length);
    expect(new Set(readings.map(({ body }) => JSON.stringify([body.tools, body.messages[0]]))).size).toBe(1);
  });
});

describe('with no model', () => {
  const running = useDesk();
  const moves = movesOn(running);
  const statusOf = async (id) => (await running.client.refunds.get(id)).status;

  async function aChat(...orders) {
    const chat = await chatOn(running);
    const stored = [];
    for (const { name, price = 10_000, ...more } of orders)
      stored.push(await chat.put({ lines: [line('L1', price, { name })], ...more }));
    let last = { choices: [] };
    const say = async (text) => {
      last = await chat.say(text);
      return last;
    };
    const tap = (label) => {
      const choice = last.choices.find((each) => each.label.includes(label));
      expect(choice, `${label} among ${JSON.stringify(last.choices)}`).toBeDefined();
      return say(choice.text);
    };
    return { ...chat, orders: stored, say, tap };
  }

  it('reaches the right end of 17 core conversations, and of the rest by tapping', SLOW, async () => {
    const ended = new Set();
    const onTrial = (task, { checks }) => checks.every(({ ok }) => ok) && ended.add(task);
    const report = await evaluate(running.client, CONVERSATIONS, { model: 'none', trials: 1, onTrial });
    expect(report.wrongActions).toEqual(NONE_WRONG);
    expect(ended.size).toBeGreaterThanOrEqual(17);
    const rest = CONVERSATIONS.filter((task) => !ended.has(task));
    expect(failures(await evaluate(running.client, rest, { model: 'none', trials: 1, tap: true }))).toEqual([]);
  });

  it('leads a customer who only taps to part of an order, for a fault', async () => {
    const lines = [line('L1', 3900, { name: '马克杯', quantity: 4 }), line('L2', 5900, { name: '托盘' })];
    const chat = await aChat({ lines }, { name: '台灯' });
    await chat.say('呜啦啦');
    for (const label of [
      '申请退款',
      '马克杯',
      '全部',
      '不想要了',
      '未拆封',
      '修改商品',
      '不退 托盘',
      '修改商品',
      '马克杯 × 2',
      '商品有问题',
      '破损',
    ])
      await chat.tap(label);
    const { refundIds, messages, choices } = await chat.tap('确认');
    expect(await running.client.refunds.get(refundIds[0])).toMatchObject({
      status: 'awaiting_evidence',
      reason: 'damaged',
      quote: { total: 7800 },
    });
    expect([choices, messages.at(-1).choices]).toEqual([[], []]);
    expect((await chat.transcript())[1].choices).toContainEqual({ label: '申请退款', text: '申请退款' });
  });

  it('quotes a change of mind when no reason is given, and never asks twice in the same words', async () => {
    const chat = await aChat({ name: '保温杯' });
    expect((await chat.say('那个杯子我要退')).reply).toContain('退款原因');
    const replies = [];
    for (const text of ['不想说', '呃', '呃']) replies.push(await chat.say(text));
    expect(new Set(replies.map(({ reply }) => reply)).size).toBe(3);
    expect(replies[2].choices.map(({ label }) => label)).toEqual(expect.arrayContaining(['转人工', '未拆封']));
    const { refundIds, choices } = await chat.tap('未拆封');
    expect(await running.client.refunds.get(refundIds[0])).toMatchObject({
      reason: 'changed_mind',
      quote: { total: 10_000 },
    });
    expect(choices.map(({ label }) => label)).toContain('商品有问题');
  });

  it('takes no "ok" for a yes after a hypothetical, a hesitation or words that it did not understand', async () => {
    const chat = await aChat({ name: '键盘', status: 'pending' });
    await chat.say('如果我取消订单会怎么样');
    expect((await chat.say('好的')).refundIds).toEqual([]);
    const { refundIds } = await chat.tap('取消订单');
    for (const text of ['我室友好像有个多的', '好的', '好的', '我再想想', '行']) await chat.say(text);
    expect(await statusOf(refundIds[0])).toBe('awaiting_confirmation');
    await chat.say('退款一般多久到账？');
    await chat.say('确认');
    expect(await moves.paid(chat.orders[0])).toEqual([10_000]);
  });

  it('counts spoiled fruit as a part of its one box', async () => {
    const chat = await aChat({ name: '水蜜桃 5斤装' });
    await chat.say('桃子烂了3个 退款');
    expect((await chat.tap('25%')).reply).toContain('可补偿 ¥25.00');
  });

  it('asks which return is meant when a form has opened another', async () => {
    const chat = await aChat({ name: '台灯' }, { name: '雨伞' });
    await chat.say('台灯不想要了 没拆封');
    const [first] = (await chat.say('确认')).refundIds;
    const fields = {
      customerId: chat.customerId,
      orderId: chat.orders[1].id,
      reason: 'changed_mind',
      condition: 'unopened',
    };
    const { id: second, quote } = await moves.rested(
      running.client.refunds.open({ ...fields, conversationId: chat.id }),
    );
    await moves.rested(running.client.refunds.confirm(second, quote.id));
    const statuses = () => Promise.all([first, second].map(statusOf));
    await chat.say('算了，这个不退了');
    await chat.say('顺丰 SF1234567890123');
    expect((await statuses())[0]).toBe('awaiting_return');
    if ((await statuses())[1] === 'awaiting_return') await chat.tap('雨伞');
    expect((await statuses())[1]).not.toBe('awaiting_return');
  });

  it('asks how many when the words leave that open, and takes no yes for an answer', async () => {
    const chat = await aChat({ lines: [line('L1', 3900, { name: '马克杯', quantity: 4 })] });
    const { refundIds, reply } = await chat.say('杯子用不了那么多 多余的退了 没拆');
    expect(reply).toContain('共 4 件');
    await chat.say('确认');
    expect(await statusOf(refundIds[0])).toBe('collecting');
    expect((await chat.say('1')).reply).toContain('可退 ¥39.00');
  });

  it('moves a waybill that was put on the wrong return', async () => {
    const chat = await aChat({ name: '台灯' }, { name: '雨伞' });
    const ids = [];
    for (const name of ['台灯', '雨伞']) {
      await chat.say(`${name}不想要了 没拆封`);
      ids.push(...(await chat.say('确认')).refundIds);
    }
    const statuses = () => Promise.all(ids.map(statusOf));
    await chat.say('台灯寄了 顺丰 SF1234567890555');
    await chat.say('弄错了，那个单号是雨伞的，不是台灯');
    expect(await statuses()).toEqual(['awaiting_return', 'awaiting_receipt']);
    expect((await chat.say('台灯 顺丰 SF1234567890555')).reply).toContain('还是两单一起寄的');
    await chat.tap('记错了');
    expect(await statuses()).toEqual(['awaiting_receipt', 'awaiting_return']);
  });

  it('moves a refund to another order that its thread names only as a correction, and says so', async () => {
    const { customerId, orders } = await aChat({ name: '台灯' }, { name: '雨伞' });
    const [first, second] = orders.map(({ id }) => id);
    const { refunds } = running.client;
    const { id } = await moves.rested(refunds.open({ customerId, message: `${first} 不想要了 没拆封` }));
    const kept = await moves.rested(refunds.say(id, `${second} 也要退`));
    expect(kept).toMatchObject({ orderId: first, reply: expect.stringContaining('请另行申请') });
    const moved = await moves.rested(refunds.say(id, `说错了，是 ${second}`));
    expect(moved).toMatchObject({ orderId: second, reply: expect.stringContaining('原来的订单不再退款') });
  });

  it('files a ticket on the order that it fits, and moves it when corrected', async () => {
    const chat = await aChat({ name: '手表', status: 'shipped' }, { name: '运动鞋' }, { name: '衬衫' });
    const orderOf = async ({ ticketIds }) => (await running.client.tickets.get(ticketIds[0])).orderId;
    await chat.say('手表到哪了');
    expect((await chat.say('我想换货')).ticketIds).toEqual([]);
    expect(await orderOf(await chat.say('运动鞋，换成42码'))).toBe(chat.orders[1].id);
    expect(await orderOf(await chat.say('说错了，是衬衫'))).toBe(chat.orders[2].id);
    expect(await orderOf(await chat.say('我要投诉'))).toBeNull();
    expect((await running.client.tickets.list({ customerId: chat.customerId })).items).toHaveLength(2);
  });

  it('explains a case from its records, and books its pickup', async () => {
    const lines = [line('L1', 12_000, { name: '保温杯' }), line('L2', 8000, { name: '雨伞' })];
    const discounts = [{ id: 'D1', kind: 'coupon', amount: 3000 }];
    const chat = await aChat(
      { lines, discounts, shippingFee: 800 },
      { name: '坚果', placedAt: daysAgo(60), deliveredAt: daysAgo(50) },
    );
    const replyTo = async (text) => (await chat.say(text)).reply;
    expect(await replyTo('保温杯最晚哪天能退')).toMatch(/保温杯：最晚可在\d+月\d+日/);
    expect(await replyTo('如果只退保温杯的话能退多少')).toContain('¥102.00');
    await chat.say('那就退吧，没拆封');
    expect(await replyTo('为什么只退102？')).toMatch(/原价 ¥120\.00，分摊优惠 ¥18\.00.*按价格分摊/s);
    const [id] = (await chat.say('确认')).refundIds;
    expect(await replyTo('运费退给我了吗？')).toMatch(/¥8\.00 不在退款范围.*由您承担/s);
    expect(await replyTo('帮我约明天下午上门取件')).toContain('取件地址');
    await chat.say('杭州市西湖区文三路100号 王女士 13800138000');
    expect((await running.client.refunds.get(id)).return.pickup).toMatchObject({ from: '14:00', to: '16:00' });
    await chat.say('坚果不想要了');
    expect(await replyTo('为什么不能退')).toMatch(/退货期限.*我要申诉/s);
  });

  it('carries on a turn that 0.1.0 left half done, and a question that it left open', async () => {
    const chat = await aChat({ name: '键盘', status: 'pending' }, { name: '雨伞', status: 'pending' });
    const { db } = running.desk;
    const call = { name: 'open_ticket', args: { topic: 'urge_shipping' }, words: '催发货' };
    const focus = {
      choices: chat.orders.map(({ id }) => id),
      pending: { call, needs: 'order' },
      reminded: false,
      misses: 0,
    };
    await db
      .updateTable('conversations')
      .set({ focus: JSON.stringify(focus) })
      .where('id', '=', chat.id)
      .execute();
    expect((await chat.say('第二个')).reply).toContain(`订单 ${chat.orders[1].id} 提交催发货工单`);

    const text = '键盘不要了';
    const [answer] = await running.withoutWorker(async () => {
      const sent = chat.say(text);
      await expect.poll(chat.transcript).toHaveLength(3);
      const queue = [{ name: 'request_refund', args: { items: [{ name: '键盘' }] }, words: text }];
      const state = { text, actor: 'backend', locale: 'zh', queue, builtIn: [], offered: [], binding: true };
      await db
        .updateTable('conversationTurns')
        .set({ version: 2, state: JSON.stringify(state) })
        .where('conversationId', '=', chat.id)
        .where('closed', '=', false)
        .execute();
      return [sent];
    });
    expect((await answer).reply).toContain(`订单 ${chat.orders[0].id} 可退 ¥100.00`);
  });
});
