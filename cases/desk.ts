import type { Client } from '@temporalio/client';
import type { Logger } from 'pino';
import type { Customer } from '../domain/customer.ts';
import type { Refund } from '../domain/refund.ts';
import type { WholeCurrencies } from '../domain/shop-units.ts';
import { policyFor } from '../policies/markets.ts';
import type { Messages } from '../policies/messages.ts';
import { type Policy, PolicyRules } from '../policies/policy.ts';
import type { EmailSender } from '../providers/email/port.ts';
import type { Providers } from '../providers/selection.ts';
import type { Changes } from '../store/changes.ts';
import { findCustomer } from '../store/customers.ts';
import type { Database } from '../store/database.ts';
import { asBuyerOf } from '../store/order-buyers.ts';
import { storedRules } from '../store/policies.ts';

/** All that a verb may use, wired once for each process. The agent and the connections add their own parts. */
export interface Desk {
  db: Database;
  temporal: Client;
  taskQueue: string;
  /** Where the Temporal Web UI is, for links to it. */
  temporalUiUrl?: string;
  /** Whether the namespace has our search attributes. */
  searchable: boolean;
  approvalSignals: 'any' | 'api-only';
  providers: Providers;
  email?: EmailSender;
  policyDirectory: string;
  /** The policy for new refunds. */
  policy: Policy;
  /** Every policy that has been needed so far, by version. */
  policies: Map<string, Policy>;
  wholeCurrencies: WholeCurrencies;
  messages: Messages;
  changes: Changes;
  log: Logger;
}

/** Inside a transaction, pass it as `db`: the embedded database has only the one connection. */
export async function policyAt(desk: Desk, version: string, db: Database = desk.db): Promise<Policy> {
  const policy = desk.policies.get(version) ?? { ...PolicyRules.parse(await storedRules(db, version)), version };
  desk.policies.set(version, policy);
  return policy;
}

/** The policy that a refund follows, as it stands for its order's market. */
export async function policyOf(desk: Desk, { policyVersion, state }: Refund): Promise<Policy> {
  return policyFor(await policyAt(desk, policyVersion), state.quoted?.order);
}

/** The shop's record, overlaid with what the customer has told us. An opt-out in either one holds. With an order, as its buyer. */
export async function customerOf(desk: Desk, id: string, orderId?: string | null): Promise<Customer> {
  const theirs = await desk.providers.orders.findCustomer(id);
  const ours = await findCustomer(desk.db, id);
  const customer = { ...theirs, ...ours, id, smsOptOut: Boolean(theirs?.smsOptOut || ours?.smsOptOut) };
  return orderId ? asBuyerOf(desk.db, orderId, customer) : customer;
}
