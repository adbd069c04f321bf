import type { Call } from '../../../domain/conversation-turn.ts';
import { canAmend, holdsUnits, type Refund } from '../../../domain/refund.ts';
import { call, type Subject, withArguments } from '../../commands.ts';
import { type Fits, hasArrived, isOpen } from '../../fits.ts';
import {
  awaitsGoods,
  currentRefund,
  isUnderWay,
  linesOf,
  orderIn,
  refundInHand,
  remedyOf,
  type Situation,
} from '../situation.ts';
import { yesIn } from '../words/consent.ts';
import { contactIn } from '../words/contact.ts';
import * as cues from '../words/cues.ts';
import { SENT_BACK } from '../words/intent-rules.ts';
import { fold } from '../words/phrases.ts';
import { timeIn } from '../words/pickup.ts';
import { readWords } from '../words/read.ts';
import { variantIn } from '../words/variant.ts';
import { waybillIn } from '../words/waybill.ts';
import { besideKeeping, callsOffRemedy, hasSecondThoughts, isInPart, isWithdrawal } from '../words/withdrawal.ts';
import { gistOf } from './chosen-items.ts';
import { withDetails } from './details.ts';
import { ordersMeant, ordersNamed, refundsNamed } from './orders.ts';

const SUBJECTS: readonly (readonly [Subject, RegExp])[] = [
  ['deadline', cues.ASKS_DEADLINE],
  ['refusal', cues.ASKS_WHY_REFUSED],
  ['postage', cues.ASKS_POSTAGE],
  ['amount', cues.ASKS_WHY_THIS_AMOUNT],
];

/** One is cancelled before it ships, and opened or found faulty after it has come. */
function fitting(words: string): Fits {
  const { reason, condition } = readWords(words);
  if (reason === 'not_received') return ({ status }) => status === 'shipped';
  if (condition || (reason && reason !== 'changed_mind')) return hasArrived;
  return /取消|cancel/.test(fold(words)) ? ({ status }) => status === 'pending' : isOpen;
}

/** One call for each order that the words are about, with the details that they give. */
export function aboutGoods(
  name: 'request_refund' | 'check_refund' | 'offer_options',
  words: string,
  situation: Situation,
): Call[] {
  const inHand = refundInHand(situation);
  const asked = inHand?.state.intake.asked ?? [];
  const picking = { fits: fitting(words), gist: gistOf(words), asked: asked.includes('order') };
  // While the refund asks for items, a number is the place of a line.
  const named = ordersNamed(
    words,
    inHand?.orderId ? { ...situation, focus: { ...situation.focus, choices: [] } } : situation,
    picking,
  );
  const stays = inHand && inHand.status !== 'refused' && name !== 'offer_options';
  const references =
    named.length > 0
      ? named
      : stays
        ? [{ orderId: inHand.orderId ?? undefined }]
        : ordersMeant(words, situation, picking);
  const instead = (stays && cues.WRONG_ORDER.test(fold(words))) || undefined;
  return references.map((reference) =>
    withDetails(withArguments(call(name, words), { ...reference, instead }), situation),
  );
}

function namesVariant(words: string, refund: Refund, situation: Situation): boolean {
  const { products } = refund.state.intake;
  return (
    remedyOf(refund) === 'exchange' &&
    linesOf(situation, refund).some(({ sku }) => {
      const held = products.find((product) => product.sku === sku);
      return (
        held &&
        variantIn(
          words,
          held,
          products.filter(({ productId }) => productId === held.productId),
        )
      );
    })
  );
}

/** Words that add to, or correct, the refund that is being worked out. */
export function asAmendment(words: string, situation: Situation): Call[] | undefined {
  const refund = refundInHand(situation);
  const folded = fold(words);
  if (!refund || cues.LOOKS_UP.test(folded) || cues.SUPPOSES.test(folded)) return undefined;
  const calls = aboutGoods('request_refund', words, situation);
  const amends = calls.every(({ args }) => {
    if (!refund.orderId) return args.orderId || args.amongOrders || args.reason || args.condition;
    if (args.orderId !== refund.orderId)
      return args.instead || (cues.CORRECTS.test(folded) && refund.status !== 'refused');
    const { request } = refund.state;
    if ((args.share && args.share !== request.share) || args.askShare || namesVariant(words, refund, situation))
      return true;
    const restates = refund.status === 'refused' && args.reason === undefined && args.condition === undefined;
    const isNew =
      (args.reason && args.reason !== request.reason) || (args.condition && args.condition !== request.condition);
    // Naming the only thing in the quote changes nothing, whatever is said of it.
    const lines = linesOf(situation, refund);
    const order = orderIn(situation, refund.orderId);
    const hasChoice = (order?.lines ?? lines).length > 1 || lines.some(({ quantity }) => quantity > 1);
    return !restates && (isNew || (hasChoice && (args.items || (args.amongLines as string[] | undefined)?.length)));
  });
  const asks =
    cues.IS_QUESTION.test(folded) &&
    !cues.CAN_RETURN.test(folded) &&
    !/只退|only|just|instead/.test(folded) &&
    !namesVariant(words, refund, situation);
  if (!amends || asks) return undefined;
  return calls.map((each) =>
    withArguments(each, { amends: true, instead: each.args.orderId !== refund.orderId || undefined }),
  );
}

