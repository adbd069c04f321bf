import {
  CamelCasePlugin,
  type ColumnType,
  Kysely,
  PostgresDialect,
  PostgresQueryCompiler,
  type QueryCompiler,
  type RawBuilder,
  sql,
} from 'kysely';
import pg from 'pg';
import { GUEST_ROWS } from './guest-scope.ts';
import { SCHEMA_VERSION } from './migrations/all.ts';
import { isOutdatedPlan, keepPlans } from './prepared.ts';
import { readableOf } from './stored.ts';

/** Each file of queries adds its own tables to this interface. */
// biome-ignore lint/suspicious/noEmptyInterface: a type alias could not be merged into
export interface Tables {}

/** The database, or a transaction on it. */
export type Database = Kysely<Tables>;

/** Written as JSON text, since `pg` would turn an array into a PostgreSQL array. */
export type Json<T> = ColumnType<T, string, string>;

export interface Page<T> {
  items: T[];
  /** Pass it as `cursor` for the next page; null on the last. */
  nextCursor: string | null;
}

export interface PageRequest {
  limit: number;
  cursor?: string;
}

/** `rows` are newest first, and were fetched with `limit + 1`, which shows whether more follow. */
export function pageOf<Row extends { seq: number }, T>(rows: Row[], limit: number, toItem: (row: Row) => T): Page<T> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: readableOf(rows.slice(0, limit), toItem), nextCursor: last ? String(last.seq) : null };
}

export async function rowsOf<Row>(db: Database, query: RawBuilder<Row>): Promise<Row[]> {
  return (await query.execute(db)).rows;
}

/** Below the activities' own time limit, so that a statement cannot commit after its activity has been given up. */
const STATEMENT_TIMEOUT_MS = 20_000;

/** Each statement says how new its sender is, for the database to refuse the writes of an older release. */
class SigningCompiler extends PostgresQueryCompiler {
  protected override getSql(): string {
    return `/* refund-desk ${SCHEMA_VERSION} */ ${super.getSql()}`;
  }
}

class SigningDialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new SigningCompiler();
  }
}

export function openDatabase(url: string, poolSize: number): Database {
  const types = new pg.TypeOverrides();
  // Amounts are bounded well inside the safe integers.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: poolSize,
    types,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: STATEMENT_TIMEOUT_MS,
    statement_timeout: STATEMENT_TIMEOUT_MS,
    keepAlive: true,
    onConnect: keepPlans,
  });
  // A lost connection fails its next query; without a listener it would also end the process.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  const whole = new Kysely<Tables>({
    dialect: new SigningDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
  const db = whole.withPlugin(GUEST_ROWS);
  // Rules are applied in transactions, and a cap for each customer must count a guest's other orders too.
  db.transaction = () => whole.transaction();
  db.startTransaction = () => whole.startTransaction();
  return db;
}

/** Connection, serialisation, deadlock, lock, resource and shutdown errors: those that trying again can cure. */
export function isTransient(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.some(isTransient);
  if (isOutdatedPlan(error)) return true;
  if (error instanceof pg.DatabaseError) return /^(08|40|53|55P03|57|25006)/.test(error.code ?? '');
  if (!(error instanceof Error)) return false;
  const { code = '' } = error as NodeJS.ErrnoException;
  return (
    /^(ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)/.test(code) ||
    /Connection terminated|not queryable|timeout exceeded when trying to connect|driver has already been destroyed/.test(
      error.message,
    )
  );
}

const lockedOrders = new WeakMap<Database, Set<string>>();

/** Held until the transaction ends. A refund's own row is always locked first, so that the two cannot deadlock. */
export async function lockOrder(tx: Database, orderId: string): Promise<void> {
  const held = lockedOrders.get(tx) ?? new Set();
  if (held.has(orderId)) return;
  await sql`select pg_advisory_xact_lock(hashtextextended(${orderId}, 0))`.execute(tx);
  if (tx.isTransaction) lockedOrders.set(tx, held.add(orderId));
}

export async function ping(db: Database): Promise<void> {
  await sql`select 1`.execute(db);
}
