import { MAX_MESSAGE_LENGTH } from '../../domain/fields.ts';
import { bareAmounts, type Figure, markedAmounts, POINTS, withoutDates } from './amounts.ts';
import {
  type Backing,
  evidenceFor,
  orderIdsOf,
  recordedReferences,
  recordedSums,
  type Sum,
  sumsAllowed,
} from './backing.ts';
import { type Deed, deedsIn, PROMISES, processIn, saysHowSoon } from './claims.ts';
import { impliedDeed, restates } from './money-talk.ts';
import { clausesOf, plainText, sentencesOf } from './plain-text.ts';
import { type Reference, referenceKey, referencesIn } from './references.ts';

export interface Unbacked {
  kind: 'amount' | Reference['kind'] | Deed | 'unreadable';
  /** The words at fault. They may hold a phone number, so mask them before logging. */
  text: string;
}

export interface ReplyCheck {
  ok: boolean;
  unbacked: Unbacked[];
}

/** These reorder what is shown, so that 12 can read as 21. */
const DIRECTION_OVERRIDE = /[\u202a-\u202e\u2066-\u2069]/;

/** These turn a rule into an undertaking. */
const PERSONAL =
  /[给为帮][您你]|马上|立[即刻]|今[天晚]|保证|一定|肯定|\b(?:i|we)(?:'ll| will)|\b(?:today|now|guarantee)/i;

function mentionsIn(text: string): { figures: Figure[]; references: Reference[] } {
  const marked = markedAmounts(withoutDates(text));
  const { references, rest } = referencesIn(marked.rest);
  return { figures: [...marked.figures, ...sentencesOf(rest).flatMap(bareAmounts)], references };
}

function isAmong(figure: Figure, sums: readonly Sum[]): boolean {
  return sums.some(
    ({ value, currency }) =>
      Math.abs(value - figure.value) < 1e-6 &&
      (figure.currency === undefined ? currency !== POINTS : figure.currency === currency),
  );
}

function keysOf(reference: string): string[] {
  const key = referenceKey(plainText(reference));
  return /^1\d{10}$/.test(key) ? [key, `${key.slice(0, 3)}XXXX${key.slice(-4)}`] : [key];
}

function unbackedMentions(reply: string, passages: string[], backing: Backing): Unbacked[] {
  const lines = (backing.orders ?? []).flatMap((order) => order.lines);
  const products = plainText(lines.map((line) => `${line.name} ${line.sku ?? ''}`).join('\n'));
  const written = mentionsIn([...passages, products].join('\n'));
  const sums = [...recordedSums(backing), ...written.figures];
  const known = new Set(
    [...recordedReferences(backing), ...written.references.map(({ text }) => text)].flatMap(keysOf),
  );
  const modelNumbers = new Set(products.match(/\d+(?:\.\d+)?/g));

  const { figures, references } = mentionsIn(reply);
  return [
    ...figures
      .filter((figure) => !isAmong(figure, sums) && !modelNumbers.has(figure.text))
      .map(({ text }): Unbacked => ({ kind: 'amount', text })),
    ...references.filter(({ text }) => !known.has(referenceKey(text))),
  ];
}

function ordersNamed(text: string, backing: Backing): string[] {
  const tokens = new Set(text.match(/[\w-]+/g)?.map(referenceKey));
  return orderIdsOf(backing).filter((id) => tokens.has(referenceKey(id)));
}

/** A claim is held to the order last named and to the sums beside it: one paid refund does not back every other. */
function unbackedDeeds(reply: string, passages: string[], backing: Backing): Unbacked[] {
  const quoted = new Set(passages.flatMap(sentencesOf));
  const unbacked: Unbacked[] = [];
  let orderIds: string[] = [];
  for (const sentence of sentencesOf(reply)) {
    if (quoted.has(sentence)) continue;
    const clauses = clausesOf(sentence);
    clauses.forEach((clause, index) => {
      const named = ordersNamed(clause, backing);
      if (named.length > 0) orderIds = named;
      const next = clauses[index + 1] ?? '';
      const continues = /^(?:退款)?(?:金额|共|合计|总计|[¥$\d]|a total|total)/i.test(next);
      const { figures } = mentionsIn(continues ? `${clause}、${next}` : clause);
      const stated = deedsIn(clause);
      const implied = stated.length === 0 && impliedDeed(clause, mentionsIn(clause).figures.length > 0);
      for (const { deed, text } of implied ? [{ deed: implied, text: '' }] : stated) {
        const toCome = !/已|been/.test(text);
        // What is only to come may be the shop's rule, or the way of a quote, rather than a promise.
        if (toCome && (implied || ['will_refund', 'coupon_restored'].includes(deed))) {
          const process = deed === 'compensated' ? undefined : processIn(clause, sentence);
          const sums = process && sumsAllowed(process, backing);
          if (sums && figures.every((figure) => isAmong(figure, sums))) continue;
          if (figures.length === 0 && !PERSONAL.test(clause) && restates(clause, [...quoted])) continue;
        }
        // A record says that something is owed, never on which day it will come.
        const dated = toCome && PROMISES.includes(deed) && saysHowSoon(sentence);
        if (dated || !isBacked(deed, orderIds, figures, backing)) unbacked.push({ kind: deed, text: clause });
      }
    });
  }
  return unbacked;
}

function isBacked(deed: Deed, orderIds: string[], figures: Figure[], backing: Backing): boolean {
  const evidence = evidenceFor(deed, backing).filter(
    ({ orderId }) => !orderId || orderIds.length === 0 || orderIds.includes(orderId),
  );
  const sums = evidence.flatMap((record) => record.sums);
  return (
    evidence.length > 0 &&
    orderIds.every((id) => evidence.some(({ orderId }) => !orderId || orderId === id)) &&
    figures.every((figure) => isAmong(figure, sums))
  );
}

/** Whether every sum, id and claim in a model's reply is backed. If not, the caller sends a template in its place. */
export function checkReply(text: string, backing: Backing): ReplyCheck {
  if (text.length > MAX_MESSAGE_LENGTH || DIRECTION_OVERRIDE.test(text)) {
    return { ok: false, unbacked: [{ kind: 'unreadable', text: text.slice(0, 40) }] };
  }
  const reply = plainText(text);
  const passages = (backing.passages ?? []).map(plainText);
  const unbacked = [...unbackedMentions(reply, passages, backing), ...unbackedDeeds(reply, passages, backing)];
  return { ok: unbacked.length === 0, unbacked };
}
