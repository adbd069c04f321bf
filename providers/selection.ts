import { z } from 'zod';
import type { PayoutMethod } from '../domain/payout.ts';
import { type Environment, readSettings, SettingsError } from '../domain/settings.ts';
import type { WholeCurrencies } from '../domain/shop-units.ts';
import type { Database } from '../store/database.ts';
import { logisticsFrom } from './logistics/carriers.ts';
import type { Logistics } from './logistics/port.ts';
import { storedTraces } from './logistics/stored-traces.ts';
import { builtInOrders } from './orders/built-in.ts';
import type { OrderSource } from './orders/port.ts';
import { severalSources } from './orders/several.ts';
import { gatewaysFrom } from './payments/gateways.ts';
import type { PayoutRoute } from './payments/port.ts';
import { sandboxLogistics } from './sandbox/logistics.ts';
import { sandboxOrders } from './sandbox/orders.ts';
import { sandboxCoupons, sandboxPayments } from './sandbox/payments.ts';
import { sandboxSms } from './sandbox/sms.ts';
import { shopFrom } from './shop/connection.ts';
import type { StockSource } from './shop/stock.ts';
import { shopifyFrom } from './shopify/connection.ts';
import type { SmsSender } from './sms/port.ts';
import { smsSenderFrom } from './sms/senders.ts';

const Part = z.enum(['orders', 'payments', 'wallet', 'sms', 'logistics']);
type Part = z.infer<typeof Part>;

const Settings = z.object({
  SANDBOX: z
    .string()
    .transform((list) => (list.trim() === 'all' ? Part.options : list.split(',').map((part) => part.trim())))
    .pipe(z.array(z.enum(Part.options, `expected all, or a list of ${Part.options.join(', ')}`)))
    .default([]),
  MANUAL_PAYOUTS: z.stringbool('expected true or false').default(false),
});

export interface Providers {
  orders: OrderSource;
  /** The same orders for a quick check of a request. It never uses up a sandbox fault meant for the workflow. */
  orderCheck: OrderSource;
  /** What `orders` is made of, if more than one, in the order in which they are asked. */
  sources?: OrderSource[];
  /** A method with no route is paid by hand. */
  payouts: Partial<Record<PayoutMethod, PayoutRoute>>;
  sms?: SmsSender;
  logistics?: Logistics;
  stock?: StockSource;
  /** The parts that only pretend. */
  sandboxed: Part[];
}

/**
 * A part with settings is real. One without is the sandbox if SANDBOX names it, or in a trial where no real money
 * moves; once a gateway is set, nothing may pretend by default to have paid, stopped or told anyone.
 */
export function selectProviders(
  environment: Environment,
  db: Database,
  mode: 'trial' | 'production',
  whole?: WholeCurrencies,
): Providers {
  const { SANDBOX, MANUAL_PAYOUTS } = readSettings(Settings, environment);
  const shopify = shopifyFrom(environment, db);
  const gateways = { ...gatewaysFrom(environment), ...(shopify && { shopify: shopify.payments }) };
  const store = builtInOrders(db);
  const shop = shopFrom(environment, store, whole);
  const real = { sms: smsSenderFrom(environment), logistics: logisticsFrom(environment, storedTraces(db)) };

  const realMoney = MANUAL_PAYOUTS || Object.keys(gateways).length > 0;
  const configured: Record<Part, unknown> = { orders: shop ?? shopify, wallet: shop, payments: realMoney, ...real };
  const sandboxed = Part.options.filter(
    (part) => !configured[part] && (SANDBOX.includes(part) || (mode === 'trial' && !realMoney)),
  );
  const pretends = (part: Part): boolean => sandboxed.includes(part);
  if (!realMoney && !pretends('payments')) {
    throw new SettingsError(
      'No payment gateway is set. Set WECHAT_*, ALIPAY_*, STRIPE_* or SHOPIFY_*; or MANUAL_PAYOUTS=true if finance pays every refund; or SANDBOX=payments to move no money',
    );
  }

  const payments = sandboxPayments(db);
  const sources = (shop ?? shopify) && [shopify?.orders, shop?.orders, store].filter((source) => source !== undefined);
  const orderCheck = sources ? severalSources(db, sources) : store;
  return {
    orders: pretends('orders') ? sandboxOrders(db) : orderCheck,
    orderCheck,
    sources,
    payouts: {
      ...(pretends('payments')
        ? { wechat: payments, alipay: payments, stripe: payments, shopify: payments }
        : gateways),
      ...(pretends('wallet') ? { points: payments, store_credit: payments, coupon: sandboxCoupons(db) } : shop?.wallet),
    },
    sms: pretends('sms') ? sandboxSms(db) : real.sms,
    logistics: pretends('logistics') ? sandboxLogistics(db) : real.logistics,
    stock: shop?.stock,
    sandboxed,
  };
}
