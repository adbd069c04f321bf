import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { RefundDesk } from '../../api/client.ts';
import { freePort, requireFreePorts } from '../../cli/embedded/ports.ts';
import { policyFolder, servers } from '../setup/desk.ts';
import { finished, launch } from '../setup/product.ts';
import { anOrder } from '../setup/refunds.ts';

const ports = { PORT: await freePort(), TEMPORAL_PORT: await freePort(), TEMPORAL_UI_PORT: await freePort() };
const DATA_DIR = join(servers.directory, 'embedded data');
const launched = [];

function npm(args, env) {
  launched.push(launch('npm', args, { ...ports, DATA_DIR, TEMPORAL_CLI: servers.temporalCli, ...env }));
  return launched.at(-1);
}
const desk = (args, env) => finished(npm(['run', '-s', 'desk', '--', ...args], env));
const failure = (cause) => ({ code: 1, stderr: expect.stringMatching(cause) });

async function start() {
  const run = await npm(['start']).prints(/Ctrl-C/);
  const client = new RefundDesk({
    baseUrl: `http://127.0.0.1:${ports.PORT}`,
    apiKey: /API key +(\S+)/.exec(run.stdout)[1],
  });
  return { run, client };
}

afterAll(() => Promise.all(launched.map((run) => run.killAll())));

test('npm start serves refunds with nothing configured, and survives being killed', { timeout: 300_000 }, async () => {
  const first = await start();
  const { client } = first;
  expect(first.run.stdout).toContain(servers.temporalCli);
  expect(await client.http.json('GET', '/readyz')).toMatchObject({ sandbox: expect.arrayContaining(['payments']) });
  expect((await fetch(`http://127.0.0.1:${ports.TEMPORAL_UI_PORT}`)).status).toBe(200);
  const { deliveredAt } = await client.orders.get('ORD-1001');
  expect(await desk(['start'], { PORT: await freePort() })).toMatchObject(failure(/DATA_DIR .* is locked/));

  const demo = await finished(npm(['run', '-s', 'demo']));
  expect(demo.stdout.match(/Sandbox payout: \S+/g)).toEqual(
    ['¥299.99', '¥102.00', '¥6,000.00'].map((amount) => `Sandbox payout: ${amount}`),
  );
  expect(demo.stdout.match(/workflows\/refund-/g)).toHaveLength(3);

  const order = await client.orders.put(anOrder({ status: 'pending', price: 600_000 }));
  const { id } = await client.refunds.open({ customerId: 'C-1', orderId: order.id });
  const status = async () => (await client.refunds.get(id)).status;
  await expect.poll(status).toBe('awaiting_confirmation');
  const { quote } = await client.refunds.get(id);
  await client.refunds.confirm(id, quote.id);
  await expect.poll(status).toBe('awaiting_approval');
  await first.run.killAll('SIGKILL');

  // The second time only Node is killed, which leaves its Temporal server running.
  const second = await start();
  process.kill(JSON.parse(readFileSync(join(DATA_DIR, 'running.json'), 'utf8')).pid, 'SIGKILL');
  await second.run.exited;

  const third = await start();
  await client.refunds.decide(id, { verdict: 'approve', supervisor: 'sup-1', quoteId: quote.id });
  await expect.poll(status).toBe('completed');
  expect((await client.sandbox.ledger(order.id)).payouts).toMatchObject([{ amount: 600_000 }]);
  expect((await client.orders.get('ORD-1001')).deliveredAt).toBe(deliveredAt);

  third.run.child.kill('SIGTERM');
  await third.run.closed;
  await requireFreePorts('127.0.0.1', ports);

  const simulated = await desk(['simulate', policyFolder({ 'review.highValue.CNY': 700_000 })]);
  expect(simulated.stdout).toContain(`${id}   review cancel ¥6,000.00 → auto cancel ¥6,000.00`);
});

describe('what stops start-up names its cause', () => {
  test('a busy port', async () => {
    const squatter = createServer().listen(ports.TEMPORAL_UI_PORT, '127.0.0.1');
    await once(squatter, 'listening');
    expect(await desk(['start']).finally(() => squatter.close())).toMatchObject(
      failure(/already in use.*TEMPORAL_UI_PORT/),
    );
  });

  test('a bad policy', async () => {
    const POLICY_DIR = policyFolder({ 'categories.apparel.windowDays': 3 });
    expect(await desk(['start'], { POLICY_DIR })).toMatchObject(
      failure(/policy\.yaml, line \d+: categories\.apparel\.windowDays: .*at least 7 days/),
    );
  });

  test.each([
    [['start'], { PORT: 'eighty' }, /^PORT: expected a port/],
    [['start'], { LLM_MODEL: 'some-model' }, /^LLM_BASE_URL: is required/],
    [['worker'], {}, /^DATABASE_URL is required/],
  ])('%j with %j', async (args, env, cause) => {
    expect(await desk(args, env)).toMatchObject(failure(cause));
  });
});

test('desk quote answers each good line, and names the bad one', async () => {
  const [worked] = readFileSync(new URL('../fixtures/quotes.jsonl', import.meta.url), 'utf8').split('\n');
  const file = join(servers.directory, 'cases.jsonl');
  writeFileSync(file, `\uFEFF${worked}\r\n\r\n${worked.replace('changed_mind', 'whim')}\r\n`);
  const { code, stdout, stderr } = await desk(['quote', file]);
  expect(JSON.parse(stdout)).toMatchObject({ name: 'plain return', quotes: [{ total: 29_999 }] });
  expect({ code, stderr }).toMatchObject(failure(/line 3: requests\[0\]\.reason/));
});
