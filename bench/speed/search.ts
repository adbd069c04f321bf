import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { overviewOf } from '../../admin/reports/overview.ts';
import { payoutPages } from '../../admin/reports/payouts.ts';
import { freePort } from '../../cli/embedded/ports.ts';
import { loadPolicy } from '../../policies/load.ts';
import { type Database, openDatabase } from '../../store/database.ts';
import { migrate } from '../../store/migrate.ts';
import { queueCounts, reviewQueue } from '../../store/queues.ts';
import { searchCustomers, searchRefunds, searchReturns } from '../../store/search.ts';
import { startPostgres } from '../../test/setup/postgres.ts';
import { median } from './timing.ts';

const TARGET_RATIO = 1.5;

interface SearchFigure {
  name: string;
  /** Medians, in milliseconds. */
  smallMs: number;
  largeMs: number;
  ratio: number;
}

interface SearchBench {
  /** A PostgreSQL server on which two scratch databases may be created; they are dropped afterwards. */
  serverUrl: string;
  small?: number;
  large?: number;
  rounds?: number;
}

/**
 * One refund a minute, each with its own order, and five to a customer. One in 50 awaits approval and one in 50 a
 * return, so the queues grow tenfold with the table.
 */
async function fill(db: Database, count: number): Promise<void> {
  await migrate(db);
  await sql
    .raw(`
      set local statement_timeout = 0;
      insert into policies (version, rules) values ('bench', '{}');
      insert into customers (id, name, phone)
        select 'C-' || n, '客户' || n, (13000000000 + n * 7919::bigint)::text from generate_series(0, ${count} / 5) as n;
      insert into orders
        select 'ORD-' || n, 'C-' || n / 5, now(), jsonb_build_object('shipment', jsonb_build_object('trackingNumber', 'OUT' || n))
        from generate_series(1, ${count}) as n;
      insert into refunds (id, workflow_id, version, customer_id, order_id, opened_by, request_hash, policy_version, status,
          status_since, state, busy, live, reason, total, currency, waybill, created_at, updated_at)
        select 'RF' || n, 'refund-RF' || n, 1, 'C-' || n / 5, 'ORD-' || n, 'desk', '', 'bench',
          case n % 50 when 0 then 'awaiting_approval' when 1 then 'awaiting_receipt' else 'completed' end,
          at, ${sampleState()}, false, n % 50 < 2, 'defective', 9900, 'CNY', 'SF' || n, at, at
        from generate_series(1, ${count}) as n, lateral (select timestamptz '2026-01-01 00:00Z' + n * interval '1 minute' as at) as t;
      insert into payout_entries (at, payout_id, refund_id, order_id, purpose, method, provider, amount, currency, reason, remedy, goods)
        select status_since, id, id, order_id, 'refund', 'wechat', 'sandbox', total, currency, reason, 'return',
          jsonb_build_array(jsonb_build_object('name', '商品' || seq % 100, 'units', 1, 'amount', total))
        from refunds where status = 'completed'`)
    .execute(db);
  await sql`set statement_timeout = 0`.execute(db);
  await sql`vacuum analyze`.execute(db);
}

function sampleState(): string {
  const order = {
    id: 'ORD',
    customerId: 'C',
    currency: 'CNY',
    status: 'delivered',
    placedAt: '2026-01-01T00:00:00Z',
    lines: [{ id: 'L1', name: '无线耳机', unitPrice: 9900, quantity: 1 }],
    payments: [{ id: 'P1', method: 'wechat', amount: 9900 }],
  };
  const amounts = {
    shipping: 0,
    adjustment: 0,
    total: 9900,
    cash: 9900,
    lines: [],
    excluded: [],
    payments: [],
    coupons: [],
  };
  const ruling = {
    outcome: 'review',
    reasons: ['high_value'],
    kind: 'return',
    fault: 'merchant',
    returnFreight: 'merchant',
  };
  const terms = { policyVersion: 'bench', currency: 'CNY', ...ruling, ...amounts };
  const claim = {
    units: [],
    goods: 9900,
    shipping: 0,
    parts: [],
    coupons: [],
    shippingGround: null,
    restoresCoupons: true,
    paying: false,
  };
  const quoted = { id: 'Q1', terms, claim, order, reason: 'defective', confirmed: true, countered: false };
  return `'${JSON.stringify({ locale: 'zh', request: {}, quoted })}'`;
}

const limit = 50;
const FIRST_DAY = { since: new Date('2026-01-01T00:00Z'), before: new Date('2026-01-02T00:00Z') };
const ONE_DAY = { from: '2026-01-02', to: '2026-01-02' };
const policy = loadPolicy();

