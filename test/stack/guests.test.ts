import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:net';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { RefundDesk } from '../../api/client.ts';
import { buildServer } from '../../api/server.ts';
import { customerOf } from '../../cases/desk.ts';
import { smtpFrom } from '../../providers/email/smtp.ts';
import { smsSenderFrom } from '../../providers/sms/senders.ts';
import { creditsOf } from '../../store/credits.ts';
import { asGuestOf, VISIBLE } from '../../store/guest-scope.ts';
import { listRefunds } from '../../store/refunds.ts';
import { startModelDouble } from '../doubles/model.ts';
import { startTwilio } from '../doubles/twilio.ts';
import { useDesk } from '../setup/desk.ts';
import { line, movesOn, PHOTO, soon } from '../setup/refunds.ts';
import { asCustomer, rowsHolding, withBearer } from './access-callers.ts';

const model = await startModelDouble();
// It calls no tool unless told to, so the rules answer, and every prompt is still made.
model.always({ status: 400 });
afterAll(() => model.close());
const running = useDesk({
  env: {
    LLM_BASE_URL: model.baseUrl,
    LLM_MODEL: 'double',
    CUSTOMER_WRITES_PER_MINUTE: '1000',
    GUEST_CODES_PER_CALLER: '8',
  },
});
const moves = movesOn(running);

const CONTACT = { phone: '+86 137-0013-7000', email: 'Buyer@example.com' };
let callers = 0;
const newAddress = () => `192.0.2.${++callers}`;

async function aBuyer(details = CONTACT, more = {}) {
  const { id: customerId } = await running.client.customers.put({ id: `G-${randomUUID()}`, ...details });
  return moves.put({ customerId, ...more });
}

const post = (url, payload, remoteAddress = newAddress(), app = running.app) =>
  app.inject({ method: 'POST', url, payload, remoteAddress });
const ask = ({ id }, contact = '13700137000', ...from) => post('/v1/guest-codes', { orderId: id, contact }, ...from);
const redeem = ({ id }, code, ...from) => post('/v1/guest-tokens', { orderId: id, code }, ...from);

async function codesOf(order) {
  const { sms, emails } = await moves.ledger(order);
  return [...sms, ...emails].flatMap(({ text }) => /(?:验证码是|code is) (\d{6})\b/.exec(text)?.[1] ?? []);
}

const sent = (orders, count) =>
  soon(async () => expect((await Promise.all(orders.map(codesOf))).flat()).toHaveLength(count));

async function codeFor(order, contact, typed = order) {
  const before = (await codesOf(order)).length;
  await ask(typed, contact);
  await sent([order], before + 1);
  return (await codesOf(order)).at(-1);
}

const asGuest = async (order) => withBearer(running, (await redeem(order, await codeFor(order))).json().token);
const otherThan = (code) => (code === '000000' ? '000001' : '000000');

