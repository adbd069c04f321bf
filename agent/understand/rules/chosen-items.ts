import type { OrderLine } from '../../../domain/order.ts';
import type { Reason } from '../../../domain/request.ts';
import type { Arguments, Item } from '../../commands.ts';
import { accountsForItems, GOES_BACK, keepsOnlyByCount, unitsIn } from '../words/accounted.ts';
import {
  AS_WELL,
  asksForEach,
  keptIn,
  pointsBack,
  restates,
  standsBy,
  THOSE,
  tellsOfMore,
  withTheirRest,
} from '../words/follow-up.ts';
import { type ItemMatch, matchItems } from '../words/items.ts';
import { bareNumbers, countsIn, mentionsIn, THE_REST } from '../words/mentions.ts';
import { affirms, anyOf, clausesOf, fold, words } from '../words/phrases.ts';
import { productsNamedIn, productsOf } from '../words/products.ts';
import { readReason } from '../words/reason.ts';

const INSTEAD = anyOf(/只|就退|改|换|不是|错/, words(/only|just|instead|rather|meant?|not|make it|wrong/));
const DECIDES = anyOf(
  /退|取消|不要|少要|留|除了|也|还有|只/,
  words(/return\w*|refund\w*|cancel\w*|back|keep\w*|except|also|too|and|just|only/),
);
const WHOLE_ORDER = anyOf(/整单|(?:这|那|整)[个笔]?订?单|取消订单/, words(/(?:the|my|this|that|whole) order/));

const NO_LESS = anyOf(/整个?订?单|单全|全部|所有/, words(/(?:whole|entire) order|everything/));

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
function revise(
  chosen: readonly Item[],
  named: Item[],
  text: string,
  lines: readonly OrderLine[],
  isQuoted: boolean,
): Item[] | undefined {
  const among = (items: readonly Item[], { lineId }: Item): Item | undefined =>
    items.find((item) => item.lineId === lineId);
  const isAllNew = !named.some((item) => among(chosen, item));
  const joins = /一起|\btogether\b/.test(fold(text)) && isAllNew;
  if (!joins && mentionsIn(text).some(({ wish }) => wish === 'keep')) {
    const left = named.flatMap((item) => (among(chosen, item) ? [{ ...among(chosen, item), ...item }] : []));
    const kept = keptIn(text, lines);
    const untouched =
      kept.length === 0 || /只|only|just/.test(fold(text)) ? [] : chosen.filter(({ lineId }) => !kept.includes(lineId));
    return left.length > 0 ? left : [...untouched, ...named];
  }
  // "The broken one and the tray" may add to it, or name other goods.
  if (chosen.length > 0 && THOSE.test(fold(text)) && /和|跟|\band\b/.test(gistOf(text)) && isAllNew) return undefined;
  const [adds, replaces] = [AS_WELL, INSTEAD].map((pattern) => pattern.test(gistOf(text) || fold(text)));
  const recounts = /改[成为]|\bmake\b/.test(fold(text)) && named.every((item) => item.quantity && among(chosen, item));
  if ((adds || recounts) && !/只|only/.test(fold(text)))
    return [...chosen.filter((item) => !among(named, item)), ...named];
  if (isQuoted && !replaces && chosen.length > 0 && isAllNew) return undefined;
  const every = mentionsIn(text).some((mention) => mention.every);
  return every ? named : named.map((item) => ({ ...among(chosen, item), ...item }));
}

/** "Cancel the whole order with the wipes" names the wipes only to say which order. */
function wantsWholeOrder(text: string): boolean {
  const mentions = mentionsIn(text);
  const asks = mentions.some(
    ({ said }) =>
      GOES_BACK.test(said) &&
      affirms(NO_LESS, [said]) &&
      /单|order/.test(said) &&
      !/[别不](?![想需]?要了)|\bnot\b/.test(said),
  );
  return asks && mentions.every(({ wish }) => wish === 'return');
}

/** "All of them" may be the several that are chosen, and "both" the two of one line. */
function mayBeLess(text: string, lines: readonly OrderLine[], chosen: readonly Item[]): boolean {
  const isOfALine = lines.length > 1 && lines.some(({ quantity }) => quantity > 1 && countsIn(text).includes(quantity));
  const isAskedFor = mentionsIn(text).some(({ every, said }) => every && (GOES_BACK.test(said) || said.length <= 16));
  return (
    !isAskedFor ||
    isOfALine ||
    (unitsIn(lines, chosen) > 1 && chosen.length < lines.length && !NO_LESS.test(fold(text)))
  );
}

