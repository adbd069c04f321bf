import type { Payout } from '../../domain/payout.ts';
import type { Refund } from '../../domain/refund.ts';
import type { RefundView } from '../../domain/refund-view.ts';
import type { Ticket } from '../../domain/ticket.ts';
import type { Caller } from '../access.ts';

export function isWarehouse(caller: Caller): boolean {
  return caller.kind === 'staff' && caller.role === 'warehouse';
}

/** Goods are to come back, to be stopped, or to go out. */
export function concernsWarehouse({
  state: {
    quoted,
    consent: { beforeCounter },
    trip,
    stop,
  },
}: Refund): boolean {
  return (
    trip.received ||
    stop !== undefined ||
    [quoted, beforeCounter].some((q) => ['return', 'cancel', 'exchange', 'reship'].includes(q?.terms.kind ?? ''))
  );
}

/** To its customer a payout is on its way or paid; what a gateway said of it is the shop's business. */
function payoutForCustomer(payout: Payout): Payout {
  const state = payout.state === 'paid' ? 'paid' : 'pending';
  const provider = payout.provider === 'sandbox' ? 'sandbox' : payout.method;
  return { ...payout, state, provider, attempt: 1, code: null, reference: null };
}

function forCustomer(view: RefundView): RefundView {
  const { quote, attention } = view;
  return {
    ...view,
    workflowUrl: null,
    // Every reason for review is hidden, or the gap would show which had been.
    quote: quote && { ...quote, reasons: quote.outcome === 'refused' ? quote.reasons : [] },
    decisions: view.decisions.map(({ note, ...decision }) => ({
      ...decision,
      supervisor: 'staff',
      ...(decision.verdict !== 'approve' && { note }),
    })),
    return: view.return && { ...view.return, receipt: null },
    payouts: view.payouts.filter(({ state }) => state !== 'withheld').map(payoutForCustomer),
    attention: attention && { cause: attention.cause, ticketId: attention.ticketId, since: attention.since },
  };
}

function forWarehouse(view: RefundView): RefundView {
  return {
    ...view,
    workflowUrl: null,
    conversationId: null,
    quote: null,
    reply: '',
    conditions: { zh: [], en: [] },
    decisions: [],
    return: view.return && { ...view.return, pickup: null, pickupFee: 0, debt: null },
    replacement: view.replacement && { ...view.replacement, balances: [] },
    freightClaim: null,
    hold: null,
    payouts: [],
    attention: view.attention?.cause === 'stop_unconfirmed' ? view.attention : null,
  };
}

export function ticketShownTo(caller: Caller, ticket: Ticket): Ticket {
  if (!isWarehouse(caller)) return ticket;
  const { trackingNumber, carrier, cause, outbound, goods } = ticket.details;
  return { ...ticket, conversationId: null, details: { trackingNumber, carrier, cause, outbound, goods } };
}

/** Every refund that leaves the API for a customer or the warehouse passes through here. */
export function shownTo(caller: Caller, view: RefundView): RefundView {
  if (caller.kind === 'customer') return forCustomer(view);
  return isWarehouse(caller) ? forWarehouse(view) : view;
}
