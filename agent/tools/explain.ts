import { DateTime } from 'luxon';
import { policyOf } from '../../cases/desk.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import { formatMoney } from '../../domain/money.ts';
import { deliveredAtOf, isDelivered } from '../../domain/order.ts';
import { canStillDispute, type Refund } from '../../domain/refund.ts';
import type { Quoted } from '../../domain/refund-state.ts';
import { endedUnpaid } from '../../domain/status.ts';
import { explainQuote, explainRefusal } from '../../policies/explain.ts';
import { policyFor } from '../../policies/markets.ts';
import { categoryOf } from '../../policies/policy.ts';
import { nameOf } from '../../policies/products.ts';
import { payoutsOf } from '../../store/payouts.ts';
import { argumentsOf, call as step } from '../commands.ts';
import type { ActiveTurn, Toolbox } from '../dialogue/active-turn.ts';
import { hasLeft, preferring } from '../fits.ts';
import { remedyOf } from '../understand/situation.ts';
import { orderOrAsk } from './own-order.ts';
import { ownRefunds, referredTo } from './refund-link.ts';

const MOST_LINES = 10;

/** How a remedy that is no refund comes to its sum. */
function basis(active: ActiveTurn, { state: { request } }: Refund, { terms, claim, countered }: Quoted): string[] {
  if (countered) return [];
  if (terms.kind === 'exchange')
    return terms.due + terms.total > 0
      ? [active.chat(claim.swaps.some(({ extra }) => extra > 0) ? 'by_dearer_variant' : 'by_other_product')]
      : [];
  if (terms.kind !== 'compensation') return [];
  if (request.reason === 'price_drop') return [active.chat('by_price_drop')];
  return request.share ? [active.chat('by_share', { share: request.share })] : [];
}

/** The shop's checkout collects it, and tells us. A customer's word that they have paid changes nothing. */
function difference(active: ActiveTurn, refund: Refund, quoted: Quoted): string[] {
  const { due, currency } = quoted.terms;
  const values = { amount: formatMoney(due, currency) };
  const until = refund.state.alarms.balance;
  if (until)
    return [active.chat('difference_due', { ...values, date: active.date(until) }), ...basis(active, refund, quoted)];
  if (due > 0 && quoted.claim.balance) return [active.t('balance_received', values), active.refund(refund)];
  return [...amount(active, refund, quoted), ...(due > 0 ? [active.chat('difference_later')] : [])];
}

function amount(active: ActiveTurn, refund: Refund, quoted: Quoted): string[] {
  const asks = [active.t('ask_confirmation'), active.t('review_ahead'), active.t('review_before_sending')];
  return [
    ...explainQuote(active, quoted, { parcels: {}, received: true }).filter((line) => !asks.includes(line)),
    ...basis(active, refund, quoted),
    ...(quoted.terms.outbound.length === 0 && quoted.terms.lines.some(({ discount }) => discount > 0)
      ? [active.chat('discount_shared')]
      : []),
  ];
}

async function refusal(active: ActiveTurn, refund: Refund, { order, terms }: Quoted): Promise<string[]> {
  const voice = { t: active.t, locale: active.locale, policy: await policyOf(active.desk, refund) };
  const rejected = refund.status === 'rejected';
  const note = refund.state.review.decisions.at(-1)?.note;
  const why = rejected
    ? [active.t('rejected', { order: order.id }), ...(note ? [active.t('staff_note', { note })] : [])]
    : explainRefusal(voice, order, terms, {}, remedyOf(refund)).slice(0, 1);
  if (!rejected && !canStillDispute(refund)) return why;
  const label = active.chat('choice_dispute');
  active.offer(label, step('dispute_refund', '', { refundId: refund.id }));
  const until = refund.state.alarms.dispute;
  return [...why, until ? active.chat('dispute_until', { date: active.date(until) }) : active.chat('how_to_dispute')];
}

