import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { NOTICE_VARIABLES, NoticeKind } from '../../../domain/notice.ts';
import { templateSetting } from '../../../providers/sms/aliyun-templates.ts';
import { readMobile } from '../../../providers/sms/phone.ts';
import type { Sms, SmsSender } from '../../../providers/sms/port.ts';
import { smsSenderFrom } from '../../../providers/sms/senders.ts';
import { type AliyunSmsDouble, startAliyunSms } from '../../doubles/aliyun-sms.ts';
import { startTwilio, type TwilioDouble } from '../../doubles/twilio.ts';
import { expectBadSetting, failureCode } from '../shop/failures.ts';

const sms: Sms = {
  key: 'r1-paid',
  to: '+86 138-0013-8000',
  orderId: '#1001',
  kind: 'paid',
  locale: 'zh',
  variables: { order: '#1001 (A&B*)', amount: '¥98.00', extras: '' },
  text: '订单 #1001 已退款 ¥98.00。',
};
const senderOf = (env: Record<string, string | undefined>) => smsSenderFrom(env) as SmsSender;
const DAY = 86_400_000;

let aliyun: AliyunSmsDouble;
let twilio: TwilioDouble;
beforeEach(async () => {
  [aliyun, twilio] = await Promise.all([startAliyunSms(), startTwilio()]);
});
afterEach(() => Promise.all([aliyun.close(), twilio.close()]));

describe('phone numbers', () => {
  it.each([
    '13800138000',
    '+86 138-0013-8000',
    '8613800138000',
    '0086 138 0013 8000',
    '(+86)13800138000',
    '＋８６　１３８００１３８０００',
    '\u202d138\u00a00013\u00a08000\u202c\n',
  ])('reads %j', async (typed) => expect((await readMobile(typed, 'CN'))?.number).toBe('+8613800138000'));

  it.each([
    '',
    '1380013800',
    '138001380001',
    '138****8000',
    '021-62345678',
    '13800138000,13900139000',
    '13800138000-1234',
    '13800138000#1234',
    '1.38001E+10',
  ])('refuses %j', async (typed) => expect(await readMobile(typed, 'CN')).toBeUndefined());
});

describe.each([
  ['aliyun', () => aliyun, 'ALIYUN_SMS_ACCESS_KEY_SECRET', 'SignatureDoesNotMatch'],
  ['twilio', () => twilio, 'TWILIO_AUTH_TOKEN', '20003'],
] as const)('%s', (name, double, secret, wrongSecret) => {
  it('sends, and then knows this notice from another', async () => {
    const sender = senderOf(double().env);
    const start = new Date();
    expect(sender.name).toBe(name);
    expect(await sender.wasSent(sms, start)).toBe(false);
    expect(await sender.send(sms)).toEqual({ outcome: 'sent', reference: expect.any(String) });
    expect(await sender.wasSent(sms, start)).toBe(true);
    expect(await sender.wasSent({ ...sms, key: 'r2-paid', text: '订单 #1001 已退款 ¥9.80。' }, start)).toBe(false);
    expect(await sender.wasSent({ ...sms, to: '13900139000' }, start)).toBe(false);
  });

  it.each([
    ['fail', false],
    ['commit_then_drop', true],
  ] as const)('makes one request on %s, and finds out what happened', async (fault, sent) => {
    const sender = senderOf(double().env);
    const start = new Date();
    await sender.probe();
    double().failNext(fault);
    await failureCode(sender.send(sms));
    expect(double().requests).toHaveLength(2);
    expect(await sender.wasSent(sms, start)).toBe(sent);
  });

  it.each(['fail', { body: '<html>' }, { body: {} }] as const)('never takes %j for an answer', async (fault) => {
    double().failNext(fault, fault);
    await failureCode(senderOf(double().env).wasSent(sms, new Date()));
    await failureCode(senderOf(double().env).send(sms));
  });

  it('refuses an invalid number without a request', async () => {
    const sender = senderOf(double().env);
    expect(await sender.send({ ...sms, to: '12345' })).toEqual({ outcome: 'refused', code: 'invalid_phone' });
    expect(await sender.wasSent({ ...sms, to: '12345' }, new Date())).toBe(false);
    expect(double().requests).toEqual([]);
  });

  it('reports a wrong credential, and sends nothing', async () => {
    const sender = senderOf({ ...double().env, [secret]: 's3cret' });
    expect(await failureCode(sender.probe())).toBe(wrongSecret);
    expect(await sender.send(sms)).toEqual({ outcome: 'refused', code: wrongSecret });
    expect(double().messages).toEqual([]);
  });

  it('names a missing setting', () => expectBadSetting(() => senderOf({ ...double().env, [secret]: '' }), secret));
});

