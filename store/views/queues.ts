import { z } from 'zod';
import { Receipt } from '../../domain/command.ts';
import { Customer } from '../../domain/customer.ts';
import { Doubt } from '../../domain/doubt.ts';
import { Id, Instant, MessageText, text } from '../../domain/fields.ts';
import { OrderFields, Shipment } from '../../domain/order.ts';
import { Payout } from '../../domain/payout.ts';
import { Outbound, RefundKind, Terms } from '../../domain/quote.ts';
import { RefundView, ThreadMessage } from '../../domain/refund-view.ts';
import { Condition, Reason } from '../../domain/request.ts';
import { AttentionCause, RefundStatus } from '../../domain/status.ts';
import { Ticket } from '../../domain/ticket.ts';

/** Counting stops here, so that a poll costs the same however long a queue grows. */
export const MAX_COUNT = 1000;
const Count = z.int().describe(`${MAX_COUNT} stands for that many or more`);

/** A refund as a row of a list. */
export const RefundSummary = z.object({
  id: z.string(),
  status: RefundStatus,
  customerId: z.string(),
  customerName: z.string().nullable(),
  orderId: z.string().nullable(),
  reason: Reason.nullable(),
  kind: RefundKind.nullable(),
  total: z.int().nullable(),
  currency: z.string().nullable(),
  waybill: z.string().nullable().describe("The return's"),
  onHold: z.boolean().describe('It waits for a chargeback to end'),
  version: z.int(),
  statusSince: Instant,
  createdAt: Instant,
});
export type RefundSummary = z.infer<typeof RefundSummary>;

export const QueueCounts = z.object({
  reviews: Count,
  freightClaims: Count,
  attention: Count,
  manualPayouts: Count,
  otherPayouts: Count.describe('Those of `manualPayouts` whose refund is not in `attention`, such as postage'),
  tickets: Count.describe('Open, or with an answer from the customer'),
});
export type QueueCounts = z.infer<typeof QueueCounts>;

export const Urgency = z
  .enum(['overdue', 'pressing', 'normal'])
  .describe('overdue: past its escalation. pressing: the goods are back already, or may ship at any moment');

export const DecisionBar = z.enum(['not_supervisor', 'opened_it', 'acted_for_customer', 'over_limit']);
export type DecisionBar = z.infer<typeof DecisionBar>;
const CannotDecide = DecisionBar.nullable().describe('Why the signed-in person may not decide it');

export const QueuedReview = RefundSummary.extend({
  quoteId: z.string(),
  reasons: Terms.shape.reasons,
  urgency: Urgency,
  escalatesAt: Instant.nullable(),
  cannotDecide: CannotDecide,
});
export type QueuedReview = z.infer<typeof QueuedReview>;

export const ReviewQueue = z.object({ items: z.array(QueuedReview), total: Count });
export type ReviewQueue = z.infer<typeof ReviewQueue>;

export const QueuedFreightClaim = RefundSummary.extend({
  amount: z.int().describe('The freight claimed'),
  evidenceId: z.string(),
  claimedAt: Instant,
  cannotDecide: CannotDecide,
});
export type QueuedFreightClaim = z.infer<typeof QueuedFreightClaim>;

const ExpectedLine = z.object({ lineId: z.string(), name: z.string(), quantity: z.int() });

/** All that a decision needs. It can be read for a refund in any status. */
export const Review = z.object({
  refund: RefundView.describe('With the quote, the evidence and the decisions so far'),
  order: OrderFields.nullable().describe('As it was read for the quote'),
  customer: Customer,
  openedBy: z.string(),
  thread: z.array(ThreadMessage),
  inspection: z
    .object({
      note: z.string(),
      lines: z.array(ExpectedLine.extend({ arrived: z.int().nullable() })),
      arrivedValue: z.int().nullable().describe('What the units that arrived cost; null if they were not counted'),
    })
    .nullable()
    .describe('Set if the warehouse objected'),
  doubts: z.array(Doubt).describe('What has changed, or speaks against paying. Approving accepts it'),
  maxCounter: z.int().nullable().describe('The most that a counter-offer may be, while it awaits approval'),
  cannotDecide: CannotDecide,
  cannotDecideFreight: CannotDecide,
  paidByHand: z.boolean().describe('Whether finance must pay some of the quote by hand'),
  earlierRefunds: z.array(RefundSummary).describe("The customer's 20 latest other refunds"),
  tickets: z.array(Ticket),
});
export type Review = z.infer<typeof Review>;

/** A return as the warehouse sees it: goods, and no money or names. */
export const ExpectedReturn = z.object({
  refundId: z.string(),
  orderId: z.string(),
  status: RefundStatus,
  receivable: z.boolean().describe('If not, and it has not been received, report the parcel as late'),
  reason: Reason,
  condition: Condition.nullable(),
  expected: z.array(ExpectedLine.extend({ sku: z.string().nullable() })),
  outbound: z.array(Outbound).describe('For an exchange: what goes out once these have passed'),
  paidInAdvance: z.boolean().describe('An instant refund, which its receipt does not release'),
  evidenceIds: z.array(z.string()),
  shipment: Shipment.nullable(),
  atDoor: z.boolean(),
  phoneEnding: z.string().nullable().describe("The sender's last four digits"),
  received: z.boolean(),
  receipt: Receipt.nullable(),
  sendBackTicketId: z.string().nullable().describe('Set if the goods are to go back to the customer'),
  statusSince: Instant,
});
export type ExpectedReturn = z.infer<typeof ExpectedReturn>;

/** A replacement that has been released, and waits to leave. */
export const DueDispatch = z.object({
  refundId: z.string(),
  orderId: z.string(),
  kind: RefundKind.nullable(),
  outbound: z.array(Outbound),
  chargeback: z.boolean().describe('The order has had one since the release, which is open or lost'),
  dispatchBy: Instant.nullable().describe('Null once it has passed'),
  statusSince: Instant,
});
export type DueDispatch = z.infer<typeof DueDispatch>;

export const StrayParcel = z.strictObject({
  trackingNumber: text(64),
  carrier: text(64).optional(),
  refundId: Id.optional().describe('For a late parcel: the refund that no longer awaits it'),
  note: MessageText.optional(),
});
export type StrayParcel = z.infer<typeof StrayParcel>;

export const AttentionGroup = z.object({
  cause: AttentionCause,
  count: z.int(),
  retryable: z.boolean().describe('False where a person has to record something instead'),
  items: z
    .array(RefundSummary.extend({ code: z.string().nullable(), ticketId: z.string() }))
    .describe('The 50 that have waited longest'),
});
export type AttentionGroup = z.infer<typeof AttentionGroup>;

export const RetryOutcome = z.object({
  retried: z.int(),
  failed: z.int().describe('Those of `retried` that need attention again'),
  working: z.int().describe('Those of `retried` that were still at work after 10 seconds'),
  remaining: z.int().describe('Not yet asked to retry; call again for these'),
});
export type RetryOutcome = z.infer<typeof RetryOutcome>;

export const ManualPayout = Payout.extend({
  customerId: z.string(),
  customerName: z.string().nullable(),
  createdAt: Instant,
});
export type ManualPayout = z.infer<typeof ManualPayout>;
