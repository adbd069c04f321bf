import type { Call } from '../../../domain/conversation-turn.ts';
import { call, withArguments } from '../../commands.ts';
import { isComing } from '../../fits.ts';
import { memoryRequest, smsOptOutIn } from '../../memory/requests.ts';
import { isAboutGoods } from '../../refund-details.ts';
import { awaitsYes, currentRefund, isUnderWay, orderIn, type Situation } from '../situation.ts';
import { isConditionalYes } from '../words/consent.ts';
import * as cues from '../words/cues.ts';
import { classify } from '../words/intent.ts';
import { IS_ANGRY, WANTS_A_PERSON } from '../words/intent-rules.ts';
import { fold } from '../words/phrases.ts';
import { readWords } from '../words/read.ts';
import { wantsRefund } from '../words/refund-ask.ts';
import { RETURNS_GOODS } from '../words/remedies.ts';
import { isWithdrawal } from '../words/withdrawal.ts';
import { asAnswer, asNo, besideYes } from './answers.ts';
import { aboutGoods, aboutRefund, asAmendment, asQuestion, asWithdrawal } from './cases.ts';
import { withDetails } from './details.ts';
import { ordersMeant, ordersNamed, refundsNamed } from './orders.ts';
import { aboutDelivery, aboutReplacement, asCompensation, asNewAddress, asPostageClaim, asReship } from './remedies.ts';
import { requestsIn } from './requests.ts';
import { aboutTickets } from './tickets.ts';

/** What the rules do when they have found nothing in particular to do. */
export const isGuess = ({ name }: Call): boolean => name === 'acknowledge' || name === 'answer_otherwise';

function aboutMemory(words: string): Call | undefined {
  const request = memoryRequest(words);
  if (request?.action === 'remember') return call('save_memory', words);
  if (request?.action === 'list') return call('list_memory', words);
  return request && call('erase_memory', words, { about: request.action === 'erase' ? request.about : undefined });
}

function courtesy(words: string): Call | undefined {
  const folded = fold(words);
  const kinds = {
    thanks: cues.THANKS,
    goodbye: cues.GOODBYE,
    undecided: cues.HESITATES,
    greeting: cues.GREETS,
    ok: cues.CONTENT,
  };
  const [kind] = Object.entries(kinds).find(([, pattern]) => pattern.test(folded)) ?? [];
  return kind ? call('acknowledge', words, { kind }) : undefined;
}

function aboutOrders(words: string, situation: Situation): Call[] {
  const folded = fold(words);
  const named = ordersNamed(words, situation, { fits: isComing });
  if (!cues.ABOUT_PARCEL.test(folded) && !cues.WHERE_IS_IT.test(folded)) {
    const references = cues.ALL_ORDERS.test(folded) && named.length === 0 ? [{}] : ordersMeant(words, situation);
    return references.map((reference) => call('find_orders', words, reference));
  }
  if (named.length === 0 && cues.IN_GENERAL.test(folded)) return [call('search_knowledge', words, { question: words })];
  const { reason } = readWords(words);
  const references = ordersMeant(words, situation, {
    fits: reason === 'not_received' && situation.focus.orderId ? undefined : isComing,
  });
  return references.map((reference) => call('track_parcel', words, { ...reference, reason }));
}

function aboutStatus(words: string, situation: Situation): Call[] {
  const named = refundsNamed(words, situation.refunds, situation);
  const orderId = named?.[0]?.orderId ?? ordersNamed(words, situation)[0]?.orderId;
  const started = (named ?? situation.refunds).some(({ state }) => state.quoted?.confirmed);
  const inGeneral = !started && (cues.ASKS_HOW_LONG.test(fold(words)) || cues.SUPPOSES.test(fold(words)));
  return [inGeneral ? call('search_knowledge', words, { question: words }) : call('refund_status', words, { orderId })];
}

/** "Can I return it?" With a reason of their own beside it, that is a polite request. */
function asHypothetical(words: string, situation: Situation): Call[] {
  const folded = fold(words);
  const particular =
    ordersNamed(words, situation).length > 0 || cues.THIS_ORDER.test(folded) || situation.focus.orderId;
  const supposes = cues.SUPPOSES.test(folded) || cues.ONLY_ASKING.test(folded) || /多少|几块|how much/.test(folded);
  if (readWords(words).reason && !supposes) return aboutGoods('request_refund', words, situation);
  const isOwn = particular || (situation.orders.length === 1 && !cues.IN_GENERAL.test(folded));
  return isOwn ? aboutGoods('check_refund', words, situation) : [call('search_knowledge', words, { question: words })];
}

