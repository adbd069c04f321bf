import type { OrderLine } from '../../../domain/order.ts';
import type { RemedyName } from '../../../domain/request.ts';
import { affirms, anyOf, clausesOf, fold, words } from './phrases.ts';
import { productsNamedIn, productsOf } from './products.ts';
import { REMEDY_WORDS } from './remedies.ts';

const WITHDRAWS = anyOf(
  /(?<!退|还|怎么|为什么|为啥|再|是不是|你们|一直|就是|到底)不(?:想|用|要|需要|打算|准备)?再?(?:申请)?(?:退(?:款|货|钱|货退款)?|寄回?去?)(?:了|啦)/,
  /(?:^|我|先|暂时)不(?:想|用|需要|打算)?退(?:款|货)?$|别退了/,
  /(?:撤销|撤回|撤|取消|关闭|关掉|放弃|终止)掉?了?(?:一下)?(?:我的|这个|这笔|那个|刚才的?|之前的)?(?:退款|退货|售后|申请)/,
  /(?:退款|退货|售后|申请)(?:申请|单)?(?:帮我|给我|麻烦|请|先|就|我要|我想){0,2}(?:撤|(?:取消|关闭|关掉)(?!了$|订单))|(?:^|请|帮我|给我|我要|那个)撤[销回掉了]{1,2}吧?$/,
  words(
    /(?:cancel|withdraw|stop|drop|scrap|scratch|close|undo|call off|never ?mind|forget(?: about)?) (?:(?:my|the|this|that) (?:(?!and |order )\w+ ){0,2})?(?:refund|return|request|claim)/,
    /(?:no longer|not) (?:want|need) (?:(?:a|the|my|this) (?:refund|return)|to (?:return|send))|(?:am|'m|will) not (?:be )?(?:return|send)ing(?! anything)/,
    /^(?:please )?withdraw(?: it)?$|(?:call off|undo|withdraw) the \w+ one|call (?:my|the|that) (?:refund|return) off/,
  ),
);
/** A decision to keep the goods. */
const KEEPS = anyOf(
  /(?:还是|就|决定|我|自己)留[着下]|留[着下](?:自己)?[用穿吃]?[吧了]|还是?要的$/,
  words(
    /(?:'ll|ill|will|decided to|going to|gonna|want to|wanna|rather) (?:just )?(?:keep|hang on to|hold on to)|(?:am|'m|im|'re) keeping/,
  ),
);
const KEEPS_THE_CASE = words(/keep\w* (?:the|my) (?:\w+ )?(?:return|refund|request)/);
/** What is kept is not the goods, or their posting is only put off. */
const BESIDE_THE_POINT = anyOf(
  /(?:盒|箱|包装|小票|发票|吊牌|单号|凭证|电话)子?\S{0,3}留|[今明]天\S{0,4}不\S{0,2}寄|不\S{0,2}寄\S{0,3}[今明]天|[明改]天再?寄/,
  words(
    /keep\w* (?:you|me|us|an eye|in mind|(?!everything)\w+ing|(?:the|my) (?:\w+ )?(?:box|receipt|tags?|number|packaging|label|invoice))/,
    /not (?:be )?send\w* (?:\w+ ){0,2}(?:today|yet|until)/,
  ),
);
const NOT_A_WITHDRAWAL = anyOf(
  /(?:不要|不想|不用|不能|无法|别|没有?|谁让你们?|被)(?:帮我|给我|把.{1,8})?(?:撤|取消|关闭)|为什么|为啥|凭什么|怎么|如何|难道|是不是|不退了吗|如果|要是|的话|不退(?:款|货|钱)?了 ?\?/,
  words(/(?:not|never) (?:want to |to )?(?:cancel|withdraw|stop)|why|(?<!know )(?:how|what)|if|maybe|might/),
);
/** In "I saw what it costs", nothing is asked. */
const isNoWithdrawal = (folded: string): boolean =>
  NOT_A_WITHDRAWAL.test(folded.replace(/\b(?:saw|seen?|reali[sz]ed|found out|noticed) (?:how|what)\b/g, ''));

/** Some of it is still to go back. */
const IN_PART = anyOf(
  /其他|其它|其余|别的|剩下|另一|只退|改退|(?<!不|不[想用要]|不需要|别)退(?:另|那|这|第)|还是(?:要|想)?退|[留保]\S{0,2}[一两俩二三四五六七八九十\d]/,
  words(/only|instead|rest|others?|except|(?:keep|on to) (?:one|two|three|\d+)/),
);
/** "键盘不退了" amends a refund. Only these may stand before a "不退了" that withdraws it. */
const NAMES_AN_ITEM =
  /^(?!(?:[\s\w#-]|[我那就先也都又这个单笔的啊嗯哦额好吧亲]|算了|麻烦|太|真|没事|还是|暂时|现在|已经|决定|觉得|想了想|想想|订单|东西|商品|谢谢|不好意思|抱歉|自己)*[不别留]).+(?:[不别].{0,2}退|留|要的)|\bkeep(?:ing)? (?:the|my) /;

function namesSome(text: string, lines: readonly OrderLine[]): boolean {
  const products = productsOf(lines);
  const named = new Set(clausesOf(fold(text)).flatMap((clause) => productsNamedIn(clause, products)));
  return named.size > 0 && named.size < products.length;
}

const ONE_OF_THEM = anyOf(/[那这]一?[样件双只瓶盒包袋箱条套本]|中间/, words(/(?:that|this|the \w+) (?:one|pair)/));

/** The words may be about other goods of the order than the refund's, or about one of its several units. */
export function mayMeanAPart(
  text: string,
  ordered: readonly OrderLine[],
  lines: readonly OrderLine[],
  units: number,
): boolean {
  const named = clausesOf(fold(text)).flatMap((clause) => productsNamedIn(clause, productsOf(ordered)));
  if (named.length === 0) return units > 1 && ONE_OF_THEM.test(fold(text));
  return !named.some((product) => product.lines.some(({ id }) => lines.some((line) => line.id === id)));
}

/** The words set some of these lines, or some of their units, apart from the others. */
export function isInPart(text: string, lines: readonly OrderLine[]): boolean {
  return IN_PART.test(fold(text)) || namesSome(text, lines);
}

/**
 * Whether the customer calls off the whole refund. Cancelling an order, chasing a refund and asking how are not that.
 * Given the refund's lines, keeping them all by name is.
 */
export function isWithdrawal(text: string, lines: readonly OrderLine[] = []): boolean {
  const folded = fold(text);
  if (isNoWithdrawal(folded) || BESIDE_THE_POINT.test(folded) || isInPart(text, lines)) return false;
  const products = productsOf(lines);
  const clauses = clausesOf(folded).filter((clause) => {
    const named = productsNamedIn(clause, products).length;
    return named > 0 ? named === products.length : !NAMES_AN_ITEM.test(clause.slice(0, 60));
  });
  const aboutGoods = clauses.filter((clause) => !KEEPS_THE_CASE.test(clause));
  return affirms(WITHDRAWS, clauses) || affirms(KEEPS, aboutGoods);
}

/** Someone else's wish, one that has passed, or one that they deny having had. */
const AT_ONE_REMOVE = anyOf(
  /本来|原本|原来|差点|[让叫劝]我|[没谁]有?[说让叫想]|你们?说/,
  words(
    /never(?! ?mind)|did not|told|asked|said|says|wants me|(?:was|were) (?:going|about|thinking)|gonna have|almost|(?:i|we) thought|wanted to/,
  ),
);
const TURNS_ROUND = anyOf(
  /但|不过|可是|想想还|还是(?:要|想|得)?[退寄]|继续退/,
  words(/but|however|still (?:want|need)|money back|posting|sending it/),
);

/** The words of a withdrawal are there, and so is a reason to think that it is not what is asked for now. */
export function isContested(text: string): boolean {
  const folded = fold(text);
  const callsOff = (part: string): boolean => WITHDRAWS.test(part) || KEEPS.test(part);
  const last = clausesOf(folded).findLast(callsOff);
  return (
    last !== undefined &&
    (AT_ONE_REMOVE.test(last) || TURNS_ROUND.test(folded.slice(folded.lastIndexOf(last) + last.length)))
  );
}

/** "不换了", "cancel the exchange". It calls off only a case that is for that remedy. */
export function callsOffRemedy(text: string, remedy: RemedyName, lines: readonly OrderLine[]): boolean {
  if (remedy === 'refund' || namesSome(text, lines)) return false;
  const folded = fold(text);
  const name = `(?:${REMEDY_WORDS[remedy].source})`;
  const off = new RegExp(
    `(?<![还你们])不[想用要]?再?${name}了|${name}就?不[用要]了|(?:取消|撤销?)掉?(?:这个|那个|我的)?${name}|${name}(?:申请)?(?:帮我)?(?:取消|撤)|(?:cancel|withdraw|forget|call off|scrap|(?:no longer|not) (?:want|need)) (?:the|my|that|an?|to) ${name}`,
  );
  const isMeant = ![NOT_A_WITHDRAWAL, AT_ONE_REMOVE, TURNS_ROUND, /[?吗]|换成|改换/].some((pattern) =>
    pattern.test(folded),
  );
  return isMeant && affirms(off, clausesOf(folded));
}

const NO_REFUND =
  /不[想用要]?退[货款钱](?!了)|\b(?:not (?:want|need)|no) (?:an? |the |my )?(?:refund|money back|to return \w+)/g;

/** Who wants another remedy wants no refund, and with a compensation keeps the goods. Saying so calls nothing off. */
export function besideKeeping(text: string, remedy: RemedyName): string {
  if (remedy === 'refund') return text;
  const said = fold(text).replace(NO_REFUND, ' ');
  return remedy === 'compensation' ? said.replace(/留[着下]|不\S{0,2}寄回?去?|\bkeep\w*/g, ' ') : said;
}

const SECOND_THOUGHTS = anyOf(
  /算了|不用了|不必了|撤|取消|反悔|作废|当我没说|留[着下]|不\S{0,3}[退寄]|不[想用]?[换补]了|别退/,
  words(
    /never ?mind|nvm|scratch (?:that|it)|scrap|forget (?:it|that|about)|cancel\w*|withdraw\w*|call (?:it|that) off|undo|disregard|ignore that|leave it/,
    /keep\w*|not worth|second thoughts?|after all|changed? (?:my|our) minds?|not (?:\w+ ){0,2}(?:return|refund|send|bother)\w*|no need/,
  ),
);

/** Too loose to act on alone. It is the second key when a model reads a withdrawal, and otherwise a reason to ask. */
export function hasSecondThoughts(text: string): boolean {
  const folded = fold(text);
  return SECOND_THOUGHTS.test(folded) && !isNoWithdrawal(folded) && !BESIDE_THE_POINT.test(folded);
}
