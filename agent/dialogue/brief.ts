import { briefNotes } from '../../cases/brief-notes.ts';
import type { Desk } from '../../cases/desk.ts';
import { track, waybillsOnTheirWay } from '../../cases/intake/lookup.ts';
import type { Brief } from '../../domain/conversation.ts';
import type { Locale } from '../../domain/fields.ts';
import { formatMoney, sumBy } from '../../domain/money.ts';
import { dueFor, type Order, paidFor } from '../../domain/order.ts';
import type { Parcels } from '../../domain/parcel.ts';
import { ReviewCode } from '../../domain/quote.ts';
import type { Refund } from '../../domain/refund.ts';
import { listItems } from '../../policies/explain.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { analysisOf } from '../../store/briefs.ts';
import { lastMessages } from '../../store/conversations-messages.ts';
import { creditsOf } from '../../store/credits.ts';
import { listRefunds } from '../../store/refunds.ts';
import { threadOf } from '../../store/thread.ts';
import { excerpt, Wording } from './wording.ts';

const CARRIER_WAIT_MS = 1500;
const RECENT_REFUNDS = 200;

const CHECKS = {
  not_refundable: 'check_customer',
  custom_item: 'check_customer',
  unverified_licence: 'check_licence',
  unverified_claim: 'check_warehouse',
  late_defect: 'check_customer',
  unknown_delivery_date: 'check_carrier',
  parcel_stalled: 'check_carrier',
  parcel_returned: 'check_warehouse',
  high_value: 'check_customer',
  unknown_currency: 'check_payments',
  unit_not_set: 'check_unit',
  disputed: 'check_customer',
  suspicious: 'check_payments',
  payment_unconfirmed: 'check_payments',
  frequent_returner: 'check_customer',
  special_promotion: 'check_promotion',
  gift_kept: 'check_promotion',
  books_mismatch: 'check_payments',
  refunded_elsewhere: 'check_payments',
  inspection_failed: 'check_warehouse',
  order_changed: 'check_payments',
  compensated: 'check_payments',
  over_allowance: 'check_customer',
  claimed_before: 'check_customer',
  window_passed: 'check_customer',
  condition: 'check_customer',
  category_excluded: 'check_customer',
} as const satisfies Record<ReviewCode, string>;

/** A supervisor does not wait for a slow carrier. */
async function parcelsInTime(desk: Desk, order: Order): Promise<Parcels | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), CARRIER_WAIT_MS);
  });
  try {
    return await Promise.race([track(desk, order, waybillsOnTheirWay(order)), late]);
  } catch (error) {
    if (error instanceof ProviderFailure) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** In a chat, the customer's words about a refund are those of the turns in which it spoke. */
async function accountOf(desk: Desk, { id, conversationId }: Refund): Promise<string[]> {
  const chat = conversationId ? await lastMessages(desk.db, conversationId, 200) : [];
  const turns = new Set(chat.flatMap(({ refundId, turnId }) => (refundId === id && turnId) || []));
  const messages = [...chat.filter(({ turnId }) => turnId && turns.has(turnId)), ...(await threadOf(desk.db, id))];
  const said = messages.filter(({ author }) => author === 'customer').map(({ text }) => excerpt(text, 200));
  return [...new Set(said)].slice(0, 6);
}

/** Made from the records whenever it is asked for, with the order-checker's analysis if there is one yet. */
export async function briefFor(desk: Desk, refund: Refund, locale: Locale = desk.policy.shop.locale): Promise<Brief> {
  const wording = new Wording(desk, locale);
  const t = wording.staff;
  const {
    quoted,
    review: { evidenceIds },
    trip,
  } = refund.state;
  const empty = { refundId: refund.id, quoteId: null, facts: [], concerns: [], checks: [], analysis: null };
  if (!quoted) return { ...empty, summary: t('brief_no_quote') };

  const { order, terms } = quoted;
  const money = (amount: number): string => formatMoney(amount, order.currency);
  const codes = terms.outcome === 'review' ? ReviewCode.options.filter((code) => terms.reasons.includes(code)) : [];
  const parcels = await parcelsInTime(desk, order);
  const recent = await listRefunds(desk.db, { customerId: refund.customerId, limit: RECENT_REFUNDS });
  const others = recent.items.filter(({ id, state }) => id !== refund.id && state.consent.confirmedQuoteIds.length > 0);
  const count = (status: Refund['status']): number => others.filter((other) => other.status === status).length;
  const unproven = others.filter(({ state }) => ['not_received', 'missing_item'].includes(state.quoted?.reason ?? ''));
  const credits = (await creditsOf(desk.db, refund.customerId)).filter(
    ({ orderId, acceptedAt }) => orderId === order.id && acceptedAt,
  );
  const account = await accountOf(desk, refund);
  const notes = await briefNotes(desk, refund, locale);
  const items = terms.lines.map(({ lineId, quantity }) => ({
    name: order.lines.find(({ id }) => id === lineId)?.name ?? lineId,
    quantity,
  }));
  const request = { order: order.id, amount: money(terms.total), reason: t(`reason_${quoted.reason}`) };
  const { kind } = terms;
  const summary =
    kind === 'compensation' || kind === 'exchange' || kind === 'reship' ? (`brief_${kind}` as const) : 'brief_summary';
  const paidBefore = sumBy(terms.lines, (line) => line.paidBefore);
  const reasons = codes.map((code) => t(`review_${code}`)).join(wording.t('separator'));

  return {
    ...empty,
    quoteId: quoted.id,
    summary: [
      t(summary, { ...request, items: listItems(wording, items.length > 0 ? items : order.lines) }),
      ...(terms.outbound.length > 0 ? [t('brief_outbound', { outbound: listItems(wording, terms.outbound) })] : []),
      ...(terms.due > 0 ? [t('brief_due', { amount: money(terms.due) })] : []),
      ...(kind === 'exchange' && terms.total > 0 ? [t('brief_back', request)] : []),
      ...(kind === 'compensation' || kind === 'reship' ? [t('brief_keeps')] : []),
      ...(reasons ? [t('brief_review', { reasons })] : []),
    ].join(locale === 'zh' ? '' : ' '),
    facts: [
      wording.order(order),
      ...(parcels ? wording.delivery(order, parcels).lines : []),
      t('fact_history', { count: others.length, paid: count('completed'), rejected: count('rejected') }),
      ...notes.facts,
      ...(evidenceIds.length > 0 ? [t('fact_photos', { count: evidenceIds.length })] : []),
      ...(account.length > 0 ? [t('fact_words', { words: account.join(' / ') })] : []),
    ],
    concerns: [
      ...(dueFor(order) === paidFor(order)
        ? []
        : [t('concern_books', { due: money(dueFor(order)), paid: money(paidFor(order)) })]),
      ...(unproven.length > 0 ? [t('concern_repeats', { count: unproven.length })] : []),
      ...(paidBefore > 0 ? [t('concern_paid_before', { amount: money(paidBefore) })] : []),
      ...credits.map(({ amount }) => t('concern_credit', { amount: money(amount) })),
      ...notes.concerns,
      ...(trip.receipt?.ok === false ? [t('concern_receipt', { note: trip.receipt.note })] : []),
      ...(parcels ? [] : [t('concern_carrier')]),
    ],
    checks: [...new Set(codes.map((code) => t(CHECKS[code])))],
    analysis: await analysisOf(desk.db, quoted.id),
  };
}
