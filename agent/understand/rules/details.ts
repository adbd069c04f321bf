import type { Call } from '../../../domain/conversation-turn.ts';
import type { Order } from '../../../domain/order.ts';
import { canAmend } from '../../../domain/refund.ts';
import type { Condition, Reason } from '../../../domain/request.ts';
import { argumentsOf, withArguments } from '../../commands.ts';
import { isAboutGoods } from '../../refund-details.ts';
import { orderIn, refundInHand, remedyOf, type Situation } from '../situation.ts';
import { hasUnreadClause } from '../words/accounted.ts';
import { takesBackFault } from '../words/follow-up.ts';
import { mentionsIn } from '../words/mentions.ts';
import { anyOf, clausesOf, fold, words } from '../words/phrases.ts';
import { productsNamedIn, productsOf } from '../words/products.ts';
import { readWords } from '../words/read.ts';
import { readReason } from '../words/reason.ts';
import { wantsRefund } from '../words/refund-ask.ts';
import { termsOf } from '../words/terms.ts';
import { targetIn, withoutTarget } from '../words/variant.ts';
import { itemsIn } from './chosen-items.ts';
import { withShare } from './share.ts';

const NOTHING_WRONG = /没有?(?:质量)?(?:问题|毛病)|没坏|nothing wrong|not (?:broken|faulty)/;
const OF_SOMETHING_ELSE = anyOf(/旧|原来|以前|之前|家里|上一[个台]/, words(/old|previous|last one|mine/));
const ORDERED_AND_SENT = anyOf(/[买要拍订发寄]的是?.?[\d a-z]|标[签的]/, words(/sent|label\w*|tag says|marked/));

/** Whose fault it is decides the sum, so a reason is not taken while the words also point the other way. */
function isInDoubt(reason: Reason, condition: Condition | undefined, text: string, order: Order): boolean {
  const clauses = clausesOf(fold(text));
  if (reason === 'defective' || reason === 'damaged') {
    const telling = clauses.filter((clause) => readReason([clause]) === reason);
    const products = productsOf(order.lines);
    const isOfOthers = (clause: string): boolean =>
      OF_SOMETHING_ELSE.test(clause) ||
      (termsOf(clause, 'customer').goods.size > 0 &&
        productsNamedIn(clause, products).length === 0 &&
        productsNamedIn(text, products).length > 0);
    const cannotKnow =
      reason === 'defective' &&
      condition === 'unopened' &&
      !/霉|过期|漏|mou?ld|leak|[没未][穿用戴]|worn|used/.test(text);
    return cannotKnow || telling.every(isOfOthers) || (products.length === 1 && NOTHING_WRONG.test(fold(text)));
  }
  if (order.shippingFee === 0 || order.status !== 'delivered') return false;
  if (reason === 'wrong_size') return ORDERED_AND_SENT.test(fold(text));
  return (
    reason === 'changed_mind' && condition === 'opened' && hasUnreadClause(text) && !NOTHING_WRONG.test(fold(text))
  );
}

/** Adds the items, reason and condition that the call's words give, or that were given a message or two ago. */
export function withDetails(call: Call, situation: Situation): Call {
  const { focus, refunds } = situation;
  const given = argumentsOf(call);
  const order = orderIn(situation, given.orderId);
  const inHand = refundInHand(situation);
  const refund =
    refunds.find((each) => canAmend(each) && order && each.orderId === order.id) ??
    (inHand?.orderId ? undefined : inHand);
  const asked = refund && refund === inHand ? refund.state.intake.asked : [];
  const sameOrder = !focus.orderId || focus.orderId === given.orderId;
  const earlier = sameOrder ? (focus.problem?.split('\n') ?? []) : [];
  // The place of an order in a list is not that of a line.
  const isPlace = asked.includes('order') && mentionsIn(call.words).every(({ text }) => !/\p{L}{3}/u.test(text));
  const messages = [...earlier.filter((text) => text !== call.words), ...(isPlace ? [] : [call.words])];

  const readings = [...earlier.map((text) => readWords(text)), readWords(call.words, asked)];
  // Nothing is missing from, or wrong with, an order that has not shipped: "send one fewer" is a change of mind.
  const reasons = readings.flatMap(({ reason }) =>
    reason && reason !== 'not_received' && order?.status === 'pending' ? 'changed_mind' : (reason ?? []),
  );
  // "I don't want it" after "it came broken" does not make it the customer's fault.
  const read = reasons.findLast((each) => each !== 'changed_mind') ?? reasons.at(-1);
  const condition = given.condition ?? readings.findLast((reading) => reading.condition)?.condition;
  const known = refund?.state.request.reason;
  const keepsFault = read === 'changed_mind' && known && isAboutGoods(known) && !NOTHING_WRONG.test(fold(call.words));
  const doubted =
    order &&
    read &&
    !given.reason &&
    !asked.includes('reason') &&
    isInDoubt(read, condition, messages.join('\n'), order);
  // The same message may withdraw the refund that has the reason.
  const carried = given.topic === 'reship' ? known : undefined;
  const isFine =
    order &&
    (!read || read === 'changed_mind') &&
    known &&
    situation.policy.reasons[known].fault === 'merchant' &&
    remedyOf(refund) === 'refund' &&
    takesBackFault(call.words, order.lines, refund.state.request.lines ?? []);
  const reason = given.reason ?? (isFine ? 'changed_mind' : keepsFault || doubted ? undefined : read) ?? carried;
  const swaps =
    given.topic === 'exchange' ||
    (refund && call.name === 'request_refund' && !wantsRefund(call.words) && remedyOf(refund) === 'exchange');
  const items =
    order && !given.items && !asked.includes('share') && !(asked.includes('variant') && !targetIn(call.words))
      ? itemsIn(swaps ? messages.map(withoutTarget) : messages, order.lines, {
          chosen: refund?.state.request.lines ?? [],
          listed: asked.includes('items') ? (refund?.state.intake.listedLines ?? []) : [],
          answering: asked.includes('condition') || asked.includes('reason'),
          isOpen: refund?.orderId === order.id,
          reason: reason ?? (asked.includes('items') ? known : undefined),
        })
      : {};
  const detailed = withArguments(call, { ...items, reason, condition, askReason: (doubted && !known) || undefined });
  return order ? withShare(detailed, messages.join('\n'), { order, refund, policy: situation.policy }) : detailed;
}