function phoneEnding(n: number): string {
  return String(13_000_000_000 + Math.floor(n / 5) * 7919).slice(-8);
}

/** Each answers with what it found, about the `n`th refund where it looks for one. */
const QUERIES: Readonly<Record<string, (db: Database, n: number) => Promise<{ items: unknown[] }>>> = {
  'review queue': (db) => reviewQueue(db, limit),
  'queue counts': async (db) => ({ items: Object.values(await queueCounts(db)).filter(Boolean) }),
  'search by refund': (db, n) => searchRefunds(db, { q: `RF${n}`, limit }),
  'search by order': (db, n) => searchRefunds(db, { q: `ORD-${n}`, limit }),
  'search by return waybill': (db, n) => searchRefunds(db, { q: `sf${n}`, limit }),
  'search by outgoing waybill': (db, n) => searchRefunds(db, { q: `OUT${n}`, limit }),
  'a later page of one status': (db, n) => searchRefunds(db, { status: 'completed', cursor: String(n + 2), limit }),
  'the oldest day': (db) => searchRefunds(db, { opened: FIRST_DAY, limit }),
  'awaited returns': (db) => searchReturns(db, { limit }),
  'return by waybill': (db, n) => searchReturns(db, { q: `SF${n}`, limit }),
  'return by phone': (db, n) => searchReturns(db, { q: phoneEnding(n), limit }),
  'customer by phone': async (db, n) => ({ items: await searchCustomers(db, phoneEnding(n), limit) }),
  "a day's overview": async (db) => ({
    items: (await overviewOf({ db, policy }, ONE_DAY)).currencies[0]?.byProduct ?? [],
  }),
  'a later page of payouts': async (db, n) =>
    (await payoutPages({ db, policy }, {}))({ limit, cursor: String(Math.ceil(n / 2)) }),
};

/** The two sizes take turns, so that whatever else the machine does falls on both. */
async function compare(sides: readonly { db: Database; size: number }[], rounds: number): Promise<SearchFigure[]> {
  const figures: SearchFigure[] = [];
  for (const [name, query] of Object.entries(QUERIES)) {
    const times = sides.map((): number[] => []);
    for (let round = 0; round < rounds; round += 1) {
      for (const [side, { db, size }] of sides.entries()) {
        const started = performance.now();
        const { items } = await query(db, 1 + Math.floor(((round + 0.5) / rounds) * (size - 3)));
        times[side]?.push(performance.now() - started);
        if (items.length === 0) throw new Error(`"${name}" found nothing among ${size} refunds`);
      }
    }
    const [smallMs = Number.NaN, largeMs = Number.NaN] = times.map(median);
    figures.push({ name, smallMs, largeMs, ratio: largeMs / smallMs });
  }
  return figures;
}

/** Times the queries behind the queue and search routes. HTTP is left out, as its fixed cost would flatter the ratio. */
async function benchSearch({
  serverUrl,
  small = 50_000,
  large = 500_000,
  rounds = 101,
}: SearchBench): Promise<SearchFigure[]> {
  const server = openDatabase(serverUrl, 1);
  const sides: { name: string; db: Database; size: number }[] = [];
  try {
    for (const size of [small, large]) {
      const name = `bench_search_${process.pid}_${sides.length}`;
      await sql`create database ${sql.id(name)}`.execute(server);
      const db = openDatabase(Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href, 1);
      sides.push({ name, db, size });
      await fill(db, size);
    }
    return await compare(sides, rounds);
  } finally {
    for (const { name, db } of sides) {
      await db.destroy();
      await sql`drop database ${sql.id(name)} with (force)`.execute(server);
    }
    await server.destroy();
  }
}

/** On a PostgreSQL server of its own. The slowest query's ratio is the figure. */
export async function search(): Promise<{ met: boolean; line: string }> {
  const directory = mkdtempSync(join(tmpdir(), 'refund-desk-search-'));
  const server = await startPostgres(directory, await freePort());
  try {
    const figures = await benchSearch({ serverUrl: server.url });
    const worst = Math.max(...figures.map(({ ratio }) => ratio));
    const rows = figures.map(
      ({ name, smallMs, largeMs, ratio }) =>
        `  ${name.padEnd(28)} ${smallMs.toFixed(2)} ms  ${largeMs.toFixed(2)} ms  ${ratio.toFixed(2)} ×`,
    );
    const head = `with 500,000 refunds the worst query takes ${worst.toFixed(2)} × its time with 50,000 (at most ${TARGET_RATIO})`;
    return { met: worst <= TARGET_RATIO, line: [head, ...rows].join('\n') };
  } finally {
    await server.stop();
    rmSync(directory, { recursive: true, force: true });
  }
}
