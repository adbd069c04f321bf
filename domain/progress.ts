import type { Terms } from './quote.ts';
import type { Alarm, AttentionCause, RefundStatus, Step } from './status.ts';

/** What a refund that holds its units may still lack, in the order in which it is seen to. */
export type Need = 'reservation' | 'evidence' | 'approval' | 'consent' | 'payment' | 'stop' | 'goods' | 'payout';

/** The stages of the workflow: one for each need, and those before, between and beside them. */
export type Stage = 'understanding' | 'quote' | Need | 'dispatch' | 'notice' | 'person';

/** All that the workflow knows of its refund. It is recorded in history, so it holds ids, codes and amounts only. */
export interface Progress {
  refundId: string;
  orderId: string | null;
  status: RefundStatus;
  live: boolean;
  step?: Step;
  payouts: { id: string; action: 'send' | 'check' }[];
  noticeId?: string;
  alarm?: { name: Alarm; inMs: number };
  quote?: { id: string } & Pick<Terms, 'kind' | 'total' | 'currency' | 'reasons'> &
    Partial<Pick<Terms, 'due'>> & { outbound?: { sku: string; quantity: number }[] };
  attention?: { cause: AttentionCause; code?: string; ticketId: string };
  /** An open chargeback keeps it from paying. */
  held?: boolean;
  paidInAdvance?: boolean;
  /** Why the latest signal was ignored; Temporal itself reports every signal as delivered. */
  ignored?: string;
  /** Whether the namespace has our search attributes; setting one that it lacks would wedge the run. */
  searchable: boolean;
}

/** A signal as it came, not yet validated. */
export interface Signal {
  /** Its place among its run's signals, which a reset that applies them again does not change. */
  place: string;
  name: string;
  payload: unknown;
}

/** The failure type of an activity that could not reach our own database, which never counts against a provider. */
export const DATABASE_UNAVAILABLE = 'DatabaseUnavailable';
