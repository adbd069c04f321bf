import type { Call } from '../../domain/conversation-turn.ts';
import { canAmend } from '../../domain/refund.ts';
import { argumentsOf, call as step } from '../commands.ts';
import type { ActiveTurn, Tool } from '../dialogue/active-turn.ts';
import { hasArrived, isOpen, TOPIC_FITS } from '../fits.ts';
import { isOffered, remedyFor } from '../remedy-details.ts';
import { fold } from '../understand/words/phrases.ts';
import { WANTS_POSTAGE_BACK } from '../understand/words/remedies.ts';
import { asksForTheSame } from '../understand/words/variant.ts';
import { orderOrAsk } from './own-order.ts';
import { reasonChoices } from './refund-choices.ts';
import { ownRefunds } from './refund-link.ts';

/** A remedy that the desk can give is a case like a refund. Any other is a ticket for staff. */
async function requestRemedy(active: ActiveTurn, call: Call): Promise<void> {
  const { desk, policy, conversation } = active;
  const given = argumentsOf(call);
  const { topic: wanted = 'compensation' } = given;
  const order = await orderOrAsk(active, call, TOPIC_FITS[wanted] ?? isOpen);
  if (!order) return;
  // Goods that have not come can be sent again for one reason only.
  const again = wanted === 'reship' || (wanted === 'exchange' && !given.variant && asksForTheSame(call.words));
  const isLost = again && order.status === 'shipped' && !hasArrived(order);
  // What came broken is not wanted back.
  const isBroken = again && given.reason === 'damaged' && /\b(?:send|ship)\b/.test(fold(call.words)) && policy.reship;
  const topic = isLost || isBroken ? 'reship' : wanted;
  const why = given.reason ?? (isLost ? 'not_received' : undefined);
  const asked = { ...given, ...remedyFor(policy, { topic, reason: why }), topic, orderId: order.id };
  // Only staff may give goodwill, or give back the shipping alone.
  const isForStaff =
    topic === 'compensation' && !asked.reason && (why === 'goodwill' || WANTS_POSTAGE_BACK.test(fold(call.words)));
  if (isForStaff || !(await isOffered(desk, order, asked))) {
    const complete = given.complete ?? (isForStaff || given.variant !== undefined);
    return active.goOnTo('open_ticket', call.words, { ...given, topic, orderId: order.id, complete });
  }
  const open = (await ownRefunds(active)).find(
    (refund) => refund.orderId === order.id && refund.conversationId === conversation.id && canAmend(refund),
  );
  const before = open?.state.request.reason;
  // The reason that the case has would not do for this remedy, so it cannot ask by itself.
  if (before && !asked.reason && asked.remedy !== 'exchange' && !remedyFor(policy, { topic, reason: before }).reason) {
    const choices = reasonChoices(active, asked.remedy, (reason) => step('request_remedy', '', { ...given, reason }));
    return active.ask('reason', [active.chat('what_is_wrong')], choices);
  }
  const words = [active.focus.problem ?? [], call.words].flat().join('\n');
  active.goOnTo('request_refund', asked.remedy === 'exchange' ? words : call.words, asked);
}

export const REQUEST_REMEDY: Tool = { run: requestRemedy, uses: 'outside', progress: 'looking_up_order' };
