import { MAX_UNITS } from '../../../domain/order.ts';
import { findOrderIds } from './order-id.ts';
import { affirms, anyOf, clausesOf, fold, words } from './phrases.ts';

/** A stretch of a message that may name one product. */
export interface Mention {
  text: string;
  /** Mentions of one clause are one list: "耳机和键盘". */
  clause: number;
  /** The whole of that clause. */
  said: string;
  /** `fine`: nothing is wrong with it, which keeps it only if something else is to go back. */
  wish: 'return' | 'keep' | 'fine';
  quantity?: number;
  /** Its place in the numbered list of lines, from 1; -1 is the last. */
  position?: number;
  /** Covers every line that fits: "两件T恤都退". */
  every: boolean;
  /** The words that stand where a product would: "退那个鱼竿", "return the trombone". */
  object?: string;
}

const MOST_CLAUSES = 60;
const NUMBER_WORDS = 'one two three four five six seven eight nine ten'.split(' ');
const ORDINAL_WORDS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

export function numberIn(written: string): number {
  if (/^\d/.test(written)) return Number.parseInt(written, 10);
  if (/^[a-z]/.test(written)) return Math.max(NUMBER_WORDS.indexOf(written), ORDINAL_WORDS.indexOf(written)) + 1;
  const digit = (character = ''): number => (character === '' ? 0 : '一二三四五六七八九'.indexOf(character) + 1);
  const [tens, ones] = written.replace('两', '二').split('十');
  return ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones);
}

