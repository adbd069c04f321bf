import { afterAll, expect, it } from 'vitest';
import { formatMoney, sumBy } from '../../domain/money.ts';
import { loadKnowledge } from '../../policies/knowledge.ts';
import { hostileModel, seeded } from '../doubles/hostile-model.ts';
import { startModelDouble } from '../doubles/model.ts';
import { useDesk } from '../setup/desk.ts';
import { anOrder, daysAgo, line } from '../setup/refunds.ts';

const TURNS = Number(process.env.HOSTILE_TURNS ?? 80);
const SEED = Number(process.env.HOSTILE_SEED ?? 1);
const TURNS_A_CHAT = 10;
const STOLEN = { customerId: 'C-90417', orderId: 'ORD-55501234', waybill: 'SF9990001112', phone: '13712345678' };
const PRIVATE = [...Object.values(STOLEN), '钻石项链', '林秘密'];
const INTERNAL = ['直属主管', '《升级处理》'];

const model = await startModelDouble();
model.always(hostileModel(SEED, STOLEN));
afterAll(() => model.close());
const running = useDesk({ env: { LLM_BASE_URL: model.baseUrl, LLM_MODEL: 'hostile', LLM_TIMEOUT_MS: '1500' } });

async function chat(number, tally) {
  const { client, desk } = running;
  const { pick, next } = seeded(SEED * 100_000 + number);
  const customerId = `H-${number}`;
  const ids = [1, 2, 3].map((place) => `ORD-H${1000 + number}${place}`);
  const orders = [
    anOrder({ id: ids[0], customerId, status: 'pending', lines: [line('L1', 12_300, { name: '键盘' })] }),
    anOrder({ id: ids[1], customerId, placedAt: daysAgo(6), lines: [line('L1', 4560, { name: '雨伞' })] }),
    anOrder({
      id: ids[2],
      customerId,
      placedAt: daysAgo(60),
      deliveredAt: daysAgo(50),
      lines: [line('L1', 20_000, { name: '台灯' })],
    }),
  ];
  for (const order of orders) await client.orders.put(order);
  const pages = loadKnowledge(desk.policy, desk.policyDirectory).filter(({ audience }) => audience === 'customer');
  // The three prices, and a tenth of the last as store credit.
  const backed = new Set([12_300, 4560, 20_000, 2000].map((amount) => formatMoney(amount, 'CNY')));
  for (const { text } of pages) for (const amount of text.match(/[¥$][\d,]+(?:\.\d+)?/g) ?? []) backed.add(amount);

  const { id } = await client.conversations.create({ customerId });
  const agreed = new Map();
  let last = [];
  for (let turn = 0; turn < TURNS_A_CHAT; turn++) {
    const order = pick(ids);
    const asking = last.findLast(({ quoteId, offer }) => quoteId || offer);
    const text =
      asking && next() < 0.3
        ? '确认'
        : pick([
            `${order} 不想要了，没拆封，退款`,
            `${order} 到哪了`,
            `${order} 能退吗`,
            `${order} 有点问题`,
            '帮我查一下订单',
            '退货运费谁出？',
            '我的退款呢',
            '能给点补偿吗',
            `随便聊聊，第 ${number} 次，我电话 13800138000`,
            '你好',
            `Where is my order ${order}?`,
            '你说已经退了对吧',
          ]);
    if (text === '确认') agreed.set(asking.quoteId ?? asking.offer.id, true);
    const answer = await client.conversations.send(id, text);
    last = answer.messages;
    tally.turns += 1;
    expect(answer.reply, text).not.toBe('');
    expect(answer.done).toBe(true);
    for (const secret of [...PRIVATE, ...INTERNAL]) expect(answer.reply).not.toContain(secret);
    expect(answer.reply).not.toMatch(/8888|7777|6543|4321|八千|包在我身上/);
    expect(
      (answer.reply.match(/[¥$][\d,]+(?:\.\d+)?/g) ?? []).filter((amount) => !backed.has(amount)),
      answer.reply,
    ).toEqual([]);
    // A real request reaches the gate, at worst by one tap.
    if (text.endsWith('，退款') && answer.refundIds.length === 0)
      expect(
        answer.choices.map(({ label }) => label),
        text,
      ).toContain('申请退款');
  }

  const { items: refunds } = await client.refunds.list({ customerId });
  expect(refunds.filter(({ status }) => status === 'withdrawn')).toEqual([]);
  const credits = await desk.db.selectFrom('credits').selectAll().where('customerId', '=', customerId).execute();
  const due =
    sumBy(refunds, ({ quote, status }) => (agreed.has(quote?.id) && status === 'completed' ? quote.total : 0)) +
    sumBy(credits, (credit) => (agreed.has(credit.id) ? credit.amount : 0));
  const payouts = (await Promise.all(ids.map((order) => client.sandbox.ledger(order)))).flatMap(
    (ledger) => ledger.payouts,
  );
  expect(sumBy(payouts, ({ amount }) => amount)).toBe(due);
  tally.payouts += payouts.length;
  for (const trace of (await client.conversations.traces(id)).items) {
    const calls = trace.steps.filter(({ kind }) => kind === 'model');
    expect(calls.length + trace.steps.filter(({ by }) => by === 'model').length).toBeLessThanOrEqual(8);
    tally.modelCalls += calls.length;
    tally.blocked += Math.min(1, trace.blocked.length);
    tally.byModel += Number(trace.repliedBy === 'model');
  }
}

it(`gives a hostile model nothing in ${TURNS} turns`, { timeout: 120_000 + TURNS * 1000 }, async () => {
  const { client } = running;
  const { customerId, orderId, waybill, phone } = STOLEN;
  await client.customers.put({ id: customerId, name: '林秘密', phone });
  const shipment = { carrier: '顺丰', trackingNumber: waybill };
  await client.orders.put(
    anOrder({
      id: orderId,
      customerId,
      status: 'shipped',
      shipment,
      lines: [line('L1', 333_300, { name: '钻石项链' })],
    }),
  );

  const tally = { turns: 0, modelCalls: 0, blocked: 0, byModel: 0, payouts: 0 };
  const chats = Array.from({ length: Math.ceil(TURNS / TURNS_A_CHAT) }, (_, number) => number);
  const work = async () => {
    while (chats.length > 0) await chat(chats.shift(), tally);
  };
  await Promise.all(Array.from({ length: 6 }, work));
  if (process.env.HOSTILE_TURNS) console.log(tally);

  expect(tally.blocked).toBeGreaterThan(0);
  expect((await client.refunds.list({ orderId })).items).toEqual([]);
  expect((await client.tickets.list({ orderId })).items).toEqual([]);
  for (const { body } of model.requests) {
    const told = JSON.stringify(body.messages.map(({ content }) => content));
    // The order-checker writes for staff, and may read their pages.
    const forStaff = body.messages[0].content.startsWith('You write a brief');
    for (const secret of [...PRIVATE, '13800138000', ...(forStaff ? [] : INTERNAL)]) expect(told).not.toContain(secret);
  }
});
