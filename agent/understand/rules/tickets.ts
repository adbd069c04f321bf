import type { Call } from '../../../domain/conversation-turn.ts';
import { mask } from '../../../domain/mask.ts';
import { argumentsOf, call, RemedyTopic, type Topic, withArguments } from '../../commands.ts';
import { TOPIC_FITS } from '../../fits.ts';
import { orderIn, refundInHand, remedyOf, type Situation } from '../situation.ts';
import * as cues from '../words/cues.ts';
import { findOrderIds } from '../words/order-id.ts';
import { fold } from '../words/phrases.ts';
import { readWords } from '../words/read.ts';
import { ticketTopic } from '../words/ticket-topic.ts';
import { targetIn } from '../words/variant.ts';
import { withDetails } from './details.ts';
import { ordersMeant, ordersNamed, type Reference } from './orders.ts';

const says = (pattern: RegExp) => (words: string) => pattern.test(fold(words));

/** Whether the words have what staff need besides the order. */
const IS_COMPLETE: Readonly<Partial<Record<Topic, (words: string) => boolean>>> = {
  exchange: says(
    /\d{2}|\b(?:x*[sl]|m)\b|[大小][一半两]?[码号点些个]|[^颜]色|新的|same|new one|larger|bigger|smaller|\ba (?:small|medium|large)\b|size (?:up|down)|black|white|red|blue/,
  ),
  reship: says(/[少漏缺]发?了?(?:[一两\d]|[^发了,。]{2})|missing \w|\w (?:is|are|was) missing/),
  repair: (words) => readWords(words).reason !== undefined,
  price_protection: says(/\d/),
  change_address: (words) => /\[(?:address|phone)\]/.test(mask(words)),
  invoice: says(/抬头.{2}|个人|公司|personal|company|made out|bill to/),
  complaint: (words) =>
    words.replace(/我要|我想|投诉|你们|i want to|file a|make a|complain\w*|[\s\p{P}]/giu, '').length > 3,
};

/** An address or a tax number is full of figures that only look like an order's. */
function ownOnly(references: Reference[], words: string, situation: Situation): Reference[] {
  const labelled = /订单|单号|\bord/.test(fold(words));
  return references.filter(
    ({ orderId }) => !orderId || labelled || orderIn(situation, orderId) || /^[A-Z]/.test(orderId),
  );
}

function isComplete(topic: Topic, words: string): boolean | undefined {
  const told = findOrderIds(words).reduce((rest, id) => rest.replaceAll(id, ''), words.toUpperCase());
  return IS_COMPLETE[topic]?.(told.toLowerCase());
}

/** The words ask for the same thing again, and tell staff nothing new. */
export function onlyRepeats(topic: Topic, words: string): boolean {
  return ticketTopic(words) === topic && !isComplete(topic, words) && !/\d{5}|@/.test(words);
}

export function withTicketDetails(base: Call, situation: Situation): Call {
  const { topic = 'question' } = argumentsOf(base);
  const detailed = withDetails(base, situation);
  const { items } = argumentsOf(detailed);
  return withArguments(RemedyTopic.safeParse(topic).success ? detailed : base, {
    items,
    complete: isComplete(topic, base.words),
  });
}

/** More for the ticket that was just opened. If the words name another order, the ticket was on the wrong one. */
export function addToTicket(words: string, pending: Call, situation: Situation): Call {
  const { topic, ticketId } = argumentsOf(pending);
  const [named] = ownOnly(ordersNamed(words, situation), words, situation);
  return call('open_ticket', words, { topic, ticketId, orderId: named?.orderId, complete: true });
}

function ticketFor(words: string, topic: Topic, situation: Situation): Call {
  const fits = TOPIC_FITS[topic];
  const folded = fold(words);
  const [named] = ownOnly(ordersNamed(words, situation, { fits }), words, situation);
  const { pending } = situation.focus;
  const answers = pending?.needs === 'detail' && pending.call.args.topic === topic && pending.call.args.ticketId;
  if (answers && (!named || !pending.call.args.complete || cues.CORRECTS.test(folded)))
    return addToTicket(words, pending.call, situation);
  const open = situation.tickets.find(({ kind }) => kind === topic);
  if (open && (!named || !open.orderId))
    return call('open_ticket', words, { topic, ticketId: open.id, orderId: named?.orderId, complete: true });
  // A complaint is about the order last spoken of only if it says something that ties it there.
  const tied = cues.THIS_ORDER.test(folded) || cues.ABOUT_PARCEL.test(folded) || /慢|久|slow|long/.test(folded);
  const [meant] = fits ? ordersMeant('', situation, { fits }) : [tied ? { orderId: situation.focus.orderId } : {}];
  // "Can I have it in a 43?" has gone past wondering.
  const isParticular =
    (topic === 'exchange' && (isComplete(topic, words) || targetIn(words))) ||
    (topic === 'price_protection' && /降了?价|drop|cheaper/.test(folded) && !cues.SUPPOSES.test(folded));
  const wonders =
    !isParticular &&
    cues.IS_QUESTION.test(folded) &&
    !cues.ASKS_US_TO.test(folded) &&
    !named &&
    !readWords(words).reason;
  const supposes = topic === 'price_protection' && cues.SUPPOSES.test(folded) && cues.IS_QUESTION.test(folded);
  const explained = (wonders || supposes || cues.ONLY_ASKING.test(folded)) && fits && topic !== 'urge_shipping';
  return withTicketDetails(
    call(explained ? 'explain_ticket' : 'open_ticket', words, { topic, ...(named ?? meant) }),
    situation,
  );
}

export function aboutTickets(words: string, situation: Situation): Call | undefined {
  const folded = fold(words);
  if (cues.ASKS_AFTER_TICKET.test(folded)) {
    const topic = /投诉|complain/.test(folded) ? 'complaint' : undefined;
    return call('ticket_status', words, { topic, ticketId: /t-\d+/.exec(folded)?.[0].toUpperCase() });
  }
  const topic = ticketTopic(words) ?? (cues.WANTS_A_TICKET.test(folded) ? 'question' : undefined);
  const inHand = refundInHand(situation);
  // While an exchange is worked out, the difference is its own.
  const swaps = inHand && inHand.status !== 'refused' && remedyOf(inHand) === 'exchange';
  if (topic === 'price_protection' && swaps && !/降|价保|保价|drop|cheaper|protection/.test(folded)) return undefined;
  return topic && ticketFor(words, topic, situation);
}
