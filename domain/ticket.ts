import { z } from 'zod';
import { Id, Instant, MessageText } from './fields.ts';

export const RefundTicketKind = z.enum([
  'needs_attention',
  'approval_overdue',
  'dispute',
  'receipt_overdue',
  'inspection_overdue',
  'suspicious_waybill',
  'parcel_not_refused',
  'carrier_claim',
  'send_back',
  'stopped_unpaid',
  'freight_review',
  'freight_payout',
  'payout_overdue',
  'resend',
  'store_credit',
  'shipping_withheld',
  'paid_by_hand_too',
  'replacement_reserve',
  'replacement_send',
  'replacement_cancel',
  'dispatch_overdue',
  'balance_payout',
  'reverse_invoice',
  'chargeback',
  'instant_refund_debt',
]);
export type RefundTicketKind = z.infer<typeof RefundTicketKind>;

export const Ticket = z.object({
  id: z.string(),
  kind: z.string(),
  status: z.enum(['open', 'resolved']),
  priority: z.enum(['normal', 'urgent']),
  summary: z.string().describe("In the shop's language"),
  details: z.record(z.string(), z.unknown()),
  customerId: z.string().nullable(),
  orderId: z.string().nullable(),
  refundId: z.string().nullable(),
  conversationId: z.string().nullable(),
  owner: z.string().nullable(),
  unanswered: z.boolean().describe('The customer has written on it since staff last replied'),
  resolution: z.string().nullable().describe('For staff'),
  resolvedBy: z.string().nullable().describe('Such as staff:sup-1; null if it closed by itself'),
  createdAt: Instant,
  resolvedAt: Instant.nullable(),
});
export type Ticket = z.infer<typeof Ticket>;

export const TicketRequest = z.strictObject({
  customerId: Id,
  kind: z.enum([
    'question',
    'complaint',
    'exchange',
    'reship',
    'repair',
    'price_protection',
    'urge_shipping',
    'change_address',
    'invoice',
    'parcel_trace',
    'other',
  ]),
  orderId: Id.optional(),
  text: MessageText.describe('What it is about, for staff. The customer sees the ticket, and not this'),
  priority: Ticket.shape.priority.optional(),
});
export type TicketRequest = z.infer<typeof TicketRequest>;