/** Both kinds: the shipping that was paid with the order, and the postage of the return. */
async function postage(active: ActiveTurn, refund: Refund, { order, terms }: Quoted): Promise<string[]> {
  const money = (value: number): string => formatMoney(value, terms.currency);
  const payouts = await payoutsOf(active.desk.db, [refund.id]);
  const isPaid = (purpose: string): boolean =>
    payouts.some((payout) => payout.purpose === purpose && payout.state === 'paid');
  const claim = refund.state.ledger.freightClaim;
  const fee = { amount: money(terms.shipping || order.shippingFee) };
  const included = refund.status === 'completed' || isPaid('shipping') ? 'shipping_paid' : 'shipping_included';
  const shipping =
    terms.shipping > 0 || isPaid('shipping') ? active.chat(included, fee) : active.t('quote_shipping_kept', fee);
  const claimed = {
    awaiting_approval: 'freight_in_review',
    approved: 'freight_accepted',
    rejected: 'freight_rejected',
  } as const;
  const back = claim
    ? [active.t(isPaid('freight') ? 'freight_paid' : claimed[claim.state], { amount: money(claim.amount) })]
    : [
        terms.returnFreight ? active.t(`quote_return_${terms.returnFreight}`) : active.t('quote_refund_only'),
        ...(terms.returnFreight === 'merchant' ? [active.chat('how_to_claim_freight')] : []),
      ];
  return [order.shippingFee > 0 ? shipping : active.chat('no_shipping_paid', { order: order.id }), ...back];
}

async function lastDay(active: ActiveTurn, call: Call): Promise<void> {
  const order = await orderOrAsk(active, call, hasLeft);
  const policy = policyFor(active.policy, order);
  for (const line of order?.lines.slice(0, MOST_LINES) ?? []) {
    const { windowDays: days, excluded } = categoryOf(policy, line);
    const name = nameOf(line);
    const since = order && isDelivered(order, line) && deliveredAtOf(order, line);
    const last = since && DateTime.fromISO(since, { zone: policy.shop.timeZone }).plus({ days }).endOf('day');
    if (excluded === 'always' || !order?.refundable) active.say(active.chat('never_returnable', { name }));
    else if (!last) active.say(active.chat('window_from_delivery', { name, days }));
    else
      active.say(
        active.chat(last.toMillis() < Date.now() ? 'last_day_passed' : 'last_day', {
          name,
          date: active.date(last.toISO() ?? ''),
        }),
      );
  }
  if (order) active.say(active.chat('faults_still_count'));
}

/** Answers from the case's own records, in the templates' words. */
async function explainCase(active: ActiveTurn, call: Call): Promise<void> {
  const { about, orderId } = argumentsOf(call);
  const quoted = referredTo(call, await ownRefunds(active)).filter(({ state }) => state.quoted);
  const isRefused = ({ status }: Refund): boolean => status === 'refused' || status === 'rejected';
  const fitting = preferring(quoted, about === 'refusal' ? isRefused : ({ status }) => !endedUnpaid(status));
  const refund = fitting.find(({ id }) => id === active.focus.refundId) ?? fitting[0];
  const quote = refund?.state.quoted;
  if (about === 'deadline') {
    const due = refund?.status === 'awaiting_return' && refund.state.alarms.posting;
    return due
      ? active.say(active.chat('post_by', { order: refund.orderId ?? '', date: active.date(due) }))
      : lastDay(active, call);
  }
  if (!refund || !quote) {
    if (about === 'difference')
      return active.goOnTo('search_knowledge', call.words, { question: '换货差价 exchange difference' });
    if (about === 'postage')
      return active.goOnTo('search_knowledge', call.words, { question: '退货运费 return shipping' });
    return active.goOnTo('check_refund', call.words, { orderId });
  }
  active.turnTo(quote.order);
  if (isRefused(refund)) active.say(...(await refusal(active, refund, quote)));
  else if (about === 'postage') active.say(...(await postage(active, refund, quote)));
  else active.say(...(quote.terms.kind === 'exchange' ? difference : amount)(active, refund, quote));
}

export const EXPLAIN_TOOLS: Toolbox = {
  explain_case: { run: explainCase, uses: 'outside', progress: 'looking_up_records' },
};
