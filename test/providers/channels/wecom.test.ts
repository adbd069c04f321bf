import { afterAll, expect, test } from 'vitest';
import { claimIn, requestIn } from '../../../agent/channels/claims.ts';
import { inParts } from '../../../agent/channels/replies.ts';
import { contactNamed, orderIdsFor, orderKeyOf } from '../../../domain/guest.ts';
import { channelsFrom } from '../../../providers/channels/channels.ts';
import { NEWS, signed, startWecom } from '../../doubles/wecom.ts';

const wecom = await startWecom();
afterAll(() => wecom.close());
const connect = async (more = {}) => (await channelsFrom({ ...wecom.settings, ...more }))[0];
const channel = await connect();
const read = ({ query, body }) => channel.readCallback(query, Buffer.from(body));
const message = (key) => ({ key, text: '您好', choices: [] });

test('it needs all its settings, or none', async () => {
  expect(await channelsFrom({ WECOM_SECRET: ' ' })).toEqual([]);
  await expect(channelsFrom({ WECOM_SECRET: 'x' })).rejects.toThrow('WECOM_CORP_ID is required');
  await expect(connect({ WECOM_AES_KEY: 'short' })).rejects.toThrow('43 characters');
});

test("a callback counts only with our token's signature and our company's id", async () => {
  expect(await read(signed(NEWS))).toEqual({
    answer: 'success',
    news: { account: wecom.account, token: 'ENCsyncToken' },
  });
  expect((await read(signed(NEWS, { secondsAgo: 3600 }))).news).toEqual({ account: wecom.account });
  expect(await read(signed('<xml><Event>change_contact</Event></xml>'))).toEqual({ answer: 'success' });
  const { query, sealed } = signed('1616140317555161061');
  for (const echostr of [sealed, sealed.replaceAll('+', ' ')])
    expect(await read({ query: { ...query, echostr }, body: '' })).toEqual({ answer: '1616140317555161061' });
  const good = signed(NEWS);
  const bad = [
    signed(NEWS, { token: 'another' }),
    signed(NEWS, { corpId: 'wwAnother' }),
    { ...good, body: signed(NEWS).body },
    { ...good, body: '<xml><Encrypt>' },
    { ...good, query: {} },
  ];
  for (const callback of bad) expect(await read(callback)).toBeUndefined();
});

test('the probe fails by its code alone, and an access token is kept until WeCom ends it', async () => {
  await expect((await connect({ WECOM_SECRET: 'wrong' })).probe()).rejects.toThrow(/^wecom: errcode_40001$/);
  const fresh = await connect();
  const asked = () => wecom.requests.filter(({ url }) => url.pathname.endsWith('gettoken')).length;
  const before = asked();
  await Promise.all([fresh.probe(), fresh.probe()]);
  expect(asked()).toBe(before + 1);
  wecom.options.access = 'renewed';
  wecom.options.managed = false;
  await expect(fresh.probe()).rejects.toThrow('no_account_is_managed');
  expect(asked()).toBe(before + 2);
});

test('an entry that cannot be read does not hold up the cursor', async () => {
  const person = wecom.person();
  wecom.log.push(
    { msgid: 7 },
    { msgid: 'm', origin: 4, send_time: 1, event: { event_type: 'servicer_status_change' } },
  );
  person.write('voice', { media_id: 'v' });
  person.write('text', { content: '确认', menu_id: '9-0' });
  const first = await channel.fetch(wecom.account, {});
  const second = await channel.fetch(wecom.account, { cursor: first.cursor });
  expect([first.more, second.more]).toEqual([true, false]);
  expect([...first.deliveries, ...second.deliveries].map(({ event }) => event)).toEqual([
    { type: 'unreadable' },
    { type: 'text', text: '确认', choiceId: '9-0' },
  ]);
});

test('a repeated key counts as sent, a limit as a refusal, and a busy server as unknown', async () => {
  const person = wecom.person();
  const to = { account: wecom.account, sender: person.sender };
  person.write('text', { content: '在吗' });
  const sent = [];
  for (const key of ['a', 'a', 'b', 'c', 'd', 'e', 'f']) sent.push(await channel.send(to, message(key)));
  expect(sent).toEqual([true, true, true, true, true, true, false]);
  for (const fault of [{ body: { errcode: -1 } }, { body: { errcode: 45_009 } }, { body: '<html>' }, 'fail']) {
    wecom.failNext(fault);
    await expect(channel.send(to, message('g'))).rejects.toMatchObject({ name: 'ProviderFailure' });
  }
  wecom.failNext('commit_then_drop');
  await expect(channel.transfer(to)).rejects.toMatchObject({ name: 'ProviderFailure' });
  expect(await channel.transfer(to)).toBe(true);
  expect(await channel.image('gone')).toBeUndefined();
});