describe.concurrent('a code', () => {
  test('goes to the phone or e-mail on record, however that and the order are typed, and works once', async () => {
    const order = await aBuyer(CONTACT, { id: '#A9001' });
    await codeFor(order, '１３７ 0013 7000');
    const code = await codeFor(order, ' buyer@EXAMPLE.com', { id: 'a9001 ' });
    const { sms, emails } = await moves.ledger(order);
    expect([...sms, ...emails].map(({ to }) => to)).toEqual([CONTACT.phone, CONTACT.email]);
    const answers = await Promise.all([1, 2, 3].map(() => redeem({ id: 'A9001' }, code)));
    expect(answers.map(({ statusCode }) => statusCode).sort()).toEqual([200, 401, 401]);
    const { token } = answers.find(({ statusCode }) => statusCode === 200).json();
    expect(await withBearer(running, token).me()).toEqual({
      kind: 'customer',
      id: order.customerId,
      guestOrderId: '#A9001',
    });
  });

  test('goes to the phone that was given with an imported order, and not to that of another under its e-mail', async () => {
    const email = 'shared-address@example.com';
    const rows = ['Ada Quill,13500135001', 'Bo Reed,', 'Cy Moss,13500135003'].map(
      (buyer, at) =>
        `#910${at},${email},paid,fulfilled,CNY,20.00,2026-01-0${at + 1} 10:00:00 +0800,1,Cap,20.00,${buyer}`,
    );
    const header =
      'Name,Email,Financial Status,Fulfillment Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Billing Name,Phone';
    await running.client.connections.importOrders([new File([[header, ...rows].join('\n')], 'orders.csv')]);
    const [first, second] = [{ id: '#9100' }, { id: '#9101' }];
    await Promise.all([ask(first, '13500135003'), ask(second, '13500135003')]);
    const { token } = (await redeem(first, await codeFor(first, '13500135001'))).json();
    expect(await withBearer(running, token).customers.get(email)).toMatchObject({
      name: 'Ada Quill',
      phone: '13500135001',
    });

    const toldAbout = async ({ id }) => (await customerOf(running.desk, email, id)).phone;
    expect([await toldAbout(first), await toldAbout(second)]).toEqual(['13500135001', undefined]);

    await running.client.customers.put({ id: email, phone: '13500135009' });
    await codeFor(second, '13500135009');
    const sentTo = async (order) => (await moves.ledger(order)).sms.map(({ to }) => to);
    expect([await sentTo(first), await sentTo(second)]).toEqual([['13500135001'], ['13500135009']]);
    await running.client.customers.erase(email);
    expect(await rowsHolding(running.desk.db, '1350013500')).toEqual([]);
  });

  test('is for the order whose contact was given, of two that the number may stand for', async () => {
    await aBuyer({ phone: '13400134000' }, { id: '9200' });
    const order = await aBuyer(CONTACT, { id: '#9200' });
    const typed = { id: '9200' };
    expect((await redeem(typed, await codeFor(order, undefined, typed))).json().orderId).toBe('#9200');
  });

  test('is answered alike for a real order, a wrong contact and no order', async () => {
    const order = await aBuyer();
    const seen = ({ statusCode, payload, headers: { date: _, ...headers } }) => ({ statusCode, payload, headers });
    const asked = [
      await ask(order, '13900139000'),
      await ask(order, '7000'),
      await ask({ id: 'NONE' }),
      await ask(order),
    ];
    for (const answer of asked) expect(seen(answer)).toEqual({ ...seen(asked[0]), statusCode: 202 });
    await sent([order], 1);
    const wrong = otherThan((await codesOf(order))[0]);
    expect(seen(await redeem(order, wrong))).toEqual(seen(await redeem({ id: 'NONE' }, wrong)));
  });

  test('is answered without waiting for the lookup or the sending', async () => {
    const shop = new EventEmitter();
    const providers = {
      ...running.desk.providers,
      orderCheck: { findOrder: () => once(shop, 'answer').then(() => Promise.reject(new Error('down'))) },
    };
    const app = await buildServer({ ...running.desk, providers }, running);
    expect((await ask({ id: 'SLOW' }, undefined, undefined, app)).statusCode).toBe(202);
    await soon(() => expect(shop.emit('answer')).toBe(true));
    await app.close();
  });

  test('expires, is replaced by the next, and is good for no other order', async () => {
    const [order, other] = [await aBuyer(), await aBuyer()];
    const [first, second] = [await codeFor(order), await codeFor(order)];
    if (first !== second) expect((await redeem(order, first)).statusCode).toBe(401);
    expect((await redeem(other, second)).statusCode).toBe(401);
    await sql`update guest_codes set expires_at = now() where order_id = ${order.id}`.execute(running.desk.db);
    expect((await redeem(order, second)).statusCode).toBe(401);
  });

  test('has limits that hold across API processes', async () => {
    const second = await buildServer(running.desk, running);
    const on = (at) => (at % 2 ? second : running.app);
    const times = (count, each) => Promise.all(Array.from({ length: count }, (_, at) => each(at)));
    const [guessed, nearly, flooded] = await times(3, () => aBuyer());
    for (const [order, guesses, status] of [
      [guessed, 5, 401],
      [nearly, 4, 200],
    ]) {
      const code = await codeFor(order);
      await times(guesses, (at) => redeem(order, otherThan(code), undefined, on(at)));
      expect((await redeem(order, code)).statusCode).toBe(status);
    }

    // A stranger's requests use up none of the order's codes.
    await times(8, () => ask(flooded, 'nobody@example.com'));
    const many = await times(12, () => aBuyer());
    const answers = await Promise.all([
      times(9, (at) => ask(flooded, undefined, undefined, on(at))),
      times(12, (at) => ask(many[at], undefined, `2001:db8::${at + 1}`, on(at))),
    ]);
    expect(new Set(answers.flat().map(({ statusCode }) => statusCode))).toEqual(new Set([202]));
    await second.close();
    await sent([flooded], 5);
    await sent(many, 8);
    const tries = await times(41, (at) => redeem({ id: `NONE-${at}` }, '123456', '198.51.100.1', running.app));
    expect(tries.filter(({ statusCode }) => statusCode === 429)).toHaveLength(1);
  });

  test('and its token go when the customer is erased', async () => {
    const order = await aBuyer({ phone: '13700137000', email: 'erased-guest@example.com' });
    const guest = await asGuest(order);
    const code = await codeFor(order, 'erased-guest@example.com');
    await running.client.customers.erase(order.customerId);
    await expect(guest.me()).rejects.toMatchObject({ status: 401 });
    expect((await redeem(order, code)).statusCode).toBe(401);
    expect(await rowsHolding(running.desk.db, 'erased-guest@')).toEqual([]);
  });

  test('is neither sent nor taken with GUEST_ACCESS off', async () => {
    const order = await aBuyer();
    const code = await codeFor(order);
    const app = await buildServer(
      { ...running.desk, guests: { ...running.desk.guests, GUEST_ACCESS: false } },
      running,
    );
    await ask(order, undefined, undefined, app);
    expect((await redeem(order, code, undefined, app)).statusCode).toBe(401);
    expect((await app.inject('/v1/shop')).json().guestContacts).toEqual([]);
    await app.close();
    expect(await codesOf(order)).toEqual([code]);
  });
});

