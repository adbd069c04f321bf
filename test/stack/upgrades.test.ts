import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sweep } from '../../cases/runs/sweep.ts';
import { DEFAULT_POLICY_DIR } from '../../policies/load.ts';
import { openDatabase } from '../../store/database.ts';
import { migrate } from '../../store/migrate.ts';
import { startStripe } from '../doubles/stripe.ts';
import { apiBreaks } from '../setup/api-breaks.ts';
import { NEEDS_POSTGRES, servers, startDesk, useDesk } from '../setup/desk.ts';
import { createDatabase, postgresBin, withClient } from '../setup/postgres.ts';
import { line, movesOn } from '../setup/refunds.ts';

const RELEASES = fileURLToPath(new URL('../fixtures/releases', import.meta.url));
const shop = useDesk();
const postgres = (program, ...args) => execFileSync(join(postgresBin(), program), args, { maxBuffer: 1e8 });
const newDatabase = () => createDatabase(servers.postgresUrl, `restored-${randomUUID()}`);
const unzip = (...path) => gunzipSync(readFileSync(join(RELEASES, ...path))).toString();
const description = () => shop.client.http.json('GET', '/openapi.json');

async function deskFor(env) {
  const running = await startDesk({ env });
  onTestFinished(running.stop);
  return { ...running, ...movesOn(running) };
}

/** A restored refund's run is gone or has moved on. The sweep says so, and a retry starts another from the row. */
async function resumed(restored, refund) {
  await sweep(restored.desk, { since: new Date(), restingForMs: 0 });
  return restored.retry(await restored.reaches(refund, 'needs_attention'));
}

function rowCounts(url) {
  return withClient(url, async (client) => {
    const { rows } = await client.query(`select tablename from pg_tables where schemaname = 'public'`);
    const counts = {};
    for (const { tablename } of rows) counts[tablename] = (await client.query(`select from "${tablename}"`)).rowCount;
    return counts;
  });
}

/** RECORD_RELEASE=<version> npm test. A recorded release is never changed afterwards. */
test.runIf(process.env.RECORD_RELEASE)('records what this release stores and publishes', async () => {
  const folder = join(RELEASES, process.env.RECORD_RELEASE);
  expect(existsSync(folder)).toBe(false);
  const { put, open, confirmed, photo, post, receive, decide, withdraw } = movesOn(shop);
  const coupon = { discounts: [{ id: 'D1', kind: 'coupon', amount: 1000 }] };
  await confirmed(await put({ status: 'pending', shippingFee: 800, ...coupon }));
  await confirmed(await put({ status: 'pending', price: 500_000 }));
  await confirmed(await put({ status: 'pending', payments: [{ id: 'P1', method: 'manual', amount: 10_000 }] }));
  await receive(await post(await photo(await confirmed(await put(), { reason: 'defective' }))));
  await post(await confirmed(await put()));
  await decide(await confirmed(await put({ price: 600_000 })), 'counter', { amount: 100_000, note: '折旧' });
  await withdraw(await open(await put(), { reason: undefined, message: '想退货' }));
  await open(await put({ refundable: false }));
  const product = { productId: 'TEE', name: 'T恤', currency: 'CNY', stock: 5 };
  await shop.client.products.put({ ...product, sku: 'TEE-M', options: 'M', price: 10_000 });
  await shop.client.products.put({ ...product, sku: 'TEE-L', options: 'L', price: 15_000 });
  const tee = () => put({ lines: [line('L1', 10_000, { sku: 'TEE-M' })] });
  await confirmed(await tee(), { reason: 'wrong_size', lines: [{ lineId: 'L1', quantity: 1, forSku: 'TEE-L' }] });
  await decide(await confirmed(await tee(), { remedy: 'reship', reason: 'missing_item' }), 'approve');
  await confirmed(await put(), { reason: 'goodwill', amount: 2000 });
  const unsent = await put({ status: 'pending' });
  await shop.client.orderChanges.request({ customerId: 'C-1', orderId: unsent.id, kind: 'hold' });
  const chat = await shop.client.http.json('POST', '/v1/conversations', { body: { customerId: 'C-1' } });
  for (const text of ['帮我记住我喜欢蓝色', 'ORD004 想换大一码', 'ORD003 退款']) {
    await shop.client.http.json('POST', `/v1/conversations/${chat.id}/messages`, { body: { text } });
  }

  mkdirSync(folder);
  const answers = JSON.stringify(
    (await shop.client.refunds.list()).items.map(({ id, quote, reply, payouts }) => ({ id, quote, reply, payouts })),
  );
  const dump = postgres('pg_dump', '--no-owner', '--no-privileges', '--inserts', shop.environment.DATABASE_URL)
    .toString()
    .replace(/^\\.*$/gm, '');
  for (const [name, text] of [
    ['database.sql', dump],
    ['refunds.json', answers],
    ['openapi.json', JSON.stringify(await description())],
  ]) {
    writeFileSync(join(folder, `${name}.gz`), gzipSync(text));
  }
  cpSync(join(DEFAULT_POLICY_DIR, 'policy.yaml'), join(folder, 'policy', 'policy.yaml'));
  cpSync(join(DEFAULT_POLICY_DIR, 'messages'), join(folder, 'policy', 'messages'), { recursive: true });
});

