import { z } from 'zod';

export const RefundStatus = z.enum([
  'collecting',
  'awaiting_confirmation',
  'awaiting_evidence',
  'awaiting_approval',
  'awaiting_payment',
  'awaiting_return',
  'awaiting_receipt',
  'paying',
  'awaiting_dispatch',
  'completed',
  'refused',
  'needs_attention',
  'rejected',
  'withdrawn',
  'expired',
]);
export type RefundStatus = z.infer<typeof RefundStatus>;

/** Between these a confirmed refund goes as its facts call for, since a changed order may call for any of them again. */
const HOLDING_UNITS = [
  'awaiting_evidence',
  'awaiting_approval',
  'awaiting_confirmation',
  'awaiting_payment',
  'awaiting_return',
  'paying',
] as const;

/** `needs_attention` is left out: it interrupts a status, and the refund later resumes in that same one. */
const NEXT: Readonly<Record<RefundStatus, readonly RefundStatus[]>> = {
  collecting: ['awaiting_confirmation', 'refused', 'withdrawn', 'expired'],
  awaiting_confirmation: [...HOLDING_UNITS, 'collecting', 'refused', 'withdrawn', 'expired'],
  awaiting_evidence: [...HOLDING_UNITS, 'withdrawn', 'expired'],
  awaiting_approval: [...HOLDING_UNITS, 'collecting', 'rejected', 'withdrawn', 'expired'],
  awaiting_payment: [...HOLDING_UNITS, 'withdrawn', 'expired'],
  awaiting_return: [...HOLDING_UNITS, 'awaiting_receipt', 'withdrawn', 'expired'],
  awaiting_receipt: ['awaiting_return', 'awaiting_approval', 'awaiting_confirmation', 'paying'],
  // To a new quote if a cancellation came too late, and back to its goods after an instant refund.
  paying: [...HOLDING_UNITS, 'awaiting_receipt', 'awaiting_dispatch', 'completed', 'collecting'],
  awaiting_dispatch: ['completed', 'paying'],
  // A gateway may report, days later, that a payout failed after all.
  completed: ['paying'],
  refused: ['collecting', 'awaiting_confirmation'],
  needs_attention: [],
  rejected: [],
  withdrawn: [],
  expired: [],
};

export function canMove(from: RefundStatus, to: RefundStatus): boolean {
  return NEXT[from].includes(to);
}

export function endedUnpaid(status: RefundStatus): boolean {
  return status === 'rejected' || status === 'withdrawn' || status === 'expired';
}

export function isPastPaying(status: RefundStatus): boolean {
  return status === 'completed' || status === 'awaiting_dispatch';
}

export function isSettled(status: RefundStatus): boolean {
  return status === 'completed' || status === 'refused' || endedUnpaid(status);
}

export const AttentionCause = z.enum([
  'order_service',
  'logistics',
  'payout_failed',
  'payout_declined',
  'manual_payout',
  'stop_unconfirmed',
  'replacement_failed',
  'run_stopped',
  'internal_error',
]);
export type AttentionCause = z.infer<typeof AttentionCause>;

/** Work that a refund needs before it can wait for anyone. */
export const Step = z.enum([
  'understand',
  'quote',
  'confirm',
  'book_pickup',
  'cancel_pickup',
  'ask_carrier',
  'reread_order',
  'stop_shipment',
  'reserve',
  'release',
  'cancel_replacement',
  'pay',
  'check_payouts',
]);
export type Step = z.infer<typeof Step>;

/** Each is also the name of its duration in the policy. */
export const Alarm = z.enum([
  'details',
  'confirmation',
  'evidence',
  'dispute',
  'approvalReminder',
  'approvalEscalation',
  'balance',
  'dispatch',
  'posting',
  'receipt',
  'inspectionReminder',
  'inspection',
  'carrierCheck',
  'payoutCheck',
]);
export type Alarm = z.infer<typeof Alarm>;