export function asWithdrawal(words: string, situation: Situation, sure: boolean): Call | undefined {
  const live = situation.refunds.filter(isUnderWay);
  const named = refundsNamed(words, live, situation);
  const current = currentRefund(situation);
  const [likely] = named ?? (current && live.includes(current) ? [current] : live);
  const orderId = named?.length === 1 ? (likely?.orderId ?? undefined) : undefined;
  if (!likely) return undefined;
  const [off, ...others] = (named ?? live).filter((refund) =>
    callsOffRemedy(words, remedyOf(refund), linesOf(situation, refund)),
  );
  if (off)
    return call('withdraw_refund', words, {
      orderId: (others.length === 0 && off.orderId) || undefined,
      kind: 'remedy',
    });
  const folded = fold(words);
  const { quoted } = likely.state;
  const { focus, shown } = situation;
  const justQuoted = quoted && shown.quoteId === quoted.id && !focus.passedOver?.includes(quoted.id) && !focus.proposal;
  const plain = !cues.IS_QUESTION.test(folded) && !cues.SUPPOSES.test(folded);
  const wantsOrder =
    quoted?.terms.kind === 'cancel' &&
    cues.KEEPS_THE_ORDER.test(folded) &&
    !cues.KEEPS_THE_REFUND.test(folded) &&
    !isInPart(words, quoted.order.lines);
  const takesBack =
    !sure && justQuoted && cues.TAKES_IT_BACK.test(folded) && !yesIn(folded.replace(cues.TAKES_IT_BACK, ''));
  const said = besideKeeping(words, remedyOf(likely));
  if (isWithdrawal(said, linesOf(situation, likely)) || (plain && (wantsOrder || takesBack)))
    return call('withdraw_refund', words, { orderId });
  // Goods that have come cannot be cancelled, but their return can.
  const cancelsReturn =
    /取消|cancel/.test(fold(words)) &&
    likely.state.quoted?.terms.kind === 'return' &&
    (named || !situation.orders.some(({ status }) => status === 'pending'));
  // While the goods are asked for, leaving one out is an answer.
  if (likely.state.intake.asked.includes('items') && isInPart(words, linesOf(situation, likely))) return undefined;
  return (!sure || cancelsReturn) && hasSecondThoughts(said) ? call('offer_withdrawal', words, { orderId }) : undefined;
}

/** A question about the customer's own case, which its records answer. */
export function asQuestion(words: string, situation: Situation): Call[] | undefined {
  const folded = fold(words);
  const [about] = SUBJECTS.find(([, pattern]) => pattern.test(folded)) ?? [];
  const refunds = situation.refunds.filter(({ state }) => state.quoted);
  const [refund] = refundsNamed(words, refunds, situation) ?? [currentRefund(situation) ?? refunds[0]];
  const [named] = ordersNamed(words, situation);
  const orderId =
    named?.orderId ?? (about === 'deadline' ? situation.focus.orderId : undefined) ?? refund?.orderId ?? undefined;
  const explain = call('explain_case', words, { about, orderId });
  const search = call('search_knowledge', words, { question: words });
  if (about === 'deadline') return orderId || /我|\b(?:i|my)\b/.test(folded) ? [explain] : undefined;
  if (!about || !refund || cues.SUPPOSES.test(folded)) return undefined;
  if (about === 'postage' && !cues.IS_QUESTION.test(folded) && !/没|not/.test(folded)) return undefined;
  return about === 'postage' && canAmend(refund) ? [search, explain] : [explain];
}

/** What is said once there is a refund: its waybill, a pickup, a dispute. */
export function aboutRefund(words: string, situation: Situation): Call | undefined {
  const folded = fold(words);
  const { refunds } = situation;
  const returning = refunds.filter(awaitsGoods);
  const waybill = waybillIn(words);
  const unnumbered = waybill.trackingNumber ? folded.replace(waybill.trackingNumber.toLowerCase(), ' ') : words;
  const orderOf = (among: typeof refunds): string | undefined =>
    refundsNamed(unnumbered, among, situation)?.[0]?.orderId ?? undefined;
  const tells = !cues.IS_QUESTION.test(folded) && !cues.LOOKS_UP.test(folded);
  const unposted = returning.some(({ status }) => status === 'awaiting_return');
  const posted = returning.filter(({ state }) => state.trip.shipment);
  const ofWaybill = /单号|运单|number|waybill/.test(folded)
    ? posted.length > 0
    : posted.some(({ id }) => id === situation.focus.refundId) &&
      (orderOf(returning) || /另一|other one/.test(folded)) &&
      !hasSecondThoughts(words);
  const corrects = ofWaybill && cues.PUTS_RIGHT.test(folded) && !cues.IS_QUESTION.test(folded);
  if (corrects || (tells && returning.length > 0 && (waybill.trackingNumber || (unposted && SENT_BACK.test(folded)))))
    return call('record_return', words, { ...waybill, orderId: orderOf(returning) });
  if (cues.WANTS_PICKUP.test(folded))
    return call('book_pickup', words, {
      ...timeIn(words, situation.now),
      ...contactIn(words),
      orderId: orderOf(returning),
    });
  const contestable = refunds.filter(
    (refund) =>
      refund.state.quoted && (!holdsUnits(refund) || !isUnderWay(refund) || refund.status === 'awaiting_confirmation'),
  );
  if (contestable.length === 0 || !cues.DISPUTES.test(folded)) return undefined;
  const orderId = orderOf(contestable);
  return /怎么|如何|\bhow\b/.test(folded)
    ? call('explain_case', words, { about: 'refusal', orderId })
    : call('dispute_refund', words, { orderId });
}