describe.each(readdirSync(RELEASES))('what release %s', (release) => {
  test('published only grows', async () => {
    expect(apiBreaks(JSON.parse(unzip(release, 'openapi.json.gz')), await description())).toEqual([]);
  });

  test('stored opens whole, and its waiting refund completes', async ({ skip }) => {
    skip(...NEEDS_POSTGRES);
    const DATABASE_URL = await newDatabase();
    await withClient(DATABASE_URL, (client) => client.query(unzip(release, 'database.sql.gz')));
    const before = await rowCounts(DATABASE_URL);
    // Counted before a worker starts, which prunes what has grown old since the release.
    const db = openDatabase(DATABASE_URL, 1);
    await migrate(db).finally(() => db.destroy());
    const after = await rowCounts(DATABASE_URL);
    expect(Object.keys(before).filter((table) => !(after[table] >= before[table]))).toEqual([]);

    const upgraded = await deskFor({ DATABASE_URL, POLICY_DIR: join(RELEASES, release, 'policy') });
    const stored = JSON.parse(unzip(release, 'refunds.json.gz'));
    expect((await upgraded.client.refunds.list()).items).toMatchObject(
      stored.map(({ reply: _changesWhenSwept, ...kept }) => kept),
    );
    for (const { id, reply } of stored)
      expect((await upgraded.client.refunds.thread(id)).items.map(({ text }) => text)).toContain(reply);
    const waiting = await resumed(
      upgraded,
      stored.find(({ quote }) => quote?.total === 500_000),
    );
    expect(await upgraded.decide(waiting, 'approve')).toMatchObject({
      status: 'completed',
      payouts: [{ amount: 500_000 }],
    });
  });
});

test('the check of the description notices each kind of break', async () => {
  const was = await description();
  const now = structuredClone(was);
  const { post } = now.paths['/v1/refunds'];
  const [request, answer] = [post.requestBody, post.responses[200]].map(
    ({ content }) => content['application/json'].schema,
  );
  delete now.paths['/v1/quotes'];
  post['x-access'] = ['backend', 'agent', 'supervisor', 'admin'];
  request.required.push('orderId');
  request.properties.reason.enum.pop();
  request.properties.message.maxLength = 10;
  delete answer.properties.reply;
  answer.properties.id.type = 'number';
  answer.properties.extra = { type: 'string' };
  expect(apiBreaks(was, now).toSorted()).toEqual([
    'post /v1/quotes: is gone',
    'post /v1/refunds 200.id: its type changed',
    'post /v1/refunds 200.reply: is gone',
    'post /v1/refunds.body.message: its maxLength fell',
    'post /v1/refunds.body.orderId: is required now',
    'post /v1/refunds.body.reason: lost the value goodwill',
    'post /v1/refunds: is closed to customer now',
  ]);
});

test('a refund that was paid after the backup is not paid again after a restore', async ({ skip }) => {
  skip(...NEEDS_POSTGRES);
  const stripe = await startStripe({ acceptAnyPayment: true });
  onTestFinished(stripe.close);
  const env = { ...stripe.env, SANDBOX: 'orders' };
  const original = await deskFor(env);
  const payments = [{ id: 'P1', method: 'stripe', amount: 500_000, reference: 'pi_1' }];
  const refund = await original.confirmed(await original.put({ status: 'pending', price: 500_000, payments }));

  const backup = join(servers.directory, 'backup.dump');
  postgres('pg_dump', '--format=custom', '--file', backup, original.environment.DATABASE_URL);
  await original.decide(refund, 'approve');
  await original.handle(refund).result();
  const DATABASE_URL = await newDatabase();
  postgres('pg_restore', '--no-owner', '--exit-on-error', '--dbname', DATABASE_URL, backup);

  const restored = await deskFor({ ...env, DATABASE_URL });
  expect((await restored.decide(await resumed(restored, refund), 'approve')).status).toBe('completed');
  expect(stripe.books()).toMatchObject([{ amount: 500_000, state: 'paid' }]);
});
