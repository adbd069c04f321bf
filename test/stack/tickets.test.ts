import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { deliverTicketNotices } from '../../admin/connections/ticket-notices.ts';
import { chatOn } from '../agent/chat-moves.ts';
import { startFaultyServer } from '../doubles/faulty-server.ts';
import { useDesk } from '../setup/desk.ts';
import { daysAgo, line, movesOn, soon } from '../setup/refunds.ts';
import { asCustomer, asStaff, rowsHolding } from './access-callers.ts';

const WEBHOOK_SECRET = `whsec_${btoa('a secret of twenty-four bytes')}`;
const events = [];
const shop = await startFaultyServer(({ body, headers }) => {
  events.push(new Webhook(WEBHOOK_SECRET).verify(body, headers));
  return { status: 204, body: '' };
});
afterAll(() => shop.close());

const running = useDesk({ env: { WEBHOOK_URL: shop.url, WEBHOOK_SECRET } });
const moves = movesOn(running);
let [ann, bob, supervisor] = [];
beforeAll(async () => {
  ann = await asStaff(running, 'ann', 'agent');
  bob = await asStaff(running, 'bob', 'agent');
  supervisor = await asStaff(running, 'sue', 'supervisor');
});

const refusal = (answer) => answer.then(undefined, ({ problem }) => problem);
const twice = (client, route, body) => {
  const headers = { 'idempotency-key': randomUUID() };
  return Promise.all([1, 2].map(() => client.http.json('POST', route, { body, headers })));
};
const notesOn = async ({ id }) => (await ann.tickets.notes(id)).items.map(({ kind, text }) => `${kind}: ${text}`);

async function asked(question = '您要换多大的？') {
  const chat = await chatOn(running);
  const order = await chat.put();
  const ticket = await ann.tickets.open({
    customerId: chat.customerId,
    kind: 'exchange',
    orderId: order.id,
    text: `语气不好 ${order.id}`,
  });
  await ann.tickets.reply(ticket.id, question);
  return { chat, order, ticket };
}

