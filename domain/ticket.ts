import { z } from 'zod';
import { Instant } from './fields.ts';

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
  resolution: z.string().nullable(),
  createdAt: Instant,
  resolvedAt: Instant.nullable(),
});
export type Ticket = z.infer<typeof Ticket>;
