import { quoteOrder } from '../../cases/intake/estimate.ts';
import { track, waybillsOnTheirWay } from '../../cases/intake/lookup.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import { formatMoney } from '../../domain/money.ts';
import type { Order } from '../../domain/order.ts';
import { explainRefusal, listItems } from '../../policies/explain.ts';
import { policyFor } from '../../policies/markets.ts';
import { entry } from '../../policies/policy.ts';
import { conditionMatters } from '../../policies/requirements.ts';
import { claimsOn } from '../../store/claims.ts';
import { argumentsOf, call as step, type Topic } from '../commands.ts';
import type { ActiveTurn, Offered, Toolbox } from '../dialogue/active-turn.ts';
import { hasLeft, isComing, isOpen } from '../fits.ts';
import { linesIn } from '../refund-details.ts';
import { menuFor } from './menu.ts';
import { orderOrAsk } from './own-order.ts';
import { ownRefunds } from './refund-link.ts';
import { sendsGoods } from './replacement.ts';

/** Says where the goods are. True if they are late, stalled, or said to be missing. */
export async function describeOrder(active: ActiveTurn, order: Order, saidMissing = false): Promise<boolean> {
  const parcels = await track(active.desk, order, waybillsOnTheirWay(order));
  const { lines, outlook } = active.delivery(order, parcels);
  active.report(active.order(order), ...lines);
  const signed = order.status === 'delivered' || Object.values(parcels).some(({ state }) => state === 'signed');
  if (signed && saidMissing) active.say(active.chat('signed_but_missing'));
  if (outlook === 'stalled') active.say(active.chat('stalled', { days: Math.floor(active.idleDays(parcels)) }));
  return (signed && saidMissing) || outlook === 'stalled' || outlook === 'late';
}

async function readOrder(active: ActiveTurn, call: Call): Promise<void> {
  const order = await orderOrAsk(active, call, call.name === 'track_parcel' ? isComing : undefined);
  if (!order) return;
  const { id: orderId } = order;
  const { words } = call;
  const replacement = (await ownRefunds(active)).find((refund) => refund.orderId === orderId && sendsGoods(refund));
  if (replacement) active.goOnTo('track_replacement', words, { refundId: replacement.id });
  // What is awaited now is the replacement.
  if (replacement && call.name === 'track_parcel' && order.status === 'delivered') return;
  const topic = order.status === 'pending' ? 'urge_shipping' : 'parcel_trace';
  const ticket = step('open_ticket', words, { topic, orderId });
  const amiss = await describeOrder(active, order, argumentsOf(call).reason === 'not_received');
  if (amiss) {
    // A refund that follows is for that reason, and the customer need not say it again.
    if (order.status !== 'pending') active.keepInMind(active.chat('not_received'));
    active.propose(active.chat('offer_ticket', { order: orderId, topic: active.topic(topic) }), ticket);
    if (entry(active.policy.compensation?.lateDelivery ?? {}, order.currency)) {
      const late = step('request_remedy', '', { orderId, topic: 'compensation', reason: 'late_delivery' });
      active.offer(active.chat('choice_late'), late);
    }
  } else if (order.status === 'pending') active.offer(active.topicLabel(topic), ticket);
  if (isOpen(order)) active.offer(active.refundLabel(order), step('request_refund', '', { orderId }));
  active.offer(active.chat('choice_more'), step('offer_menu', words, { orderId, kind: 'tickets' }));
}

/** An estimate, which holds nothing. */
async function checkRefund(active: ActiveTurn, call: Call): Promise<void> {
  const { desk } = active;
  const order = await orderOrAsk(active, call, isOpen);
  if (!order) return;
  const policy = policyFor(active.policy, order);
  const { reason = 'changed_mind', condition, share, items: named } = argumentsOf(call);
  const request = {
    reason,
    condition,
    lines: linesIn(order, named),
    share,
    remedy: share ? undefined : ('refund' as const),
  };
  const terms = await quoteOrder(desk, order, request);
  const start = step('request_refund', call.words, { ...argumentsOf(call), orderId: order.id });
  active.keepInMind(call.words);
  if (terms.outcome === 'refused') {
    const ownReason = terms.fault === 'customer' && terms.excluded.some((line) => line.reason !== 'nothing_left');
    active.say(...explainRefusal({ t: active.t, locale: active.locale, policy }, order, terms, {}).slice(0, 1));
    if (!ownReason) return;
    active.say(active.chat('faults_still_count'));
    return active.offer(active.chat('choice_apply_anyway'), start);
  }
  const items = terms.lines.map(({ lineId, quantity }) => ({
    name: order.lines.find(({ id }) => id === lineId)?.name ?? '',
    quantity,
  }));
  const amount = formatMoney(terms.total, terms.currency);
  active.say(active.chat('can_refund', { order: order.id, items: listItems(active, items), amount }));
  const others = await claimsOn(desk.db, order.id);
  if (!condition && conditionMatters({ policy, order, request, others, now: new Date() }))
    active.say(active.chat('if_unopened'));
  if (terms.outcome === 'review') active.say(active.t('review_ahead'));
  active.propose(active.chat('nothing_started'), start, active.refundLabel(order));
}

/** A fault is no request for money, so the customer chooses the remedy. */
async function offerOptions(active: ActiveTurn, call: Call): Promise<void> {
  const { reason } = argumentsOf(call);
  const isFault = reason !== 'changed_mind';
  const order = await orderOrAsk(active, call, isFault ? hasLeft : isOpen);
  if (!order) return;
  active.keepInMind(call.words);
  const about = { ...argumentsOf(call), orderId: order.id };
  const values = { order: order.id, items: active.items(order) };
  if (!isFault || !hasLeft(order))
    return active.ask(
      `${order.id} ${reason}`,
      [active.chat('what_about_order', values)],
      menuFor(active, order, about),
    );
  const topics: Topic[] =
    reason === 'wrong_size'
      ? ['exchange']
      : reason === 'not_received'
        ? ['parcel_trace', 'reship']
        : [...(active.policy.compensation ? (['compensation'] as const) : []), 'exchange', 'reship', 'repair'];
  active.ask(
    `${order.id} ${reason}`,
    [active.chat(reason === 'wrong_size' ? 'options_size' : 'options', values)],
    [
      [active.refundLabel(order), step('request_refund', call.words, about)],
      ...topics.map(
        (topic): Offered => [active.topicLabel(topic), step('open_ticket', call.words, { ...about, topic })],
      ),
      [active.chat('choice_other'), step('offer_menu', call.words)],
    ],
  );
}

export const ORDER_TOOLS: Toolbox = {
  find_orders: { run: readOrder, uses: 'outside', progress: 'looking_up_order' },
  track_parcel: { run: readOrder, uses: 'outside', progress: 'tracking_parcel' },
  check_refund: { run: checkRefund, uses: 'outside', progress: 'looking_up_order' },
  offer_options: { run: offerOptions, uses: 'outside', progress: 'looking_up_order' },
};