/** The customer chooses the remedy, unless only a part of the goods is bad: that is paid for. */
function aboutFault(words: string, situation: Situation): Call[] {
  return aboutGoods('offer_options', words, situation).map((each) =>
    each.args.remedy === 'compensation'
      ? withArguments({ ...each, name: 'request_remedy' }, { topic: 'compensation' })
      : each,
  );
}

/** For words that ask for nothing outright. */
function byIntent(words: string, situation: Situation): Call[] {
  const folded = fold(words);
  const isQuestion = cues.IS_QUESTION.test(folded);
  const intent = classify(words);
  const hasRefund = situation.refunds.some(({ state }) => state.quoted?.confirmed);
  if (cues.ABOUT_REVIEW.test(folded) || (hasRefund && cues.ABOUT_MONEY.test(folded)))
    return aboutStatus(words, situation);
  if (intent === 'refund_status' || (intent === 'complaint' && /退款|refund/.test(folded)))
    return aboutStatus(words, situation);
  if (intent === 'item_problem') return aboutFault(words, situation);
  if (intent === 'human')
    return cues.ASKS_HOURS.test(folded) ? [call('search_knowledge', words, { question: words })] : [];
  if (intent === 'policy_question' && isQuestion) return [call('search_knowledge', words, { question: words })];
  const { reason, condition } = readWords(words);
  if (
    (intent === 'order_status' && (!condition || isQuestion)) ||
    cues.WHERE_IS_IT.test(folded) ||
    (intent === 'complaint' && cues.ABOUT_PARCEL.test(folded))
  )
    return aboutOrders(words, situation);
  if (intent === 'complaint' && !(reason && isAboutGoods(reason)))
    return [call('acknowledge', words, { kind: 'upset' })];
  if (reason || (condition && !isQuestion)) return aboutFault(words, situation);
  const polite = courtesy(words);
  if (polite && (!isQuestion || intent === 'smalltalk' || polite.args.kind === 'undecided')) return [polite];
  if (intent === 'smalltalk') return [call('acknowledge', words, { kind: 'ok' })];
  if (cues.ABOUT_ORDERS.test(folded) || cues.LATEST_ORDER.test(folded) || cues.ALL_ORDERS.test(folded))
    return aboutOrders(words, situation);
  const [named] = ordersNamed(words, situation);
  if ((named || cues.ABOUT_PARCEL.test(folded)) && /查|到哪|在哪|\b(?:where|track|status)/.test(folded))
    return aboutOrders(words, situation);
  return [withArguments(call('answer_otherwise', words, { kind: isQuestion ? 'question' : undefined }), named ?? {})];
}

/** What the words ask for outright, if anything. */
function outright(words: string, situation: Situation, wantsOne: boolean): Call[] | undefined {
  const folded = fold(words);
  const one = (found: Call | undefined): Call[] | undefined => found && [found];
  if (cues.ASKS_WHO.test(folded)) return [call('acknowledge', words, { kind: 'greeting' })];
  if (cues.ABOUT_SOMEONE_ELSE.test(folded) && !wantsOne) return [call('decline_privacy', words)];
  if (cues.HOW_TO_ADD_PHOTO.test(folded)) return [call('acknowledge', words, { kind: 'photo' })];
  if (cues.KEEPS_THE_REFUND.test(folded) && situation.refunds.some(isUnderWay)) return aboutStatus(words, situation);
  return (
    one(aboutMemory(words)) ??
    one(asWithdrawal(words, situation, true)) ??
    one(aboutReplacement(words, situation)) ??
    (RETURNS_GOODS.test(folded) ? undefined : asCompensation(words, situation)) ??
    (wantsOne && wantsRefund(words) ? aboutGoods('request_refund', words, situation) : undefined) ??
    (smsOptOutIn(words) === undefined ? undefined : []) ??
    one(aboutRefund(words, situation)) ??
    one(aboutDelivery(words, situation)) ??
    one(aboutTickets(words, situation))
  );
}

/** A return that is awaited has its own instructions, with its market's address. */
function whereToSend(words: string, situation: Situation): Call {
  const { status, orderId } = currentRefund(situation) ?? {};
  return status === 'awaiting_return' && orderId
    ? call('refund_status', words, { orderId })
    : call('search_knowledge', words, { question: '退货地址 return address' });
}

