import { canUnpost } from '../../../cases/returns/unpost.ts';
import type { Call } from '../../../domain/conversation-turn.ts';
import { unitCount } from '../../../domain/order.ts';
import { canAmend, type Refund } from '../../../domain/refund.ts';
import { argumentsOf, call, withArguments } from '../../commands.ts';
import { preferring } from '../../fits.ts';
import { ordersNamed, refundsNamed } from '../rules/orders.ts';
import { awaitsGoods, currentRefund, isUnderWay, linesOf, orderIn, remedyOf } from '../situation.ts';
import { isPlainNo, yesIn } from '../words/consent.ts';
import { IS_QUESTION, PUTS_RIGHT, THIS_ORDER } from '../words/cues.ts';
import { matchItems } from '../words/items.ts';
import { anyOf, clausesOf, fold, words } from '../words/phrases.ts';
import { wantsRefund } from '../words/refund-ask.ts';
import { besideKeeping, hasSecondThoughts, isContested, mayMeanAPart } from '../words/withdrawal.ts';
import { confirmation } from './confirmation.ts';
import type { Reading } from './reading.ts';

/** Then a case that is named may be just the one that is not meant. */
const BY_CONTRAST = anyOf(/另[一外]|除了|别的|其他|其它/, words(/(?<!on the |each )other(?! day)|except|apart from/));
const NOT_POSTED = anyOf(
  /[没未](?:有|来得及)?(?:寄|发出)|[明后改]天|你们(?:发|寄)/,
  words(
    /not (?:\w+ ){0,2}(?:sent|posted|shipped|mailed)|yet|tomorrow|later|will (?:send|post|ship|go)|you (?:sent|shipped)/,
  ),
);

/** The cases that the words name, also by their place in the list, if that is what was just asked. */
function named(step: string, candidates: readonly Refund[], { text, situation }: Reading): Refund[] | undefined {
  const [answer] = situation.focus.pending?.call.name === step ? ordersNamed(text, situation, { asked: true }) : [];
  const listed = candidates.filter(({ orderId }) => orderId === answer?.orderId);
  return refundsNamed(text, candidates, situation) ?? (listed.length > 0 ? listed : undefined);
}

/** "This one" is the case last spoken of, unless a form or a button has moved another since. */
function pointedTo(candidates: readonly Refund[], { text, situation }: Reading): readonly Refund[] {
  const current = currentRefund(situation);
  if (!current || !candidates.includes(current)) return candidates;
  const isLatest = candidates.every(({ statusSince }) => statusSince <= current.statusSince);
  const asked = situation.focus.proposal?.args.refundId === current.id;
  const points = canAmend(current) || THIS_ORDER.test(fold(text)) || /刚[才刚]/.test(text);
  return asked || (isLatest && points) ? [current] : candidates;
}

/** Code's key to a withdrawal. */
function callsOff(refund: Refund, { text, situation, secondOpinion }: Reading): boolean {
  const lines = linesOf(situation, refund);
  if (!secondOpinion) {
    const units = unitCount(refund.state.quoted?.terms.lines ?? lines);
    return !mayMeanAPart(text, orderIn(situation, refund.orderId)?.lines ?? lines, lines, units);
  }
  if (secondOpinion.some(({ name }) => name === 'withdraw_refund')) return true;
  const inPart = (lines.length > 1 || (lines[0]?.quantity ?? 0) > 1) && matchItems(text, lines).match === 'lines';
  const answersSomething = situation.focus.proposal || isPlainNo(text) || yesIn(text, refund.state.quoted);
  const wavers = hasSecondThoughts(besideKeeping(text, remedyOf(refund)));
  return wavers && !(inPart || answersSomething || IS_QUESTION.test(fold(text)) || wantsRefund(text));
}

/** A withdrawal goes ahead only if the words call one off, and leave no doubt which. Otherwise the customer is asked. */
export function withdrawal(given: Call, reading: Reading, message: string): Call[] {
  const { text, situation, secondOpinion } = reading;
  if (situation.focus.proposal?.name === 'withdraw_refund' && yesIn(text)) return confirmation(given, reading);
  const { orderId, refundId } = argumentsOf(given);
  const live = situation.refunds.filter(isUnderWay);
  if (live.length > 1 && !secondOpinion && !refundId && BY_CONTRAST.test(fold(message)))
    return [call('offer_withdrawal', text)];
  const meant = named('withdraw_refund', live, reading) ?? pointedTo(live, reading);
  const chosen = refundId || orderId ? live.filter((each) => each.id === refundId || each.orderId === orderId) : meant;
  const [refund, ...others] = preferring(chosen, (each) => meant.includes(each));
  if (!refund && live.length > 0) return [call('refund_status', text, { orderId })];
  if (!refund || others.length > 0) return [call('offer_withdrawal', text, { orderId })];
  const sure = given.name === 'withdraw_refund' && meant.length === 1 && meant[0] === refund && !isContested(message);
  return [
    call(sure && callsOff(refund, reading) ? 'withdraw_refund' : 'offer_withdrawal', text, { refundId: refund.id }),
  ];
}

/** "That number was the umbrella's": it comes off the return that has it, and goes on the one that is named. */
function moved(given: Call, returning: readonly Refund[], reading: Reading): Call | undefined {
  const { text, situation } = reading;
  const { trackingNumber } = argumentsOf(given);
  const holds = (refund: Refund): boolean =>
    canUnpost(refund) && [undefined, refund.state.trip.shipment?.trackingNumber].includes(trackingNumber);
  const [wrong] = preferring(returning.filter(holds), ({ id }) => id === situation.focus.refundId);
  if (!wrong || !PUTS_RIGHT.test(fold(text))) return undefined;
  const others = returning.filter((refund) => refund !== wrong);
  const byWords = clausesOf(fold(text)).flatMap((clause) => refundsNamed(clause, others, situation) ?? []);
  const [right, ...more] = new Set(BY_CONTRAST.test(fold(text)) ? others : byWords);
  if (!right || more.length > 0) return undefined;
  return withArguments(
    { ...given, args: {} },
    { ...wrong.state.trip.shipment, refundId: right.id, takenFrom: wrong.id },
  );
}

/** Only the words can say whose waybill it is. If they speak of other goods too, or of any not yet posted, they have not. */
export function waybill(given: Call, reading: Reading): Call {
  const { orderId, ...args } = argumentsOf(given);
  if (args.refundId) return given;
  const { situation } = reading;
  const returning = situation.refunds.filter(awaitsGoods);
  const text = args.trackingNumber ? fold(reading.text).replace(args.trackingNumber.toLowerCase(), ' ') : reading.text;
  const correction = moved(given, returning, { ...reading, text });
  if (correction) return correction;
  const inWords = named('record_return', returning, { ...reading, text });
  // A number that is put right is the one that was just given.
  const isLikely = ({ id, state }: Refund): boolean =>
    PUTS_RIGHT.test(fold(text)) ? id === situation.focus.refundId : !state.trip.postedAt;
  const [refund, ...others] = inWords ?? preferring(returning, isLikely);
  const muddled = NOT_POSTED.test(fold(text)) || (returning.length > 1 && BY_CONTRAST.test(fold(text)));
  const unsure = inWords?.length === 0 || muddled;
  const agreed = refund && others.length === 0 && (orderId ?? refund.orderId) === refund.orderId && !unsure;
  return withArguments({ ...given, args }, agreed ? { refundId: refund.id } : { kind: unsure ? 'unsure' : undefined });
}