test.for(['退'.repeat(700), '退'.repeat(400), '😀'.repeat(1500), '一行字\n'.repeat(900), 'short'])(
  'a long reply is cut into parts that fit, and nothing is lost (%#)',
  (text) => {
    for (const withMenu of [false, true]) {
      const parts = inParts(text, channel.limits, withMenu);
      expect(parts.join('').replaceAll('\n', '')).toBe(text.replaceAll('\n', ''));
      expect(parts.filter((part) => part === '' || !part.isWellFormed() || Buffer.byteLength(part) > 2048)).toEqual([]);
      expect(Buffer.byteLength(parts.at(-1))).toBeLessThanOrEqual(withMenu ? 1024 : 2048);
    }
  },
);

test.for([
  ['订单号ORD-1001，手机13800138000', {}, { orderId: 'ORD-1001', contact: '13800138000' }],
  [
    '+86 138 0013 8000 ２０２６１２０１００１２３４５６',
    {},
    { orderId: '2026120100123456', contact: '+86 138 0013 8000' },
  ],
  ['order #1001, nan.b+shop@example.co.uk', {}, { orderId: '#1001', contact: 'nan.b+shop@example.co.uk' }],
  ['(202) 555-0123 #100234', { codeFor: 'A' }, { orderId: '#100234', contact: '(202) 555-0123' }],
  ['15012345678 13800138000', {}, { orderId: '15012345678', contact: '13800138000' }],
  ['15012345678', { contact: 'a@example.com' }, { orderId: '15012345678' }],
  ['100234', {}, { orderId: '100234' }],
  ['验证码是 012345。', { codeFor: 'A' }, { code: '012345' }],
  ['我要退2个杯子', {}, {}],
  ['订单号1001的iPhone15壳裂了，13800138000', {}, { orderId: '1001', contact: '13800138000' }],
  ['AirPods2024 broke, #1001', {}, { orderId: '#1001' }],
  ['订单 1001 电话：9123 4567', {}, { orderId: '1001', contact: '9123 4567' }],
  ['order 1001, phone 2025550123', {}, { orderId: '1001', contact: '2025550123' }],
  ['07700 900123', { orderId: '1001' }, { contact: '07700 900123' }],
  ['20261201', { orderId: '20261201' }, { orderId: '20261201' }],
  ['2026120100123456', { orderId: '1001' }, { orderId: '2026120100123456' }],
])('a stranger who writes %s', ([text, known, claim]) => expect(claimIn(text, known)).toEqual(claim));

test.for([
  ['0086 138 0013 8000', '13800138000', 'phone'],
  ['07700 900123', '+44 (0)7700 900123', 'phone'],
  ['(202) 555-0123', '+1 202 555 0123', 'phone'],
  ['138–0013–8000', '13800138000', 'phone'],
  ['0151/12345678', '+4915112345678', 'phone'],
  ['0138000', '13800138000', undefined],
  ['138****8000', '138****8000', undefined],
  ['13800138001', '13800138000', undefined],
])('a guest who types %s for %s', ([typed, phone, named]) => expect(contactNamed(typed, { phone })).toBe(named));

test.for([
  ['ord 7010', 'ORD-7010'],
  ['ORD7010', 'ORD-7010'],
  ['ORD–7010', 'ORD-7010'],
  ['ORD 003', 'ORD003'],
  ['AB7012', '#ab7012'],
  ['＃Web-4a', 'Web-4a'],
  ['7014\u200b', '#7014'],
])('a guest who types %s finds order %s, and its code', ([typed, id]) => {
  expect(orderIdsFor(typed)).toContain(id);
  expect(orderKeyOf(typed)).toBe(orderKeyOf(id));
});

test('an address may be pasted with an invisible mark, and digits are never regrouped', () => {
  expect(contactNamed('A@example.com\u200b', { email: 'a@example.com' })).toBe('email');
  expect([orderIdsFor('1-23'), orderIdsFor('#')]).toEqual([['1-23', '#1-23'], []]);
});

test.for([
  ['订单ORD-7788收到是坏的 13800138000', '订单ORD-7788收到是坏的'],
  ['退款', '退款'],
  ['你好，我的订单号是ORD-7788，手机13800138000', undefined],
  ['Order no. 1001 and my e-mail is a@example.com', undefined],
])('of %s, the agent later hears %s', ([text, words]) => expect(requestIn(text, claimIn(text, {}))).toBe(words));
