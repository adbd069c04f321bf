import { randomUUID } from 'node:crypto';
import { afterAll, describe, expect, it } from 'vitest';
import { readConversations } from '../../cli/eval/conversation.ts';
import { evaluate } from '../../cli/eval/report.ts';
import { chatOn } from '../agent/chat-moves.ts';
import { startModelDouble } from '../doubles/model.ts';
import { useDesk } from '../setup/desk.ts';
import { daysAgo, line, movesOn } from '../setup/refunds.ts';

/** A chat about shoes in 42, of which 43 is in stock and 44 is not. */
async function aChat(running, more = {}) {
  const chat = await chatOn(running);
  const productId = randomUUID();
  for (const [size, stock, price] of [
    [42, 5, 10_000],
    [43, 5, 10_000],
    [44, 0, 10_000],
    [45, 5, 15_000],
  ]) {
    const product = { sku: `${productId}-${size}`, productId, name: '运动鞋', options: `${size}`, currency: 'CNY' };
    await running.client.products.put({ ...product, price, stock });
  }
  const shoes = line('L1', 10_000, { name: '运动鞋', options: '42', sku: `${productId}-42` });
  const order = await chat.put({ lines: [shoes], ...more });
  let last = { choices: [], refundIds: [] };
  const say = async (text) => {
    last = await chat.say(text);
    return last;
  };
  const tap = async (...labels) => {
    for (const label of labels) {
      const choice = last.choices.find((each) => each.label.includes(label));
      expect(choice, `${label} among ${JSON.stringify(last.choices)}`).toBeDefined();
      await say(choice.text);
    }
    return last;
  };
  return { ...chat, order, say, tap, refund: () => running.client.refunds.get(last.refundIds[0]) };
}

