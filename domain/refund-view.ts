import { z } from 'zod';
import { Receipt } from './command.ts';
import { Instant, Locale } from './fields.ts';
import { PaymentMethod, Shipment } from './order.ts';
import { Booking, Contact } from './parcel.ts';
import { Payout } from './payout.ts';
import { Outbound, Quote } from './quote.ts';
import { FreightClaim, Goods, PastDecision, ReplacementStage } from './refund-state.ts';
import { Condition, Question, Reason, RemedyName, RequestedLines } from './request.ts';
import { Alarm, AttentionCause, RefundStatus } from './status.ts';

export const RefundAction = z.enum([
  'details',
  'confirm',
  'evidence',
  'dispute',
  'withdraw',
  'pickup',
  'shipment',
  'freight_claim',
]);
export type RefundAction = z.infer<typeof RefundAction>;

/** A refund as the API shows it. */
export const RefundView = z.object({
  id: z.string(),
  workflowId: z.string(),
  workflowUrl: z.string().nullable().describe('Its page in the Temporal Web UI'),
  status: RefundStatus,
  customerId: z.string(),
  orderId: z.string().nullable(),
  conversationId: z.string().nullable(),
  reason: Reason.nullable(),
  condition: Condition.nullable(),
  remedy: RemedyName.describe('What was asked for'),
  share: z.int().nullable(),
  requestedLines: RequestedLines.nullable().describe('The `lines` that were asked for; null for every free unit'),
  quote: Quote.nullable(),
  conditions: z
    .record(Locale, z.array(z.string()))
    .describe('What the quote asks of the goods, such as keeping their tags, while that is still ahead'),
  reply: z.string().describe('The latest text for the customer'),
  locale: Locale,
  asking: z.array(Question).describe('What the customer has been asked for'),
  actions: z.array(RefundAction).describe('What the customer can do now'),
  deadline: z.object({ name: Alarm, at: Instant }).nullable(),
  counterOffer: z.boolean(),
  decisions: z.array(PastDecision),
  evidenceIds: z.array(z.string()),
  return: z
    .object({
      address: Contact,
      atDoor: z.boolean().describe('The customer refuses the parcel instead of posting it'),
      expected: z.array(Goods),
      restOfParcel: z.array(Goods).describe('What else goes back if the parcel is refused, and is then sent again'),
      pickup: Booking.omit({ reference: true })
        .extend({ date: z.string(), from: z.string(), to: z.string() })
        .nullable(),
      pickupFee: z.int().describe('What a pickup takes off the refund. Booking one needs it as `agreedFee`'),
      paidInAdvance: z.boolean().describe('An instant refund, whose case stays open until the goods arrive'),
      debt: z.int().nullable().describe('Of an instant refund, for goods that never came or failed inspection'),
      shipment: Shipment.nullable(),
      received: z.boolean(),
      receipt: Receipt.nullable(),
    })
    .nullable(),
  replacement: z
    .object({
      state: ReplacementStage,
      lines: z.array(Outbound),
      shipment: Shipment.nullable(),
      balances: z.array(z.object({ method: PaymentMethod, amount: z.int(), reference: z.string().optional() })),
    })
    .nullable(),
  freightClaim: FreightClaim.nullable(),
  payouts: z.array(Payout),
  attention: z
    .object({ cause: AttentionCause, code: z.string().optional(), ticketId: z.string(), since: Instant })
    .nullable(),
  hold: z
    .object({ reason: z.literal('chargeback'), since: Instant })
    .nullable()
    .describe('Nothing is paid or released until it ends; the case does not expire'),
  sandbox: z.boolean().describe('True if its money is, or would be, paid by the sandbox'),
  policyVersion: z.string(),
  version: z.int().describe('Rises with every change'),
  statusSince: Instant,
  createdAt: Instant,
  updatedAt: Instant,
});
export type RefundView = z.infer<typeof RefundView>;

export const ThreadMessage = z.object({
  id: z.int(),
  author: z.enum(['customer', 'desk']),
  text: z.string(),
  createdAt: Instant,
});
export type ThreadMessage = z.infer<typeof ThreadMessage>;

export const AuditEvent = z.object({
  id: z.int(),
  at: Instant,
  actor: z.string(),
  event: z.string(),
  data: z.record(z.string(), z.unknown()),
});
export type AuditEvent = z.infer<typeof AuditEvent>;