describe.concurrent('a ticket', () => {
  test('goes from staff to the customer and back, and keeps notes apart', async () => {
    const { chat, order, ticket } = await asked();
    await ann.tickets.addNote(ticket.id, '库存不多');
    expect(await chat.transcript()).toMatchObject([
      { author: 'staff', ticketId: ticket.id, text: `工单 ${ticket.id} 的回复：您要换多大的？` },
    ]);
    expect(await chat.say('L码，地址不变')).toMatchObject({
      reply: `收到，已补充到工单 ${ticket.id}。`,
      ticketIds: [ticket.id],
    });
    await chat.say('颜色还是黑色');
    expect((await ann.tickets.list({ unanswered: true, customerId: chat.customerId })).items).toHaveLength(1);
    expect(await ann.tickets.resolve(ticket.id, '赠品没给', 'L 码今天寄出')).toMatchObject({
      unanswered: false,
      resolvedBy: 'staff:ann',
    });
    expect((await chat.transcript()).at(-1).text).toBe(`您的工单 ${ticket.id} 已处理完毕。\nL 码今天寄出`);
    await chat.say('好的谢谢');

    const { items } = await (await asCustomer(running, chat.customerId)).customers.tickets(chat.customerId);
    expect(items).toMatchObject([
      { status: 'resolved', outcome: 'L 码今天寄出', answers: [{ text: 'L码，地址不变' }, { text: '颜色还是黑色' }] },
    ]);
    expect(JSON.stringify([items, await chat.transcript()])).not.toMatch(/语气|库存|赠品/);
    const sent = () =>
      events.filter(({ data }) => data.ticketId === ticket.id).sort((a, b) => a.data.sequence - b.data.sequence);
    await soon(() =>
      expect(sent().map(({ type }) => type.slice('ticket.'.length))).toEqual([
        'opened',
        'replied',
        'answered',
        'answered',
        'replied',
        'resolved',
      ]),
    );

    await running.client.customers.erase(chat.customerId);
    for (const words of [`语气不好 ${order.id}`, '颜色还是黑色'])
      expect(await rowsHolding(running.desk.db, words)).toEqual([]);
  });

  test('resolved without a reply is not quoted an older one, and opens again if the customer objects', async () => {
    const { chat, ticket } = await asked('我们先查一下');
    await ann.tickets.resolve(ticket.id);
    expect((await chat.say('我的工单怎么样了')).reply).toMatch(/^(?!.*先查一下).*已处理完毕/s);
    expect(await ann.tickets.get(ticket.id)).toMatchObject({ status: 'resolved' });
    await chat.say(`${ticket.id} 寄来的还是小了`);
    expect(await ann.tickets.get(ticket.id)).toMatchObject({ status: 'open', unanswered: true });
  });

  test('does not keep another request from the agent, nor lend its "ok" to a quote', async () => {
    const { chat, order, ticket } = await asked();
    const { refundIds } = await chat.say(`${order.id} 不想要了，没拆封，退款`);
    await ann.tickets.reply(ticket.id, '换成蓝色可以吗？');
    await chat.say('好的');
    expect(await running.client.refunds.get(refundIds[0])).toMatchObject({ status: 'awaiting_confirmation' });
    expect((await notesOn(ticket)).at(-1)).toBe('answer: 好的');
  });

  test('is answered in a new chat too, and beside another that waits', async () => {
    const { chat, ticket } = await asked();
    const { conversations } = running.client;
    const inNewChat = async (text) =>
      (await conversations.send((await conversations.create({ customerId: chat.customerId })).id, text)).ticketIds;
    for (const text of ['你好', '你们几点上班', '退货政策是什么'])
      expect([text, await inNewChat(text)]).toEqual([text, []]);
    expect(await inNewChat('43码，地址不变')).toEqual([ticket.id]);

    const { chat: both, ticket: size } = await asked();
    const invoice = await ann.tickets.open({ customerId: both.customerId, kind: 'invoice', text: 'Rang' });
    await ann.tickets.reply(invoice.id, 'Which company should it name?');
    await ann.tickets.reply(size.id, 'And which colour?');
    await both.say('Black');
    await both.say('For the invoice: Acme Ltd');
    expect((await notesOn(size)).at(-1)).toBe('answer: Black');
    expect((await notesOn(invoice)).at(-1)).toBe('answer: For the invoice: Acme Ltd');
  });

  test('of a refund is answered in its thread, or by its own route', async () => {
    const chat = await chatOn(running);
    const refund = await moves.confirmed(
      await chat.put({ status: 'pending', payments: [{ id: 'P1', method: 'manual', amount: 10_000 }] }),
      { conversationId: chat.id },
    );
    const id = refund.attention.ticketId;
    await ann.tickets.reply(id, '请问开户行？');
    expect((await chat.transcript()).filter(({ ticketId }) => ticketId === id)).toHaveLength(1);
    await running.client.refunds.say(refund.id, '招商银行');
    await (await asCustomer(running, chat.customerId)).customers.answerTicket(chat.customerId, id, '上海分行');
    expect(await notesOn({ id })).toEqual(['reply: 请问开户行？', 'answer: 招商银行', 'answer: 上海分行']);
    expect(await refusal((await asCustomer(running, 'C-2')).customers.answerTicket('C-2', id, 'x'))).toMatchObject({
      status: 404,
    });
  });

  test('is refused for an unknown customer, kind or order, and is opened once', async () => {
    const request = { customerId: 'C-2', kind: 'question', text: randomUUID() };
    for (const [change, status] of [
      [{ customerId: 'nobody' }, 404],
      [{ orderId: 'ORD-5000' }, 404],
      [{ kind: 'handover' }, 400],
      [{ text: ' ' }, 400],
    ])
      expect(await refusal(ann.tickets.open({ ...request, ...change }))).toMatchObject({ status });
    const [first, second] = await Promise.all([ann.tickets.open(request), ann.tickets.open(request)]);
    expect(second.id).toBe(first.id);
  });

  test('takes a repeated request once, and says which colleague was first', async () => {
    const { chat, ticket } = await asked();
    await twice(ann, `/v1/tickets/${ticket.id}/notes`, { text: '备注' });
    await twice(ann, `/v1/tickets/${ticket.id}/replies`, { text: '在的' });
    await ann.tickets.reply(ticket.id, '在的');
    await ann.tickets.assign(ticket.id, 'ann', null);
    expect(await refusal(bob.tickets.assign(ticket.id, 'bob', null))).toMatchObject({ status: 409, by: { id: 'ann' } });
    await twice(ann, `/v1/tickets/${ticket.id}/resolve`, { reply: '好了' });
    expect(await refusal(bob.tickets.resolve(ticket.id))).toMatchObject({ status: 409, by: { id: 'ann' } });
    expect((await notesOn(ticket)).slice(1)).toEqual(['note: 备注', 'reply: 在的', 'reply: 在的', 'reply: 好了']);
    await twice(ann, `/v1/handovers/${chat.id}/reply`, { text: '我来了' });
    expect((await chat.transcript()).filter(({ text }) => text === '我来了')).toHaveLength(1);
  });
});

