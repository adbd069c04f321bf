import { z } from 'zod';
import { Claim, UnitRange } from './claim.ts';
import { Decision, Receipt } from './command.ts';
import { Doubt } from './doubt.ts';
import { Instant, Locale } from './fields.ts';
import { Order, Payment, Shipment } from './order.ts';
import { Booking, Parcels, PickupRequest } from './parcel.ts';
import { Product } from './product.ts';
import { Outbound, Terms } from './quote.ts';
import { Question, QuoteRequest, Reason } from './request.ts';
import type { ActorName } from './staff.ts';
import { Alarm, AttentionCause, RefundStatus, Step } from './status.ts';

const Alarms = z.partialRecord(Alarm, Instant);

export const Goods = z.object({ lineId: z.string(), name: z.string(), quantity: z.int(), sku: z.string().optional() });
export type Goods = z.infer<typeof Goods>;

/** The quote that stands, with the order as it was read for it. */
export const Quoted = z.object({
  id: z.string(),
  terms: Terms,
  claim: Claim,
  order: Order,
  reason: Reason,
  confirmed: z.boolean(),
  approvedBy: z.string().optional(),
  countered: z.boolean(),
  /** What its review was opened on, and an approval therefore waives. */
  doubts: z.array(Doubt).default([]),
  /** What else would go back with a parcel that the customer is asked to refuse. */
  restOfParcel: z.array(Goods).default([]),
});
export type Quoted = z.infer<typeof Quoted>;

const Lookup = z.object({
  order: Order.optional(),
  choices: z.array(Order),
  parcels: Parcels,
  at: Instant.optional(),
  products: z.array(Product).optional(),
  ordersPlaced: z.int().optional(),
  /** The parcels of replacements that have been sent for the order. */
  replacements: z.array(Shipment).optional(),
});
export type Lookup = z.infer<typeof Lookup>;

export const Attention = z.object({
  cause: AttentionCause,
  code: z.string().optional(),
  ticketId: z.string(),
  since: Instant,
  resume: z.object({ status: RefundStatus, step: Step.optional(), alarms: Alarms, reply: z.string() }),
});

export const ReturnTrip = z.object({
  /** The goods go back by the customer refusing the parcel. */
  atDoor: z.boolean().default(false),
  pickup: PickupRequest.optional(),
  /** When the courier who is booked comes, while a request for another time has not replaced that booking. */
  bookedFor: z.object({ date: z.string(), from: z.string(), to: z.string() }).optional(),
  pickupRound: z.int().default(0),
  booking: Booking.optional(),
  afterCancelling: z.enum(['rebook', 'withdraw', 'expire', 'carry_on']).optional(),
  /** Polls of the carrier that the timer has begun since one last answered. */
  polls: z.int().default(0),
  postingOverdue: z.boolean().default(false),
  shipment: Shipment.optional(),
  postedAt: Instant.optional(),
  deliveredAt: Instant.optional(),
  /** The customer hears how to send the goods back only once what has not shipped has been seen to. */
  stopFirst: z.boolean().default(false),
  /** Stops that came too late. Each later one has a key of its own. */
  stopsMissed: z.int().default(0),
  /** The lines that the shop was asked to stop, if not all. */
  stopLines: z.array(z.string()).optional(),
  /** Those of a cancellation that came too late. */
  missedLines: z.array(z.string()).optional(),
  /** The lines that the carrier is bringing back unopened, each with its waybill. */
  refused: z.record(z.string(), z.string()).default({}),
  /** The units that the warehouse did not find in the parcel. */
  missing: z.array(UnitRange).default([]),
  /** An instant refund, which does not wait for the goods. */
  advance: z.enum(['granted', 'denied', 'paid']).optional(),
  /** What was paid in advance for goods that never came, or failed inspection. */
  debt: z.int().optional(),
  /** The warehouse has the goods, or the rules take it that it does. */
  received: z.boolean().default(false),
  receipt: Receipt.optional(),
});

/** It pays, or has paid, without waiting for the goods. */
export function isInstant({ advance }: z.infer<typeof ReturnTrip>): boolean {
  return advance === 'granted' || advance === 'paid';
}

export const FreightClaim = z.object({
  amount: z.int(),
  evidenceId: z.string(),
  state: z.enum(['awaiting_approval', 'approved', 'rejected']),
});

/** A difference that the shop's checkout has collected, and how much of it is to go back. */
const Balance = Payment.safeExtend({ back: z.int() });
export type Balance = z.infer<typeof Balance>;

export const ReplacementStage = z.enum(['reserving', 'reserved', 'releasing', 'released', 'cancelled']);

const Replacement = z.object({
  state: ReplacementStage.optional(),
  /** What the shop was asked to reserve. */
  lines: z.array(Outbound).default([]),
  /** Reservations that found no stock. Each later one has a key of its own. */
  round: z.int().default(0),
  /** The difference that was last asked for. */
  due: z.int().optional(),
  balances: z.array(Balance).default([]),
});