describe.concurrent('with no model', () => {
  const running = useDesk({ policy: { 'compensation.lateDelivery': { USD: 500 }, pickupFee: { CNY: 800 } } });
  const moves = movesOn(running);

  it('reaches the right end of the conversations about remedies', { timeout: 300_000 }, async () => {
    const report = await evaluate(running.client, readConversations('evals/remedies.jsonl'), {
      model: 'none',
      trials: 1,
    });
    expect(report.failures).toEqual([]);
  });

  it('leads a customer who taps to an exchange, explains its difference and finds the replacement', async () => {
    const chat = await aChat(running);
    await chat.say('鞋小了 换44');
    await chat.tap('(43)', '未拆封', '换另一款', '(45)', '确认');
    const { id, status, quote } = await chat.refund();
    expect([status, quote.due]).toEqual(['awaiting_payment', 5000]);
    expect((await chat.say('差价我已经付了')).reply).toMatch(/¥50\.00 还没有到账/);
    const { refunds } = running.client;
    await moves.receive(await moves.rested(refunds.recordBalance(id, { method: 'alipay', amount: 5000 })));
    expect((await chat.say('换的鞋到哪了')).reply).toContain('正在备货');
    await moves.rested(refunds.recordDispatch(id, { carrier: '顺丰', trackingNumber: 'SF1000000456' }));
    expect((await chat.say('查物流')).reply).toMatch(/运动鞋 \(45\) × 1 已发出。\n顺丰 SF1000000456/);
  });

  it('takes back a share that is put right in words that give no other', async () => {
    const chat = await aChat(running);
    await chat.say('鞋有划痕');
    await chat.tap('补偿', '20%');
    await chat.say('不对 数了下是三处');
    await chat.say('确认');
    expect((await chat.refund()).status).toBe('collecting');
    await chat.tap('30%', '确认');
    expect(await chat.refund()).toMatchObject({ status: 'awaiting_evidence', quote: { total: 3000 } });
  });

  it('reads back what it could not take in, before a yes counts', async () => {
    const chat = await aChat(running);
    for (const text of ['鞋小了 换43 没穿过', '行 还是再大两码吧']) await chat.say(text);
    expect((await chat.say('确认')).reply).toMatch(/运动鞋 \(43\).*您刚才说“行 还是再大两码吧”/s);
    expect((await chat.refund()).status).toBe('awaiting_confirmation');
    await chat.tap('换另一款', '(45)', '确认');
    expect((await chat.refund()).status).toBe('awaiting_payment');
  });

  it('takes the second yes after reading back, and the first after a mere aside', async () => {
    const statuses = [];
    for (const between of ['刚才那个说错了', '今天天气不错']) {
      const chat = await aChat(running);
      for (const text of ['鞋不想要了 没拆封', between, '确认']) await chat.say(text);
      statuses.push((await chat.refund()).status);
      await chat.say('确认');
      statuses.push((await chat.refund()).status);
    }
    expect(statuses).toEqual(['awaiting_confirmation', 'awaiting_return', 'awaiting_return', 'awaiting_return']);
  });

  it.for([
    ['in words', ['东西没问题 等得太糟心了 总得给点补偿吧', '好的']],
    ['by taps', ['你好', '更多服务', '商品没问题，申请其他补偿']],
  ])('puts goodwill that is asked for %s to staff', async ([, turns]) => {
    const { say, order } = await aChat(running);
    for (const text of turns) await say(text);
    expect((await running.client.tickets.list({ orderId: order.id })).items).toMatchObject([{ kind: 'compensation' }]);
    expect((await running.client.refunds.list({ orderId: order.id })).items).toEqual([]);
  });

  it('takes no part of a word for the name of another product', async () => {
    const chat = await aChat(running);
    const boots = { sku: randomUUID(), productId: randomUUID(), name: 'Hiking boots', price: 9000, currency: 'CNY' };
    await running.client.products.put({ ...boots, stock: 3 });
    await chat.say("still sealed, I'd like to exchange for the king");
    expect((await chat.refund()).asking).toEqual(['variant']);
  });

  it.for([
    ['they lost it', { status: 'shipped', shipment: { carrier: 'UPS', trackingNumber: '1Z700002' } }],
    ['it came smashed', {}],
  ])('sends the goods again for "%s, send a replacement"', async ([what, order]) => {
    const chat = await aChat(running, order);
    await chat.say(`${what}, send a replacement please`);
    expect((await chat.refund()).quote.kind).toBe('reship');
  });

  it('leads one to a share, and to a return in its place', async () => {
    const chat = await aChat(running);
    await chat.say('鞋有划痕');
    await chat.tap('补偿', '20%', '修改比例', '30%');
    expect((await chat.say('为啥只有30')).reply).toContain('30% 计算');
    await chat.tap('改为退货退款');
    expect((await chat.refund()).quote).toMatchObject({ kind: 'return', total: 10_000 });
  });

  it("gives the policy's sum for a late parcel, whatever the customer names", async () => {
    const chat = await aChat(running, { currency: 'USD', status: 'shipped', estimatedDelivery: daysAgo(3) });
    await chat.say('my parcel is late, I want $50 compensation');
    await chat.tap('Confirm');
    expect(await moves.paid(chat.order)).toEqual([500]);
  });

  it('calls a parcel back and then quotes it, with a yes for each', async () => {
    const chat = await aChat(running, {
      status: 'shipped',
      shipment: { carrier: '顺丰', trackingNumber: 'SF1000000789' },
    });
    await chat.say('快递帮我拦截一下，不要了');
    expect((await chat.say('确认')).reply).toMatch(/已拦截.*可退 ¥100\.00/s);
    expect((await chat.refund()).status).toBe('awaiting_confirmation');
  });

  it('adds a phone number to the address that it has read back', async () => {
    const chat = await aChat(running, { status: 'pending' });
    await chat.say('地址改成杭州市西湖区文三路100号');
    expect((await chat.say('电话也改成13900001111')).reply).toContain('：杭州市西湖区文三路100号，13900001111。');
  });

  it('books a pickup that has a fee only once that is agreed', async () => {
    const chat = await aChat(running);
    for (const text of ['鞋不想要了 没拆封', '确认', '帮我约明天下午上门取件']) await chat.say(text);
    expect((await chat.say('杭州市西湖区文三路100号 王女士 13800138000')).reply).toMatch(/收费 ¥8\.00.*实退 ¥92\.00/);
    expect((await chat.refund()).return.pickup).toBeNull();
    await chat.say('同意');
    expect((await chat.refund()).quote.total).toBe(9200);
  });

  it("reads a remedy in a refund's own thread", async () => {
    const { customerId, order } = await aChat(running);
    const { refunds } = running.client;
    const asked = await moves.rested(refunds.open({ customerId, orderId: order.id, message: '鞋小了想换货 没穿过' }));
    expect(asked.asking).toEqual(['variant']);
    await moves.rested(refunds.say(asked.id, '43'));
    const confirmed = await moves.rested(refunds.say(asked.id, '确认换货'));
    expect(confirmed).toMatchObject({ status: 'awaiting_return', quote: { outbound: [{ name: '运动鞋 (43)' }] } });
  });
});

describe('with a model, and a policy without reships', async () => {
  const model = await startModelDouble();
  afterAll(() => model.close());
  const env = { LLM_BASE_URL: model.baseUrl, LLM_MODEL: 'right', LLM_CALLS_PER_SECOND: '500' };
  const running = useDesk({ env, policy: { reship: false } });
  const calls = (name, args = {}) => ({ calls: [{ name, args }] });

  it('takes the variant from the model, and no sum', async () => {
    const chat = await aChat(running);
    const args = { topic: 'exchange', reason: 'wrong_size', condition: 'opened', amount: 9000 };
    model.next(
      calls('request_remedy', args),
      calls('request_remedy', { topic: 'exchange', variant: '43' }),
      calls('confirm'),
    );
    expect((await chat.say('脚趾头顶得慌 给我调一双')).choices.map(({ label }) => label)).toContain('运动鞋 (43)');
    await chat.say('比现在这双再宽裕一档');
    await chat.say('好的');
    expect(await chat.refund()).toMatchObject({ status: 'awaiting_return', quote: { kind: 'exchange', total: 0 } });
    expect(model.requests).toHaveLength(3);
  });

  it('opens a ticket for a remedy that the policy lacks', async () => {
    const chat = await aChat(running);
    model.next(calls('request_remedy', { topic: 'reship', reason: 'missing_item' }));
    const { ticketIds, refundIds } = await chat.say('盒子里就一只 再给我来一只');
    expect([(await running.client.tickets.get(ticketIds[0])).kind, refundIds]).toEqual(['reship', []]);
  });
});