describe('a customer who is not in the chat', () => {
  /** Lets the wait for their answer run out, and gives what they were then sent. */
  async function told(ticketId, orderId) {
    const { db } = running.desk;
    await sql`update ticket_notices set due_at = now() where ticket_id = ${ticketId}`.execute(db);
    await deliverTicketNotices(running.desk);
    const underWay = sql`select from ticket_notices where ticket_id = ${ticketId}`;
    await expect.poll(async () => (await underWay.execute(db)).rows).toEqual([]);
    const { sms, emails } = await running.client.sandbox.ledger(orderId);
    return [...sms, ...emails].filter(({ text }) => text.includes(ticketId));
  }

  test('gets one SMS for replies in a row, though its first answer is lost, and never a note', async () => {
    const { chat, order, ticket } = await asked();
    await running.client.customers.put({ id: chat.customerId, phone: '13700001111', email: 'a@example.com' });
    await ann.tickets.addNote(ticket.id, '库存不多');
    await ann.tickets.reply(ticket.id, '颜色呢？');
    await running.client.sandbox.setFault({ target: 'sms', mode: 'commit_then_fail', count: 1 });
    await sql`update ticket_notices set due_at = now() where ticket_id = ${ticket.id}`.execute(running.desk.db);
    await deliverTicketNotices(running.desk);
    await expect.poll(async () => (await running.client.sandbox.ledger(order.id)).sms).toHaveLength(1);
    const text = `示例商城客服回复了您的工单 ${ticket.id}：\n您要换多大的？\n颜色呢？\n如需回复，请到售后页面联系客服。`;
    expect(await told(ticket.id, order.id)).toEqual([{ to: '13700001111', text }]);
  });

  test('gets no notice of a reply that they have answered, and an e-mail if they want no SMS', async () => {
    const { chat, order, ticket } = await asked();
    const contact = { phone: '13700002222', email: 'b@example.com', smsOptOut: true, locale: 'en' };
    await running.client.customers.put({ id: chat.customerId, ...contact });
    await chat.say('L码');
    expect(await told(ticket.id, order.id)).toEqual([]);
    await ann.tickets.resolve(ticket.id, 'No gift', 'Size L leaves today.');
    expect(await told(ticket.id, order.id)).toEqual([
      {
        to: 'b@example.com',
        subject: `Example Shop: an update on ticket ${ticket.id}`,
        text: `Your ticket ${ticket.id} with Example Shop has been resolved.\nSize L leaves today.\nTo answer, please use our help chat.`,
      },
    ]);
  });

  test('is told of a late reply to their call for a person, and erasure forgets it', async () => {
    const chat = await chatOn(running);
    await running.client.customers.put({ id: chat.customerId, phone: '13700003333' });
    const [ticketId] = (await chat.say('转人工')).ticketIds;
    await ann.conversations.handovers.reply(chat.id, '稍等');
    expect(await told(ticketId)).toEqual([]);
    await sql`update conversation_messages set created_at = now() - interval '1 hour' where conversation_id = ${chat.id}`.execute(
      running.desk.db,
    );
    await ann.conversations.handovers.reply(chat.id, '抱歉久等了');
    expect(await told(ticketId)).toMatchObject([{ to: '13700003333', text: expect.stringContaining('抱歉久等了') }]);
    await ann.conversations.handovers.reply(chat.id, '抱歉久等了');
    await running.client.customers.erase(chat.customerId);
    expect(await rowsHolding(running.desk.db, '抱歉久等了')).toEqual([]);
  });
});

