import type { Product } from '../../../domain/product.ts';
import { nameOf } from '../../../policies/products.ts';
import { affirms, anyOf, clausesOf, fold, words } from './phrases.ts';
import { termsOf } from './terms.ts';

/** What is wanted instead, as it follows the verb. */
const TARGET =
  /(?<=换[成为]|改[成为]|换一?[个双件条台款])[^,;。!?]+|(?<=\b(?:exchange|swap|trade|switch|change)\b[^,;.!?]{0,60}? (?:for|to) |\brather have )[^,;!?]+/;
const BIGGER = anyOf(
  /大一[码号]|加一码|换[个双件]?大一?[点些的]/,
  words(/size up|(?:a|one) size (?:bigger|larger)|(?:a|the) (?:bigger|larger)/),
);
const SMALLER = anyOf(
  /小一[码号]|换[个双件]?小一?[点些的]/,
  words(/size down|(?:a|one) size smaller|(?:a|the) smaller/),
);
/** "It is a size too big" asks for the smaller one. */
const DESCRIBES = /(?<![换要有拿来发].{0,3})[大小]了?一[码号](?!的)|too (?:big|small|large)/g;
/** "34, not 36", 不是36是34 */
const RULED_OUT = /(?:不是|\bnot (?:an? |the |size )?) ?(?:\d+(?:\.\d)?|x*[sml]\b|.色|[a-z]+)/g;
const THE_SAME = anyOf(/新的|一样的|同款|同样/, words(/(?:a|the) (?:new|same) one|replacement|replace/));
const NO_SIZE =
  /[a-z]*-?\d{4,}[\w-]*|\d+(?:\.\d+)? ?(?:[天周月次件双个元块]|days?|weeks?|times?|pairs?|of\b)|\bsame \w+|too \w+/g;
const LETTER_SIZES = ['xxs', 'xs', 's', 'm', 'l', 'xl', 'xxl', 'xxxl'];

export function targetIn(text: string): string | undefined {
  return TARGET.exec(fold(text))?.[0].trim();
}

/** The words without what is wanted instead, which names none of the order's own goods. */
export function withoutTarget(text: string): string {
  return fold(text).replace(TARGET, ' ');
}

/** "Send a replacement", with no size, colour or other product named. */
export function asksForTheSame(text: string): boolean {
  const namesOne = termsOf(fold(text).replace(NO_SIZE, ' '), 'customer').traits.size > 0;
  return affirms(THE_SAME, [fold(text)]) && !namesOne && !BIGGER.test(fold(text)) && !SMALLER.test(fold(text));
}

function tokensOf(text: string): string[] {
  const { traits, others } = termsOf(text, 'catalogue');
  return [...traits, ...others];
}

function sizeOf(token: string): number | undefined {
  const letter = LETTER_SIZES.findIndex((size) => token.split(',').includes(size));
  return /^\d/.test(token) ? Number(token) : letter < 0 ? undefined : letter;
}

function nextSize(has: readonly string[], offered: readonly string[], step: 1 | -1): string | undefined {
  const [own, ...others] = has.filter((token) => offered.includes(token)).flatMap((token) => sizeOf(token) ?? []);
  const beyond = (token: string): number => ((sizeOf(token) ?? Number.NaN) - (own ?? Number.NaN)) * step;
  const [next] = offered.filter((token) => beyond(token) > 0).sort((a, b) => beyond(a) - beyond(b));
  return others.length === 0 ? next : undefined;
}

/**
 * Which of some variants the words ask for in place of the one held. What they leave out stays as `chosen`.
 * Undefined if they ask for none; `unclear` if they ask for something that is not just one of these.
 */
export function variantIn(
  text: string,
  held: Product,
  variants: readonly Product[],
  chosen = held,
): Product | 'unclear' | undefined {
  const folded = fold(text);
  const bySku = variants.find(
    ({ sku }) => folded.split(/[^\w-]+/).includes(sku.toLowerCase()) && /[a-z].*[\d-]/i.test(sku),
  );
  if (bySku) return bySku;
  const has = tokensOf(nameOf(held));
  const stands = tokensOf(nameOf(chosen));
  const each = variants.map((variant) => ({ variant, tokens: tokensOf(nameOf(variant)) }));
  const known = [...new Set(each.flatMap(({ tokens }) => tokens))];
  const telling = known.filter((token) => !each.every(({ tokens }) => tokens.includes(token)));

  const said = folded.replace(NO_SIZE, ' ');
  const rest = said.replace(RULED_OUT, (part) =>
    tokensOf(part).some((token) => telling.includes(token)) ? ' ' : part,
  );
  const plain = tokensOf(rest).some((token) => telling.includes(token) && !has.includes(token)) ? rest : said;
  const asking = plain.replace(DESCRIBES, ' ');
  const step = BIGGER.test(asking) ? 1 : SMALLER.test(asking) ? -1 : undefined;
  const named = tokensOf(plain).filter((token) => telling.includes(token) && !has.includes(token));
  const stepped =
    step && !named.some((token) => sizeOf(token) !== undefined) ? [nextSize(has, telling, step) ?? ''] : [];
  const wanted = [...named, ...stepped];
  const isStrange = [...termsOf(plain, 'catalogue').traits].some(
    (token) => !known.includes(token) && !has.includes(token),
  );
  const isDenied = clausesOf(plain).some(
    (clause) =>
      /不要|别|不是|除了|\b(?:not|except|no)\b/.test(clause) && tokensOf(clause).some((token) => named.includes(token)),
  );
  if (isStrange || isDenied) return 'unclear';
  if (wanted.length === 0) {
    // "The same size" may be that of something else.
    if (/[一同]样的?(?:尺?码|颜色)/.test(folded)) return 'unclear';
    const namesOwn = tokensOf(targetIn(text) ?? (plain.length < 8 ? plain : '')).some((token) =>
      telling.includes(token),
    );
    // "White after all" may undo the new colour alone, or the new size too.
    if (namesOwn && stands.filter((token) => !has.includes(token)).length > 1) return 'unclear';
    return affirms(THE_SAME, [folded]) || namesOwn ? variants.find(({ sku }) => sku === held.sku) : undefined;
  }
  const kept = ({ tokens }: { tokens: string[] }): number => tokens.filter((token) => stands.includes(token)).length;
  const [best, next] = each
    .filter(({ tokens }) => wanted.every((token) => tokens.includes(token)))
    .sort((a, b) => kept(b) - kept(a));
  // The only black one is no answer to "in black" if it is another size.
  const changes = best?.tokens.filter((token) => telling.includes(token) && !stands.includes(token)) ?? [];
  const isAsAsked = changes.every((token) => wanted.includes(token) || sizeOf(token) === undefined);
  return best && isAsAsked && (!next || kept(next) < kept(best)) ? best.variant : 'unclear';
}
