import { z } from 'zod';
import { Instant } from './fields.ts';
import { Payment, Shipment } from './order.ts';
import { CouponAction, PaymentPart, type Terms } from './quote.ts';

/** The units of a line from position `from` up to, not including, `to`. */
export const UnitRange = z.object({ lineId: z.string(), from: z.int(), to: z.int() });
export type UnitRange = z.infer<typeof UnitRange>;

export const ClaimedPart = PaymentPart.extend({
  /** How much of a points payment's part came back for goods rather than for shipping. */
  forGoods: z.int(),
  /** By this its payment is still known if the shop gives it another id. */
  drawnOn: z.object({ method: z.string(), position: z.int() }).optional(),
});
export type ClaimedPart = z.infer<typeof ClaimedPart>;

/** What `each` of these units gives back, or below 0 what a balance adds to it. The database holds their sum to `cap`. */
const Draw = UnitRange.extend({ each: z.int(), cap: z.int() });
export type Draw = z.infer<typeof Draw>;

/** What is sent in place of these units. Another product has its `price`, a variant perhaps an `extra`; both with tax. */
const Swap = UnitRange.extend({
  sku: z.string(),
  name: z.string(),
  price: z.int().optional(),
  extra: z.int(),
  /** Whichever of the two it has, before tax. */
  net: z.int().default(0),
});
export type Swap = z.infer<typeof Swap>;

const Dispatch = z.object({ shipment: Shipment.optional(), at: Instant });

/** A replacement that the customer holds in place of these units. */
const StandIn = UnitRange.extend({ sku: z.string(), name: z.string(), sent: Dispatch });
export type StandIn = z.infer<typeof StandIn>;

/** What a remedy takes from its order once confirmed: all that later quotes need to know of it. */
export const Claim = z.object({
  /** Later than every claim that had these units before. */
  turn: z.int().default(0),
  units: z.array(UnitRange),
  draws: z.array(Draw).default([]),
  /** What goes back to the order's own payments for the units. */
  goods: z.int(),
  shipping: z.int(),
  shippingCap: z.int().optional(),
  fees: z.array(z.object({ feeId: z.string(), amount: z.int(), cap: z.int() })).default([]),
  /** What the shop keeps of it for booking the courier. */
  pickupFee: z.int().optional(),
  parts: z.array(ClaimedPart),
  coupons: z.array(CouponAction),
  /** The ground on which the order's shipping may still fall to this refund. */
  shippingGround: z.enum(['merchant_fault', 'cancellation', 'withdrawal']).nullable(),
  /** Which fees fall to it if it takes the order's last unit. */
  feeGround: z.enum(['all', 'always_returned']).optional(),
  /** False for a counter-offer that lets the customer keep the goods. */
  restoresCoupons: z.boolean(),
  /** Set if the customer goes on having the units, or their replacement. */
  keptAs: z.enum(['fault', 'goodwill', 'late_delivery', 'price_drop', 'exchange', 'reship']).optional(),
  /** What it uses of the limits on paying without review: for goodwill, or for keeping goods of a category. */
  allowances: z.array(z.object({ category: z.string().optional(), amount: z.int() })).default([]),
  swaps: z.array(Swap).default([]),
  /** The difference that the customer paid for the swaps. */
  balance: Payment.optional(),
  sent: Dispatch.optional(),
  /** Those of its units that are earlier replacements. */
  standIns: z.array(StandIn).default([]),
  /** Its payouts are written, so it can no longer give its units back. */
  paying: z.boolean(),
  /** It has been paid or dispatched, so units that are kept are free for another remedy. */
  done: z.boolean().default(false),
  /** Set while it is back in review with part of it paid: no new price takes that part away. */
  gone: z.array(ClaimedPart).optional(),
  /** A lost chargeback, which names no units. */
  lost: z.boolean().optional(),
});
export type Claim = z.infer<typeof Claim>;

/** A quote's terms, with the claim that confirming it would make. */
export interface Offer {
  terms: Terms;
  claim: Claim;
}

const BALANCE = 'exchange:';

export function balanceIdOf(refundId: string, count: number): string {
  return `${BALANCE}${refundId}:${count}`;
}

/** It goes back to the difference that an exchange collected, which is outside the order's books. */
export function isOnBalance({ paymentId }: { paymentId: string }): boolean {
  return paymentId.startsWith(BALANCE);
}

/** Money that the customer's bank has taken back. */
export function lostClaim({ paymentId, amount }: { paymentId: string; amount: number }): Claim {
  const nothing = { units: [], goods: 0, shipping: 0, coupons: [], shippingGround: null, restoresCoupons: false };
  return Claim.parse({ ...nothing, parts: [{ paymentId, amount, forGoods: 0 }], paying: true, lost: true });
}
