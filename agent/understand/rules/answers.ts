import type { Call } from '../../../domain/conversation-turn.ts';
import { argumentsOf, call, withArguments } from '../../commands.ts';
import { awaitsYes, refundInHand, type Situation } from '../situation.ts';
import { asksForMore, isAtLeast, isPlainNo, yesIn } from '../words/consent.ts';
import { contactIn } from '../words/contact.ts';
import * as cues from '../words/cues.ts';
import { classify } from '../words/intent.ts';
import { bareNumbers } from '../words/mentions.ts';
import { fold } from '../words/phrases.ts';
import { timeIn } from '../words/pickup.ts';
import { readWords } from '../words/read.ts';
import { withoutItsName } from '../words/remedies.ts';
import { waybillIn } from '../words/waybill.ts';
import { withDetails } from './details.ts';
import { ordersNamed } from './orders.ts';
import { newAddressIn } from './remedies.ts';
import { addToTicket, withTicketDetails } from './tickets.ts';

/** A call that waited for its order can now have its goods matched. */
export function completed(waiting: Call, situation: Situation): Call {
  if (['open_ticket', 'request_remedy'].includes(waiting.name) && waiting.args.complete === undefined)
    return withTicketDetails(waiting, situation);
  const isAboutGoods = ['request_refund', 'check_refund', 'offer_options'].includes(waiting.name);
  if (!isAboutGoods) return waiting;
  // With one order there is no question of which, so this is the only time that the words meet its goods.
  const [only, ...others] = situation.orders;
  const orderId = waiting.args.orderId || others.length > 0 ? undefined : only?.id;
  return withDetails(withArguments(waiting, { orderId }), situation);
}

/** The choice that the message takes, by its text or by its number in a list that was spelt out. */
export function choiceTaken(text: string, { focus, shown }: Pick<Situation, 'focus' | 'shown'>): Call[] | undefined {
  if (shown.early) return undefined;
  const [number, ...others] = (focus.asked?.times ?? 1) % 2 === 0 ? bareNumbers(text) : [];
  const byNumber = number && others.length === 0 ? focus.options[number - 1] : undefined;
  return (focus.options.find((option) => fold(option.text) === fold(text)) ?? byNumber)?.calls;
}

/** With several quotes waiting, "both" counts the quotes. */
export function widensQuote(text: string, { refunds }: Situation): boolean {
  const [only, ...others] = refunds.filter(awaitsYes).flatMap(({ state }) => state.quoted ?? []);
  return only !== undefined && others.length === 0 && asksForMore(text, only);
}

/** The part of the message that is left beside a yes, or undefined if it holds none. */
export function besideYes(text: string, situation: Situation): string | undefined {
  const refund = refundInHand(situation);
  if (refund?.state.intake.asked.includes('condition') && readWords(text, ['condition']).condition) return undefined;
  const quotes = situation.refunds.filter(awaitsYes).map(({ state }) => state.quoted);
  if (widensQuote(text, situation)) return undefined;
  const found = [
    ...quotes.flatMap((quote) => yesIn(text, quote) ?? []),
    yesIn(withoutItsName(text, situation.focus.proposal)) ?? [],
  ].flat();
  const [yes] = found.sort((a, b) => a.rest.length - b.rest.length);
  const isAsked = quotes.length > 0 || situation.focus.proposal || situation.offers.length > 0;
  // With nothing put to them, "yes, refund it" is a request.
  const sendsGoods = quotes.length > 0 && quotes.every((quote) => quote?.terms.outbound.length && !yesIn(text, quote));
  if (!yes || (yes.toRefund && (!isAsked || sendsGoods))) return undefined;
  return yes.rest.length === 0 || (isAtLeast(yes, 'act') && quotes.length > 0) ? yes.rest.join(',') : undefined;
}

export function asNo(text: string, situation: Situation): Call | undefined {
  if (!isPlainNo(text)) return undefined;
  const { focus, shown } = situation;
  const refund = refundInHand(situation);
  const asked = focus.proposal || focus.pending || shown.offerId;
  if (!asked && refund?.state.intake.asked.includes('condition') && readWords(text, ['condition']).condition)
    return undefined;
  if (!asked && refund && refund.status !== 'refused') return call('offer_withdrawal', text, { refundId: refund.id });
  return call('acknowledge', text, { kind: 'ok' });
}

/** The order or detail that a tool has just asked for, in a message that asks for nothing else. */
export function asAnswer(text: string, situation: Situation): Call[] | undefined {
  const { pending } = situation.focus;
  if (!pending) return undefined;
  const folded = fold(text);
  const waiting = pending.call;
  if (pending.needs === 'order') {
    const intent = classify(text);
    const isQuestion = cues.IS_QUESTION.test(folded) || cues.LOOKS_UP.test(folded);
    if (isQuestion && (intent !== 'order_status' || cues.ABOUT_PARCEL.test(folded))) return undefined;
    const named = ordersNamed(text, situation, { asked: true });
    const { amongOrders: _, orderId: _id, ...args } = waiting.args;
    const words = /\p{L}{4}/u.test(text) ? `${waiting.words}\n${text}` : waiting.words;
    if (named.length === 0) return undefined;
    return named.map((reference) => completed(withArguments({ ...waiting, args, words }, reference), situation));
  }
  if (waiting.name === 'record_return') {
    const said = waybillIn(`${waiting.words} ${text}`);
    return said.carrier || said.trackingNumber ? [withArguments({ ...waiting, words: text }, said)] : undefined;
  }
  if (waiting.name === 'change_order') {
    const said = newAddressIn(text, !waiting.args.address && !cues.IS_QUESTION.test(folded));
    const isKnown = Object.values(said).some(Boolean);
    const { orderId, change } = waiting.args;
    // What was read back is wrong, and a part of an address cannot be fitted into it.
    if (
      !isKnown &&
      waiting.args.address &&
      (cues.CORRECTS.test(folded) || /\d/.test(text)) &&
      !cues.IS_QUESTION.test(folded)
    )
      return [{ name: waiting.name, args: { orderId, change }, words: text }];
    return isKnown ? [withArguments({ ...waiting, words: text }, said)] : undefined;
  }
  if (waiting.name === 'book_pickup') {
    const said = { ...timeIn(text, situation.now), ...contactIn(text) };
    return Object.values(said).some(Boolean) ? [withArguments({ ...waiting, words: text }, said)] : undefined;
  }
  const isCourtesy =
    classify(text) === 'smalltalk' || (cues.CONTENT.test(folded) && !/\d|@/.test(text) && text.length < 30);
  const tells = !cues.IS_QUESTION.test(folded) && !cues.LOOKS_UP.test(folded) && !isCourtesy;
  const { ticketId, complete } = argumentsOf(waiting);
  if (!tells || !ticketId) return undefined;
  // Goods of another order move the ticket there only as a correction. Otherwise they are a new subject.
  const addition = addToTicket(text, waiting, situation);
  const filedOn = situation.tickets.find(({ id }) => id === ticketId)?.orderId;
  const elsewhere = filedOn && (addition.args.orderId ?? filedOn) !== filedOn;
  if (elsewhere) return cues.CORRECTS.test(folded) || !(complete || readWords(text).reason) ? [addition] : undefined;
  return complete && refundInHand(situation) ? undefined : [addition];
}
