import type { Call } from '../../domain/conversation-turn.ts';
import type { Order } from '../../domain/order.ts';
import { canAmend } from '../../domain/refund.ts';
import type { Reason } from '../../domain/request.ts';
import { type Arguments, argumentsOf, type Item, withArguments } from '../commands.ts';
import { isAboutGoods, linesIn } from '../refund-details.ts';
import { isGuess } from './rules/by-rules.ts';
import { withDetails } from './rules/details.ts';
import { awaitsGoods, awaitsYes, isUnderWay, orderIn, refundInHand, type Situation } from './situation.ts';
import { yesIn } from './words/consent.ts';
import { classify } from './words/intent.ts';
import { hasMeasure } from './words/share.ts';

/** The records, or the words, leave the command nothing to act on. */
function isIdle({ name, args, words }: Call, situation: Situation): boolean {
  const { focus, tickets } = situation;
  const refunds = situation.refunds.filter(({ orderId }) => (args.orderId ?? orderId) === orderId);
  const isAsked = focus.proposal ?? focus.pending ?? refundInHand(situation);
  switch (name) {
    case 'confirm':
      if (focus.proposal) return false;
      return !yesIn(words) && !refunds.some((refund) => awaitsYes(refund) && yesIn(words, refund.state.quoted));
    case 'refund_status':
    case 'dispute_refund':
      return refunds.length === 0;
    case 'withdraw_refund':
      return !refunds.some(isUnderWay);
    case 'record_return':
    case 'book_pickup':
      return !refunds.some(awaitsGoods);
    case 'ticket_status':
      return tickets.length === 0;
    case 'request_refund':
    case 'request_remedy':
    case 'offer_remedy':
    case 'change_order':
    case 'open_ticket':
    case 'hand_over':
      return !isAsked && !yesIn(words)?.toRefund && classify(words) === 'smalltalk';
    default:
      return false;
  }
}

/**
 * A weak model answers with commands that can come to nothing. Those are dropped if the rules read something else in
 * the message, and with none left the rules' reading stands.
 */
export function usable(calls: readonly Call[], byRules: readonly Call[], situation: Situation): Call[] {
  const hasReading = byRules.some(
    (read) =>
      (!isGuess(read) || read.args.kind === 'thanks' || read.args.kind === 'greeting') && !isIdle(read, situation),
  );
  const isRead = (command: string): boolean => byRules.some(({ name }) => name === command);
  // Asking again for what is confirmed does nothing, and would leave standing what the words call off.
  const repeats = ({ name, args }: Call): boolean =>
    name === 'request_refund' &&
    isRead('withdraw_refund') &&
    !calls.some((other) => other.name === 'withdraw_refund') &&
    situation.refunds.some((refund) => isUnderWay(refund) && !canAmend(refund) && refund.orderId === args.orderId);
  return calls.filter((given) => !hasReading || isRead(given.name) || !(isIdle(given, situation) || repeats(given)));
}

const isOwn = (reason: Reason): boolean => reason === 'changed_mind' || reason === 'wrong_size';
const spelt = (order: Order, items: Item[]): string => JSON.stringify(linesIn(order, items));

/**
 * Where the rules are sure of the goods, their share or whose fault it is, a model that left that out has it filled in, and
 * one that says otherwise has the customer asked. Where they are not sure, the model decides.
 */
export function crossChecked(given: Call, situation: Situation): Call {
  const { orderId, topic, items, reason, share, amongLines } = argumentsOf(given);
  const order = orderIn(situation, orderId);
  if (!order || !given.name.startsWith('request_')) return given;
  const sure = argumentsOf(withDetails({ ...given, args: { orderId, topic } }, situation));
  const itemsDiffer = items && sure.items && spelt(order, items) !== spelt(order, sure.items);
  const faultsDiffer =
    reason &&
    sure.reason &&
    sure.reason !== 'changed_mind' &&
    isAboutGoods(reason) &&
    isOwn(reason) !== isOwn(sure.reason);
  const said = [situation.focus.problem, given.words].join('\n');
  const sharesDiffer = share && (sure.share ? Math.abs(share - sure.share) > 1 : !hasMeasure(said));
  // Goods that are kept are paid for by their share, unless the model has read another reason than a fault.
  const remedy = reason && isOwn(reason) ? undefined : sure.remedy;
  const args: Arguments = {
    items: itemsDiffer || amongLines ? undefined : (items ?? sure.items),
    amongLines: itemsDiffer ? [...new Set([...items, ...(sure.items ?? [])].map(({ lineId }) => lineId))] : amongLines,
    reason: faultsDiffer ? undefined : (reason ?? sure.reason),
    askReason: faultsDiffer || undefined,
    toldReason: faultsDiffer ? sure.reason : undefined,
    share: sharesDiffer ? undefined : (share ?? (remedy && sure.share)),
    askShare: sharesDiffer || (!share && sure.askShare) || undefined,
    remedy,
  };
  const others = Object.entries(given.args).filter(([name]) => !(name in args));
  return withArguments({ ...given, args: Object.fromEntries(others) }, args);
}
