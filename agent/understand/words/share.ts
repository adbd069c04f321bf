import { countsIn, numberIn } from './mentions.ts';
import { anyOf, clausesOf, fold, words } from './phrases.ts';
import { readReason } from './reason.ts';

const N = '(\\d{1,3}|[一二两三四五六七八九十]{1,3})';
const PERCENT = new RegExp(`(?<![\\d.])(\\d{1,3}) ?(?:%|percent\\b|per cent\\b)|百分之${N}`);
const FRACTION = new RegExp(`${N}分之${N}|(?<![\\d/])(\\d)/(\\d{1,2})(?![\\d/])`);
const NAMED: readonly (readonly [RegExp, number])[] = [
  [words(/three quarters/), 75],
  [words(/two thirds/), 67],
  [words(/(?:a|one) third/), 34],
  [words(/(?:a|one) quarter/), 25],
  [anyOf(/一半|半[箱盒袋包]|对半/, words(/half(?! (?:an? )?(?:hour|day|price|way))/)), 50],
];
/** "More than half" is no figure. */
const VAGUE = anyOf(
  /(?<!差不)[大小多少]一?半|一[大小]半|一半[多以]|不到|不止|超过|至少|不是/,
  words(/(?:more|less) than|over|under|at least|not/),
);
/** Beside a fault, a figure that stands by itself can be of nothing else. */
const ONLY_A_FIGURE =
  /^(?:差不多|大[概约]|估计|有|i'?d say|about|around|maybe|roughly| )*(?:\d{1,3} ?%|一半|half|.成|.分之.)(?:左右|吧| of (?:it|them))*$/;
const ASKED_BACK = /[退赔补]给?我? ?\d{1,2} ?%|\b\d{1,2} ?% (?:back|off|refund)/;
const WHOLE = anyOf(/全部?|都|整[箱盒袋包个]|没有?一个(?:能|是好)/, words(/all|whole|entire|every\w*|completely/));
const OF_THE_GOOD = /好的|(?<!不)能吃|没坏|没事|fine|good|ok/;
const PIECES = /(\d{1,3})[ -]?(?:[枚个只粒颗头]|[盒袋包瓶罐]装|pcs|pack|ct|count)|(?:pack|box|set|case) of (\d{1,3})/;
const A_PART = anyOf(/一半|几[个只颗]|一些|有[些的]|部分|半[箱盒袋包]/, words(/half|some|few|several|part|most/));

const percent = (part: number, whole: number): number => Math.ceil((100 * part) / whole);

function stated(clause: string): number | undefined {
  const [, digits, spelt] = PERCENT.exec(clause) ?? [];
  const [, under, over, top, bottom] = FRACTION.exec(clause) ?? [];
  const tenths = /([一二两三四五六七八九])成/.exec(clause)?.[1];
  if (digits ?? spelt) return numberIn(digits ?? spelt ?? '');
  if (over ?? top) return percent(numberIn(over ?? top ?? ''), numberIn(under ?? bottom ?? ''));
  return tenths ? numberIn(tenths) * 10 : NAMED.find(([pattern]) => pattern.test(clause))?.[1];
}

/** "3 of the 12" is two numbers here. */
const apart = (text: string): string => text.replace(/\b(?:out )?of (?:the )?/g, ', ');

/** So many of so many: both in the words, or the whole in the name of the goods. */
function counted(text: string, faults: readonly string[], name: string): number | undefined {
  const all = new Set(countsIn(apart(text).replace(/一[箱盒袋包](?=[\d一二两三四五六七八九十共有里])/, ' ')));
  const inName = PIECES.exec(fold(name))?.slice(1).find(Boolean);
  if (inName && all.size === 1) all.add(Number(inName));
  const [part = 0, whole = 0, ...others] = [...all].sort((a, b) => a - b);
  const isBad = faults.some((clause) => countsIn(apart(clause)).includes(part)) && !/只有|剩|only|left/.test(text);
  // "One more is rotten, so three" has no whole.
  const isWhole = inName
    ? whole === Number(inName)
    : [...all][0] === whole || /共|\b(?:of|total|in all)\b|[里中]/.test(text);
  return whole > 0 && isWhole && others.length === 0 && isBad ? percent(part, whole) : undefined;
}

/** How much of the goods is at fault, from 1 to 100, if the words leave no doubt. `asked`: they answer that question. */
export function shareIn(text: string, name: string, asked: boolean): number | undefined {
  const folded = fold(text);
  const clauses = clausesOf(folded);
  const faults = clauses.filter((clause) => readReason([clause]));
  const last = clauses.slice(-1);
  const alone =
    faults.length > 0 ? clauses.filter((clause) => ONLY_A_FIGURE.test(clause) || ASKED_BACK.test(clause)) : [];
  const telling = [...new Set([...faults, ...alone, ...(asked ? last : [])])];
  const figures = telling.filter((clause) => stated(clause) !== undefined);
  const isOfTheGood = OF_THE_GOOD.test(figures.join());
  // An answer or a correction need not say again what is wrong.
  const counting = asked && !OF_THE_GOOD.test(folded) ? clauses : faults;
  if (figures.some((clause) => VAGUE.test(clause)) || isOfTheGood) return undefined;
  const isWhole = telling.some(
    (clause) => WHOLE.test(clause) && !OF_THE_GOOD.test(clause) && !VAGUE.test(clause) && !A_PART.test(clause),
  );
  const share =
    stated(figures.at(-1) ?? '') ??
    counted(folded, counting, name) ??
    (isWhole && (asked || countsIn(faults.join()).length === 0) ? 100 : undefined);
  return share && share >= 1 && share <= 100 ? share : undefined;
}

/** The fault is of some pieces of one unit: three of a box of peaches, two plates of a set. */
export function isOfAPart(text: string): boolean {
  const faults = clausesOf(fold(text)).filter((clause) => readReason([clause]));
  return faults.some((clause) => A_PART.test(clause) || stated(clause) || countsIn(clause).some((count) => count > 1));
}

/** A model may work out a share only from words that have something to work it out from. */
export function hasMeasure(text: string): boolean {
  return (
    /[\d半成两俩仨二三四五六七八九十]/.test(text) ||
    [A_PART, WHOLE, ...NAMED.map(([each]) => each)].some((each) => each.test(fold(text))) ||
    countsIn(text).length > 0
  );
}
