import { z } from 'zod';
import type { Locale } from '../../domain/fields.ts';
import { mask } from '../../domain/mask.ts';
import { formatMoney } from '../../domain/money.ts';
import { toShopUnits, type WholeCurrencies } from '../../domain/shop-units.ts';
import type { WebhookEvent } from '../../providers/shop/webhook.ts';
import type { Outgoing } from '../../store/outbox.ts';
import type { Alerts } from './alert-phrases.ts';

const TICKET_FIELDS = ['ticketId', 'kind', 'priority'];

/** By audit event. The fields are listed, so that one added to the audit trail is not published by accident. */
const EVENTS: Readonly<Record<string, { type: string; fields: readonly string[] }>> = {
  status_changed: { type: 'refund.status_changed', fields: ['from', 'to'] },
  approval_requested: { type: 'approval.requested', fields: ['quoteId', 'total', 'currency', 'reasons'] },
  approval_reminder: { type: 'approval.reminder', fields: ['quoteId'] },
  order_change: {
    type: 'order_change.state_changed',
    fields: ['changeId', 'orderId', 'customerId', 'kind', 'state', 'ticketId'],
  },
  balance_requested: { type: 'exchange.balance_requested', fields: ['due', 'currency'] },
  replacement_reserved: { type: 'replacement.reserved', fields: ['lines'] },
  replacement_released: { type: 'replacement.released', fields: ['lines'] },
  replacement_cancelled: { type: 'replacement.cancelled', fields: ['lines'] },
  replacement_dispatched: { type: 'replacement.dispatched', fields: ['carrier', 'trackingNumber'] },
  invoice_reversal_due: {
    type: 'invoice.reversal_requested',
    fields: ['invoiceNumber', 'issuedAt', 'amount', 'cash', 'currency', 'ticketId'],
  },
  chargeback_changed: {
    type: 'chargeback.changed',
    fields: ['orderId', 'disputeId', 'paymentId', 'amount', 'currency', 'state'],
  },
  paid_in_advance: { type: 'refund.paid_in_advance', fields: ['total', 'currency'] },
  debt_raised: { type: 'refund.debt_raised', fields: ['amount', 'currency', 'cause', 'ticketId'] },
  held: { type: 'refund.held', fields: ['reason'] },
  hold_ended: { type: 'refund.hold_ended', fields: ['reason'] },
  ticket_opened: { type: 'ticket.opened', fields: TICKET_FIELDS },
  ticket_replied: { type: 'ticket.replied', fields: [...TICKET_FIELDS, 'noteId'] },
  ticket_answered: { type: 'ticket.answered', fields: [...TICKET_FIELDS, 'noteId'] },
  ticket_resolved: { type: 'ticket.resolved', fields: [...TICKET_FIELDS, 'noteId'] },
  ticket_reopened: { type: 'ticket.reopened', fields: TICKET_FIELDS },
};
const HANDOVER = { type: 'conversation.handed_over', fields: TICKET_FIELDS };

export function webhookFor(outgoing: Outgoing, whole: WholeCurrencies): WebhookEvent {
  const { eventId, auditId: sequence, at, event, data, refundId, orderId, customerId, conversationId } = outgoing;
  const { type, fields } =
    event === 'ticket_opened' && data.kind === 'handover' ? HANDOVER : (EVENTS[event] ?? { type: event, fields: [] });
  const own = toShopUnits(whole, Object.fromEntries(fields.map((field) => [field, data[field] ?? null]))) as object;
  return {
    id: `evt_${eventId}`,
    type,
    timestamp: at.toISOString(),
    data: { sequence, refundId, orderId, customerId, conversationId, ...own },
  };
}

const Total = z.object({ total: z.int(), currency: z.string() });

/** This many alerts of this size fit in the 2,048 bytes that a robot takes. */
export const ALERTS_IN_A_MESSAGE = 5;
const MAX_ALERT_BYTES = 400;

function wordAlert(t: Alerts[Locale], { event, data, refundId, orderId, ticketSummary }: Outgoing): string {
  const about = { refund: refundId ?? '', order: orderId ?? '' };
  if (event === 'approval_reminder') return t(event, about);
  if (event === 'approval_requested') {
    const quoted = Total.safeParse(data).data;
    return t(event, { ...about, amount: quoted ? formatMoney(quoted.total, quoted.currency) : '' });
  }
  // A summary may quote a customer, and the group chat is outside the desk.
  const summary = mask(ticketSummary ?? '', orderId ? [orderId] : []);
  return t(data.priority === 'urgent' ? 'urgent_ticket' : 'ticket', { ticket: String(data.ticketId), summary });
}

/** One short line, so that several fit in a message and no customer's text can pass for another alert. */
export function alertFor(t: Alerts[Locale], outgoing: Outgoing): string {
  const line = wordAlert(t, outgoing).replace(/\s+/g, ' ');
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(MAX_ALERT_BYTES));
  return read < line.length ? `${line.slice(0, read)}…` : line;
}
