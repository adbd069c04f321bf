import { z } from 'zod';
import { Id } from '../../domain/fields.ts';
import type { Order } from '../../domain/order.ts';
import type { Environment } from '../../domain/settings.ts';
import { claimsOn } from '../../store/claims.ts';
import type { Database } from '../../store/database.ts';
import { payoutsOnOrder } from '../../store/order-origins.ts';
import type { OrderSource } from '../orders/port.ts';
import type { PayoutRoute } from '../payments/port.ts';
import { ProviderFailure } from '../provider.ts';
import { type Ask, gid, SHOPIFY, shopifyApi } from './api.ts';
import { changeOrder } from './changes.ts';
import { findCustomer, ownerOf } from './customers.ts';
import { stopUnits } from './fulfilment.ts';
import { ownAmounts } from './notes.ts';
import { orderNamed, ordersOfCustomer, readOrder, requireOrder, type ShopifyOrder } from './order-queries.ts';
import { findProducts, searchProducts } from './products.ts';
import { createRefund, queryRefund } from './refunds.ts';
import { REPLACEMENT_TAG, replace } from './replacements.ts';
import { shopifySettings } from './settings.ts';
import { customerIdOf, isRemoved, toOrder } from './to-order.ts';
import { readWebhook } from './webhooks.ts';

/** Every turn of a chat lists them, and Shopify charges for each. */
const MOST_LISTED = 20;

const NEEDED = [
  'write_orders',
  'read_customers',
  'read_products',
  'read_locations',
  'write_merchant_managed_fulfillment_orders',
];
const WANTED = ['read_all_orders', 'write_draft_orders', 'read_shopify_payments_disputes'];

export const SCOPE_QUERIES = {
  scopes: {
    text: 'query Scopes { app: currentAppInstallation { accessScopes { handle } } }',
    reply: z.object({ app: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }) }),
  },
  personal: {
    text: `query Personal { orders(first: 1) { nodes {
      email phone shippingAddress { address1 zip } customer { firstName defaultEmailAddress { emailAddress } } } } }`,
    reply: z.unknown(),
  },
};

async function lacking(ask: Ask, scopes: readonly string[]): Promise<string | undefined> {
  const granted = (await ask(SCOPE_QUERIES.scopes)).app.accessScopes.map(({ handle }) => handle);
  const missing = scopes.filter(
    (scope) => !granted.includes(scope) && !granted.includes(scope.replace('read_', 'write_')),
  );
  return missing.length > 0 ? `missing_scopes (${missing.join(', ')})` : undefined;
}

/** One order that we cannot take, such as one of 600 lines, does not hide the customer's others. */
function unlessMalformed(error: unknown): undefined {
  if (!(error instanceof ProviderFailure)) throw error;
}

export interface Shopify {
  orders: OrderSource;
  payments: PayoutRoute;
}

/** Shopify's client is loaded with the first request. */
export function shopifyFrom(environment: Environment, db: Database): Shopify | undefined {
  const settings = shopifySettings(environment);
  if (!settings) return undefined;
  const open = shopifyApi(settings);
  const webhookSecret = settings.SHOPIFY_WEBHOOK_SECRET ?? settings.SHOPIFY_CLIENT_SECRET;

  async function probe(): Promise<void> {
    const ask = open();
    const missing = await lacking(ask, NEEDED);
    if (missing) throw new ProviderFailure(SHOPIFY, missing);
    // Buyers' details are a grant of their own, which no scope shows.
    await ask(SCOPE_QUERIES.personal).catch((error: unknown) => {
      const isDenied = error instanceof ProviderFailure && error.code === 'ACCESS_DENIED';
      throw isDenied ? new ProviderFailure(SHOPIFY, 'no_access_to_protected_customer_data') : error;
    });
  }

  async function asOrder(order: ShopifyOrder | undefined): Promise<Order | undefined> {
    if (!order || order.tags.includes(REPLACEMENT_TAG)) return undefined;
    const payouts = order.refunds.length > 0 ? await payoutsOnOrder(db, order.name) : [];
    const claims = order.lines.some((line) => isRemoved(order, line)) ? await claimsOn(db, order.name) : [];
    const claimed = claims.flatMap(({ units }) => units.map(({ lineId }) => lineId));
    return toOrder(order, ownAmounts(order, payouts), claimed);
  }

  const orders: OrderSource = {
    name: SHOPIFY,
    probe,
    missingRights: () => lacking(open(), WANTED),
    findOrder: async (id) => (Id.safeParse(id).success ? asOrder(await orderNamed(open(), id)) : undefined),
    async listOrders(customerId, limit) {
      const { customer, order } = ownerOf(customerId) ?? {};
      const found = customer
        ? await ordersOfCustomer(open(), customer, Math.min(limit, MOST_LISTED))
        : [order ? await readOrder(open(), gid('Order', order)) : undefined];
      const own = await Promise.all(
        found
          .filter((one) => one && customerIdOf(one) === customerId)
          .map((one) => asOrder(one).catch(unlessMalformed)),
      );
      return own.filter((one) => one !== undefined);
    },
    findCustomer: (id) => findCustomer(open(), id),
    findProducts: (order, skus) => findProducts(open(), order, skus),
    searchProducts: (order, words) => searchProducts(open(), order, words),
    async stopShipment(stop) {
      const ask = open();
      return stopUnits(ask, await requireOrder(ask, stop.orderId), stop);
    },
    changeOrder: (change) => changeOrder(open(), change),
    replace: (request) => replace(open(), db, request),
  };

  const payments: PayoutRoute = {
    name: SHOPIFY,
    source: SHOPIFY,
    minimumGapMs: 0,
    probe,
    missingRights: async () => (webhookSecret ? undefined : 'no_webhook_secret'),
    create: (payout) => createRefund(open(), payout),
    query: (payout) => queryRefund(open(), payout),
    readCallback: (callback) => readWebhook(open, webhookSecret, callback),
  };
  return { orders, payments };
}