describe.concurrent('work', () => {
  test.for([{ active: false }, { role: 'warehouse' }])('leaves a colleague who becomes %o', async (change) => {
    const { chat, ticket } = await asked();
    const member = { id: randomUUID(), name: 'Leaver', role: 'agent' };
    await running.client.staff.put(member);
    await ann.tickets.assign(ticket.id, member.id);
    await running.client.conversations.handovers.take(chat.id, { staff: member.id });
    await running.client.staff.put({ ...member, ...change });
    expect(await ann.tickets.get(ticket.id)).toMatchObject({ owner: null });
    expect(await ann.conversations.handovers.get(chat.id)).toMatchObject({ status: 'waiting', owner: null });
    expect((await chat.say('退货政策是什么')).reply).toContain('7');
  });

  test('on an address that was changed by the form is shown to the customer, and names who closed it', async () => {
    const chat = await chatOn(running);
    const { customerId } = chat;
    const { id: orderId } = await chat.put({ status: 'pending', flags: ['suspicious'] });
    const customer = await asCustomer(running, customerId);
    const body = { customerId, orderId, kind: 'change_address', to: { address: '上海市张江路88号' } };
    const { id, ticketId } = await customer.http.json('POST', '/v1/order-changes', { body });
    expect((await customer.customers.tickets(customerId)).items).toMatchObject([{ id: ticketId, status: 'open' }]);
    const { reply } = await ann.orderChanges.recordResult(id, 'done');
    for (const late of [() => bob.orderChanges.recordResult(id, 'too_late'), () => bob.orderChanges.retry(id)])
      expect(await refusal(late())).toMatchObject({ status: 409, by: { id: 'ann' } });
    expect(await chat.transcript()).toMatchObject([{ text: reply }]);
    expect((await customer.customers.tickets(customerId)).items).toMatchObject([{ outcome: reply }]);
    await soon(() =>
      expect(events.filter(({ data }) => data.ticketId === ticketId).map(({ type }) => type)).toEqual(
        expect.arrayContaining(['ticket.replied', 'ticket.resolved']),
      ),
    );
  });

  test('that is handed back unanswered is answered by the agent', async () => {
    const chat = await chatOn(running);
    const order = await chat.put();
    await ann.conversations.handovers.take(chat.id);
    expect((await chat.say(`${order.id} 到哪了`)).reply).toBe('');
    await ann.conversations.handovers.handBack(chat.id);
    await soon(async () =>
      expect((await chat.transcript()).at(-1)).toMatchObject({
        author: 'agent',
        text: expect.stringContaining(order.id),
      }),
    );
  });

  test('on goods that are rejected at the warehouse is told to it and to the customer', async () => {
    const refund = await moves.post(
      await moves.confirmed(await moves.put({ lines: [line('L1', 5000, { name: '台灯', quantity: 2 })] })),
      'SF77001',
    );
    expect(await refusal(running.client.returns.reportStray({ trackingNumber: 'sf 77001' }))).toMatchObject({
      status: 409,
      refundId: refund.id,
    });
    const inspected = await moves.receive(refund, { ok: false, note: '用过', lines: [{ lineId: 'L1', quantity: 1 }] });
    const decision = { verdict: 'reject', supervisor: 'sue', quoteId: inspected.quote.id, note: '已使用' };
    const [{ reply }] = await twice(supervisor, `/v1/refunds/${refund.id}/decision`, decision);
    const [{ sendBackTicketId }] = (await running.client.returns.find({ q: '77001' })).items;
    expect(reply).toContain(`寄还给您（工单 ${sendBackTicketId}）`);
    expect((await ann.tickets.get(sendBackTicketId)).details).toMatchObject({ goods: [{ name: '台灯', quantity: 1 }] });
  });

  test('is not offered to a supervisor who spoke for the customer', async () => {
    const refund = await moves.open(await moves.put({ price: 600_000 }));
    await moves.rested(supervisor.refunds.confirm(refund.id, refund.quote.id));
    const bar = { cannotDecide: 'acted_for_customer' };
    expect(await supervisor.refunds.review(refund.id)).toMatchObject(bar);
    expect((await supervisor.queues.reviews()).items.find(({ id }) => id === refund.id)).toMatchObject(bar);
  });

  test('is found by any part of an id, name or phone, and among all of a customer’s orders', async () => {
    await running.client.customers.put({ id: 'Cust-Mixed-77', name: '欧阳 Lindqvist', phone: '+86 139-5566-7788' });
    const orders = [];
    for (let day = 3; day < 26; day++)
      orders.push(await moves.put({ id: `Old-Order-${day}`, customerId: 'Cust-Mixed-77', placedAt: daysAgo(day) }));
    const { id } = await moves.open(orders[0]);
    for (const q of ['cust-mixed-77', 'mixed', '欧阳', 'lindq', '13955667788', '1395566', 'old-order-3'])
      expect([q, (await ann.customers.find(q)).items[0]?.id, (await ann.reports.search({ q })).items[0]?.id]).toEqual([
        q,
        'Cust-Mixed-77',
        id,
      ]);
    expect((await ann.reports.search({ q: id.slice(-6).toLowerCase() })).items).toMatchObject([{ id }]);
    expect((await ann.reports.search({ q: '%' })).items).toEqual([]);
    const { nextCursor: cursor } = await ann.customers.orders('Cust-Mixed-77');
    expect(await ann.customers.orders('Cust-Mixed-77', { cursor })).toMatchObject({
      items: { length: 3 },
      nextCursor: null,
    });
    expect((await ann.customers.orders('Cust-Mixed-77', { q: 'order-25' })).items).toMatchObject([
      { id: 'Old-Order-25' },
    ]);
  });
});

