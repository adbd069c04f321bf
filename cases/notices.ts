import { z } from 'zod';
import type { Customer } from '../domain/customer.ts';
import { sumBy } from '../domain/money.ts';
import { MAX_SMS_LENGTH, type NOTICE_VARIABLES, type NoticeKind } from '../domain/notice.ts';
import type { Refund } from '../domain/refund.ts';
import type { Sms } from '../providers/sms/port.ts';
import { chatOnChannel } from '../store/channel-links.ts';
import { lockChat } from '../store/conversations.ts';
import { addMessages } from '../store/conversations-messages.ts';
import { getNotice, insertNotice, type Notice, updateNotice } from '../store/notices.ts';
import { addToThread } from '../store/thread.ts';
import { customerOf, type Desk } from './desk.ts';
import type { LockedRefund } from './locked-refund.ts';
import { getRefund, workOn } from './work.ts';

type Variables<K extends NoticeKind> = Record<Exclude<(typeof NOTICE_VARIABLES)[K][number], 'order'>, string>;

export function amountsForNotice(locked: LockedRefund): { amount: string; extras: string } {
  const { cash, payments, coupons } = locked.quoted.terms;
  const t = locked.desk.messages.sms[locked.locale];
  const points = sumBy(payments, (part) => part.points ?? 0);
  const restored = coupons.some(({ action }) => action === 'restore');
  const coupon = restored ? t('extra_coupon') : '';
  if (cash === 0 && points > 0) return { amount: t('only_points', { points }), extras: coupon };
  return { amount: locked.money(cash), extras: (points > 0 ? t('extra_points', { points }) : '') + coupon };
}

/**
 * Queues a notice in the transaction that makes it true. It replaces any that is still unsent, which is how "accepted"
 * and "paid" become one message when they come together.
 */
export async function notify<K extends NoticeKind>(
  locked: LockedRefund,
  kind: K,
  variables: Variables<K>,
): Promise<void> {
  const { state, refund, tx } = locked;
  for (const id of state.notices.unsent) await updateNotice(tx, id, ['due'], { state: 'skipped', code: 'superseded' });
  state.notices.count += 1;
  const id = `${refund.id}-N${state.notices.count}`;
  await insertNotice(tx, { id, refundId: refund.id, kind, variables: { ...variables, order: locked.quoted.order.id } });
  state.notices.unsent = [id];
}

type Ending = Pick<Notice, 'state' | 'code'>;

const SENT: Ending = { state: 'sent', code: null };

interface Telling {
  desk: Desk;
  refund: Refund;
  notice: Notice;
  customer: Customer;
  text: string;
}

async function bySms({ desk, refund, notice, customer, text }: Telling): Promise<Ending> {
  const sender = desk.providers.sms;
  if (!sender) return { state: 'skipped', code: 'no_provider' };
  if (customer.smsOptOut) return { state: 'skipped', code: 'opted_out' };
  if (!customer.phone) return { state: 'skipped', code: 'no_phone' };

  const sms: Sms = {
    key: notice.id,
    to: customer.phone,
    orderId: refund.orderId ?? '',
    kind: notice.kind,
    locale: refund.state.locale,
    variables: notice.variables,
    text: [...text].slice(0, MAX_SMS_LENGTH).join(''),
  };
  // Marked before the call: providers do not de-duplicate, so whoever comes second asks before sending.
  const first = await updateNotice(desk.db, notice.id, ['due'], { state: 'unknown', firstTriedAt: new Date() });
  if (!first && (await sender.wasSent(sms, notice.firstTriedAt ?? notice.createdAt))) return SENT;
  const answer = await sender.send(sms);
  return answer.outcome === 'sent' ? SENT : { state: 'failed', code: answer.code };
}

async function byEmail({ desk, refund, notice, customer, text }: Telling): Promise<Ending | undefined> {
  const to = z.email().safeParse(customer.email?.trim()).data;
  if (!desk.email || !to) return undefined;
  const { locale } = refund.state;
  const order = refund.orderId ?? '';
  const subject = desk.messages.channels[locale]('notice_subject', { shop: desk.policy.shop.name[locale], order });
  await updateNotice(desk.db, notice.id, ['due', 'unknown'], { state: 'unknown', via: 'email' });
  await desk.email.send({ key: notice.id, to, subject, text, orderId: order });
  return SENT;
}

/** It joins the chat that the customer has on a channel, and goes out with that, when the channel allows. */
function byChannel({ desk, refund, notice, text }: Telling): Promise<Ending | undefined> {
  return desk.db.transaction().execute(async (tx) => {
    const conversationId = await chatOnChannel(tx, refund.customerId, refund.orderId);
    if (!conversationId || !(await lockChat(tx, conversationId))) return undefined;
    const first = await updateNotice(tx, notice.id, ['due', 'unknown'], { state: 'sent', via: 'channel' });
    // A refund that began in that chat has said it there already.
    if (first && conversationId !== refund.conversationId)
      await addMessages(tx, [{ conversationId, author: 'system', text }]);
    return SENT;
  });
}

/** By the first way that the customer has. An SMS that may have gone throws, so it is never followed by an e-mail. */
async function deliver(desk: Desk, refund: Refund, notice: Notice): Promise<Ending> {
  const variables = notice.variables as Variables<NoticeKind> & { order: string };
  const text = desk.messages.sms[refund.state.locale](notice.kind, variables);
  const customer =
    desk.providers.sms || desk.email
      ? await customerOf(desk, refund.customerId, refund.orderId)
      : { id: refund.customerId };
  const telling = { desk, refund, notice, customer, text };
  const sms: Ending = notice.via === 'sms' ? await bySms(telling) : { state: 'skipped', code: null };
  if (sms.state === 'sent') return sms;
  return (await byEmail(telling)) ?? (await byChannel(telling)) ?? sms;
}

/** A failure is told in the thread and added to the reply, which must go on saying where the refund stands. */
export function closeNotice(desk: Desk, refundId: string, noticeId: string, ending: Ending): Promise<Refund> {
  return workOn(desk, refundId, 'desk', async (locked) => {
    const { state } = locked;
    if (!state.notices.unsent.includes(noticeId)) return;
    state.notices.unsent = state.notices.unsent.filter((id) => id !== noticeId);
    const via = (await updateNotice(locked.tx, noticeId, ['due', 'unknown', 'sent'], ending)) ?? 'sms';
    locked.audit(`${via}_${ending.state}`, { noticeId, code: ending.code });
    if (ending.state !== 'failed') return;
    const text = via === 'email' ? desk.messages.channels[locked.locale]('email_failed') : locked.t('sms_failed');
    await addToThread(locked.tx, refundId, [{ author: 'desk', text }]);
    state.reply = `${state.reply}\n${text}`;
  });
}

export async function sendNotice(desk: Desk, refundId: string, noticeId: string): Promise<Refund> {
  const refund = await getRefund(desk, refundId);
  if (!refund.state.notices.unsent.includes(noticeId)) return refund;
  return closeNotice(desk, refundId, noticeId, await deliver(desk, refund, await getNotice(desk.db, noticeId)));
}
