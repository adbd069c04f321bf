import type { Call } from '../../../domain/conversation-turn.ts';
import type { ChangeKind } from '../../../domain/order-change.ts';
import type { RemedyName } from '../../../domain/request.ts';
import { affirms, anyOf, clausesOf, fold, words } from './phrases.ts';

// Every pattern here is for folded text.

/** What a customer calls each remedy that is no refund. */
export const REMEDY_WORDS: Readonly<Record<Exclude<RemedyName, 'refund'>, RegExp>> = {
  exchange: anyOf(/(?<!退)换货?/, words(/exchange|swap|replacement/)),
  reship: anyOf(/补[发寄]?|重[发寄]/, words(/re-?ship(?:ment)?|re-?send|replacement|send (?:it|them) again/)),
  compensation: anyOf(
    /补偿|赔[偿付]?|价保|差价/,
    words(/compensation|(?:price )?(?:difference|adjustment|protection)/),
  ),
};

export const RETURNS_GOODS = anyOf(
  /(?<!不|不[想用要]|不需要|别|无需|[没无]法|不能)(?:退货|寄回)/,
  words(/(?<!not |not (?:want|have|need) to |no |without )(?:return(?:ing)?|send (?:\w+ ){1,2}back)/),
);
export const PAYS_FOR_IT = anyOf(
  /补偿|赔|退我?(?:一?点|一?部分|一半)|[退补]我?\d{1,2}%|部分退款|按比例/,
  words(
    /compensat\w+|partial refund|\d{1,2}% back|(?:some|part of (?:the|my)) money back|money off|discount|make (?:it )?up|(?:get|give me) (?:something|anything)/,
  ),
);
/** Beside a fault, this asks for the goods again. */
export const SEND_IT = anyOf(
  /(?:给我|帮我)[再在]?[发寄][一两\d个件]|[发寄](?:给我|过来)吧/,
  words(
    /(?:(?:can|could|will|would) you|please|just) (?:just |please )?(?:send|ship|mail|post)(?! (?:\w+ ){0,3}(?:back|money|refund|label|photos?|invoice|receipt|link|address))/,
  ),
);
export const IS_LATE = anyOf(
  /[晚迟][了到]|[延超][误迟时期]|太慢|这么[慢久]|才到|还没[到发]|迟迟/,
  words(/late|delay\w*|overdue|so long|still not/),
);
export const WANTS_POSTAGE_BACK = anyOf(
  /[运邮]费[得要该能]{0,2}(?:退|还[给我])|退[还给我下一]{0,3}[运邮]费/,
  words(/refund (?:me )?(?:the|my) (?:shipping|postage|delivery)|(?:shipping|postage)(?: \w+)? (?:back|refunded)/),
);
export const ABOUT_DIFFERENCE = anyOf(
  /差价|补[的]?钱|付款|支付|付[了过]|怎么付/,
  words(/difference|balance|pay|paid|extra/),
);
export const ABOUT_REPLACEMENT = anyOf(
  /换货|[换补]发?的|补发|重发|新的|新[鞋货]/,
  words(/replacement|exchange|swap|re-?ship\w*|resend|new (?:one|pair|size)s?/),
);

const CHANGES: readonly (readonly [ChangeKind, RegExp])[] = [
  [
    'release_hold',
    anyOf(
      /恢复发货|可以发货?了|继续发|取消暂停|现在发吧|发货吧/,
      words(
        /(?:release|lift|remove|cancel|take off) the hold|off hold|resume|(?:can|ahead and) (?:ship|send) (?:it|them|my order)|ship it now/,
      ),
    ),
  ],
  [
    'hold',
    anyOf(
      /(?:先|暂时)(?:别|不要|不用|不)(?:给我)?发|暂[停缓]发|[延推][迟后]发|(?:晚[点些]|[晚过][几两]天|下周|节后|年后)再?发|通知\S{0,3}再发/,
      words(
        /on hold|hold (?:off|(?:my|the|this|that) (?!hold)\w+)|(?:delay|pause|postpone) (?:my |the )?(?:ship\w+|order|delivery)|(?:do not|not to) (?:ship|send) (?:\w+ ){0,3}(?:yet|until|till)/,
      ),
    ),
  ],
  [
    'intercept',
    anyOf(
      /拦[截下回]|截[回下住]|召回|追回/,
      words(
        /intercept|recall|call (?:the|my) (?:parcel|package) back|stop the (?:parcel|package)|(?:get|have|tell|ask) (?:the )?\w+ to stop it/,
      ),
    ),
  ],
];

/** A hold, its release or an interception that the words ask for. */
export function changeIn(text: string): ChangeKind | undefined {
  const clauses = clausesOf(fold(text)).filter(
    (clause) => !/为什么|为啥|怎么还|不[用要必需]要?[暂拦恢]|了[吗没]|\b(?:why|is|was)\b/.test(clause),
  );
  return CHANGES.find(([, pattern]) => affirms(pattern, clauses))?.[0];
}

const CHANGE_NAMES: Readonly<Record<string, RegExp>> = {
  change_address: /修?改[成为]?(?:地址)?|地址|\b(?:change|update|address)\b/g,
  hold: /暂停(?:发货)?|\bhold(?! on)\b/g,
  intercept: /拦[截下]?|\bintercept\b/g,
};

/** 确认拦截 is a yes to the interception that was proposed, and no new request for one. */
export function withoutItsName(text: string, proposal: Call | undefined): string {
  const name = proposal?.name === 'send_change' && CHANGE_NAMES[String(proposal.args.change)];
  return name ? fold(text).replace(name, ' ') : text;
}
