import { affirms, anyOf, clausesOf, fold, words } from './phrases.ts';

export type TicketTopic =
  'exchange' | 'reship' | 'repair' | 'price_protection' | 'urge_shipping' | 'change_address' | 'invoice' | 'complaint';

/** The first that applies wins, so "换个地址" is no exchange and "发票补发" no reshipment. */
const TOPICS: readonly (readonly [TicketTopic, RegExp])[] = [
  [
    'change_address',
    anyOf(
      /[改换].{0,6}(?:地址|收[件货]人|手机号|电话|号码)|(?:手机号|电话|收[件货]人).{0,4}[改换错]|(?:新的|换的|补发的?).{0,3}[寄发送]到(?![哪了吗没])|新地址|搬家|地址.{0,5}(?:(?<![不用])改|换|错)|[填写选发]错了?(?:收货)?地址|改寄/,
      words(
        /(?:change|update|correct|edit|fix|wrong|different|new)(?: \w+){0,3} (?:address|phone number)|address (?:is|has|change)\w*|(?:i|we)(?:'ve| have| just)* moved(?! (?:it|them|the|on))|(?:go|ship|send|sent|deliver\w*) (?:\w+ ){0,2}to (?:my|a|our) (?:new|other|different|office|work)|(?:ship|send) (?:the|my) (?:replacement|new one) to/,
      ),
    ),
  ],
  ['invoice', anyOf(/发票|抬头|税号|开个?票|专票|普票|收据/, words(/invoice|fapiao|(?:a|the|my|tax|vat) receipt/))],
  [
    'price_protection',
    anyOf(
      /价保|保价|价格保护|[退补返].{0,2}差价|差价.{0,3}[退补返]|降价|[现今]\S{1,6}(?:便宜|降)了/,
      words(
        /price (?:protection|match|adjustment|drop(?:ped)?|difference|went down)|(?:refund|get|have|pay) (?:me )?the difference|(?:cheaper|on sale|reduced) now|now (?:\S+ )?(?:cheaper|on sale)|(?:dropped|gone down) in price/,
      ),
    ),
  ],
  [
    'reship',
    anyOf(
      /补(?:[发寄]|过来)|重新?(?:给我)?[发寄]|再给?我?[发寄]一|(?:给我|帮我|麻烦|再)补[一两二三\d][个件只双瓶包盒袋本箱]|(?<![钱款])补给我/,
      words(
        /re-?ship|re-?sen[dt]|send (?:me )?(?:(?:it|them) again|another|the (?:missing|other)|a new|a fresh)|ship (?:it again|another)/,
      ),
    ),
  ],
  [
    'repair',
    anyOf(
      /维修|返修|报修|送修|修理|修一?下|[能帮给]我?修(?!改)/,
      words(/repair(?:ed)?|fix (?:it|this|them)|(?:it|this|them) fixed|warranty claim/),
    ),
  ],
  [
    'exchange',
    anyOf(
      /(?<!退)换货|改[成为]?一?[个下]?(?:(?:\d{2}|x*[sml]|[大小]一)码|x*[sml]\b|尺码|[颜黑白红蓝绿黄灰粉紫]色)|调换|调一?[个双件]?\d{2}|更换|换(?:一?[个件双条台]|一?下|成|新|码|号|尺码|颜色|[大小]|.色|\d[.\d]|x*[sml]\b)|(?:想|要|[帮给]我)换/,
      words(
        /exchanged?|swap|trade (?:\w+ ){1,3}for|replace(?:d|ments?)?|sizes? (?:up|down)|in an? \w+ instead|(?:need|want) (?:the|an?) (?:x*[sml]|\d\d) instead|rather have (?:the|an?) (?!refund|money|credit|full|repair)\w+|(?:different|another|bigger|larger|smaller) (?:size|colou?r)/,
        /change (?:(?:it|them) to (?:an? |size )?(?:small|medium|large|x*[sml]|\d\d(?! \w+ (?:st|street|road|ave)))|(?:the|my) (?:size|colou?r))/,
        /(?:get|have|need|want|like|send me) (?:(?:it|this|them|these|one) in )?an? (?:small|medium|large|x*[sl]|size \w+)(?= instead| please|$)|send (?:\w+ ){1,3}in an? (?:small|medium|large|x*[sl]|size \w+)(?= instead| please|$)/,
      ),
    ),
  ],
  [
    'complaint',
    anyOf(
      /投诉|举报|12315|消协|[要给讨]个说法|什么态度|态度\S{0,3}[差恶]/,
      words(/complain(?:ts?|ing)?|report (?:you|this)|(?:filed|opened|raised) a chargeback|(?:was|were|so) rude/),
    ),
  ],
  [
    'urge_shipping',
    anyOf(
      /催(?!.{0,4}(?:退款|钱))|再不发|(?:尽快|快点|早点|赶紧|赶快|抓紧|尽早).{0,4}[发寄]|还不(?:给我)?发|还没有?(?:给我)?发货(?!吧|的话)|加急/,
      words(
        /hurry|expedite|chase|speed (?:\w+ )?up|rush|(?:ship|send|dispatch)\w*(?: \w+){0,2} (?:soon(?:er)?|asap|faster|quickly|today)|(?:still (?:has |have )?not|not yet|why .{0,20}not(?: \w+){0,2}) (?:been )?shipped/,
      ),
    ),
  ],
];

/** Asking after a ticket, or about the rules, opens no new one. */
const ONLY_ASKS = anyOf(
  /投诉过|(?:投诉|换货|维修|补发)的?.{0,6}(?:进度|怎么样了|结果|了[吗没]|到哪)|政策|规则|(?:运费|邮费).{0,4}(?:谁|怎么算)|退货地址/,
  words(/policy|status of|complained|who pays|return address|where is my (?:replacement|exchange)/),
);
const DECLINED =
  /(?:不用|不要|不想|不需要|无需)[开再]?(?:换货?|补发|维修|发票|投诉|催|改地址|补)|不换了|(?:发票|换货|维修|补发)就?不[用要]了|(?:地址|电话)(?:没错|不变|不用改)|\b(?:no|forget the|instead of (?:an?|the)) (?:exchange|replacement|swap|repair)|\bnot (?:want|need) (?:to |an? |the )?\w+/g;

/** The kind of ticket that a message calls for. None of these is a refund. */
export function ticketTopic(text: string): TicketTopic | undefined {
  const clauses = clausesOf(fold(text).replace(DECLINED, ',')).filter((clause) => !ONLY_ASKS.test(clause));
  const [first] = TOPICS.find(([, pattern]) => affirms(pattern, clauses)) ?? [];
  // The difference that is asked for beside an exchange is the exchange's own.
  const swaps = ([topic, pattern]: (typeof TOPICS)[number]): boolean =>
    topic === 'exchange' && affirms(pattern, clauses);
  return first === 'price_protection' && TOPICS.some(swaps) ? 'exchange' : first;
}
