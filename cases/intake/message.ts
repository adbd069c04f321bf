import type { Amendment, CommandBody } from '../../domain/command.ts';
import { Problem } from '../../domain/problem.ts';
import { canAmend } from '../../domain/refund.ts';
import { requireKnownLines, requireSense } from '../../policies/requests.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { amendRequest } from './amend.ts';
import { sameOrderId } from './lookup.ts';

/** Keeps a message for the workflow to have read, with who sent it and the quote that it could be a yes to. */
export function takeMessage(
  locked: LockedRefund,
  { text, shownQuoteId }: CommandBody<'message'>,
  commandId: string,
): void {
  const { state, actor } = locked;
  locked.hear(text);
  // If staff have written since the quote, a yes may be to them.
  const asks = state.reply.includes(locked.t('ask_confirmation'));
  state.intake.unread = { text, first: false, commandId, actor, shownQuoteId: asks ? shownQuoteId : undefined };
  locked.callFor('understand');
}

/** Details that were read from words, with what those left open. */
export function takeAmendment(locked: LockedRefund, amendment: Amendment): void {
  const { details, amongOrders, amongLines, askShare, locale } = amendment;
  const { state } = locked;
  if (!canAmend(locked.refund)) throw locked.wrongState('change the request');
  const { orderId } = locked.refund;
  amendRequest(locked, details);
  if (orderId && !sameOrderId(orderId, state.request.orderId ?? orderId)) state.intake.preface = 'order_switched';
  state.locale = locale ?? state.locale;
  state.intake.doubted = false;
  state.intake.mentions = [];
  if (askShare) state.request.share = undefined;
  if (amongOrders) state.intake.listedOrders = amongOrders;
  if (amongLines) state.intake = { ...state.intake, itemsUnclear: true, listedLines: amongLines };
}

/** The same as a message, from a form. */
export function takeDetails(locked: LockedRefund, details: CommandBody<'details'>): void {
  if (!canAmend(locked.refund)) throw locked.wrongState('change the request');
  requireSense(locked.policy, details);
  const order = locked.state.quoted?.order;
  if (order && (details.orderId ?? order.id) === order.id) requireKnownLines(order, details.lines);
  if (details.lines && !(details.orderId ?? locked.refund.orderId))
    throw new Problem('invalid_request', 'orderId: is required with lines');
  locked.audit('details_given', { reason: details.reason, condition: details.condition });
  amendRequest(locked, details);
  // Words that waited for an order can now be matched to its items.
  if (details.orderId && locked.state.intake.mentions.length > 0) locked.callFor('understand');
}
