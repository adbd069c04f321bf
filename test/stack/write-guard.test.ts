import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { startEmbeddedDatabase } from '../../cli/embedded/postgres.ts';
import { findCustomer, saveCustomer } from '../../store/customers.ts';
import { isTransient, openDatabase } from '../../store/database.ts';
import { migrate, pendingMigrations } from '../../store/migrate.ts';
import { NEEDS_POSTGRES, servers } from '../setup/desk.ts';
import { createDatabase, withClient } from '../setup/postgres.ts';

const REFUSED = { code: '57R01', message: expect.stringContaining('a newer release of Refund Desk has upgraded') };
const NEXT_RELEASE = `insert into kysely_migration values ('999_later', '2099-01-01T00:00:00Z')`;

const DATABASES = {
  proper: () => createDatabase(servers.postgresUrl, `guard-${randomUUID()}`),
  async embedded() {
    const { url, stop } = await startEmbeddedDatabase(`${servers.directory}/guard-${randomUUID()}`);
    onTestFinished(stop);
    return url;
  },
};

/** One connection throughout, as the embedded database has no other. `unsigned` writes as 0.1.0 or a person does. */
async function migrated(kind) {
  const url = await DATABASES[kind]();
  const db = openDatabase(url, 1);
  onTestFinished(() => db.destroy());
  await migrate(db);
  const unsigned = (text, ...parameters) => db.executeQuery({ ...sql.raw(text).compile(db), sql: text, parameters });
  return { url, db, unsigned };
}

test.for(Object.keys(DATABASES))(
  'the %s database takes writes from this release and from people only',
  async (kind, { skip }) => {
    if (kind === 'proper') skip(...NEEDS_POSTGRES);
    const { db, unsigned } = await migrated(kind);
    const { rows } = await unsigned(
      `select tablename from pg_tables where schemaname = 'public' and tablename !~ '^kysely'`,
    );
    expect(rows.length).toBeGreaterThan(30);
    for (const { tablename } of rows.filter(({ tablename }) => tablename !== 'audit'))
      await expect(unsigned(`delete from ${tablename} where $1`, false), tablename).rejects.toMatchObject(REFUSED);
    const audit = `insert into audit (actor, event, data) values ($1, 'x', '{}')`;
    await expect(unsigned(audit, 'desk')).rejects.toSatisfy(isTransient);

    await saveCustomer(db, 'C-1', { name: 'Lin' });
    await unsigned(`update customers set name = 'Owed $12.00'`);
    await db.transaction().execute(async (tx) => {
      await sql`set local refund_desk.operator = on`.execute(tx);
      await tx.executeQuery({ ...sql``.compile(db), sql: audit, parameters: ['a script'] });
    });
    await unsigned('create table the_shops_own (n integer)');
    await unsigned('insert into the_shops_own values ($1)', 1);

    await unsigned(NEXT_RELEASE);
    await expect(saveCustomer(db, 'C-1', { name: 'Wu' })).rejects.toMatchObject(REFUSED);
    for (const start of [pendingMigrations, migrate])
      await expect(start(db)).rejects.toThrow(/newer release .* \(migration 999_later\)/);
  },
);

test('a write that began during a migration is judged once that has ended', async ({ skip }) => {
  skip(...NEEDS_POSTGRES);
  const { url, db } = await migrated('proper');
  await withClient(url, async (later) => {
    await later.query(`begin; lock table kysely_migration; ${NEXT_RELEASE}`);
    const write = saveCustomer(db, 'C-1', { name: 'Lin' }).catch((error) => error);
    await expect
      .poll(
        async () =>
          (await later.query("select from pg_locks where not granted and relation = 'kysely_migration'::regclass"))
            .rowCount,
      )
      .toBe(1);
    await later.query('commit');
    expect(await write).toMatchObject(REFUSED);
  });
});

const plansOf = async (db) =>
  (await sql`select statement from pg_prepared_statements`.execute(db)).rows.map(({ statement }) => statement).join();

test('plans of lookups are kept, and made again once their table has changed', async ({ skip }) => {
  skip(...NEEDS_POSTGRES);
  const { db, unsigned } = await migrated('proper');
  await saveCustomer(db, 'C-1', { name: 'Lin' });
  await findCustomer(db, 'C-1');
  await db.selectFrom('refunds').select('id').where('seq', '<', 5).execute();
  expect(await plansOf(db)).toContain('from "customers"');
  expect(await plansOf(db)).not.toContain('"seq" <');

  await unsigned('alter table customers add column nickname text');
  await expect(findCustomer(db, 'C-1')).rejects.toSatisfy(isTransient);
  expect(await findCustomer(db, 'C-1')).toMatchObject({ name: 'Lin' });
});

test('no plan is kept behind a pooler', async ({ skip }) => {
  skip(...NEEDS_POSTGRES);
  const url = new URL((await migrated('proper')).url);
  const backendKeyData = Buffer.from('K\0\0\0\x0c');
  const pooler = createServer((client) => {
    const server = connect(Number(url.port), url.hostname);
    client.pipe(server).on('data', (bytes) => {
      const at = bytes.indexOf(backendKeyData);
      if (at >= 0) bytes.writeInt32BE(-1, at + backendKeyData.length);
      client.write(bytes);
    });
    server.on('end', () => client.end());
  });
  await once(pooler.listen(0, '127.0.0.1'), 'listening');
  const db = openDatabase(Object.assign(new URL(url), { port: pooler.address().port }).href, 1);
  onTestFinished(() => db.destroy().then(() => void pooler.close()));
  await findCustomer(db, 'C-1');
  expect(await plansOf(db)).toBe('');
});