describe('Aliyun templates', () => {
  const all = {
    order: '#ORD-1001',
    amount: '¥6,000.00',
    extras: '，另退500积分，优惠券一并退回',
    address: '上海市示例路 1 号',
    time: '2026-12-27 09:00-11:00',
    waybill: 'SF1234567890',
    code: '1234',
    days: '3',
  };
  async function sent(kind, change, env = {}) {
    const answer = await senderOf({ ...aliyun.env, ...env }).send({ ...sms, kind, variables: { ...all, ...change } });
    expect(answer.outcome).toBe('sent');
    return aliyun.messages.at(-1);
  }

  it.each(NoticeKind.options)('gives each variable of %s its type', async (kind) => {
    expect((await sent(kind, {}))?.templateCode).toBe(`SMS_${kind}_zh`);
  });

  it.each([
    [{}, { order: 'ORD1001', amount: '6000.00', extras: '另退500积分，优惠券一并退回', address: all.address }],
    [{ extras: ', plus 5 points' }, { extras: 'plus 5 points' }],
    [{ extras: ' ' }, { extras: '无' }],
    [
      { amount: '500积分', extras: '，优惠券一并退回' },
      { amount: '0.00', extras: '500积分，优惠券一并退回' },
    ],
    [{ address: '路'.repeat(31) }, { address: '详见售后页面' }],
    [{ address: '见 https://example.com' }, { address: '详见售后页面' }],
    [{ order: `${'9'.repeat(40)}1234` }, { order: `${'9'.repeat(31)}1234` }],
  ])('sends %j as %j', async (change, variables) => {
    expect(await sent('accepted_return', change)).toMatchObject({ phone: '13800138000', variables });
  });

  it.each([{ code: '以快递员通知为准' }, { waybill: 'to follow from the courier' }, { code: 'A1' }])(
    'uses the template without numbers for a booking with %j',
    async (change) => expect((await sent('pickup_booked', change))?.templateCode).toBe('SMS_pickup_pending_zh'),
  );

  it('still fills templates that were registered as free text', async () => {
    await aliyun.close();
    aliyun = await startAliyunSms({ typed: false });
    const env = { ALIYUN_SMS_TEMPLATE_PICKUP_PENDING_ZH: '', ALIYUN_SMS_MAX_VARIABLE_LENGTH: '35' };
    expect(await sent('pickup_booked', { code: '以快递员通知为准' }, env)).toMatchObject({
      templateCode: 'SMS_pickup_booked_zh',
      variables: { waybill: all.waybill, code: '待分配' },
    });
    for (const amount of ['$98.00', 'JPY 500']) {
      const change = { amount, address: '路'.repeat(35) };
      expect((await sent('accepted_return', change, env))?.variables).toMatchObject(change);
    }
  });

  it('falls back to Chinese, and skips a notice set to none', async () => {
    const env = { ...aliyun.env, ALIYUN_SMS_TEMPLATE_PAID_EN: '', ALIYUN_SMS_TEMPLATE_REJECTED_ZH: 'none' };
    await senderOf(env).send({ ...sms, locale: 'en' });
    expect(await senderOf(env).send({ ...sms, kind: 'rejected' })).toEqual({ outcome: 'refused', code: 'no_template' });
    expect(aliyun.messages.map((sent) => sent.templateCode)).toEqual(['SMS_paid_zh']);
  });

  it.each(NoticeKind.options)('documents %s with exactly its variables', (kind) => {
    const lines = readFileSync(new URL('../../../docs/sms.md', import.meta.url), 'utf8').split('\n');
    for (const locale of ['zh', 'en'] as const) {
      const row = lines.find((line) => line.startsWith(`| \`${templateSetting(kind, locale)}\``)) ?? '';
      expect([...row.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => name).sort()).toEqual(
        NOTICE_VARIABLES[kind].toSorted(),
      );
    }
  });
});

describe('Aliyun answers', () => {
  it('reads an error that comes with HTTP 200', async () => {
    const sender = senderOf(aliyun.env);
    aliyun.refuseNext('isv.BUSINESS_LIMIT_CONTROL');
    expect(await sender.send(sms)).toEqual({ outcome: 'refused', code: 'isv.BUSINESS_LIMIT_CONTROL' });
    aliyun.refuseNext('isp.SYSTEM_ERROR');
    expect(await failureCode(sender.send(sms))).toBe('isp.SYSTEM_ERROR');
    aliyun.failNext({ status: 502, body: '<html>' });
    expect(await failureCode(sender.send(sms))).toContain('expected JSON');
    aliyun.failNext({ body: { Code: 'OK', SignStatus: 0 } });
    expect(await failureCode(sender.probe())).toBe('sign_name_not_approved');
  });

  it.each([0, 2, -1, -2])('fails a probe while a carrier has the signature at status %i', async (status) => {
    aliyun.registration.unicom = status;
    expect(await failureCode(senderOf(aliyun.env).probe())).toBe('sign_name_not_registered_with_unicom');
  });

  it("finds a notice on a later page of yesterday's, unless its delivery failed", async () => {
    const sender = senderOf(aliyun.env);
    const sentAt = new Date(Date.now() - DAY);
    const sent = { phone: '13800138000', templateCode: '', variables: {}, outId: sms.key, sentAt, status: 1 };
    aliyun.messages.push(sent, ...Array.from({ length: 60 }, (_, n) => ({ ...sent, outId: `other-${n}` })));
    expect(await sender.wasSent(sms, sentAt)).toBe(true);
    sent.status = 2;
    expect(await sender.wasSent(sms, sentAt)).toBe(false);
  });
});

