import type { Call } from '../../../domain/conversation-turn.ts';
import type { Order, OrderLine } from '../../../domain/order.ts';
import { canAmend } from '../../../domain/refund.ts';
import type { Condition, Reason } from '../../../domain/request.ts';
import { type Arguments, argumentsOf, type Item, withArguments } from '../../commands.ts';
import { isAboutGoods } from '../../refund-details.ts';
import { orderIn, refundInHand, remedyOf, type Situation } from '../situation.ts';
import { accountsForItems, hasUnreadClause, keepsOnlyByCount } from '../words/accounted.ts';
import { type ItemMatch, matchItems } from '../words/items.ts';
import { bareNumbers, mentionsIn, THE_REST } from '../words/mentions.ts';
import { anyOf, clausesOf, fold, words } from '../words/phrases.ts';
import { productsNamedIn, productsOf } from '../words/products.ts';
import { readWords } from '../words/read.ts';
import { readReason } from '../words/reason.ts';
import { wantsRefund } from '../words/refund-ask.ts';
import { termsOf } from '../words/terms.ts';
import { targetIn, withoutTarget } from '../words/variant.ts';
import { withShare } from './share.ts';

const AS_WELL = anyOf(/也|一[起块并]|还(?:有|要退|想退)|再[加退]|加上|连同?/, words(/also|as well|add|too\W*$/));
const INSTEAD = anyOf(/只|就退|改|换|不是|错/, words(/only|just|instead|rather|meant?|not|make it|wrong/));
const DECIDES = anyOf(
  /退|取消|不要|少要|留|除了|也|还有|只/,
  words(/return\w*|refund\w*|cancel\w*|back|keep\w*|except|also|too|and|just|only/),
);
const WHOLE_ORDER = anyOf(/整单|(?:这|那|整)[个笔]?订?单|取消订单/, words(/(?:the|my|this|that|whole) order/));

/** The clauses that say what is to go back or what is wrong, without those that only tell the story. */
export function gistOf(text: string): string {
  return clausesOf(fold(text))
    .filter((clause) => DECIDES.test(clause) || readReason([clause]))
    .join(',');
}

/** A number answers the list that was shown, and a bare quantity is of what was chosen; a name may be of any line. */
function match(text: string, lines: readonly OrderLine[], likely: readonly string[]): ItemMatch {
  const inGist = matchItems(gistOf(text), lines);
  const amongAll = inGist.match === 'lines' ? inGist : matchItems(text, lines);
  const shown = likely.flatMap((id) => lines.filter((line) => line.id === id));
  const [[only, ...others], [quantity, ...more]] = [shown, bareNumbers(text)];
  if (only && quantity && quantity <= only.quantity && only.quantity > 1 && others.length + more.length === 0)
    return { match: 'lines', lines: [{ lineId: only.id, quantity }] };
  const amongShown = shown.length > 0 ? matchItems(text, shown) : amongAll;
  if (amongShown.match !== 'lines') return amongAll;
  return amongAll.match === 'lines' && !/^\W*\d|第/.test(text) && likely.length < 2
    ? amongAll
    : wider(amongAll, amongShown);
}

function wider(all: ItemMatch, shown: ItemMatch & { match: 'lines' }): ItemMatch {
  return all.match === 'lines' && all.lines.length > shown.lines.length ? all : shown;
}

/**
 * "The mouse as well" adds to what was chosen, "not the keyboard" takes from it, and "only the mouse" replaces it.
 * Undefined if the words do not say which.
 */
function revise(chosen: readonly Item[], named: Item[], text: string, isQuoted: boolean): Item[] | undefined {
  const among = (items: readonly Item[], { lineId }: Item): Item | undefined =>
    items.find((item) => item.lineId === lineId);
  if (mentionsIn(text).some(({ wish }) => wish === 'keep')) {
    const left = named.flatMap((item) => (among(chosen, item) ? [{ ...among(chosen, item), ...item }] : []));
    return left.length > 0 ? left : named;
  }
  const [adds, replaces] = [AS_WELL, INSTEAD].map((pattern) => pattern.test(gistOf(text) || fold(text)));
  if (adds && !/只|only/.test(fold(text))) return [...chosen.filter((item) => !among(named, item)), ...named];
  if (isQuoted && !replaces && chosen.length > 0 && !named.some((item) => among(chosen, item))) return undefined;
  const every = mentionsIn(text).some((mention) => mention.every);
  return every ? named : named.map((item) => ({ ...among(chosen, item), ...item }));
}