test('a retry that fails says so, and keeps its ticket and its one apology', async () => {
  await running.client.sandbox.setFault({ target: 'payments', count: 4 });
  const refund = await moves.confirmed(await moves.put({ status: 'pending' }));
  const thread = await running.client.refunds.thread(refund.id);
  const { retried, failed, working } = await ann.queues.retryAll('payout_failed');
  expect([retried, failed + working]).toEqual([1, 1]);
  expect(await moves.rested(refund)).toMatchObject({
    reply: refund.reply,
    attention: { ticketId: refund.attention.ticketId },
  });
  expect(await running.client.refunds.thread(refund.id)).toEqual(thread);
  expect(await moves.tickets(refund)).toMatchObject([{ status: 'open' }]);
});

test('a rebooking that fails still shows when the courier comes', async () => {
  const refund = await moves.confirmed(await moves.put());
  const date = new Date(Date.now() + 86_400_000).toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' });
  const book = (from, to) =>
    moves.rested(
      running.client.refunds.bookPickup(refund.id, {
        name: '张三',
        phone: '13800138000',
        address: '上海市示例路 2 号',
        date,
        from,
        to,
      }),
    );
  await book('09:00', '11:00');
  await running.client.sandbox.setFault({ target: 'logistics', count: 2 });
  expect(await book('15:00', '17:00')).toMatchObject({
    status: 'needs_attention',
    return: { pickup: { from: '09:00' } },
  });
  expect(await moves.retry(refund)).toMatchObject({ status: 'awaiting_return', return: { pickup: { from: '15:00' } } });
});
