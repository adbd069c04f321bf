import { sumBy } from '../../../domain/money.ts';
import { type OrderLine, unitCount } from '../../../domain/order.ts';
import type { Reason } from '../../../domain/request.ts';
import { readCondition } from './condition.ts';
import { isSmalltalk } from './intent-rules.ts';
import { countsIn, type Mention, mentionsIn, THE_REST } from './mentions.ts';
import { anyOf, fold, words } from './phrases.ts';
import { type Product, productsNamedIn, productsOf } from './products.ts';
import { readReason } from './reason.ts';

// A reading is checked from the other side: whatever in the message could bear on the goods must have a place in it.
// So words that no pattern knows lead to a question, and never to a guess.

export const GOES_BACK = anyOf(
  /退|取消|不想?要|降价|不需要|少要|别发|不用发|寄回|只|换|补|改成|赔/,
  words(/(?:return|refund|cancel|exchang|replac)\w*|back|just|only|make (?:it|that)|swap|re-?s(?:end|hip)|instead/),
);
const ALL = anyOf(
  /都|全|整[单个]|所有|一起/,
  words(/all|both|neither|everything|whole|entire|them|they|these|those|the lot/),
);
const ONLY = /只退|\b(?:only|just) (?:return|refund|cancel|the)\b/;
const POINTS = anyOf(/[那这][个件双条台只款](?!订?单)|.的不/, words(/(?:the|my|that) (?!order|mind|purchase)\w+/));
const THE_ORDER = anyOf(/[订下]单|[这那整]一?[个笔]?单/, words(/order|purchase|parcel|package/));
const SETS_APART = anyOf(
  /除|只(?![是好能试拆])|留|别的|其[他它余中]|剩|以外|之外|(?<![这那订整])单退|部分|有的|照常|照发|另一/,
  words(
    /except|apart|besides|(?:all|everything) but|only(?! opened| tried)|keep\w*|rest|others?|remaining|part|minus|without|not the/,
  ),
);
const SOME = anyOf(
  /一半|几[个件双只瓶盒包袋条]|一些|有[些的个]|多[余买拍出了的]|[买拍]多|太多|其中|少[要发]/,
  words(/half|some|few|several|extras?|spares?|surplus|too many|(?:return|refund|cancel|back) an?(?! (?:full|refund))/),
);
/** So many more or fewer than were quoted, which a reading takes for so many in all. */
const BY_DIFFERENCE = anyOf(
  /[再多少][退加留]|加[上一两]|减|又|还有[一两俩三四五\d]/,
  words(/more|another|a second|fewer|less/),
);
/** Its pieces are not its units: two bad eggs are not two boxes. */
const IS_A_PACK = /\d ?(?:[枚个只粒颗片支斤]|pcs|pack|ct|count)|[盒箱袋]|装$|\b(?:pack|box|set|case|dozen) of/i;
/** All that a request for a whole order is made of. */
const PLAIN_REQUEST = new RegExp(
  anyOf(
    /[a-z]{0,6}-?\d{3}[\w-]*/,
    /退[款货钱掉单]?|取消|不想?要|不需要|申请|办理?|订单号?|[这那整]一?[个笔]?单|[还没未]*有?发货|收到的?|刚刚?|最近|[下买拍]的|东西|商品|麻烦|直接|一下|帮忙?|可以|如果|的话|多少|[我你们您要想请给把的了吧啊呀哈呢吗就也都全部还是能那钱先和]/,
    words(
      /i(?:'d|'m|'ll)?|we|would|like|want|wanna|need|to|an?|the|my|me|this|that|it|for|of|on|please|can|could|you|get|have|do|not|no|longer|anymore|just|am|will|how|much|if/,
      /(?:return|refund|cancel)\w*|send|give|money|back|order|purchase|number|full|last|latest|start|request|whole|entire|all|everything|and|now|hi|hello|ok|yes/,
    ),
    /[^\p{L}]/u,
  ).source,
  'gu',
);

export const withoutPlainRequest = (text: string): string => text.replace(PLAIN_REQUEST, ' ');
const isBare = (text: string): boolean => withoutPlainRequest(text).replaceAll(' ', '').length <= 1;
const tellsOfGoods = (clause: string): boolean =>
  readReason([clause]) !== undefined || readCondition([clause], false) !== undefined;
const decides = ({ said }: Mention): boolean => GOES_BACK.test(said) || readReason([said]) !== undefined;

/** Of a short delivery, a number may as well be what came as what did not. */
const countsWhatCame = ({ said }: Mention): boolean =>
  readReason([said]) === 'missing_item' && !/[少漏缺]|missing|left out|not in/.test(said);

/** A clause that is no request, reason, condition or courtesy, and so may say anything. */
export function hasUnreadClause(text: string): boolean {
  // Every part of a list has the whole clause.
  const clauses = new Set(mentionsIn(text).map(({ said }) => said));
  return [...clauses].some(
    (said) => !(isBare(said) || GOES_BACK.test(said) || tellsOfGoods(said) || isSmalltalk(said)),
  );
}

export type Count = { lineId: string; quantity?: number };

export interface ItemReading {
  /** What the message was read to ask for. Undefined: it names nothing, and leaves things as they stand. */
  found?: readonly Count[];
  /** What stood chosen before it. */
  before: readonly Count[];
  /** No refund has been opened yet, so naming nothing would mean the whole order. */
  isFirst: boolean;
  reason?: Reason;
}

export function unitsIn(lines: readonly OrderLine[], counts: readonly Count[]): number {
  return sumBy(lines, ({ id, quantity }) => {
    const count = counts.find(({ lineId }) => lineId === id);
    return count ? (count.quantity ?? quantity) : 0;
  });
}

/** Each product that is named is asked for, or kept, in so many words. */
function namesFit(mentions: readonly Mention[], products: readonly Product[], found: readonly Count[]): boolean {
  const named = mentions.map((mention) => ({ mention, goods: productsNamedIn(mention.text, products) }));
  const all = new Set(named.flatMap(({ goods }) => goods));
  const isChosen = ({ lines }: Product): boolean => unitsIn(lines, found) > 0;
  const isLimited = named.some(({ mention, goods }) => ONLY.test(mention.said) && goods.some(isChosen));
  return [...all].every((product) => {
    const own = named.filter(({ goods }) => goods.includes(product));
    // "The black T-shirt" names the white one too, and chooses between them.
    if (!isChosen(product))
      return isLimited || own.some(({ mention, goods }) => mention.wish !== 'return' || goods.some(isChosen));
    return own.some(({ mention, goods }) => {
      if (mention.wish !== 'return') return mention.wish === 'keep' && mention.quantity !== undefined;
      if (goods.filter(isChosen).length > 1) return ALL.test(mention.said) || isBare(mention.text);
      const isAlone = [...all].filter(isChosen).length === 1;
      const isList = mentions.every(({ clause }) => clause === mention.clause) && !decides(mention);
      return isAlone || isList || GOES_BACK.test(mention.said) || (decides(mention) && !/跟|比/.test(mention.said));
    });
  });
}

/** Each number is what was bought, goes back or stays, and a part of a line was asked for in so many words. */
function numbersFit(text: string, lines: readonly OrderLine[], { found = [], before, reason }: ItemReading): boolean {
  const mentions = mentionsIn(text);
  const standing = found.length > 0 ? found : before.length > 0 ? before : lines.map(({ id }) => ({ lineId: id }));
  const inPlay = productsOf(lines).filter((product) => unitsIn(product.lines, standing) > 0);
  const groups = [lines, ...productsOf(lines).map((product) => product.lines)];
  const known = groups.flatMap((group) => {
    const [bought, now, was] = [unitCount(group), unitsIn(group, standing), unitsIn(group, before)];
    if (group === lines) return [bought, now];
    if (now === 0)
      return mentions.some(({ wish, quantity }) => wish !== 'return' && quantity === bought) ? [bought] : [];
    return [bought, now, bought - now, ...(found.length > 0 ? [was, Math.abs(was - now)] : [])];
  });
  const most = unitCount(lines);
  if (countsIn(text).some((count) => count <= most && !known.includes(count))) return false;

  const counted = mentions.filter(({ quantity }) => quantity !== undefined);
  const wantsAll = mentions.some(({ every, wish, said }) => every && wish === 'return' && GOES_BACK.test(said));
  const isFault = reason === 'damaged' || reason === 'spoiled' || reason === 'defective' || reason === 'missing_item';
  return inPlay.every(({ lines: own }) => {
    const [bought, now] = [unitCount(own), unitsIn(own, standing)];
    if (bought === 1) return true;
    if (found.length === 0 && before.length === 0) return !SOME.test(fold(text));
    if (found.length === 0)
      return mentions.every(({ said }) => !GOES_BACK.test(said) || countsIn(said).every((count) => count === now));
    if (now > bought || (before.length > 0 && BY_DIFFERENCE.test(fold(text)) && counted.length > 0)) return false;
    if (now < bought) {
      const plainly = (mention: Mention): boolean =>
        mention.wish === 'keep' ||
        (mention.wish === 'fine' && mention.quantity === bought - now) ||
        (mention.wish === 'return' && (decides(mention) || mentions.length === 1) && !countsWhatCame(mention));
      const inPieces =
        isFault &&
        IS_A_PACK.test(own[0]?.name ?? '') &&
        !new RegExp(`(?:${bought}|${'零一两三四五六七八九十'[bought]})[个只]`).test(text) &&
        /[\d一两二三四五六七八九十][个只颗枚粒片]|[俩仨]/.test(text);
      return (
        counted.every(
          (mention) =>
            mention.quantity === bought ||
            plainly(mention) ||
            counted.some(
              (other) => plainly(other) && other.wish === mention.wish && other.quantity === mention.quantity,
            ),
        ) &&
        !inPieces &&
        !(wantsAll && counted.every(({ wish }) => wish === 'return'))
      );
    }
    if (mentions.some(({ said }) => GOES_BACK.test(said) && /几|\b(?:some|few)\b/.test(said))) return false;
    if (wantsAll || counted.some(({ quantity }) => quantity === bought)) return true;
    // What is wrong with "the mug", of four, may be wrong with one.
    const isPlural = ALL.test(fold(text)) || fold(text).includes(`${productsOf(own)[0]?.head}s`);
    return !SOME.test(fold(text)) && (!isFault || isPlural);
  });
}

export function keepsOnlyByCount(text: string): boolean {
  const kept = mentionsIn(text).filter(({ wish }) => wish === 'keep');
  return kept.length > 0 && kept.every(({ quantity }) => quantity !== undefined);
}

/** Nothing is named, and nothing is said that could be a name. */
function meansWholeOrder(text: string, mentions: readonly Mention[]): boolean {
  const requests = mentions.filter(({ said }) => GOES_BACK.test(said));
  if (requests.some(({ every }) => every)) return true;
  if (!requests.every(({ said }) => isBare(said) || (tellsOfGoods(said) && !POINTS.test(said)))) return false;
  return THE_ORDER.test(fold(text)) || /\d{3}/.test(text) || !hasUnreadClause(text);
}

/** Whether the reading of the goods leaves no number, exception, contrast or name in the message unexplained. */
export function accountsForItems(text: string, lines: readonly OrderLine[], reading: ItemReading): boolean {
  if (unitCount(lines) === 1) return true;
  const { found, isFirst } = reading;
  const mentions = mentionsIn(text);
  const products = productsOf(lines);
  if (!numbersFit(text, lines, reading)) return false;
  const isWhole = !found || unitsIn(lines, found) === unitCount(lines);
  if (isWhole && SETS_APART.test(fold(text))) return false;
  if (!found) return !isFirst || products.length === 1 || meansWholeOrder(text, mentions);
  // "The rest" goes back only of something that is kept.
  const restGoes = mentions.some(({ said, wish }) => wish === 'return' && THE_REST.test(said) && GOES_BACK.test(said));
  if (restGoes && !mentions.some(({ wish }) => wish === 'keep')) return false;
  // Keeping two of the mugs says nothing of the tray.
  const isNamed = (product: Product): boolean => productsNamedIn(text, products).includes(product);
  const takesMore =
    products.length > 1 && products.some((product) => unitsIn(product.lines, found) > 0 && !isNamed(product));
  if (isFirst && takesMore && keepsOnlyByCount(text) && !mentions.some(({ every }) => every)) return false;
  return products.length === 1 || namesFit(mentions, products, found);
}