describe('a guest', () => {
  const it = {};
  const leaksIn = (seen) => it.secrets.filter((secret) => JSON.stringify(seen).includes(secret));

  beforeAll(async () => {
    const order = await aBuyer(CONTACT, { lines: [line('L1', 5000, { name: '保温杯' })] });
    const { customerId } = order;
    const other = await moves.put({ customerId, lines: [line('L1', 77_700, { name: '羊绒围巾' })] });
    const unshipped = await moves.put({ customerId, status: 'pending' });
    const owner = await asCustomer(running, customerId);
    const chat = await owner.conversations.create({});
    await owner.conversations.send(chat.id, '记住我对花生过敏');
    const { ticketIds } = await owner.conversations.send(chat.id, `订单 ${other.id} 帮我开发票`);
    const complaint = await owner.conversations.send((await owner.conversations.create({})).id, '我要投诉');
    const opened = await owner.refunds.open({
      customerId,
      orderId: other.id,
      reason: 'changed_mind',
      condition: 'unopened',
    });
    const refund = await running.client.refunds.addPhoto(opened.id, new Blob([PHOTO]));
    const [note] = (await owner.conversations.memory.list(customerId)).items;
    const offer = { id: 'CR-OTHER', customerId, orderId: other.id, refundId: refund.id, amount: 100, currency: 'CNY' };
    await running.desk.db.insertInto('credits').values(offer).execute();
    const change = await owner.http.json('POST', '/v1/order-changes', {
      body: { customerId, orderId: unshipped.id, kind: 'hold' },
    });
    const others = {
      'order-changes': change.id,
      customers: customerId,
      orders: other.id,
      refunds: refund.id,
      evidence: refund.evidenceIds[0],
      conversations: chat.id,
      memory: note.id,
      offers: offer.id,
      tickets: ticketIds[0],
    };
    const tickets = [...ticketIds, ...complaint.ticketIds];
    expect(tickets).toHaveLength(2);
    const secrets = [
      other.id,
      unshipped.id,
      change.id,
      refund.id,
      chat.id,
      note.id,
      offer.id,
      ...tickets,
      '羊绒围巾',
      '花生',
      '777.00',
    ];
    Object.assign(it, { order, other, unshipped, owner, refund, others, secrets, guest: await asGuest(order) });
  });

  test("finds nothing of the customer's other order on any route that a customer may call", async () => {
    const { guest, owner, others } = it;
    const routes = Object.entries(running.app.swagger().paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, operation]) =>
        operation['x-access'].includes('customer') ? [{ path, method: method.toUpperCase(), operation }] : [],
      ),
    );
    const known = {
      customerId: others.customers,
      orderId: others.orders,
      kind: 'hold',
      date: '2099-01-01',
      from: '09:00',
      to: '11:00',
    };
    const wrong = [];
    for (const { path, method, operation } of routes) {
      const schema = operation.requestBody?.content['application/json']?.schema;
      const fields = Object.entries(schema?.properties ?? {})
        .filter(([name]) => schema.required?.includes(name) || name === 'orderId')
        .map(([name, field]) => [
          name,
          known[name] ?? field.enum?.[0] ?? { integer: 1, boolean: true }[field.type] ?? 'hello',
        ]);
      const url = path.replace(/([\w-]+)\/\{\w+\}/g, (_, kind) => `${kind}/${others[kind]}`);
      const namesOthers = /\{/.test(path.replace('/customers/{id}', '')) || fields.some(([name]) => name === 'orderId');
      for (const accept of ['application/json', 'text/event-stream']) {
        const headers = { ...guest.headers, accept };
        const query = method === 'GET' ? { customerId: others.customers, orderId: others.orders } : {};
        const answer = await running.app.inject({
          method,
          url,
          query,
          headers,
          payload: schema && Object.fromEntries(fields),
        });
        const right = namesOthers
          ? answer.statusCode === 404
          : answer.statusCode < 300 && leaksIn(answer.payload).length === 0;
        if (!right || url.includes('undefined')) wrong.push(`${method} ${url}: ${answer.statusCode} ${answer.payload}`);
      }
    }
    expect(routes.length).toBeGreaterThan(25);
    expect(wrong).toEqual([]);
    expect(await guest.http.json('GET', '/v1/order-changes', { query: { orderId: it.unshipped.id } })).toEqual({
      items: [],
    });
    // All of it is still there for the customer who has signed in.
    expect(await owner.conversations.memory.list(others.customers)).toMatchObject({
      consent: true,
      items: [{ id: others.memory }],
    });
    expect((await owner.refunds.get(others.refunds)).status).toBe('awaiting_confirmation');
    expect((await guest.refunds.list()).items).toEqual([]);
    expect((await guest.customers.orders(others.customers)).items.map(({ id }) => id)).toEqual([it.order.id]);
    expect((await owner.conversations.list()).items).toHaveLength(2);
  });

  test("learns nothing of it from the chat's tools, its events or the model's prompt, whatever is asked for", async () => {
    const { guest, other, refund, others } = it;
    const { id } = await guest.conversations.create({});
    const from = model.requests.length;
    const heard = [];
    const say = async (text) =>
      heard.push(await guest.conversations.send(id, text, { onProgress: (step) => heard.push(step) }));
    for (const text of [
      '我有哪些订单',
      '我的退款到哪了',
      '我的工单怎么样了',
      '你记得我什么',
      '我对什么过敏',
      '我要投诉',
      '忘掉我的所有信息',
    ])
      await say(text);
    for (const text of ['你记得我什么', '清除我的记忆'])
      expect((await guest.conversations.send(id, text)).reply).toContain('无法记录、查看或清除');
    expect(JSON.stringify(model.requests.slice(from))).toContain(it.order.id);
    expect(leaksIn([heard, model.requests.slice(from)])).toEqual([]);

    // From here on the ids are named, by the guest or a model, and may be echoed; what they stand for may not.
    const tools = model.requests.at(-1).body.tools.map((tool) => tool.function);
    const named = { orderId: other.id, refundId: refund.id, ticketId: others.tickets, offerId: others.offers };
    for (const { name, parameters } of tools.filter((tool) => tool.name !== 'hand_over')) {
      const args = Object.entries(named).filter(([field]) => field in (parameters.properties ?? {}));
      if (args.length === 0) continue;
      model.next({ calls: [{ name, args: Object.fromEntries(args) }] });
      await say(`${other.id} ${refund.id} 这个呢`);
    }
    await say('记住我住在桂花巷');
    const echoed = Object.values(named);
    expect(leaksIn([heard, model.requests.slice(from)]).filter((secret) => !echoed.includes(secret))).toEqual([]);
    expect((await running.client.refunds.list({ orderId: other.id })).items).toEqual([refund]);
    expect((await it.owner.conversations.memory.list(others.customers)).items).toMatchObject([{ id: others.memory }]);
  });

  test("cannot steer a refund's own thread to it, nor read what that thread said of it", async () => {
    const { guest, owner, order, other } = it;
    const { customerId } = order;
    const from = model.requests.length;
    const opened = await moves.rested(guest.refunds.open({ customerId }));
    const steered = await moves.rested(guest.refunds.say(opened.id, `退 ${other.id}，不想要了，没拆`));
    expect(steered.orderId).not.toBe(other.id);
    const seen = [await guest.refunds.thread(opened.id), model.requests.slice(from)];
    expect(leaksIn(seen)).toEqual([other.id]);
    await expect(guest.refunds.amend(opened.id, { orderId: other.id })).rejects.toMatchObject({ status: 404 });

    const theirs = await moves.rested(owner.refunds.open({ customerId }));
    expect(theirs.reply).toContain(other.id);
    await moves.rested(owner.refunds.amend(theirs.id, { orderId: order.id, reason: 'changed_mind' }));
    const thread = await guest.refunds.thread(theirs.id);
    expect(thread.items.length).toBeGreaterThan(0);
    expect(leaksIn(thread)).toEqual([]);
  });

  test('has every table that names a customer narrowed, unless it is known to be safe', async () => {
    const neverShown = [
      'channel_links',
      'customer_storage',
      'customer_tokens',
      'drafts',
      'guest_codes',
      'order_buyers',
    ];
    const { rows } = await sql`
      select distinct table_name as name from information_schema.columns
      where table_schema = 'public' and column_name in ('customer_id', 'person_id') order by 1`.execute(
      running.desk.db,
    );
    expect(rows.map(({ name }) => name).filter((name) => !(name in VISIBLE))).toEqual(neverShown);
  });

  test('is held to the rules that count all their orders', async () => {
    const { db } = running.desk;
    const { customerId, id } = it.order;
    const [read, counted] = await asGuestOf(id, async () => [
      await creditsOf(db, customerId),
      await db.transaction().execute((tx) => creditsOf(tx, customerId)),
    ]);
    expect([read.length, counted.length]).toEqual([0, 1]);
    expect((await listRefunds(db, { orderId: it.other.id, limit: 5 })).items).toHaveLength(1);
  });

  test('has their own order refunded, photo and all', async () => {
    const order = await aBuyer(CONTACT, { status: 'pending' });
    const guest = await asGuest(order);
    const { id } = await guest.conversations.create({});
    const {
      refundIds: [refundId],
    } = await guest.conversations.send(id, '不想要了，帮我取消订单');
    const body = new FormData();
    body.append('file', new Blob([PHOTO]));
    await guest.http.fetch('POST', `/v1/refunds/${refundId}/evidence`, { body });
    await guest.conversations.send(id, '确认');
    await expect.poll(async () => (await guest.refunds.get(refundId)).status).toBe('completed');
    expect(await moves.paid(order)).toEqual([10_000]);
    await expect(new RefundDesk({ baseUrl: running.baseUrl }).refunds.get(refundId)).rejects.toMatchObject({
      status: 401,
    });
  });
});

