import { Customer, type CustomerDetails } from '../domain/customer.ts';
import type { Database } from './database.ts';
import { fromStored } from './stored.ts';

declare module './database.ts' {
  interface Tables {
    customers: {
      id: string;
      name: string | null;
      phone: string | null;
      email: string | null;
      locale: string | null;
      smsOptOut: boolean | null;
      tier: string | null;
      tags: string[] | null;
    };
  }
}

function toCustomer(row: object): Customer {
  return fromStored(Customer, Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)));
}

/** A field that is left out keeps its value, so that a shop's sync cannot undo a customer's opt-out by silence. */
export async function saveCustomer(db: Database, id: string, details: CustomerDetails): Promise<Customer> {
  const row = await db
    .insertInto('customers')
    .values({ ...details, id })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ ...details, id }))
    .returningAll()
    .executeTakeFirstOrThrow();
  return toCustomer(row);
}

export async function findCustomer(db: Database, id: string): Promise<Customer | undefined> {
  const row = await db.selectFrom('customers').selectAll().where('id', '=', id).executeTakeFirst();
  return row && toCustomer(row);
}