const ids = (items: readonly Item[]): string[] => [...new Set(items.map(({ lineId }) => lineId))];

/** What one message makes of the choice so far: the items, or the lines to ask about. */
function afterMessage(text: string, lines: readonly OrderLine[], said: Arguments, start: Start): Arguments {
  const everything = lines.map(({ id }) => ({ lineId: id }));
  const chosen = said.items ?? start.chosen;
  const listed = said.amongLines ?? start.listed;
  const standing = said.items || (listed.length === 0 && !said.amongLines) ? chosen : [];
  if (standing.length > 0 && [standsBy, pointsBack, restates].some((leaves) => leaves(text, lines, standing)))
    return { items: [...standing] };
  if (wantsWholeOrder(text)) return { items: everything };

  const found = match(text, lines, listed.length > 0 ? listed : chosen.length === 1 ? ids(chosen) : []);
  if (found.match === 'ambiguous') return { amongLines: found.lineIds };
  const isAll = found.match === 'all' || (found.match === 'unnamed' && said.items && WHOLE_ORDER.test(fold(text)));
  const isFirst = !start.isOpen && !said.items;
  const read: Item[] | undefined =
    found.match === 'lines' && found.lines.length > 0
      ? found.lines.map(({ lineId, quantity }) => (quantity ? { lineId, quantity } : { lineId }))
      : isAll
        ? everything
        : undefined;
  const counted = read?.filter(({ quantity }) => quantity) ?? [];
  // "Only three mugs came" is about the fourth, and no other goods.
  const isShort = isFirst && start.reason === 'missing_item' && keepsOnlyByCount(text);
  const named = isShort && counted.length > 0 ? counted : read;
  const isOtherThan = (lineIds: readonly string[]): boolean =>
    lineIds.length > 0 && named?.every(({ lineId }) => !lineIds.includes(lineId)) === true;
  const isJust = (lineIds: readonly string[]): boolean =>
    counted.length === 0 && ids(named ?? []).join() === lineIds.join();
  const besides = (lineIds: readonly string[]): Arguments => ({
    amongLines: [...new Set([...lineIds, ...ids(named ?? [])])],
  });

  // "The noodles as well" does not say how many of the first there are.
  if (listed.length === 1 && isOtherThan(listed) && AS_WELL.test(fold(text))) return besides(listed);
  // Other goods than were complained of, named only in passing, may be the ones that are fine.
  const [spoken, gist] = [said.amongLines ?? ids(said.items ?? []), gistOf(text)];
  if (gist !== '' && isOtherThan(spoken) && matchItems(gist, lines).match !== 'lines') return besides(spoken);
  const inWords = bareNumbers(text).length === 0;
  const isUnasked =
    found.match === 'all'
      ? mayBeLess(text, lines, standing)
      : named
        ? !isJust(ids(standing)) && !asksForEach(text, lines, named, standing)
        : standing.length > 0 && tellsOfMore(text);
  if (chosen.length + listed.length > 0 && inWords && isUnasked)
    return standing.length > 0 ? besides(ids(standing)) : { amongLines: [...listed] };
  // A number that was left open a message ago is not settled by naming the goods again.
  if (said.amongLines?.length === 1 && !isAll && (!named || isJust(said.amongLines))) return said;
  if (inWords && !accountsForItems(text, lines, { found: named, before: chosen, isFirst, reason: start.reason }))
    return { amongLines: ids(linesInDoubt(text, lines, [...(named ?? []), ...chosen]) ?? everything) };

  if (isAll) return { items: everything };
  if (named) {
    const items = revise(chosen, named, text, lines, chosen === start.chosen && start.listed.length === 0);
    return items ? { items } : besides(ids(chosen));
  }
  const isStrange = found.match === 'unknown' && !start.answering && chosen.length === 0 && lines.length > 1;
  return isStrange ? { amongLines: [] } : said;
}

/** The lines that some messages ask for. Each message revises what those before it chose. */
export function itemsIn(messages: readonly string[], lines: readonly OrderLine[], start: Start): Arguments {
  return withTheirRest(messages).reduce((said: Arguments, text) => afterMessage(text, lines, said, start), {});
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
