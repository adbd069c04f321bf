import { sql } from 'kysely';
import { Claim } from '../domain/claim.ts';
import type { CustomerDetails } from '../domain/customer.ts';
import { Order } from '../domain/order.ts';
import type { Database } from './database.ts';
import type { Buyer } from './order-buyers.ts';
import { fromStored, toStored } from './stored.ts';

/** The staged orders of one import from position `from` up to, not including, `to`. */
export interface StagedRange {
  importId: string;
  from: number;
  to: number;
}

/** A staged order, with all that is already on record for it. */
export interface Revision {
  exported: Order;
  stored: Order;
  claims: Claim[];
  /** What our own refunds have taken from each payment, by its id. */
  refundedByUs: Map<string, number>;
}

export async function stageOrders(
  db: Database,
  importId: string,
  from: number,
  batch: readonly { order: Order; customer: CustomerDetails; buyer?: Buyer }[],
): Promise<void> {
  await sql`
    insert into staged_orders (import_id, seq, id, body, customer, buyer)
    select ${importId}::uuid, ${from}::integer + n - 1, entry->'order'->>'id', entry->'order', entry->'customer', entry->'buyer'
    from jsonb_array_elements(${JSON.stringify(batch)}::jsonb) with ordinality as batch (entry, n)`.execute(db);
}

/** Also clears what an import that was killed has left behind. */
export async function discardStaged(db: Database, importId: string): Promise<void> {
  await db.transaction().execute(async (tx) => {
    await sql`set local statement_timeout = 0`.execute(tx);
    await sql`delete from staged_orders where import_id = ${importId} or staged_at < now() - interval '6 hours'`.execute(
      tx,
    );
  });
}

/**
 * Until the transaction ends no refund can take units or begin to pay, and no other import can publish. One lock
 * stands in for a lock on each order, of which PostgreSQL has too few. Gives the number of orders staged.
 */
export async function beginPublishing(tx: Database, importId: string): Promise<number> {
  await sql`set local statement_timeout = 0`.execute(tx);
  // The tables have no statistics yet for these rows, and compiling for a bad estimate takes longer than the work.
  await sql`set local jit = off`.execute(tx);
  await sql`lock table claims in share row exclusive mode`.execute(tx);
  const { rows } = await sql<{
    count: number;
  }>`select count(*) from staged_orders where import_id = ${importId}`.execute(tx);
  return rows[0]?.count ?? 0;
}

/** Gives the ids of the orders that were new. */
export async function addNewOrders(tx: Database, { importId, from, to }: StagedRange): Promise<Set<string>> {
  const { rows } = await sql<{ id: string }>`
    insert into orders (id, customer_id, placed_at, body)
    select id, body->>'customerId', (body->>'placedAt')::timestamptz, body
    from staged_orders where import_id = ${importId} and seq >= ${from} and seq < ${to}
    on conflict (id) do nothing
    returning id`.execute(tx);
  return new Set(rows.map((row) => row.id));
}

/** The staged orders that differ from the stored ones or have refunds. The stored ones stay locked. */
export async function revisionsIn(tx: Database, { importId, from, to }: StagedRange): Promise<Revision[]> {
  const { rows } = await sql<{
    exported: Order;
    stored: unknown;
    claims: unknown[] | null;
    totals: [string, number][] | null;
  }>`
    select staged.body as exported, stored.body as stored,
      (select jsonb_agg(claim) from claims where order_id = staged.id) as claims,
      (select jsonb_agg(jsonb_build_array(payment_id, refunded)) from payment_totals where order_id = staged.id) as totals
    from staged_orders staged
    cross join lateral (
      select body from orders
      where id = staged.id and (body <> staged.body or exists (select from claims where order_id = staged.id))
      for update
    ) stored
    where import_id = ${importId} and seq >= ${from} and seq < ${to}
    order by seq`.execute(tx);
  return rows.map((row) => ({
    // Checked a moment ago by this same import, and refunds are waiting.
    exported: row.exported,
    stored: fromStored(Order, row.stored),
    claims: (row.claims ?? []).map((claim) => Claim.parse(claim)),
    refundedByUs: new Map(row.totals),
  }));
}

export async function overwriteOrders(tx: Database, orders: readonly Order[]): Promise<void> {
  if (orders.length === 0) return;
  await sql`
    insert into orders (id, customer_id, placed_at, body)
    select body->>'id', body->>'customerId', (body->>'placedAt')::timestamptz, body
    from jsonb_array_elements(${toStored(Order.array(), orders)}::jsonb) as batch (body)
    on conflict (id) do update
    set customer_id = excluded.customer_id, placed_at = excluded.placed_at, body = excluded.body`.execute(tx);
}

const DETAILS = ['name', 'phone', 'email', 'locale', 'tier', 'tags'];

function detailIn(column: string): string {
  return column === 'tags' ? `array(select jsonb_array_elements_text(exported.tags))` : `exported.${column} #>> '{}'`;
}

/**
 * Each detail comes from the customer's latest order that has it. An export older than their latest stored order only
 * fills gaps, and none undoes an opt-out. Gives the number of customers added or changed.
 */
export async function publishCustomers(tx: Database, importId: string): Promise<number> {
  const each = (template: (column: string) => string): ReturnType<typeof sql.raw> =>
    sql.raw(DETAILS.map(template).join(', '));
  const { numAffectedRows } = await sql`
    with exported as (
      select stored.customer_id as id, max(stored.placed_at) as placed_at,
        ${each((it) => `(array_agg(customer->'${it}' order by stored.placed_at desc, seq desc) filter (where customer->>'${it}' is not null))[1] as ${it}`)},
        bool_or((customer->>'smsOptOut')::boolean) as sms_opt_out
      from staged_orders staged
      cross join lateral (select customer_id, placed_at from orders where id = staged.id limit 1) stored
      where import_id = ${importId} and customer <> '{}' and stored.customer_id = staged.body->>'customerId'
      group by stored.customer_id
    )
    insert into customers (id, ${each((it) => it)}, sms_opt_out)
    select exported.id, ${each((it) => `coalesce(newer.${it}, case when exported.${it} is not null then ${detailIn(it)} end)`)}, exported.sms_opt_out
    from exported
    left join lateral (
      select * from customers
      where id = exported.id and (select max(placed_at) from orders where customer_id = exported.id) > exported.placed_at
      limit 1
    ) newer on true
    on conflict (id) do update
    set ${each((it) => `${it} = coalesce(excluded.${it}, customers.${it})`)},
      sms_opt_out = greatest(excluded.sms_opt_out, customers.sms_opt_out)
    where (${each((it) => `coalesce(excluded.${it}, customers.${it})`)}, greatest(excluded.sms_opt_out, customers.sms_opt_out))
      is distinct from (${each((it) => `customers.${it}`)}, customers.sms_opt_out)`.execute(tx);
  return Number(numAffectedRows ?? 0);
}