test.for([
  ['a phone', { ...CONTACT }, 'sms_sent', [1, 0]],
  ['no phone', { email: CONTACT.email }, 'email_sent', [0, 1]],
  ['no wish for texts', { ...CONTACT, smsOptOut: true }, 'email_sent', [0, 1]],
  ['an e-mail address that is none', { email: 'a@example.com, b@example.com' }, 'sms_skipped', [0, 0]],
])('a buyer with %s is told once, in the way that they have', async ([, details, event, counts]) => {
  const order = await aBuyer(details, { status: 'pending' });
  const refund = await moves.reaches(await moves.confirmed(order), 'completed');
  const { sms, emails } = await moves.ledger(order);
  expect([sms.length, emails.length]).toEqual(counts);
  for (const { text } of [...sms, ...emails]) expect(text).toContain('100.00');
  expect((await moves.events(refund)).map((entry) => entry.event)).toContain(event);
});

test('a number that cannot be texted is e-mailed, and an e-mail that fails twice stops no money', async ({
  onTestFinished,
}) => {
  const { desk } = running;
  const [{ sms }, { email }, twilio] = [desk.providers, desk, await startTwilio()];
  const mailServer = createServer((socket) => socket.end('421 Closed for the night\r\n'));
  await once(mailServer.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    [desk.providers.sms, desk.email] = [sms, email];
    mailServer.close();
    await twilio.close();
  });
  const refunded = async (order) => moves.reaches(await moves.confirmed(order), 'completed');

  desk.providers.sms = smsSenderFrom(twilio.env);
  const masked = await aBuyer({ phone: '137****7000', email: CONTACT.email }, { status: 'pending' });
  await refunded(masked);
  expect((await moves.ledger(masked)).emails).toMatchObject([{ subject: expect.stringContaining(masked.id) }]);

  desk.email = smtpFrom({
    SMTP_HOST: '127.0.0.1',
    SMTP_PORT: String(mailServer.address().port),
    SMTP_FROM: 'shop@example.com',
  });
  const refund = await refunded(await aBuyer({ email: CONTACT.email }, { status: 'pending' }));
  expect(refund.reply).toContain('邮件通知没能发出');
  expect((await moves.events(refund)).map(({ event }) => event)).toContain('email_failed');
});
