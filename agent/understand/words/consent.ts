import { formatMoney } from '../../../domain/money.ts';
import { unitCount } from '../../../domain/order.ts';
import type { Quoted } from '../../../domain/refund-state.ts';
import { matchItems } from './items.ts';
import { anyOf, clausesOf, fold, words } from './phrases.ts';
import { isAllAbout, productsOf } from './products.ts';
import { readReason } from './reason.ts';
import { REMEDY_WORDS, RETURNS_GOODS } from './remedies.ts';
import { hasMeasure } from './share.ts';
import { termsOf } from './terms.ts';

/** From the weakest: "ok" may only acknowledge; "yes" agrees; "go ahead" asks us to act; "confirm" names the act. */
const STRENGTHS = ['ok', 'yes', 'act', 'named'] as const;
export type Strength = (typeof STRENGTHS)[number];

export interface Yes {
  strength: Strength;
  /** It speaks of the refund itself, and so cannot be a yes to withdrawing it. */
  toRefund: boolean;
  /** The clauses that are neither yes nor courtesy. */
  rest: string[];
}

const NAMED = anyOf(/确认|确定|同意|接受/, words(/confirm(?:ed|ing)?|accept(?:ed)?|agreed?/));
const ACT = anyOf(
  /提交|申请吧|就这么[办着定]|[办弄]了?吧|来吧|按这个[来办退]/,
  words(/go (?:ahead|for it)|proceed|submit|process|do (?:it|that)|please do/),
);
const YES = anyOf(
  /就这样|没有?问题|没错|无误|^要的?$|^需要$/,
  words(
    /yes|y|ya|yeah|yea|yep|yup|go on|absolutely|definitely|deal|correct/,
    /(?:sounds|looks|all) (?:good|right|fine|great)|(?:that|it) works|works for me|fine (?:by|with) me|that(?:'?s| is) (?:right|fine)/,
  ),
);
const OK = anyOf(/好的呢|好|是|对|可以|行|成/, words(/ok|okay|kk?|sure|fine|alright|all right/));
const WORDS = { ok: OK, yes: YES, act: ACT, named: NAMED };
const GIVE_BACK = anyOf(/退(?:货退款|[款货钱掉])?/, words(/refund|return|send (?:it |them |that )?back/));
const CANCEL = anyOf(/取消掉?/, words(/cancel(?:lation)?/));
const AROUND = anyOf(
  /谢谢你?|多谢|辛苦|麻烦你?|帮我|给我|还是|直接|订单|申请|补偿|方案|金额|尽快|嗯呢|的呢|[这那两俩三][个单笔件些么]?|一起|全部?|[嗯吧啊呀哒啦嘞滴哦噢哈呗亲请就的了我都也把按]/,
  words(
    /please|thanks|thank you|cheers|then|i'd|that'?s|it'?s|thing|i|like|want|to|let'?s|it|that|is|this|the|them|those|my|me|you can|both|all|of|for|with|and|now|order|offer|amount|oh|ah|great|perfect|cool|good|right|lol|sir|mate/,
  ),
  /[\s,.!;:。~、👍👌]/u,
);

/** These hold a word of objection, and make none. */
const IDIOMS = anyOf(
  /(?:对对|好好|行行)(?=.*确认)|嗯呢|好的呢|晓得|没事|就这么|没有?问题|没错|不错|不好意思|不想要了|不喜欢|没有?[拆用穿开][过封]*/,
  words(/no (?:problem|worries)|not (?:need|like) (?:it|them)|(?:never|not) (?:opened|used|worn)/),
);
const HEDGE = anyOf(
  /[?吗么呢嘛]|\.\.|。。|好好|行行|对对|[是对]吧|确[认定]了吧|^对了\W*$|就好(?!了)|^好了|yeah right|如果|要是|只|前提|的话|但|可是|除|等|先|再|考虑|想想|商量|问|[不没别未]|留|改|换|算了|撤|改天|回头|晚点|才|得|怎|啥|几|多[久少]|哪|谁|太|少了|开玩笑|骗/,
  words(
    /if|as long as|so long as|provid\w+|assuming|unless|once|only|but|though|however|except|wait|hold|hang on|later|first|before|after|until|think\w*|maybe|guess|perhaps|ask|check/,
    /no|not|never|nope|nah|keep\w*|instead|actually|rather|change|swap|exchange|scratch|forget|withdraw|kidding|should|too|how|what|when|where|why|who|which/,
  ),
);

const everywhere = (...patterns: RegExp[]): RegExp => new RegExp(anyOf(...patterns).source, 'gu');
const WITHOUT_IDIOMS = everywhere(IDIOMS);
const VOCABULARY = everywhere(NAMED, ACT, YES, GIVE_BACK, OK, AROUND);
const LONGEST = 200;

function withoutOwnFigures(folded: string, { order, terms }: Quoted): string {
  const total = Number(formatMoney(terms.total, terms.currency).replace(/[^\d.]/g, ''));
  return folded
    .replaceAll(fold(order.id), ' ')
    .replace(/[¥$€£]?(\d[\d,]*(?:\.\d+)?)(?:元|块钱?)?/g, (sum, figure) =>
      Number(figure.replaceAll(',', '')) === total ? ' ' : sum,
    );
}

/**
 * The words with a remedy's own name put as a refund's, which is the one that is known here. Undefined if they ask for
 * another remedy than was quoted, or could name another variant or share.
 */
function asIfARefund(folded: string, { terms: { kind, outbound } }: Quoted): string | undefined {
  if (kind !== 'compensation' && kind !== 'exchange' && kind !== 'reship') return folded;
  if ((kind === 'compensation' ? RETURNS_GOODS : GIVE_BACK).test(folded)) return undefined;
  const quoted = termsOf(outbound.map(({ name }) => name).join(' / '), 'catalogue').traits;
  if ([...termsOf(folded, 'catalogue').traits].some((trait) => !quoted.has(trait))) return undefined;
  if (kind === 'compensation' && hasMeasure(folded.replace(/all (?:good|right)|赞成/, ''))) return undefined;
  return folded
    .replace(new RegExp(`(?:${REMEDY_WORDS[kind].source})(?:成| for)?`, 'g'), (name) =>
      /\w/.test(name) ? 'refund' : '退',
    )
    .replace(/\d+(?:\.\d+)?[码号]?/g, ' ');
}

/** Whether the words name other goods, or another fault, than the quote does. */
function differs(text: string, { order, terms, reason }: Quoted): boolean {
  // 两个都 counts quotes, not units.
  const found = matchItems(text.replace(/[两俩三][个单笔]?(?=都|一起)/, ''), order.lines);
  const quoted = (lineId: string): number | undefined => terms.lines.find((line) => line.lineId === lineId)?.quantity;
  const sameLines =
    found.match !== 'lines' ||
    (found.lines.length === terms.lines.length &&
      found.lines.every(({ lineId, quantity }) => quoted(lineId) && (quantity ?? quoted(lineId)) === quoted(lineId)));
  const said = readReason(clausesOf(fold(text)));
  return !sameLines || (said !== undefined && said !== reason && said !== 'changed_mind');
}

/**
 * A clear affirmative with no condition, question or objection. It confirms money, so a clause is a yes only if every
 * word of it is listed here, or is the quote's own order, amount or goods.
 */
export function yesIn(text: string, quote?: Quoted): Yes | undefined {
  const folded = quote ? asIfARefund(withoutOwnFigures(fold(text), quote), quote) : fold(text);
  if (folded === undefined || folded.length > LONGEST || HEDGE.test(folded.replace(WITHOUT_IDIOMS, ' ')))
    return undefined;
  // To cancel a return is to call it off.
  const act = quote?.terms.kind === 'cancel' ? anyOf(GIVE_BACK, CANCEL) : GIVE_BACK;
  const isYes = (clause: string): boolean => {
    const left = clause.replace(VOCABULARY, ' ').replace(everywhere(act), ' ').trim();
    const mayNameGoods = quote && (act.test(clause) || NAMED.test(clause));
    return left === '' || (mayNameGoods === true && isAllAbout(left, productsOf(quote.order.lines)));
  };
  const clauses = clausesOf(folded);
  const rest = clauses.filter((clause) => !isYes(clause));
  const has = (pattern: RegExp): boolean => clauses.some((clause) => !rest.includes(clause) && pattern.test(clause));
  if (rest.some((clause) => CANCEL.test(clause) && !act.test(clause)) || (quote && differs(text, quote)))
    return undefined;
  const toRefund = has(act) && (has(anyOf(NAMED, ACT, YES, OK, /嗯/)) || has(/退[了掉]?吧/));
  const strength = toRefund ? 'named' : STRENGTHS.findLast((each) => has(WORDS[each]));
  return strength && { strength, toRefund, rest };
}

const THE_LOT = anyOf(/全[部都退]|整[单个]|所有/, words(/everything|whole|entire|all of|(?:them|it|confirm) all/));
const EACH = anyOf(/都(?![可行对好没])/, words(/both/));

/** "Yes, both" to a quote for one of two things asks for more than was quoted. */
export function asksForMore(text: string, { order, terms }: Quoted): boolean {
  const quoted = unitCount(terms.lines);
  const isPart = terms.excluded.length === 0 && quoted < unitCount(order.lines);
  return isPart && (THE_LOT.test(fold(text)) || (quoted === 1 && EACH.test(fold(text))));
}

export function isAtLeast({ strength }: Yes, needed: Strength): boolean {
  return STRENGTHS.indexOf(strength) >= STRENGTHS.indexOf(needed);
}

const CONDITION = anyOf(
  /如果|要是|只要|前提|的话|但|不过|可是/,
  words(/if|as long as|so long as|provid\w+|assuming|but/),
);

export function isConditionalYes(text: string): boolean {
  const folded = fold(text);
  return CONDITION.test(folded) && anyOf(NAMED, ACT, YES, /^(?:好|可以|行|ok|sure|fine)/).test(folded);
}

export function isPlainYes(text: string): boolean {
  return yesIn(text)?.rest.length === 0;
}

/** The word that a quote asks for, and nothing else. */
export function isExactConfirmation(text: string): boolean {
  return /^(?:确认|confirm)[.。!]?$/.test(fold(text));
}

const PLAIN_NO =
  /^(?:[那就还是先哦嗯, ]*(?:不|不用|不要|不需要|不必|算|不接受|没有?|没事)[了啦]?吧?[,\s]*){1,2}(?:谢谢)?[。.!\s]*$|^(?:no|nope|nah|not now|never ?mind|forget it)(?:,? thanks?(?: you)?)?[.!\s]*$/;

export function isPlainNo(text: string): boolean {
  const folded = fold(text);
  return folded.length < 40 && PLAIN_NO.test(folded);
}
