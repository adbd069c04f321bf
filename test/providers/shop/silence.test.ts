import { expect, it } from 'vitest';
import { logisticsFrom } from '../../../providers/logistics/carriers.ts';
import { shopFrom } from '../../../providers/shop/connection.ts';
import { smsSenderFrom } from '../../../providers/sms/senders.ts';
import { startAliyunSms } from '../../doubles/aliyun-sms.ts';
import { startFaultyServer } from '../../doubles/faulty-server.ts';
import { startKuaidi100 } from '../../doubles/kuaidi100.ts';
import { memoryTraceCache } from '../../doubles/kuaidi100-trace-cache.ts';
import { startTwilio } from '../../doubles/twilio.ts';
import { failureCode } from './failures.ts';

// All at once, since each waits out a real timeout.
it('gives up on a silent provider after one request, and on a worker that died with a claim', async () => {
  const doubles = await Promise.all([startAliyunSms(), startTwilio(), startKuaidi100(), startFaultyServer(() => ({}))]);
  const [aliyun, twilio, kuaidi100, shop] = doubles;
  for (const double of doubles) double.failNext('hang');
  const sms = {
    key: 'k',
    to: '13800138000',
    orderId: 'o',
    kind: 'paid',
    locale: 'zh',
    variables: {},
    text: '好',
  } as const;
  const cache = memoryTraceCache();
  await cache.claim('jd:JD00002', 0);
  const track = (trackingNumber: string) =>
    logisticsFrom(kuaidi100.env, cache)?.track({ orderId: 'o', carrier: 'jd', trackingNumber });
  try {
    const calls = [
      smsSenderFrom(aliyun.env)?.send(sms),
      smsSenderFrom(twilio.env)?.send(sms),
      shopFrom({ SHOP_URL: shop.url, SHOP_API_KEY: 's3cret' }, {})?.orders.findOrder('o'),
      track('JD00001'),
      track('JD00002'),
    ];
    expect(await Promise.all(calls.map(failureCode))).toEqual([...Array(4).fill('timeout'), 'asked_too_recently']);
    expect(doubles.map(({ requests }) => requests.length)).toEqual([1, 1, 1, 1]);
  } finally {
    await Promise.all(doubles.map((double) => double.close()));
  }
});
