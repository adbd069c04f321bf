import { once } from 'node:events';
import { mkdtempSync, statSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { RefundDesk } from '../../api/client.ts';
import { buildServer } from '../../api/server.ts';
import { accountCommands } from '../../cli/commands/accounts.ts';
import { prepareConsole } from '../../cli/first-start.ts';
import { NEEDS_POSTGRES, servers, useDesk } from '../setup/desk.ts';
import { movesOn } from '../setup/refunds.ts';
import { asCustomer, asStaff, PASSWORD, rowsHolding, signIn, withBearer } from './access-callers.ts';

const running = useDesk();
const moves = movesOn(running);
const refusal = (call) =>
  call.then(
    () => 'accepted',
    (error) => error.problem ?? error,
  );
const statusOf = async (call) => (await refusal(call)).status;

/** Another API on the same database, sharing nothing else that signs anyone in. */
async function anotherApi(environment = {}, desk = { ...running.desk }) {
  const app = await buildServer(desk, { apiKey: 'another', environment });
  onTestFinished(() => app.close());
  return { app, baseUrl: await app.listen({ host: '127.0.0.1', port: 0 }) };
}

describe('the first start', () => {
  const dataDir = mkdtempSync(join(servers.directory, 'data-'));
  const start = () => prepareConsole(running.desk, { baseUrl: running.baseUrl, dataDir });
  const demoFrom = (baseUrl, headers) =>
    new Promise((resolve) =>
      get(`${baseUrl}/v1/demo/customers`, { headers }, (answer) => resolve(answer.resume().statusCode)),
    );

  test('prints generated passwords that work, the same ones next time, and none that has been changed', async () => {
    const rows = await start();
    expect(rows).toMatchObject({ Console: `${running.baseUrl}/console/`, 'Customer chat': `${running.baseUrl}/chat/` });
    for (const label of ['Admin', 'Supervisor', 'Agent', 'Warehouse']) {
      const person = await signIn(running.baseUrl, ...rows[label].split(' / '));
      expect((await person.session.get()).staff.role).toBe(label.toLowerCase());
    }
    expect(statSync(join(dataDir, 'staff-passwords.json')).mode & 0o777).toBe(0o600);
    expect(await start()).toEqual(rows);

    await running.client.staff.setPassword('agent-1', PASSWORD);
    expect((await start()).Agent).toContain('its own password');
    await signIn(running.baseUrl, 'agent-1');
  });

  test("with a real gateway warns of the demo's accounts that are still active", async () => {
    const live = { ...running.desk, providers: { ...running.desk.providers, sandboxed: [] } };
    await running.client.staff.put({ id: 'warehouse-1', name: '演示仓库', role: 'warehouse', active: false });
    const rows = await prepareConsole(live, { baseUrl: running.baseUrl, dataDir });
    expect(rows.Warning).toContain("the demo's sup-1, agent-1 can act on real money");
    expect(rows.Supervisor).toBeUndefined();
  });

  test('offers the seeded customers, and only those, to this machine alone', async () => {
    const { baseUrl, client, desk } = running;
    const visitor = new RefundDesk({ baseUrl });
    expect(await visitor.shop()).toMatchObject({ demo: true, timeZone: 'Asia/Shanghai', currency: 'CNY' });
    const { token } = await visitor.demo.createToken('C-2');
    expect(await withBearer(running, token).me()).toEqual({ kind: 'customer', id: 'C-2' });

    await client.customers.put({ id: 'C-2', name: 'A real customer' });
    await client.customers.put({ id: 'C-9', name: 'Another' });
    expect((await visitor.demo.customers()).items.map(({ id }) => id)).toEqual(['C-1', 'C-3', 'C-4']);
    for (const id of ['C-2', 'C-9']) expect(await statusOf(visitor.demo.createToken(id))).toBe(404);

    expect(await demoFrom(baseUrl, {})).toBe(200);
    const { port } = new URL(baseUrl);
    const elsewhere = [
      { host: `shop.example:${port}` },
      { host: 'localhost:1' },
      { origin: 'https://shop.example' },
      { 'x-forwarded-for': '203.0.113.9' },
      { forwarded: 'for=203.0.113.9' },
    ];
    for (const headers of elsewhere) expect(await demoFrom(baseUrl, headers), JSON.stringify(headers)).toBe(404);
    expect(await demoFrom((await anotherApi({ TRUST_PROXY: 'true' }, desk)).baseUrl, {})).toBe(404);
    expect(await demoFrom((await anotherApi()).baseUrl, {})).toBe(404);
  });

  test('the last admin stays, even when two remove each other at once', async () => {
    const { staff } = running.client;
    const demote = (id) => refusal(staff.put({ id, name: id, role: 'agent' }));
    await staff.put({ id: 'admin-2', name: 'No password yet', role: 'admin' });
    expect(await demote('admin')).toMatchObject({ status: 409, detail: expect.stringContaining('last admin') });
    expect(await statusOf(staff.put({ id: 'admin', name: 'A', role: 'admin', active: false }))).toBe(409);
    await staff.setPassword('admin-2');
    const outcomes = await Promise.all([demote('admin'), demote('admin-2')]);
    expect(outcomes.filter((outcome) => outcome === 'accepted')).toHaveLength(1);
  });
});

describe('a session', () => {
  test('is an HttpOnly cookie that any API process honours, and changes nothing without its CSRF token', async () => {
    const person = await asStaff(running, 'amy', 'agent');
    const { app, baseUrl } = await anotherApi({ TRUST_PROXY: 'true' });
    const { cookie } = person.headers;
    for (const headers of [
      { cookie },
      { cookie, 'x-csrf-token': (await signIn(baseUrl, 'amy')).headers['x-csrf-token'] },
    ])
      expect(await statusOf(new RefundDesk({ baseUrl, headers }).session.signOut())).toBe(403);
    expect(await statusOf(new RefundDesk({ baseUrl, apiKey: 'rdc_expired', headers: { cookie } }).me())).toBe(401);
    await new RefundDesk({ baseUrl, headers: person.headers }).session.signOut();
    expect(await statusOf(person.me())).toBe(401);

    const signingIn = {
      method: 'POST',
      url: '/v1/session',
      payload: JSON.stringify({ id: 'amy', password: PASSWORD }),
    };
    const { headers } = await app.inject({
      ...signingIn,
      headers: { 'content-type': 'application/json', 'x-forwarded-proto': 'https' },
    });
    expect(headers['set-cookie']).toMatch(/; HttpOnly; Secure; SameSite=Strict$/);
    expect((await app.inject({ ...signingIn, headers: { 'content-type': 'text/plain' } })).statusCode).toBe(415);
  });

  test('ends with a new password, with deactivation and with time', async () => {
    const { client, baseUrl, desk } = running;
    const [here, there] = [await asStaff(running, 'bob', 'agent'), await signIn(baseUrl, 'bob')];
    expect(await statusOf(here.session.changePassword({ current: 'wrong', password: 'a new long password' }))).toBe(
      400,
    );
    expect((await refusal(here.session.changePassword({ current: PASSWORD, password: 'short' }))).detail).toContain(
      '12',
    );
    await here.session.changePassword({ current: PASSWORD, password: 'a new long password' });
    expect(await statusOf(there.me())).toBe(401);
    expect(await statusOf(signIn(baseUrl, 'bob'))).toBe(401);

    const later = await signIn(baseUrl, 'bob', 'a new long password');
    await client.staff.put({ id: 'bob', name: 'Bob', role: 'agent', active: false });
    expect(await statusOf(signIn(baseUrl, 'bob', 'a new long password'))).toBe(401);
    await client.staff.put({ id: 'bob', name: 'Bob', role: 'agent', active: true });
    expect(await statusOf(later.me())).toBe(401);

    const last = await signIn(baseUrl, 'bob', 'a new long password');
    await sql`update staff_sessions set expires_at = now() - interval '1 second' where staff_id = 'bob'`.execute(
      desk.db,
    );
    expect(await statusOf(last.me())).toBe(401);
  });

  test('racing guesses at two processes get five tries in all, whether or not the id exists', async () => {
    await asStaff(running, 'cat', 'agent');
    const urls = [running.baseUrl, (await anotherApi()).baseUrl];
    const guess = async (id) => {
      const answers = await Promise.all(
        Array.from({ length: 8 }, (_, n) => refusal(signIn(urls[n % 2], id, `guess ${n}`))),
      );
      return answers.map(({ status, detail }) => (status === 401 ? detail : status)).sort();
    };
    const real = await guess('cat');
    expect(real).toEqual([429, 429, 429, ...Array(5).fill('The id or the password is wrong')]);
    expect(await guess('nobody')).toEqual(real);

    const from = (remoteAddress, headers) =>
      running.app.inject({
        method: 'POST',
        url: '/v1/session',
        payload: { id: 'cat', password: PASSWORD },
        remoteAddress,
        headers,
      });
    const locked = await from('127.0.0.1', { 'x-forwarded-for': '203.0.113.9' });
    expect([locked.statusCode, Number(locked.headers['retry-after']) > 800]).toEqual([429, true]);
    expect((await from('203.0.113.9')).statusCode).toBe(200);
    await running.client.staff.setPassword('cat', PASSWORD);
    expect((await from('127.0.0.1')).statusCode).toBe(200);
  });
});

test('only a relaying key, or the supervisor in person, decides', async () => {
  const { keys } = running.client;
  const refund = await moves.confirmed(await moves.put({ price: 600_000 }));
  const decision = { verdict: 'approve', supervisor: 'sup-1', quoteId: refund.quote.id };
  const plain = withBearer(running, (await keys.create({ name: 'storefront' })).key);
  const other = await asStaff(running, 'sup-2', 'supervisor');
  for (const caller of [plain, other]) expect(await statusOf(caller.refunds.decide(refund.id, decision))).toBe(403);

  const { id, key } = await keys.create({ name: 'helpdesk', relaysDecisions: true });
  const relay = withBearer(running, key);
  await moves.rested(relay.refunds.decide(refund.id, decision));
  expect((await moves.events(refund)).find(({ event }) => event === 'decided').actor).toBe(`backend:${id}`);
  await keys.revoke(id);
  expect(await statusOf(relay.me())).toBe(401);
  expect((await keys.list()).items.at(-1)).toMatchObject({
    id,
    revokedAt: expect.any(String),
    lastUsedAt: expect.any(String),
  });
});

test('a key whose answer was lost is made once, and only its last secret works', async () => {
  const sending = { body: { name: 'sent twice' }, headers: { 'idempotency-key': 'lost' } };
  const create = () => running.client.http.json('POST', '/v1/keys', sending);
  const [lost, second] = [await create(), await create()];
  expect(await statusOf(withBearer(running, lost.key).me())).toBe(401);
  await withBearer(running, second.key).me();
  expect(await refusal(create())).toMatchObject({ status: 409, code: 'idempotency_conflict' });
  expect((await running.client.keys.list()).items.filter(({ name }) => name === 'sent twice')).toMatchObject([
    { id: lost.id },
  ]);
});

test('no table holds a password, key, token or cookie', async () => {
  const person = await asStaff(running, 'dan', 'agent');
  const { key } = await running.client.keys.create({ name: 'findable name' });
  const { token } = await running.client.customers.createToken('C-1');
  for (const secret of [PASSWORD, key, token, person.headers.cookie.split('=')[1]])
    expect(await rowsHolding(running.desk.db, secret)).toEqual([]);
  expect(await rowsHolding(running.desk.db, 'findable name')).toHaveLength(1);
});

test("a customer's token works at any process until it expires, within that customer's limit", async () => {
  const [one, two] = [
    await anotherApi({ CUSTOMER_READS_PER_MINUTE: '2' }),
    await anotherApi({ CUSTOMER_READS_PER_MINUTE: '2' }),
  ];
  const mint = async (id, ttlSeconds) => (await running.client.customers.createToken(id, { ttlSeconds })).token;
  await withBearer(one, await mint('C-busy')).me();
  await withBearer(two, await mint('C-busy')).me();
  expect(await refusal(withBearer(one, await mint('C-busy')).me())).toMatchObject({
    code: 'rate_limited',
    retryAfter: expect.any(Number),
  });
  expect(await withBearer(one, await mint('C-quiet')).me()).toEqual({ kind: 'customer', id: 'C-quiet' });
  await sql`update throttles set resets_at = now()`.execute(running.desk.db);
  await withBearer(two, await mint('C-busy')).me();

  const brief = withBearer(running, await mint('C-brief', 1));
  await expect.poll(() => statusOf(brief.me())).toBe(401);
  expect(await (await asCustomer(running, 'C-brief')).me()).toMatchObject({ id: 'C-brief' });
});

test('only the chat may be framed, and only by the origins that are set', async () => {
  const { app } = await anotherApi({ CHAT_FRAME_ORIGINS: 'https://shop.example, https://m.shop.example/' });
  const policyAt = async (url) => (await app.inject(url)).headers['content-security-policy'];
  expect(await policyAt('/chat/')).toMatch(/frame-ancestors 'self' https:\/\/shop.example https:\/\/m.shop.example$/);
  for (const url of ['/console/', '/v1/shop', '/chatter'])
    expect(await policyAt(url)).toMatch(/^default-src 'self'.*frame-ancestors 'none'$/);
  await expect(anotherApi({ CHAT_FRAME_ORIGINS: 'https://a.example; script-src *' })).rejects.toThrow(
    'CHAT_FRAME_ORIGINS',
  );
  await expect(anotherApi({ TRUST_PROXY: 'yes please' })).rejects.toThrow('TRUST_PROXY');
});

test('the built pages are served, compressed if asked, and nothing beside them is', async () => {
  const { app } = await anotherApi({});
  const page = await app.inject('/console/refunds/RF-1');
  expect(page.headers).toMatchObject({
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-cache',
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'cross-origin-opener-policy': 'same-origin',
  });
  const [url] = /\/assets\/[\w.-]+\.js/.exec(page.body);
  const [plain, packed] = [
    await app.inject(url),
    await app.inject({ url, headers: { 'accept-encoding': 'br, gzip' } }),
  ];
  expect(packed.headers).toMatchObject({
    'content-encoding': 'gzip',
    'content-type': expect.stringContaining('javascript'),
    'cache-control': 'public, max-age=31536000, immutable',
  });
  expect(gunzipSync(packed.rawPayload).toString()).toBe(plain.body);
  for (const name of ['none.js', '..%2F..%2Fcli%2Fmain.js', '%00']) {
    const { statusCode, headers } = await app.inject(`/assets/${name}`);
    expect([statusCode, headers['cache-control']], name).toEqual([404, 'no-store']);
  }
});

test('the commands manage staff and keys, and erase, through DATABASE_URL', async (context) => {
  context.skip(...NEEDS_POSTGRES);
  vi.stubEnv('DATABASE_URL', running.environment.DATABASE_URL).stubEnv('DATA_DIR', join(servers.directory, 'none'));
  const log = vi.spyOn(console, 'log').mockReturnValue();
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  const run = async (name, ...args) => {
    log.mockClear();
    await accountCommands()
      .find((command) => command.name() === name)
      .parseAsync(args, { from: 'user' });
    return log.mock.calls.join('\n');
  };
  await expect(run('staff', 'set', 'eve', '--role', 'supervisor')).rejects.toThrow('--limit is required');
  await run('staff', 'set', 'eve', '--role', 'supervisor', '--limit', '5000.00');
  await run('staff', 'set', 'eve', '--name', '伊芙');
  const { staff } = await (await signIn(running.baseUrl, 'eve', await run('staff', 'password', 'eve'))).session.get();
  expect(staff).toEqual({ id: 'eve', name: '伊芙', role: 'supervisor', active: true, approvalLimit: 500_000 });
  expect(await run('staff', 'list')).toContain('eve\tsupervisor, up to ¥5,000.00\tactive\t伊芙');

  const backend = withBearer(running, await run('keys', 'create', 'erp'));
  await run('keys', 'revoke', (await backend.me()).id);
  expect(await statusOf(backend.me())).toBe(401);

  await expect(run('erase', 'C-3')).rejects.toThrow('--yes');
  await run('erase', 'C-3', '--yes');
  expect(await running.client.customers.get('C-3')).toEqual({ id: 'C-3', smsOptOut: false });

  const shop = createServer((_, response) =>
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ id: 'C-3', phone: '13955550123' })),
  );
  await once(shop.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void shop.close());
  vi.stubEnv('SHOP_URL', `http://127.0.0.1:${shop.address().port}`).stubEnv(
    'SHOP_API_KEY',
    'a-key-for-the-shop-backend',
  );
  const { id } = await running.client.tickets.open({ customerId: 'C-1', kind: 'question', text: '13955550123 代收的' });
  await run('erase', 'C-3', '--yes');
  expect(JSON.stringify(await running.client.tickets.get(id))).toMatch(/^(?!.*13955550123).*代收/);
});