function implied(words: string, situation: Situation): Call[] {
  const folded = fold(words);
  const particular =
    asQuestion(words, situation) ??
    asNewAddress(words, situation) ??
    asPostageClaim(words, situation) ??
    asReship(words, situation);
  if (particular) return particular;
  if (cues.WANTS_COMPENSATION.test(folded) && !cues.ASKS_HOW_LONG.test(folded)) {
    const kind = cues.WANTS_CREDIT.test(folded) ? 'credit' : undefined;
    return [call('offer_remedy', words, { kind, orderId: ordersNamed(words, situation)[0]?.orderId })];
  }
  if (cues.WHERE_TO_SEND.test(folded)) return [whereToSend(words, situation)];
  const amendment = asAmendment(words, situation);
  if (amendment) return amendment;
  if (situation.refunds.some(awaitsYes) && isConditionalYes(words) && !cues.HESITATES.test(folded))
    return [call('acknowledge', words, { kind: 'condition' })];
  if (cues.CAN_RETURN.test(folded) && !/券|积分|[运邮]费|红包|coupon|points|shipping/.test(folded))
    return asHypothetical(words, situation);
  const doubt =
    cues.IS_QUESTION.test(folded) && !/撤|取消|cancel|withdraw/.test(folded)
      ? undefined
      : asWithdrawal(words, situation, false);
  if (doubt) return [doubt];
  const found = byIntent(words, situation);
  if (!isWithdrawal(words) || !found.every(isGuess)) return found;
  if (situation.refunds.some(isUnderWay) && !cues.IS_QUESTION.test(folded) && /\bcall off\b|撤/.test(folded))
    return [call('offer_withdrawal', words)];
  // There is no refund to withdraw, so what is called off can only be an order.
  if (!/撤|取消|cancel|withdraw/.test(folded))
    return cues.IS_QUESTION.test(folded) ? found : [call('acknowledge', words, { kind: 'ok' })];
  const [order] = ordersNamed(words, situation);
  return orderIn(situation, order?.orderId)?.status === 'pending'
    ? aboutGoods('check_refund', words, situation)
    : [call('withdraw_refund', words)];
}

function requests(text: string, situation: Situation): Call[] {
  const folded = fold(text);
  // With every order delivered, "cancel that" can only take back what was said.
  const wantsOne = wantsRefund(situation.orders.some(isComing) ? text : text.replace(/\bcancel that\b(?! \w)/i, ''));
  const parts = requestsIn(text, situation).map((words) => ({ words, sure: outright(words, situation, wantsOne) }));
  const answer = parts.some(({ sure }) => sure) || WANTS_A_PERSON.test(folded) ? undefined : asAnswer(text, situation);
  const found = answer ?? parts.flatMap(({ words, sure }) => sure ?? implied(words, situation));
  // However the message was split, its request for a refund is never lost.
  const hasOne = cues.KEEPS_THE_REFUND.test(folded) && situation.refunds.some(isUnderWay);
  const settles = ({ name, args }: Call): boolean =>
    name === 'request_refund' || args.topic === 'compensation' || name.includes('withdraw');
  if (wantsOne && !hasOne && !found.some(settles)) found.push(...aboutGoods('request_refund', text, situation));
  // "Forget the exchange, just refund it" is about the same order.
  const { orderId } = found.find(({ args }) => args.kind === 'remedy')?.args ?? {};
  if (
    orderId &&
    !found.some(({ name }) => name === 'request_refund') &&
    wantsRefund(folded.replace(/cancel|取消/g, ''))
  )
    found.push(withDetails(call('request_refund', text, { orderId: String(orderId) }), situation));
  const optOut = smsOptOutIn(text);
  // First, so that nothing done in this turn can send one.
  if (optOut !== undefined) found.unshift(call('set_sms', text, { optOut }));
  const onlyAsks = cues.ASKS_WHO.test(folded) || (cues.ASKS_HOURS.test(folded) && !/转|transfer|connect/.test(folded));
  if (WANTS_A_PERSON.test(folded) && !onlyAsks) found.push(call('hand_over', text));
  return found;
}

/** What a message asks for, read without a model. What it does not make plain is left for the customer to choose. */
export function byRules(text: string, situation: Situation): Call[] {
  const rest = besideYes(text, situation);
  if (rest !== undefined)
    return [call('confirm', text), ...(rest ? requests(rest, situation).filter((each) => !isGuess(each)) : [])];
  const no = asNo(text, situation);
  const found = no ? [no] : requests(text, situation);
  const definite = found.filter((each) => !isGuess(each));
  if (definite.length > 0) return definite;
  return [found.find(({ name }) => name !== 'acknowledge') ?? found[0] ?? call('answer_otherwise', text)];
}

export function isUpset(text: string): boolean {
  const folded = fold(text);
  return IS_ANGRY.test(folded) && !cues.ASKS_AFTER_TICKET.test(folded);
}
