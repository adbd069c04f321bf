import type { Call } from '../../../domain/conversation-turn.ts';
import { mask } from '../../../domain/mask.ts';
import { canAmend } from '../../../domain/refund.ts';
import { endedUnpaid } from '../../../domain/status.ts';
import { argumentsOf, call, RemedyTopic, withArguments } from '../../commands.ts';
import { hasLeft, isComing, isOpen } from '../../fits.ts';
import { currentRefund, isUnderWay, orderIn, refundInHand, type Situation } from '../situation.ts';
import { contactIn, strangeAddressIn } from '../words/contact.ts';
import * as cues from '../words/cues.ts';
import { classify } from '../words/intent.ts';
import { affirms, clausesOf, fold } from '../words/phrases.ts';
import { readWords } from '../words/read.ts';
import {
  ABOUT_DIFFERENCE,
  ABOUT_REPLACEMENT,
  changeIn,
  IS_LATE,
  PAYS_FOR_IT,
  SEND_IT,
  WANTS_POSTAGE_BACK,
} from '../words/remedies.ts';
import { withDetails } from './details.ts';
import { ordersMeant, ordersNamed, refundsNamed } from './orders.ts';

/** Two addresses, or one that is denied, are not read: the customer is asked for the new one alone. */
export function newAddressIn(words: string, wasAsked = false): ReturnType<typeof contactIn> {
  const masked = mask(words);
  const isOne =
    masked.split('[address]').length <= 2 &&
    !/(?:不是|原来|旧的?)\S{0,4}\[|\b(?:not|from|old\b.{0,12}) \[/i.test(masked);
  if (!isOne) return {};
  const contact = contactIn(words);
  return { ...contact, address: contact.address ?? strangeAddressIn(words, wasAsked) };
}

/** An address that nobody asked for, for the one order that it can be for. It is read back first. */
export function asNewAddress(words: string, situation: Situation): Call[] | undefined {
  const [only, ...others] = situation.orders.filter(isComing);
  const order = orderIn(situation, situation.focus.orderId) ?? (others.length === 0 ? only : undefined);
  if (order?.status !== 'pending' || situation.focus.pending || situation.refunds.some(isUnderWay)) return undefined;
  const to = newAddressIn(words);
  return to.address ? [call('change_order', words, { orderId: order.id, change: 'change_address', ...to })] : undefined;
}

/** A ticket of these topics is the last resort: the desk first tries to see to it itself. */
export function beforeATicket(step: Call, { tickets }: Situation): Call {
  const { topic, ticketId } = argumentsOf(step);
  const isFiled = tickets.some(({ id, kind }) => id === ticketId && kind === topic);
  if (step.name !== 'open_ticket' || isFiled) return step;
  if (RemedyTopic.safeParse(topic).success) return { ...step, name: 'request_remedy' };
  if (topic !== 'change_address') return step;
  return withArguments({ ...step, name: 'change_order' }, { change: topic, ...newAddressIn(step.words) });
}

/** Money for a fault or a delay, with the goods kept. After a refusal, it is store credit that is meant. */
export function asCompensation(words: string, situation: Situation): Call[] | undefined {
  const folded = fold(words);
  const inHand = refundInHand(situation);
  const forDelay = WANTS_POSTAGE_BACK.test(folded) && IS_LATE.test(folded);
  const asks =
    (PAYS_FOR_IT.test(folded) || forDelay) &&
    !cues.WANTS_CREDIT.test(folded) &&
    !/不[用要需]\S{0,2}[补赔]/.test(folded);
  const supposes = cues.SUPPOSES.test(folded) || cues.IN_GENERAL.test(folded) || cues.ASKS_HOW_LONG.test(folded);
  if (!asks || supposes || inHand?.status === 'refused') return undefined;
  const said = [situation.focus.problem ?? '', words].join('\n');
  const reason = readWords(said).reason ?? inHand?.state.request.reason;
  const isFault = reason && situation.policy.reasons[reason].fault === 'merchant' && reason !== 'not_received';
  const isLate = !isFault && (IS_LATE.test(fold(said)) || reason === 'not_received');
  const hasOne = situation.refunds.some(({ id, state }) => id === situation.focus.refundId && state.quoted?.confirmed);
  if ((!isFault && !isLate) || (hasOne && !readWords(words).reason && !IS_LATE.test(folded))) return undefined;
  const about = { topic: 'compensation', reason: isLate ? 'late_delivery' : undefined } as const;
  return ordersMeant(words, situation, { fits: isLate ? isOpen : hasLeft }).map((reference) =>
    withDetails(call('request_remedy', words, { ...about, ...reference }), situation),
  );
}

/** "Just send it", once something is known to be missing or broken. */
export function asReship(words: string, situation: Situation): Call[] | undefined {
  const { reason } = readWords([situation.focus.problem ?? '', words].join('\n'));
  const isFault = reason && situation.policy.reasons[reason].fault === 'merchant';
  if (!isFault || !affirms(SEND_IT, clausesOf(fold(words)))) return undefined;
  return ordersMeant(words, situation, { fits: hasLeft }).map((reference) =>
    withDetails(call('request_remedy', words, { topic: 'reship', ...reference }), situation),
  );
}

/** The shipping alone, with nothing wrong and no case that it could belong to. */
export function asPostageClaim(words: string, situation: Situation): Call[] | undefined {
  const folded = fold(words);
  const claims = WANTS_POSTAGE_BACK.test(folded) && !cues.IS_QUESTION.test(folded) && !cues.SUPPOSES.test(folded);
  if (!claims || readWords(words).reason || situation.refunds.some(({ state }) => state.quoted)) return undefined;
  return ordersMeant(words, situation, { fits: isOpen }).map((reference) =>
    call('request_remedy', words, { topic: 'compensation', ...reference }),
  );
}

/** A question about an exchange or a reship that there is: its difference, or where its goods are. */
export function aboutReplacement(words: string, situation: Situation): Call | undefined {
  const folded = fold(words);
  const cases = situation.refunds.filter(
    ({ status, state }) => state.quoted?.terms.outbound.length && !endedUnpaid(status),
  );
  const current = currentRefund(situation);
  const [named] = ordersNamed(words, situation);
  const [refund] =
    refundsNamed(words, cases, situation) ?? (named ? [] : [cases.find((each) => each === current) ?? cases[0]]);
  const { terms, confirmed } = refund?.state.quoted ?? {};
  if (!refund || !terms || cues.ASKS_POSTAGE.test(folded)) return undefined;
  const about = { orderId: refund.orderId ?? undefined };
  const asks = cues.IS_QUESTION.test(folded) || cues.LOOKS_UP.test(folded);
  const isAboutIt = refund === current || refund.status === 'awaiting_payment' || ABOUT_REPLACEMENT.test(folded);
  if (
    ABOUT_DIFFERENCE.test(folded) &&
    isAboutIt &&
    terms.kind === 'exchange' &&
    (asks || confirmed) &&
    !/降价|价保|drop/.test(folded)
  )
    return call('explain_case', words, { ...about, about: 'difference' });
  const chases =
    cues.LOOKS_UP.test(folded) ||
    cues.ASKS_AFTER_TICKET.test(folded) ||
    classify(words) === 'order_status' ||
    /[发寄到]了?[吗没]|shipped|sent/.test(folded);
  return chases && ABOUT_REPLACEMENT.test(folded) && !canAmend(refund)
    ? call('refund_status', words, about)
    : undefined;
}

export function aboutDelivery(words: string, situation: Situation): Call | undefined {
  const change = changeIn(words);
  if (!change || !situation.orders.some(isComing)) return undefined;
  const status = change === 'intercept' ? 'shipped' : 'pending';
  const [reference] = ordersMeant(words, situation, { fits: (order) => order.status === status });
  const wonders = cues.IS_QUESTION.test(fold(words).replace(/[这过晚]几天/g, '')) && !cues.ASKS_US_TO.test(fold(words));
  return call('change_order', words, { ...reference, change, kind: wonders ? 'unsure' : undefined });
}
