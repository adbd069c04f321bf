import { sql } from 'kysely';
import type { Customer, CustomerDetails } from '../domain/customer.ts';
import type { Database } from './database.ts';

const FIELDS = ['name', 'phone', 'email'] as const;

/** The details that were given with one order. */
export type Buyer = Pick<CustomerDetails, (typeof FIELDS)[number]>;

declare module './database.ts' {
  interface Tables {
    orderBuyers: { orderId: string; customerId: string } & Record<keyof Buyer, string | null>;
  }
}

/** A later export may mask what an earlier one showed, so a detail that it lacks stays. */
export async function publishBuyers(tx: Database, importId: string): Promise<void> {
  const merged = sql.raw(
    FIELDS.map(
      (it) => `coalesce(excluded.${it}, case when known.customer_id = excluded.customer_id then known.${it} end)`,
    ).join(', '),
  );
  await sql`
    insert into order_buyers as known (order_id, customer_id, name, phone, email)
    select staged.id, stored.customer_id, buyer->>'name', buyer->>'phone', buyer->>'email'
    from staged_orders staged
    cross join lateral (select customer_id from orders where id = staged.id limit 1) stored
    where import_id = ${importId} and buyer is not null and stored.customer_id = staged.body->>'customerId'
    on conflict (order_id) do update set (customer_id, name, phone, email) = (excluded.customer_id, ${merged})
    where (excluded.customer_id, ${merged}) is distinct from (known.customer_id, known.name, known.phone, known.email)`.execute(
    tx,
  );
}

/**
 * The customer as the buyer of one order. Anyone can order under another's e-mail address, and shops give one address
 * to all who have none, so a detail that came with another order is not this buyer's. One that the shop has set is.
 */
export async function asBuyerOf(db: Database, orderId: string, customer: Customer): Promise<Customer> {
  const theirs = db.selectFrom('orderBuyers').where('customerId', '=', customer.id);
  const own = await theirs.selectAll().where('orderId', '=', orderId).executeTakeFirst();
  if (!own) return customer;
  const buyer = { ...customer };
  for (const field of FIELDS) {
    const onRecord = customer[field];
    const isExported =
      !onRecord || (await theirs.select('orderId').where(field, '=', onRecord).limit(1).executeTakeFirst());
    if (isExported) buyer[field] = own[field] ?? undefined;
  }
  return buyer;
}
