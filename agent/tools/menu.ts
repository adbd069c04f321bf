import type { Call } from '../../domain/conversation-turn.ts';
import type { Order } from '../../domain/order.ts';
import { canWithdraw } from '../../domain/refund.ts';
import { type Arguments, call as step, Topic } from '../commands.ts';
import type { ActiveTurn, Offered } from '../dialogue/active-turn.ts';
import { isComing, TOPIC_FITS } from '../fits.ts';
import { ownRefunds } from './refund-link.ts';

/** All that can be asked for, about one order or about any. What the customer has said goes with their choice. */
export function menuFor(active: ActiveTurn, order?: Order, about: Arguments = {}): Offered[] {
  const words = active.focus.problem ?? '';
  const which = order ? { ...about, orderId: order.id } : { amongOrders: [] };
  const topics = Topic.options.filter(
    (topic) => topic !== 'question' && (!order || (TOPIC_FITS[topic]?.(order) ?? true)),
  );
  const ticket = (topic: Topic): Offered => [active.topicLabel(topic), step('open_ticket', words, { ...which, topic })];
  const tracking: Offered = [active.chat('choice_track'), step('track_parcel', words, which)];
  const person = active.chat('button_person');
  return [
    [active.refundLabel(order), step('request_refund', words, which)],
    ...(!order || isComing(order) ? [tracking] : []),
    ...topics.slice(0, 1).map(ticket),
    [active.chat('choice_more'), step('offer_menu', words, { ...which, kind: 'tickets' })],
    [person, step('hand_over', person)],
  ];
}

/** The same, with what can be done about the refunds that the customer has. */
export async function fullMenu(active: ActiveTurn, order?: Order): Promise<Offered[]> {
  const refunds = (await ownRefunds(active)).filter(({ state }) => state.quoted?.confirmed);
  const status: Offered = [active.chat('choice_status'), step('refund_status', '')];
  const withdraw: Offered = [active.chat('choice_withdraw'), step('offer_withdrawal', '')];
  return [
    ...(refunds.length > 0 ? [status] : []),
    ...(refunds.some(canWithdraw) ? [withdraw] : []),
    ...menuFor(active, order),
  ];
}

export async function offerMenu(active: ActiveTurn, { args: { kind, ...which }, words }: Call): Promise<void> {
  if (kind !== 'tickets') return active.ask('menu', [active.chat('what_next')], await fullMenu(active));
  const tickets = Topic.options.map(
    (topic): Offered => [active.topicLabel(topic), { name: 'open_ticket', args: { ...which, topic }, words }],
  );
  const changes = (['hold', 'intercept'] as const).map(
    (change): Offered => [active.topicLabel(change), { name: 'change_order', args: { ...which, change }, words: '' }],
  );
  const goodwill: Offered = [
    active.chat('choice_goodwill'),
    { name: 'open_ticket', args: { ...which, topic: 'compensation', reason: 'goodwill' }, words },
  ];
  active.ask('topic', [active.chat('which_service')], [...tickets, goodwill, ...changes]);
}
