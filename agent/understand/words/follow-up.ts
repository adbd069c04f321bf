import { type OrderLine, unitCount } from '../../../domain/order.ts';
import { type Count, GOES_BACK, unitsIn, withoutPlainRequest } from './accounted.ts';
import { countsIn, type Mention, mentionsIn, THE_REST } from './mentions.ts';
import { anyOf, clausesOf, fold, words } from './phrases.ts';
import { isAllAbout, type Product, productsNamedIn, productsOf } from './products.ts';
import { readReason } from './reason.ts';

// Once goods are chosen or asked about, a message often names others only to leave them out, in more ways than a list
// can hold. So naming a thing chooses it only where the words plainly ask for it.

export const AS_WELL = anyOf(/也|一[起块并]|还(?:有|要退|想退)|再[加退]|加上|连同?/, words(/also|as well|add|too\W*$/));
export const THOSE = anyOf(
  /[少缺漏坏碎破烂错]了?的/,
  words(/the (?:missing|broken|damaged|faulty|cracked)|that (?:is|are) missing|that (?:one|part|item)/),
);
const NEGATED = anyOf(/[不别没](?!的)/, words(/not|no|never|off|out|without/));
/** These hold a negation, and leave nothing out. */
const HARMLESS = /不[想需]?要|不是.*?(?=是)|不对|不好意思|没有?[拆用穿开]|\bnot (?:want|need|opened|used|worn)\b/g;
const LEAD_IN =
  /[哦噢嗯]|^对|应该|其实|我?[说指]的|[那这][个件双台款]?|\b(?:oh|sorry|meant?|actually|it'?s|its|is|was|ones?|make|rather)\b/g;
const LEAVES_THE_REST = anyOf(THE_REST, /除/, words(/except|apart from|other than/));

const goodsIn = ({ text }: Mention, lines: readonly OrderLine[]): Product[] => productsNamedIn(text, productsOf(lines));
const isAmong = ({ lines }: Product, counts: readonly Count[]): boolean => unitsIn(lines, counts) > 0;
const negates = ({ said }: Mention): boolean => NEGATED.test(said.replace(HARMLESS, '')) && !readReason([said]);

function asksFor(mention: Mention, lines: readonly OrderLine[]): boolean {
  const { wish, said, text, quantity } = mention;
  if (wish !== 'return' || negates(mention)) return wish === 'keep' && quantity !== undefined;
  const isOnlyAName = isAllAbout(withoutPlainRequest(text.replace(LEAD_IN, ' ')), productsOf(lines));
  return isOnlyAName || GOES_BACK.test(said) || AS_WELL.test(said) || readReason([said]) !== undefined;
}

/** Whether the words ask for each thing that they were read to choose. `standing` is what was chosen beyond doubt. */
export function asksForEach(
  text: string,
  lines: readonly OrderLine[],
  found: readonly Count[],
  standing: readonly Count[],
): boolean {
  const mentions = mentionsIn(text);
  const isCounted = mentions.some(({ wish, quantity }) => wish === 'return' && quantity);
  const keeps = !isCounted && mentions.some(({ wish, quantity }) => wish === 'keep' && !quantity);
  const isAllLeft = LEAVES_THE_REST.test(fold(text)) || unitsIn(lines, found) === 1;
  return productsOf(lines)
    .filter((product) => isAmong(product, found))
    .every((product) => {
      const naming = mentions.filter((mention) => goodsIn(mention, lines).includes(product));
      if (naming.length > 0) return naming.some((mention) => asksFor(mention, lines));
      return !keeps || standing.length > 0 || isAllLeft;
    });
}

/** "The socks are fine" or "send the rest as usual" speaks only of what stays, and changes nothing. */
export function standsBy(text: string, lines: readonly OrderLine[], chosen: readonly Count[]): boolean {
  const mentions = mentionsIn(text);
  const staying = mentions.filter(({ wish }) => wish !== 'return');
  const left = productsOf(lines).map((product) => unitCount(product.lines) - unitsIn(product.lines, chosen));
  const fits = (mention: Mention): boolean => {
    const goods = goodsIn(mention, lines);
    if (mention.wish === 'return')
      return goods.length === 0 && !/退|取消|换|补|\b(?:return|refund|cancel|back|swap)/.test(mention.said);
    if (goods.length === 0) return THE_REST.test(mention.said) || /另/.test(mention.said);
    return goods.every(
      (product) => !isAmong(product, chosen) || (mention.wish === 'fine' && unitsIn(lines, chosen) === 1),
    );
  };
  return staying.length > 0 && mentions.every(fits) && countsIn(text).every((count) => left.includes(count));
}

/** "The broken two" or "send one more" speaks of the goods that were chosen a message ago, and changes nothing. */
export function pointsBack(text: string, lines: readonly OrderLine[], chosen: readonly Count[]): boolean {
  const mentions = mentionsIn(text);
  const fine = mentions.filter(({ wish }) => wish === 'fine');
  const counts = countsIn(text).filter((count) => !fine.some(({ quantity }) => quantity === count));
  const fits = (mention: Mention): boolean => {
    const { wish, said, every } = mention;
    const isWider = (every || THE_REST.test(said)) && countsIn(said).length === 0;
    const isSame = goodsIn(mention, lines).every((product) => isAmong(product, chosen) === (wish === 'return'));
    return isSame && (wish === 'fine' || (wish === 'return' && !isWider));
  };
  return (
    (counts.length > 0 ? chosen.length === 1 : THOSE.test(fold(text))) &&
    counts.every((count) => count === unitsIn(lines, chosen)) &&
    mentions.every(fits) &&
    !/[也还另又]|\b(?:also|too|as well|second)\b/.test(fold(text))
  );
}

/** "The roller still goes back" is no reason to drop what was chosen with it. */
export function restates(text: string, lines: readonly OrderLine[], chosen: readonly Count[]): boolean {
  const mentions = mentionsIn(text);
  const goods = mentions.flatMap((mention) => goodsIn(mention, lines));
  return (
    /还是要?退|照[旧常样]?[退换]|接着退|\bstill\b/.test(fold(text)) &&
    !/只|就|不|别|改|\b(?:only|just|not|instead|rather)\b/.test(fold(text)) &&
    countsIn(text).length === 0 &&
    mentions.every(({ wish, every }) => wish === 'return' && !every) &&
    goods.length > 0 &&
    goods.every((product) => isAmong(product, chosen))
  );
}

/** "Another is chipped too" makes it more than was chosen, without saying how many. */
export function tellsOfMore(text: string): boolean {
  return (
    /又|还有[一两俩三四五\d]|\b(?:another|second|more)\b/.test(fold(text)) &&
    readReason(clausesOf(fold(text))) !== undefined
  );
}

/** The lines that the words keep whole, by name. */
export function keptIn(text: string, lines: readonly OrderLine[]): string[] {
  return mentionsIn(text)
    .filter(({ wish, quantity }) => wish === 'keep' && !quantity)
    .flatMap((mention) => goodsIn(mention, lines).flatMap((product) => product.lines.map(({ id }) => id)));
}

/** "I'm keeping the shears", and then "the rest can go back", is one request. */
export function withTheirRest(messages: readonly string[]): string[] {
  const keeps = (text: string): boolean => mentionsIn(text).some(({ wish }) => wish === 'keep');
  const joined: string[] = [];
  for (const text of messages) {
    const completes = keeps(joined.at(-1) ?? '') && !keeps(text) && THE_REST.test(fold(text));
    joined.push(completes ? `${joined.pop()}\n${text}` : text);
  }
  return joined;
}

const WORKS = anyOf(
  /是好的|没有?(?:质量)?(?:问题|毛病)|没坏|能用了|好好的/,
  words(/(?:works|is|'s) (?:fine|now|ok)|nothing wrong|not (?:broken|faulty)/),
);

/** "Sorry, the lamp is fine" takes back the fault of the one thing that was chosen. */
export function takesBackFault(text: string, lines: readonly OrderLine[], chosen: readonly Count[]): boolean {
  const isOfIt = (mention: Mention): boolean => {
    const goods = goodsIn(mention, lines);
    return goods.length > 0
      ? goods.every((product) => isAmong(product, chosen))
      : /^(?:it\b|东西|它|其实)/.test(mention.said);
  };
  return (
    unitsIn(lines, chosen) === 1 && mentionsIn(text).some((mention) => WORKS.test(mention.said) && isOfIt(mention))
  );
}