/** The shop has, or may have, stock set aside that must be either released or cancelled. */
export function isSetAside({ state }: z.infer<typeof Replacement>): boolean {
  return state === 'reserving' || state === 'reserved' || state === 'releasing';
}

export const PastDecision = z.object({ ...Decision.shape, at: Instant });

const Unread = z.object({
  text: z.string(),
  first: z.boolean(),
  commandId: z.string().optional(),
  actor: z.custom<ActorName>().optional(),
  shownQuoteId: z.string().optional(),
});

/** Finding out what the customer wants. */
const Intake = z.object({
  /** A message that has yet to be understood. The first one only fills in what the request's fields left open. */
  unread: Unread.optional(),
  /** Messages that may name items, kept until there is an order to match them against. */
  mentions: z.array(z.object({ text: z.string() })).default([]),
  itemsUnclear: z.boolean().default(false),
  /** The lines that the customer was last asked to choose from, in the order shown. */
  listedLines: z.array(z.string()).default([]),
  /** The same for orders. */
  listedOrders: z.array(z.string()).default([]),
  /** The same for variants. */
  listedSkus: z.array(z.string()).default([]),
  /** What each of those was called. */
  labels: z.array(z.string()).default([]),
  /** Prices and stock as they were read for the quote. */
  products: z.array(Product).default([]),
  /** How many units each listed line has left. */
  counts: z.array(z.int()).default([]),
  /** How many orders the customer had placed lately, if the policy judges their returns by that. */
  ordersPlaced: z.int().optional(),
  /** Why the customer is about to be quoted afresh; said together with that quote. */
  preface: z.enum(['just_shipped', 'just_sold_out', 'dispute_quoted', 'order_switched']).optional(),
  asked: z.array(Question).default([]),
  /** How many times running that has been asked. */
  timesAsked: z.int().default(0),
  /** The customer has objected or hesitated since the quote, so "ok" does not confirm it. */
  doubted: z.boolean().default(false),
  disputed: z.boolean().default(false),
  /** When the request became what it is, if later than the opening. Windows are judged at this time. */
  askedAt: Instant.optional(),
});

/** What the customer has been offered, and has said yes to. */
const Consent = z.object({
  quoteCount: z.int().default(0),
  /** What the customer had confirmed, while a counter-offer stands in its place. */
  beforeCounter: Quoted.optional(),
  confirmedQuoteIds: z.array(z.string()).default([]),
  /** The customer's latest yes. Anything less needs another. */
  agreed: Terms.pick({ total: true, cash: true, currency: true, due: true }).optional(),
});

/** What a supervisor goes by, and has decided. */
const Review = z.object({
  evidenceIds: z.array(z.string()).default([]),
  /** Staff who have spoken for the customer, and so may not also decide. */
  proxies: z.array(z.string()).default([]),
  decisions: z.array(PastDecision).default([]),
});

/** What the refund knows beside its rows of payouts. */
const Ledger = z.object({
  hasPayouts: z.boolean().default(false),
  /** When the facts were read on which the door last let payouts through. */
  permittedAt: Instant.optional(),
  /** The door objects to a payout, and waits for the gateway to say whether it has gone already. */
  settling: z.boolean().default(false),
  /** Shipping that has passed to this refund, store credit that was accepted, and finance's word: each for the door. */
  shippingDue: z.boolean().default(false),
  creditId: z.string().optional(),
  byHand: z.object({ payoutId: z.string(), reference: z.string() }).optional(),
  freightClaim: FreightClaim.optional(),
  /** The order's books when a change in them last sent the freight claim to review. */
  freightBooks: z.string().optional(),
  payoutChecks: z.int().default(0),
  /** It has come to the door while its order has an open chargeback, and waits for that to end. */
  heldSince: Instant.optional(),
  invoiceReversed: z.boolean().optional(),
});

const Notices = z.object({
  count: z.int().default(0),
  unsent: z.array(z.string()).default([]),
  /** The customer has been told that the refund is accepted. */
  announced: z.boolean().default(false),
});

/** Stored as JSON with each refund, and read by every later version: a field added here needs a default. */
export const RefundState = z.object({
  step: Step.optional(),
  /** The command whose outcome depends on the step under way. */
  commandId: z.string().optional(),
  /** What the shop and the carrier last said, until the step that asked has used it. */
  lookup: Lookup.optional(),
  alarms: Alarms.default({}),
  attention: Attention.optional(),
  locale: Locale,
  reply: z.string().default(''),

  request: QuoteRequest.partial().extend({ orderId: z.string().optional() }),
  intake: Intake.prefault({}),
  quoted: Quoted.optional(),
  consent: Consent.prefault({}),
  review: Review.prefault({}),
  stop: z.enum(['asked', 'stopped', 'too_late']).optional(),
  trip: ReturnTrip.prefault({}),
  replacement: Replacement.prefault({}),
  ledger: Ledger.prefault({}),
  notices: Notices.prefault({}),
});
export type RefundState = z.infer<typeof RefundState>;
