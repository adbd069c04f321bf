import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { expectAccessible, PHONE, press, say, sees, useBrowser } from '../setup/browser.ts';
import { anOrder } from '../setup/refunds.ts';

/** A shop's page with a strict policy and greedy styles. As "localhost" it is another site than the desk. */
const shop = createServer(({ url }, response) => {
  const desk = running.baseUrl;
  response.setHeader(
    'content-security-policy',
    `default-src 'none'; script-src ${desk}; frame-src ${desk}; style-src 'nonce-a'; img-src 'self'`,
  );
  response.setHeader('content-type', 'text/html; charset=utf-8');
  const attributes = [...new URL(url, desk).searchParams].map(([name, value]) => `data-${name}="${value}"`).join(' ');
  response.end(`<html lang="en"><style nonce="a">button, iframe { display: none }</style>
    <script src="${desk}/embed.js" ${attributes} async></script><h1>A shop</h1>`);
});
await once(shop.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void shop.close());
const [allowed, other] = ['localhost', '127.0.0.1'].map((host) => `http://${host}:${shop.address().port}`);
const running = useBrowser({ env: { CHAT_FRAME_ORIGINS: allowed } });
running.allowOrigin(allowed);
running.allowOrigin(other);

async function codeFor({ id }) {
  const texts = async () =>
    Object.values(await running.client.sandbox.ledger(id))
      .flat()
      .flatMap(({ text }) => text ?? []);
  await expect.poll(texts).toHaveLength(1);
  return /\d{6}/.exec((await texts())[0])[0];
}

test('a guest comes in by a code, stays in over a reload, and is asked again when that ends', async () => {
  const order = await running.client.orders.put(anOrder());
  const page = await running.newPage({ viewport: PHONE });
  await page.goto(`${running.baseUrl}/chat/`);
  await page.getByRole('link', { name: /订单号/ }).click();
  await page.getByLabel('订单号').fill(order.id.toLowerCase());
  await page.getByLabel('手机号或邮箱').fill('138 0013 8000');
  await expectAccessible(page);
  await press(page, '获取验证码');
  const code = await codeFor(order);
  await page.getByLabel('6 位验证码').fill(code === '000000' ? '000001' : '000000');
  await press(page, '进入对话');
  await sees(page, '验证码不正确');
  await expectAccessible(page);
  await page.getByLabel('6 位验证码').fill(code);
  await press(page, '进入对话');
  await sees(page, '售后助手');
  await say(page, '我的订单到哪了');
  await sees(page, '已签收');
  await page.reload();
  await sees(page, '已签收');
  await running.desk.db.deleteFrom('customerTokens').where('guestOrderId', '=', order.id).execute();
  await sees(page, '会话已过期');
});

test("one script tag puts the chat on a shop's page, with no cookie and no storage", async () => {
  const order = await running.client.orders.put(anOrder({ customerId: 'C-3' }));
  const page = await running.newPage();
  await page.addInitScript(() => {
    for (const shelf of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, shelf, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
  });
  await page.goto(`${allowed}/?order=${order.id}`);
  await press(page, 'Help with your order');
  const chat = page.frameLocator('iframe');
  await chat.getByLabel('Phone number or e-mail').fill('customer-3@example.com');
  await press(chat, 'Send me a code');
  await chat.getByLabel('6-digit code').fill(await codeFor(order));
  await press(chat, 'Open the chat');
  await sees(chat, 'Automated assistant');
  await press(page, 'Close');
  await press(page, 'Help with your order');
  await say(chat, 'Where is my order?');
  await sees(chat, /delivered/i);
  expect(await page.context().cookies()).toEqual([]);

  const { token } = await running.client.customers.createToken('C-3');
  await page.goto(`${allowed}/?token=${token}&lang=zh`);
  await press(page, '售后客服');
  await sees(chat, '智能售后助手');

  await page.goto(other);
  const [tab] = await Promise.all([page.context().waitForEvent('page'), press(page, 'Help with your order')]);
  await sees(tab, 'No account needed');
});