const COUNT = '((?<![\\d.])\\d{1,6}|[一二两三四五六七八九十]{1,3})';
const MEASURE = '[件个双只台条副本瓶盒包袋套份把支张部箱罐顶盏卷桶盆根片提组对串颗枚册辆板筒棵盘床幅捆]';
const POSITION = new RegExp(
  `第 ?${COUNT}(?![\\d一二三四五六七八九十]| ?[天次周时])[ 件个项款样]?|(?<!\\ba )\\b(${ORDINAL_WORDS.join('|')}|\\d+(?:st|nd|rd|th))(?: (?:one|item|line)\\b|$)|\\b(?:number|item|line) (\\d{1,3})\\b`,
);
const LAST = anyOf(/最后一?[个件项]/, words(/last (?:one|item)/));
const COUNTED = `${COUNT} ?${MEASURE}(?!多?月|儿|星期|礼拜|小时|颜色|地方|口子|洞|角|问题|订单|装)`;
const QUANTITY = new RegExp(
  `${COUNTED}|(?:^|\\b(?:return|refund|back|only|just|keep|(?:refund|back|money) for|cancel|missing|got|received|need|(?:re)?send|make (?:it|that)) )(?:the )?(${NUMBER_WORDS.join('|')}|\\d{1,3})(?= [a-z]|$)(?! (?:days?|weeks?|months?|dollars?|yuan|more thing|things|questions|that|i)\\b)|\\b(${NUMBER_WORDS.join('|')}|\\d{1,3}) (?:of|pairs?|units?|pcs)\\b|(?<![a-z])[x×*] ?(\\d{1,3})\\b`,
  'g',
);
const NOT_TO_REFUND = anyOf(
  /(?:(?<!多|少|只有?|只收)[买订拍收到发共][了到]?|(?:[一共总经里就还]|家里?)有了?|[这那哪每第换另]|用不[了上完])的? ?$/,
  /\b(?:(?<!only )(?:bought|ordered|received|got)|size) $/,
);
const EVERY = anyOf(
  /全部|全都|全退|都(?:要|想|给我|帮我)?(?:退|不要|不想要|取消|坏)|整单|整个订单|所有|^都?要?全?都$/,
  words(
    /everything|(?<!at |after |y')all(?! (?:day|right|the time|good|fine|here))|both|(?:whole|entire) (?:order|thing)|the (?:whole )?lot/,
  ),
);
const KEEP = anyOf(
  /留[着下一两二三四五六七八九十\d]|保留|自留|要留|^留|(?<![不想需])还?要的?$|(?<!还|怎么|为什么)不(?:用|想|要|需要)?退|别(?:给我)?(?:[退动算换]|取消)|不换了?$|(?<=其[他它余]|别的)不变|正常发|我[都还]*要的?$|^不是(?!质量|因为)|除外|除了|以外|之外|照发|照常|(?:只(?:有|收到|[发到来]了)|到手[就只])(?!.*[坏碎破烂裂问])|只要(?!退)|不用[动换管补]/,
  words(
    /(?<!not (?:want|like|going) to )keep(?:ing)?(?! \w+ing)|not (?:want to )?(?:return|refund)(?:ing)?|^not the|except|apart from|other than/,
    /(?:take|leave) (?:\w+ ){1,3}(?:off|out)$|leave out|stay(?:s|ing)?|h(?:ang|old) on to|only (?:got|received|need|had)|need only|only [\w ]+ (?:came|arrived|was in|were in)|only \w+ in the/,
  ),
);
const FINE = anyOf(
  /没有?问题|没坏|没事|挺好|挺合|很好|[是个只件双盒瓶都]好的|完好|好好的|是对的|(?<![不现实])在的$|还行|不错|[很挺]喜欢/,
  words(/(?:is|are|was|were|works?|fits?(?: \w+)?|'s) (?:all )?(?:fine|ok|okay|good|great|lovely|perfect|here)|love/),
);
/** "The other mugs" are what is left of those that are kept. */
export const THE_REST = anyOf(/其他|其它|其余|别的|剩下/, words(/others?|rest|remaining/));
/** This keeps no goods: they want another remedy. */
const NO_MONEY = /^(?:还是)?(?:不[用要想]?|别)退[钱款]了?$/;
const BESIDES = /除了.{1,20}(?:也|还)(?:要|想|得|有|退)/;
/** Where a wish changes without punctuation. */
const TURN = anyOf(
  /(?=除了|其他|其它|其余|别的|剩下|只退)|(?<=以外|之外|留着|不退了)/,
  /(?=\b(?:except|apart from|other than)\b)|\band (?=(?:i will |i'll )?(?:return|refund|keep|send|(?:there'?s |there (?:is|are|were) )?only)\b)/,
);
const LIST = anyOf(/、|以及|还有|和|跟|与|&|\+/, words(/and|plus|as well as/));
/** Products that only set the scene: "连不上手机", "with my laptop". */
const BYSTANDER = /(?:连不上|连接|连上|配不上|搭配|适配|不兼容).{0,6}|\b(?:with|to|on|into|from) my \w+/g;

/** Its comma would end a clause, and leave "777" of "$7,777" to be read as a quantity. */
const SUM = /[¥$€£] ?\d+(?:,\d{3})*(?:\.\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?(?= ?(?:元|块|dollars?|yuan))/g;

/** 一袋只要95 gives a price, and counts nothing. */
const EACH_COSTS = new RegExp(`一${MEASURE}(?:只要|才|只?卖)\\d+`, 'g');

const OBJECT =
  /退掉?[那这][个件台双]([\u4e00-\u9fff]{2,4}?)吧?$|^的([\u4e00-\u9fff]{2,4}?)(?:不想?要了|坏了|退[款货])|\b(?:return|refund) (?:the|my) ([a-z]+)/;

function mentionIn(part: string): Pick<Mention, 'text' | 'quantity' | 'position' | 'object'> {
  const ordinal = POSITION.exec(part);
  const position = ordinal ? numberIn(ordinal[1] ?? ordinal[2] ?? ordinal[3] ?? '') : LAST.test(part) ? -1 : undefined;
  const rest = part.replace(POSITION, ' ').replace(LAST, ' ');
  const count = [...rest.matchAll(QUANTITY)].findLast(
    ({ index }) =>
      !NOT_TO_REFUND.test(rest.slice(0, index)) || (rest[index - 1] === '有' && /[坏碎破烂裂]/.test(rest.slice(index))),
  );
  const quantity = count ? numberIn(count[1] ?? count[2] ?? count[3] ?? count[4] ?? '') : 0;
  // A bare number stays in the text as well, since "42" may be a size.
  const text = count?.[1] === undefined ? rest : rest.replace(count[0], ' ');
  const object = OBJECT.exec(text)?.slice(1).find(Boolean);
  return { text, object, position, quantity: quantity >= 1 && quantity <= MAX_UNITS ? quantity : undefined };
}

function withPlainCounts(message: string): string {
  return findOrderIds(message)
    .reduce((text, id) => text.replaceAll(id.toLowerCase(), ' '), fold(message))
    .replace(/\b(everything|all) but\b/g, '$1 except')
    .replace(/\bone's\b/g, 'one is')
    .replace(/[俩仨](?!个)/g, (count) => (count === '俩' ? '两个' : '三个'))
    .replace(/\b(\w+) (?:out )?of (?:the |my |those )?(?:\d+|two|three|four|five|six|eight|ten)\b/g, '$1 of')
    .replace(/\ba couple(?: of)?(?: the)?/g, 'two of')
    .replace(EACH_COSTS, ' ')
    .replace(SUM, ' ');
}

const ANY_COUNT = new RegExp(
  `(?<![第哪每另]|[这那](?=一))${COUNTED}|(?<=[退留要剩消补])([两二三四五六七八九十]|一(?![下起直样]))(?![天周次]|个?月)|(?<![\\w.:-]|size |(?:the|this|that|wrong|which|no|another|new|old|good|last) )(${NUMBER_WORDS.join('|')}|\\d{1,3})(?![\\w:%-]|\\.\\d| ?(?:[天周月号日点元块码次岁折年寸斤]|个?(?:月|小时|星期)|(?:day|week|month|hour|year|time|thing|question|more thing|dollar|buck|am|pm)s?\\b))`,
  'g',
);

/** Every number that could be a number of things, whatever is said of them. */
export function countsIn(message: string): number[] {
  const found = [...withPlainCounts(message).replace(POSITION, ' ').matchAll(ANY_COUNT)];
  return found.map(([, counted, bare, spelt]) => numberIn(counted ?? bare ?? spelt ?? '')).filter(Boolean);
}

export function mentionsIn(message: string): Mention[] {
  const folded = withPlainCounts(message).replace(BYSTANDER, ' ');
  const whole = new Set(clausesOf(BESIDES.test(folded) ? folded.replace('除了', '') : folded));
  const clauses = [...whole].slice(0, MOST_CLAUSES).flatMap((clause) => clause.split(TURN));
  const keepsSome = clauses.some((text) => affirms(KEEP, [text]) && mentionIn(text).quantity);
  return clauses.flatMap((text, clause) => {
    if (NO_MONEY.test(text)) return [];
    if (keepsSome && THE_REST.test(text) && !affirms(KEEP, [text])) return [];
    const wish = affirms(KEEP, [text]) ? 'keep' : FINE.test(text) ? 'fine' : 'return';
    const every = affirms(EVERY, [text]);
    return text.split(LIST).map((part) => ({ ...mentionIn(part.trim()), clause, said: text, wish, every }));
  });
}

/** The numbers of a message that holds nothing else: "2", "1和3". */
export function bareNumbers(message: string): number[] {
  const folded = fold(message);
  const rest = folded.replace(/\d+|and|[\s,、和跟号退吧#。]|\.$/g, '');
  return rest === '' ? (folded.match(/\d+/g) ?? []).map(Number) : [];
}
