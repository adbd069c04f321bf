import type { Progress, Stage } from '../../domain/progress.ts';
import type { RefundStatus, Step } from '../../domain/status.ts';

/** A step or a status that no stage claims does not compile. */
const DOES: Readonly<Record<Step, Stage>> = {
  understand: 'understanding',
  quote: 'quote',
  confirm: 'consent',
  reserve: 'reservation',
  cancel_replacement: 'reservation',
  release: 'dispatch',
  stop_shipment: 'stop',
  book_pickup: 'goods',
  cancel_pickup: 'goods',
  ask_carrier: 'goods',
  reread_order: 'payout',
  pay: 'payout',
  check_payouts: 'payout',
};

const WAITS_IN: Readonly<Record<RefundStatus, Stage>> = {
  collecting: 'quote',
  refused: 'quote',
  awaiting_confirmation: 'consent',
  awaiting_evidence: 'evidence',
  awaiting_approval: 'approval',
  awaiting_payment: 'payment',
  awaiting_dispatch: 'dispatch',
  awaiting_return: 'goods',
  awaiting_receipt: 'goods',
  needs_attention: 'person',
  paying: 'payout',
  // One that has ended still answers a late signal, and watches a payout that is under way.
  completed: 'payout',
  rejected: 'payout',
  withdrawn: 'payout',
  expired: 'payout',
};

/** Work comes first, so that no SMS holds up money, and the SMS before any wait. */
export function stageAt({ step, noticeId, status }: Pick<Progress, 'step' | 'noticeId' | 'status'>): Stage {
  if (step) return DOES[step];
  return noticeId ? 'notice' : WAITS_IN[status];
}
