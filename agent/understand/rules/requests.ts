import { memoryRequest, smsOptOutIn } from '../../memory/requests.ts';
import { isUnderWay, linesOf, remedyOf, type Situation } from '../situation.ts';
import * as cues from '../words/cues.ts';
import { classify } from '../words/intent.ts';
import { findOrderIds } from '../words/order-id.ts';
import { fold } from '../words/phrases.ts';
import { wantsRefund } from '../words/refund-ask.ts';
import { changeIn, PAYS_FOR_IT } from '../words/remedies.ts';
import { ticketTopic } from '../words/ticket-topic.ts';
import { besideKeeping, isContested, isWithdrawal } from '../words/withdrawal.ts';
import { byProduct } from './orders.ts';

const MOST_REQUESTS = 4;
const MOST_CLAUSES = 40;

const BREAK =
  /(?<=[，。！？；!?;\n])|(?<=,)(?!\d)|(?<=\.)(?=\s)|(?<=\p{Script=Han} )(?=\p{Script=Han})|(?=顺便|另外(?![一那个的]))|(?= and (?:also|can|could|what|where|when|who|how|tell|check|track|please|cancel|return|send me)\b)/iu;

interface Request {
  words: string;
  /** `cause` is what is wrong, which belongs with the remedy asked for beside it. */
  kind?: string;
  orders: string[];
}

function kindOf(clause: string, wantsOne: boolean, situation: Situation): string | undefined {
  const folded = fold(clause);
  if (memoryRequest(clause)) return 'memory';
  const live = situation.refunds.filter(isUnderWay);
  if (live.some((refund) => isWithdrawal(besideKeeping(clause, remedyOf(refund)), linesOf(situation, refund))))
    return 'withdraw';
  if (PAYS_FOR_IT.test(folded)) return 'remedy:compensation';
  if (wantsOne && wantsRefund(clause)) return 'refund';
  if (smsOptOutIn(clause) !== undefined) return 'sms';
  if (cues.ASKS_AFTER_TICKET.test(folded)) return 'ticket_status';
  // Beside a refund, "it hasn't shipped yet" is why it can still be stopped.
  if (wantsOne && cues.NOT_SHIPPED.test(folded)) return undefined;
  const topic = changeIn(clause) ?? ticketTopic(clause);
  // And a move, or a lower price, is why the goods are not wanted.
  if (wantsOne && topic === 'change_address' && /搬|moved/.test(folded) && !/地址|address/.test(folded))
    return undefined;
  if (wantsOne && topic === 'price_protection' && !/差价|价保|保价|difference|protection|match|adjust/.test(folded))
    return undefined;
  if (topic) return `remedy:${topic}`;
  if (cues.CAN_RETURN.test(folded)) return 'remedy:quote';
  const intent = classify(clause);
  if (intent === 'order_status')
    return cues.LOOKS_UP.test(folded) ? intent : cues.ABOUT_PARCEL.test(folded) ? 'cause' : undefined;
  if (intent === 'item_problem') return 'cause';
  if (intent === 'human') return intent;
  const asks = cues.IS_QUESTION.test(folded) || cues.LOOKS_UP.test(folded);
  return asks && (intent === 'policy_question' || intent === 'refund_status') ? intent : undefined;
}

function belongTogether(earlier: string, later: string): boolean {
  const kinds = [earlier, later];
  if (earlier === later || (kinds.includes('refund') && kinds.includes('remedy:quote'))) return true;
  if (kinds.includes('remedy:exchange') && kinds.includes('remedy:price_protection')) return true;
  if (kinds.includes('remedy:compensation') && kinds.some((kind) => /^refund$|order_status|urge/.test(kind)))
    return true;
  return kinds.includes('cause') && kinds.some((kind) => /^(?:refund|remedy:|order_status)/.test(kind));
}

/** Splits a message where it turns to another request, or to another order. Most messages stay whole. */
export function requestsIn(text: string, situation: Situation): string[] {
  const { orders } = situation;
  const clauses = text.split(BREAK);
  if (clauses.length === 1 || clauses.length > MOST_CLAUSES) return [text];
  // Its second half takes back the first, and is no request of its own.
  if (isContested(text) && cues.KEEPS_THE_REFUND.test(fold(text))) return [text];
  const wantsOne = wantsRefund(text);
  const meant = findOrderIds(text);
  const requests: Request[] = [];
  for (const words of clauses) {
    const kind = kindOf(words, wantsOne, situation);
    const last = requests.at(-1);
    const ids = findOrderIds(words).filter((id) => meant.includes(id));
    const named = ids.length > 0 ? ids : byProduct(words, orders).flatMap((group) => group.map(({ id }) => id));
    const otherOrder = last?.orders.length && named.length > 0 && !named.some((id) => last.orders.includes(id));
    const otherKind = last?.kind && kind && !belongTogether(last.kind, kind);
    const turns = last?.kind && (otherKind || otherOrder || (cues.JOINS.test(fold(words)) && kind !== 'cause'));
    if (!last || (turns && requests.length < MOST_REQUESTS)) requests.push({ words, kind, orders: named });
    else {
      last.words += words;
      last.kind = !last.kind || last.kind === 'cause' ? (kind ?? last.kind) : last.kind;
      last.orders.push(...named);
    }
  }
  // What follows a refund request and asks for nothing itself is more about that refund: "also, it's unopened".
  for (let at = requests.length - 1; at > 0; at--) {
    const [request, refund] = [requests[at], requests.slice(0, at).findLast(({ kind }) => kind === 'refund')];
    if (!request || !refund || request.kind || cues.IS_QUESTION.test(fold(request.words))) continue;
    if (request.orders.some((id) => !refund.orders.includes(id))) continue;
    refund.words += request.words;
    requests.splice(at, 1);
  }
  return requests.map(({ words }) => words.trim());
}