describe('Twilio answers', () => {
  it('takes an opt-out for a refusal, and a rate limit for a failure', async () => {
    const sender = senderOf(twilio.env);
    twilio.optedOut.add('+8613800138000');
    expect(await sender.send(sms)).toEqual({ outcome: 'refused', code: '21610' });
    twilio.refuseNext(429, 20429);
    expect(await failureCode(sender.send(sms))).toBe('20429');
    expect(twilio.requests).toHaveLength(2);
  });

  it('knows its text as Twilio rewrote it, but not an older or undelivered copy', async () => {
    const notice = { ...sms, text: 'We’ve refunded $98.00 — thanks' };
    const body = "Sent from your Twilio trial account - We've refunded $98.00 - thanks";
    const sent = { sid: 'SM1', to: '+8613800138000', body, status: 'queued', createdAt: new Date() };
    const wasSent = () => senderOf(twilio.env).wasSent(notice, new Date());
    twilio.messages.push({ ...sent, status: 'undelivered' }, { ...sent, createdAt: new Date(Date.now() - DAY) });
    expect(await wasSent()).toBe(false);
    twilio.messages.push(sent);
    expect(await wasSent()).toBe(true);
  });

  it("sends through a Messaging Service, to a number in the shop's own country", async () => {
    const service = `MG${'a'.repeat(32)}`;
    const sender = senderOf({ ...twilio.env, TWILIO_FROM: service, SMS_DEFAULT_COUNTRY: 'us' });
    await sender.send({ ...sms, to: '(415) 555-0132' });
    expect(twilio.messages).toMatchObject([{ to: '+14155550132', messagingServiceSid: service, body: sms.text }]);
  });
});

describe('settings', () => {
  it('gives no sender when nothing is set', () => expect(smsSenderFrom({ TWILIO_FROM: ' ' })).toBeUndefined());

  it('sends mainland numbers through Aliyun and others through Twilio', async () => {
    const abroad = { ...sms, to: '+1 415 555 0132' };
    expect(await senderOf(aliyun.env).send(abroad)).toEqual({ outcome: 'refused', code: 'unsupported_country' });
    const both = senderOf({ ...aliyun.env, ...twilio.env });
    await Promise.all([both.send(sms), both.send(abroad)]);
    expect(aliyun.messages).toMatchObject([{ phone: '13800138000' }]);
    expect(twilio.messages).toMatchObject([{ to: '+14155550132' }]);
  });

  it.each([
    ['ALIYUN_SMS_TEMPLATE_PAID_ZH', ''],
    ['ALIYUN_SMS_TEMPLATE_PAID_EN', 's3cret'],
    ['ALIYUN_SMS_SIGN_NAME', '【示例】'],
    ['ALIYUN_SMS_BASE_URL', 's3cret'],
    ['ALIYUN_SMS_BASE_URL', 'http://127.0.0.1/s3cret'],
    ['ALIYUN_SMS_MAX_VARIABLE_LENGTH', 's3cret'],
    ['TWILIO_ACCOUNT_SID', 's3cret'],
    ['TWILIO_FROM', '415-555-0100'],
    ['SMS_DEFAULT_COUNTRY', 'China'],
  ])('names a wrong %s', (name, value) => {
    expectBadSetting(() => senderOf({ ...aliyun.env, ...twilio.env, [name]: value }), name, value);
  });
});

it('sends news of a ticket by its own template, without the words', async () => {
  const news: Sms = { ...sms, kind: 'ticket_news', variables: { ticket: 'TK7' }, text: '客服回复了您的工单' };
  const setting = templateSetting('ticket_news', 'zh');
  expect(await senderOf({ ...aliyun.env, [setting]: undefined }).send(news)).toMatchObject({ code: 'no_template' });
  await senderOf({ ...aliyun.env, [setting]: 'SMS_778' }).send(news);
  const { url, body } = aliyun.requests.at(-1);
  expect(decodeURIComponent(url.search + body)).toMatch(/SMS_778.*\{"ticket":"TK7"\}/);
});

it("sends a guest's code by its own template, which a shop without guests need not have", async () => {
  const code: Sms = { ...sms, kind: 'guest_code', variables: { code: '012345' }, text: '您的验证码是 012345' };
  const setting = templateSetting('guest_code', 'zh');
  expect(await senderOf({ ...aliyun.env, [setting]: undefined }).send(code)).toEqual({
    outcome: 'refused',
    code: 'no_template',
  });
  await senderOf({ ...aliyun.env, [setting]: 'SMS_777' }).send(code);
  const { url, body } = aliyun.requests.at(-1);
  expect(decodeURIComponent(url.search + body)).toMatch(/SMS_777.*\{"code":"012345"\}/);
});
