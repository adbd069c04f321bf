import type { Ticket } from './ticket.ts';

/** Each stands for something that a refund or chat still waits for, and closing it would only hide that. */
const CLOSED_BY: Readonly<Record<string, string>> = {
  needs_attention: 'its refund resumes',
  freight_review: 'the freight claim is decided',
  freight_payout: 'the payout is recorded',
  handover: 'its chat is handed back',
};

/** What closes a ticket that no person may resolve. */
export function closedBy({ kind, refundId, conversationId, details }: Ticket): string | undefined {
  if (details.changeId) return 'its order change has a result';
  return refundId || conversationId ? CLOSED_BY[kind] : undefined;
}
