import { z } from 'zod';
import { customerOf, type Desk } from '../../cases/desk.ts';
import type { Customer } from '../../domain/customer.ts';
import type { Locale } from '../../domain/fields.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { PROVIDER_TIMEOUT_MS, ProviderFailure } from '../../providers/provider.ts';
import type { Sms } from '../../providers/sms/port.ts';
import { chatOnChannel } from '../../store/channel-links.ts';
import { findChat, lockChat } from '../../store/conversations.ts';
import { addMessages } from '../../store/conversations-messages.ts';
import { auditTicket, findTicket } from '../../store/tickets.ts';
import {
  dropNotices,
  hasChatAnswer,
  postponeNotice,
  type TicketNotice,
  takeDueNotice,
  turnToEmail,
} from '../../store/tickets-notices.ts';

const LEASE_MS = 6 * PROVIDER_TIMEOUT_MS;
/** At gaps that double from a minute, these last about four hours. */
const ATTEMPTS = 9;
/** Of staff's words. The rest is in the chat, and an e-mail has them all. */
const WORDS_IN_AN_SMS = 200;

interface Telling {
  desk: Desk;
  ticket: Ticket;
  notice: TicketNotice;
  customer: Customer;
  locale: Locale;
}

/** As the audit trail has it. */
interface Ending {
  event: `${'sms' | 'email' | 'channel'}_${'sent' | 'failed' | 'skipped'}`;
  code?: string;
}

function wordsOf({ desk, ticket, notice, locale }: Telling, limit = Number.POSITIVE_INFINITY): string {
  const t = desk.messages.channels[locale];
  const about = { shop: desk.policy.shop.name[locale], ticket: ticket.id };
  const all = [...notice.replies.join('\n')];
  const replies = all.slice(0, limit).join('') + (all.length > limit ? '…' : '');
  const lines = [t(notice.resolved ? 'ticket_resolved' : 'ticket_replied', about), replies, t('ticket_answer_there')];
  return lines.filter(Boolean).join('\n');
}

async function bySms(telling: Telling): Promise<Ending> {
  const { desk, ticket, notice, customer, locale } = telling;
  const sender = desk.providers.sms;
  if (!sender) return { event: 'sms_skipped', code: 'no_provider' };
  if (customer.smsOptOut) return { event: 'sms_skipped', code: 'opted_out' };
  if (!customer.phone) return { event: 'sms_skipped', code: 'no_phone' };
  const sms: Sms = {
    key: notice.id,
    to: customer.phone,
    orderId: ticket.orderId ?? '',
    kind: 'ticket_news',
    locale,
    variables: { ticket: ticket.id.replace(/[^A-Za-z\d]/g, '') },
    text: wordsOf(telling, WORDS_IN_AN_SMS),
  };
  if (notice.attempts > 1 && (await sender.wasSent(sms, notice.firstTriedAt ?? new Date())))
    return { event: 'sms_sent' };
  const answer = await sender.send(sms);
  return answer.outcome === 'sent' ? { event: 'sms_sent' } : { event: 'sms_failed', code: answer.code };
}

async function byEmail(telling: Telling): Promise<Ending | undefined> {
  const { desk, ticket, notice, customer, locale } = telling;
  const to = z.email().safeParse(customer.email?.trim()).data;
  if (!desk.email || !to) return undefined;
  const shop = desk.policy.shop.name[locale];
  const subject = desk.messages.channels[locale]('ticket_subject', { shop, ticket: ticket.id });
  await turnToEmail(desk.db, notice.id);
  notice.via = 'email';
  await desk.email.send({ key: notice.id, to, subject, text: wordsOf(telling), orderId: ticket.orderId ?? '' });
  return { event: 'email_sent' };
}

function byChannel(telling: Telling): Promise<Ending | undefined> {
  const { desk, ticket, notice, customer } = telling;
  return desk.db.transaction().execute(async (tx) => {
    const conversationId = await chatOnChannel(tx, customer.id, ticket.orderId);
    if (!conversationId || !(await lockChat(tx, conversationId))) return undefined;
    // A ticket that began in that chat has said it there already.
    if ((await dropNotices(tx, { id: notice.id })) && conversationId !== ticket.conversationId)
      await addMessages(tx, [{ conversationId, author: 'system', text: wordsOf(telling), ticketId: ticket.id }]);
    return { event: 'channel_sent' };
  });
}

/** By the first way that the customer has. An SMS that may have gone throws, so it is never followed by an e-mail. */
async function tell(desk: Desk, ticket: Ticket, notice: TicketNotice): Promise<Ending> {
  if (!ticket.customerId || (await hasChatAnswer(desk.db, ticket.id)))
    return { event: 'sms_skipped', code: 'answered' };
  const customer = await customerOf(desk, ticket.customerId, ticket.orderId);
  const chat = ticket.conversationId ? await findChat(desk.db, ticket.conversationId) : undefined;
  const telling = {
    desk,
    ticket,
    notice,
    customer,
    locale: chat?.locale ?? customer.locale ?? desk.policy.shop.locale,
  };
  const sms: Ending = notice.via === 'sms' ? await bySms(telling) : { event: 'sms_skipped' };
  if (sms.event === 'sms_sent') return sms;
  return (await byEmail(telling)) ?? (await byChannel(telling)) ?? sms;
}

/** Tells customers who may not be looking at the chat that staff have written on a ticket, or resolved it. */
export async function deliverTicketNotices(desk: Desk, stop?: AbortSignal): Promise<void> {
  while (!stop?.aborted) {
    const notice = await takeDueNotice(desk.db, LEASE_MS);
    const ticket = notice && (await findTicket(desk.db, notice.ticketId));
    if (!notice || !ticket) return;
    const ending = await tell(desk, ticket, notice).catch((error: unknown): Ending | undefined => {
      if (notice.attempts >= ATTEMPTS)
        return {
          event: `${notice.via}_failed`,
          code: error instanceof ProviderFailure ? error.code : 'internal_error',
        };
      if (!(error instanceof ProviderFailure)) throw error;
      return undefined;
    });
    if (!ending) await postponeNotice(desk.db, notice.id, 60_000 * 2 ** (notice.attempts - 1));
    else
      await desk.db.transaction().execute(async (tx) => {
        await dropNotices(tx, { id: notice.id });
        await auditTicket(tx, [ticket], 'desk', ending.event, { code: ending.code });
      });
  }
}
