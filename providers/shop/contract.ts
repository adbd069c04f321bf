import { z } from 'zod';
import { CustomerDetails } from '../../domain/customer.ts';
import { Id, Instant } from '../../domain/fields.ts';
import { Amount, Currency } from '../../domain/money.ts';
import { Order } from '../../domain/order.ts';
import { ChangeAnswer } from '../../domain/order-change.ts';
import { Product } from '../../domain/product.ts';
import { ReplacementAnswer } from '../../domain/replacement.ts';
import { RequestedLines } from '../../domain/request.ts';
import type { Wallet } from '../wallet/port.ts';
import { StockItem } from './stock.ts';

export const ShopCustomer = CustomerDetails.extend({ id: Id });

export const OrderList = z.object({ orders: z.array(Order).describe('Newest first') });

export const StockList = z.object({ items: z.array(StockItem).describe('Best match first') });

export const NotFound = z
  .object({ code: z.literal('not_found') })
  .describe('A 404 without this body counts as a failure, since it may come from a proxy or a wrong address');

export const ShipmentStop = z.object({
  key: z.string().describe('The same key stops its units once, and gets the same answer again'),
  orderId: Id,
  lines: RequestedLines,
});
export type ShipmentStop = z.infer<typeof ShipmentStop>;

export const StopResult = z.object({
  outcome: z
    .enum(['stopped', 'already_shipped', 'ask_staff'])
    .describe('stopped: none of these units will leave. already_shipped: some have left, and none was stopped'),
});
export type StopResult = z.infer<typeof StopResult>;

/** Few enough that the longest SKUs in ASCII fit in a request line. */
export const SKUS_A_REQUEST = 20;

export const ProductList = z.object({
  products: z.array(Product.extend({ stock: z.int().transform((stock) => Math.max(0, stock)) })),
});

export const ReplacementResult = z.object({ outcome: ReplacementAnswer });

export const OrderChangeResult = z.object({ outcome: ChangeAnswer });

const Owner = z.object({ orderId: Id, customerId: Id });

export const PointsReturn = Owner.extend({
  paymentId: Id,
  points: z.int().min(0).optional().describe("Absent only if the order's payment gave no count of points"),
  amount: Amount.describe('What the points are worth, in minor units'),
  currency: Currency,
});

export const CouponRestore = Owner.extend({ discountId: Id });

export const CreditGrant = Owner.extend({ paymentId: Id, amount: Amount, currency: Currency });

export const WalletResult = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('paid'), reference: Id.optional() }),
  z.object({ outcome: z.literal('pending'), reference: Id.optional() }),
  z.object({
    outcome: z.literal('declined'),
    code: z.string().regex(/^[A-Za-z][\w.-]{0,63}$/, 'expected a code such as account_closed'),
    final: z.boolean().describe('True only if this key has given nothing and never will'),
  }),
]);
export type WalletResult = z.infer<typeof WalletResult>;

/** Each is written with PUT and read with GET at `{path}/{key}`. */
export const WALLET_ROUTES = {
  points: { path: '/wallet/points', body: PointsReturn },
  coupon: { path: '/wallet/coupons', body: CouponRestore },
  store_credit: { path: '/wallet/credits', body: CreditGrant },
} as const satisfies Record<keyof Wallet, { path: string; body: z.ZodType }>;

export const WebhookPayload = z.object({
  type: z.string().describe('Ignore types that you do not know'),
  timestamp: Instant.describe('When it happened, which may be long before its delivery'),
  data: z.record(z.string(), z.unknown()),
});
export type WebhookPayload = z.infer<typeof WebhookPayload>;
