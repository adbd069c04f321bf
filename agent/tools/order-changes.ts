import { requestOrderChange } from '../../cases/order-changes/request.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import type { Order } from '../../domain/order.ts';
import { type ChangeKind, NewAddress } from '../../domain/order-change.ts';
import { PROBLEM_STATUS, Problem } from '../../domain/problem.ts';
import { isInTime } from '../../policies/order-changes.ts';
import { type Arguments, argumentsOf, call as step, withArguments } from '../commands.ts';
import { type ActiveTurn, addOnce, type Toolbox } from '../dialogue/active-turn.ts';
import { type Fits, isComing } from '../fits.ts';
import { describeOrder } from './orders.ts';
import { orderOrAsk } from './own-order.ts';

const isUnsent: Fits = (order) => (isComing(order) || order.status === 'unpaid') && isInTime(order, { kind: 'hold' });
const isUnderWay: Fits = (order) => isComing(order) && isInTime(order, { kind: 'intercept' });

function offerInterception(active: ActiveTurn, order: Order): void {
  if (isUnderWay(order))
    active.offer(active.topicLabel('intercept'), step('change_order', '', { orderId: order.id, change: 'intercept' }));
}

type Contact = Pick<Arguments, 'address' | 'phone' | 'name'>;

/** "And the phone number is…" adds to what has just been read back. */
function withEarlierParts({ state }: ActiveTurn, order: Order, now: Contact): Contact {
  const waiting = state.before.pending?.call;
  if (waiting?.name !== 'change_order' || waiting.args.orderId !== order.id || !(now.address ?? now.phone ?? now.name))
    return now;
  const { address, phone, name } = argumentsOf(waiting);
  return { address: now.address ?? address, phone: now.phone ?? phone, name: now.name ?? name };
}

/** Says what the shop would be asked, and asks it on a yes. */
async function changeOrder(active: ActiveTurn, call: Call): Promise<void> {
  const { change = 'change_address', address, phone, name, thenRefund } = argumentsOf(call);
  const order = await orderOrAsk(active, call, change === 'intercept' ? isUnderWay : isUnsent);
  if (!order) return;
  const about = { ...(thenRefund && argumentsOf(call)), orderId: order.id, change };
  const values = { order: order.id };
  if (change === 'change_address' && !isUnsent(order)) {
    // The carrier may still redirect it, which only staff can ask.
    active.goOnTo('open_ticket', call.words, { orderId: order.id, topic: change, complete: Boolean(address ?? phone) });
    return offerInterception(active, order);
  }
  if (change === 'intercept' && isUnsent(order) && !isUnderWay(order))
    return active.propose(active.chat('offer_hold', values), step('send_change', '', { ...about, change: 'hold' }));
  if (change !== 'change_address') {
    const send = step('send_change', call.words, about);
    // A hold is lifted as easily as it is put on, so plain words for either need no second yes.
    const isSure = change !== 'intercept' && argumentsOf(call).kind !== 'unsure';
    if (isSure || !isInTime(order, { kind: change })) return active.goOnTo(send.name, send.words, send.args);
    return active.propose(active.chat(`offer_${change}`, values), send);
  }

  const given = withEarlierParts(active, order, { address, phone, name });
  const to = NewAddress.safeParse(given).data;
  // Another address, in place of a yes, corrects this one.
  active.focus.pending = { call: step('change_order', '', { ...about, ...given }), needs: 'detail' };
  if (!to) return active.ask('address', [active.chat('ask_new_address', values)]);
  const details = [to.address, to.name, to.phone].filter(Boolean).join(active.locale === 'zh' ? '，' : ', ');
  active.propose(
    active.chat('offer_address', { ...values, details }),
    withArguments(step('send_change', '', about), to),
  );
}

/** Why the order takes no such request. */
async function explainRefusal(active: ActiveTurn, order: Order, change: ChangeKind, { code }: Problem): Promise<void> {
  if (code === 'wrong_state' && change === 'release_hold' && isComing(order)) {
    active.say(active.chat('not_on_hold', { order: order.id }));
    active.offer(
      active.topicLabel('urge_shipping'),
      step('open_ticket', '', { orderId: order.id, topic: 'urge_shipping' }),
    );
    return void (await describeOrder(active, order));
  }
  active.say(active.order(order), active.chat('cannot_change', { topic: active.topic(change) }));
  active.offerPerson();
}

/** No model can make this call: it follows the customer's own yes, or their own plain words. */
async function sendChange(active: ActiveTurn, call: Call): Promise<void> {
  const { desk, customerId, conversation, locale, state } = active;
  const { change = 'hold', address, phone, name, thenRefund, ...request } = argumentsOf(call);
  const order = await orderOrAsk(active, call);
  if (!order) return;
  const to = change === 'change_address' ? { address, phone, name } : undefined;
  const asker = {
    actor: state.actor,
    idempotencyKey: `chat-${active.stepKey}`,
    conversationId: conversation.id,
    locale,
  };
  try {
    const answer = await requestOrderChange(desk, { customerId, orderId: order.id, kind: change, to }, asker);
    active.say(answer.reply);
    if (answer.ticketId) addOnce(state.ticketIds, answer.ticketId);
    if (answer.state === 'too_late' && change !== 'intercept') offerInterception(active, order);
    else if (change === 'hold')
      active.offer(
        active.topicLabel('release_hold'),
        step('send_change', '', { orderId: order.id, change: 'release_hold' }),
      );
    else if (change === 'intercept' && !thenRefund)
      active.offer(active.refundLabel(order), step('request_refund', '', { orderId: order.id }));
  } catch (error) {
    if (!(error instanceof Problem) || PROBLEM_STATUS[error.code] >= 500) throw error;
    await explainRefusal(active, order, change, error);
  }
  if (thenRefund) active.goOnTo('request_refund', call.words, request);
}

export const CHANGE_TOOLS: Toolbox = {
  change_order: { run: changeOrder, uses: 'outside', progress: 'looking_up_order' },
  send_change: { run: sendChange, uses: 'outside', progress: 'asking_shop' },
};