/** The lines that some messages ask for. Each message revises what those before it chose. */
function itemsIn(messages: readonly string[], lines: readonly OrderLine[], start: Start): Arguments {
  let said: Arguments = {};
  const ids = (items: readonly Item[]): string[] => [...new Set(items.map(({ lineId }) => lineId))];
  const everything = lines.map(({ id }) => ({ lineId: id }));
  for (const text of messages) {
    const chosen = said.items ?? start.chosen;
    const listed = said.amongLines ?? start.listed;
    const found = match(text, lines, listed.length > 0 ? listed : chosen.length === 1 ? ids(chosen) : []);
    const isAll = found.match === 'all' || (found.match === 'unnamed' && said.items && WHOLE_ORDER.test(fold(text)));
    const isFirst = !start.isOpen && !said.items;
    const read: Item[] | undefined =
      found.match === 'lines' && found.lines.length > 0
        ? found.lines.map(({ lineId, quantity }) => (quantity ? { lineId, quantity } : { lineId }))
        : isAll
          ? everything
          : undefined;
    // "Only three mugs came" is about the fourth, and no other goods.
    const isShort = isFirst && start.reason === 'missing_item' && keepsOnlyByCount(text);
    const named = isShort && read?.some(({ quantity }) => quantity) ? read.filter(({ quantity }) => quantity) : read;
    const reading = { found: named, before: chosen, isFirst, reason: start.reason };
    // A number that was left open a message ago is not settled by naming the goods again.
    const countIsOpen = said.amongLines?.length === 1 && !isAll && !named?.some(({ quantity }) => quantity);
    // Other goods than were complained of, named only in passing, may be the ones that are fine.
    const spoken = said.amongLines ?? ids(said.items ?? []);
    const inPassing =
      spoken.length > 0 &&
      gistOf(text) !== '' &&
      named?.every(({ lineId }) => !spoken.includes(lineId)) &&
      matchItems(gistOf(text), lines).match !== 'lines';
    if (found.match === 'ambiguous') said = { amongLines: found.lineIds };
    else if (inPassing) said = { amongLines: [...spoken, ...ids(named ?? [])] };
    else if (countIsOpen && (!named || ids(named).join() === said.amongLines?.join())) continue;
    else if (bareNumbers(text).length === 0 && !accountsForItems(text, lines, reading))
      said = { amongLines: ids(linesInDoubt(text, lines, [...(named ?? []), ...chosen]) ?? everything) };
    else if (isAll) said = { items: everything };
    else if (named) {
      const items = revise(chosen, named, text, chosen === start.chosen && start.listed.length === 0);
      said = items ? { items } : { amongLines: ids([...chosen, ...named]) };
    } else if (found.match === 'unknown' && !start.answering && chosen.length === 0 && lines.length > 1)
      said = { amongLines: [] };
  }
  return said;
}

/** One line, if only its number can be in doubt. */
function linesInDoubt(text: string, lines: readonly OrderLine[], read: readonly Item[]): Item[] | undefined {
  const line = lines.find(({ id }) => read.every(({ lineId }) => lineId === id));
  const mentions = mentionsIn(text);
  const isAlone = mentions.every(
    ({ text: part, said, wish }) =>
      wish !== 'fine' &&
      !THE_REST.test(said) &&
      productsNamedIn(part, productsOf(lines)).every((product) => line && product.lines.includes(line)),
  );
  return line && read.length > 0 && line.quantity > 1 && isAlone ? [{ lineId: line.id }] : undefined;
}

interface Start {
  chosen: readonly Item[];
  listed: readonly string[];
  /** The words answer another question, so one that the order lacks is no reason to doubt the items. */
  answering: boolean;
  /** The order has an unconfirmed refund already. */
  isOpen: boolean;
  reason?: Reason;
}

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
  const reason = given.reason ?? (keepsFault || doubted ? undefined : read) ?? carried;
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
          reason,
        })
      : {};
  const detailed = withArguments(call, { ...items, reason, condition, askReason: (doubted && !known) || undefined });
  return order ? withShare(detailed, messages.join('\n'), { order, refund, policy: situation.policy }) : detailed;
}
