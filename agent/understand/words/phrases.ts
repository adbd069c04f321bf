import { plainForms } from '../../../domain/text.ts';

const TRADITIONAL =
  '貨訂單號沒壞損錯發髮開過質問題買賣換碼確認銷請這個來還寫機顏係對東遞運費錢帳賬訴轉務們嗎麼幫謝裝啟補維價償歡適與實兩雙條隻臺為時間會說給讓後無線褲';
const SIMPLIFIED =
  '货订单号没坏损错发发开过质问题买卖换码确认销请这个来还写机颜系对东递运费钱账账诉转务们吗么帮谢装启补维价偿欢适与实两双条只台为时间会说给让后无线裤';
const SIMPLER = new Map([...TRADITIONAL].map((character, index) => [character, SIMPLIFIED.charAt(index)]));

/** What a pinyin keyboard offers in place of these words. */
const HOMOPHONES: Readonly<Record<string, string>> = {
  定单: '订单',
  取肖: '取消',
  取销: '取消',
  推款: '退款',
  推货: '退货',
  退活: '退货',
  确任: '确认',
  确人: '确认',
};
const KEY_WORDS = [
  'return',
  'refund',
  'cancel',
  'confirm',
  'exchange',
  'invoice',
  'address',
  'unopened',
  'received',
  'difference',
];
/** Two letters swapped, or one dropped or doubled, in a word that decides what is wanted; and the shorthand of chat. */
const RESPELT = new Map([
  ...KEY_WORDS.flatMap((word) =>
    [...word].slice(1).flatMap((letter, at): [string, string][] => {
      const [before, after] = [word.slice(0, at + 1), word.slice(at + 2)];
      const slips = [
        before + after,
        before + letter + letter + after,
        before + after.slice(0, 1) + letter + after.slice(1),
      ];
      return slips.flatMap((slip) => (slip === 'receive' ? [] : [[slip, word]]));
    }),
  ),
  ...Object.entries({ pls: 'please', plz: 'please', u: 'you', em: 'them', ty: 'thanks', thx: 'thanks' }),
]);

/** Every rule folds the message and the names of the goods, so the last of them are kept. */
const MOST_KEPT = 500;
const lately = new Map<string, string>();

/** One spelling for the rules to match: half-width, lower case, simplified characters, "n't" as " not". */
export function fold(text: string): string {
  const folded = lately.get(text) ?? respell(text);
  if (lately.size === MOST_KEPT) lately.clear();
  lately.set(text, folded);
  return folded;
}

function respell(text: string): string {
  return plainForms(text)
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Script=Han}/gu, (character) => SIMPLER.get(character) ?? character)
    .replace(/(?<![指确预])定单|取[肖销]|推[款货]|退活|确[任人]/g, (slip) => HOMOPHONES[slip] ?? slip)
    .replace(/[莫甭](?=取消|[退发换])/g, '别')
    .replace(/[‘’`]/g, "'")
    .replace(/(?<![\w-])[a-z]+(?![\w-])/g, (word) => RESPELT.get(word) ?? word)
    .replace(/\b(can'?t|cannot)\b/g, 'can not')
    .replace(/\bwon'?t\b/g, 'will not')
    .replace(/\b(do|does|did|is|are|was|were|has|have|had|would|could|should)n'?t\b/g, '$1 not')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? ';' : ' '))
    .trim();
}

/** Matches any of the patterns. A Chinese one matches anywhere. */
export function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => `(?:${pattern.source})`).join('|'));
}

/** Matches any of the patterns as whole English words. */
export function words(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(`\\b(?:${anyOf(...patterns).source})\\b`);
}

const CLAUSE_END = anyOf(
  /[,;!?。…~]|\.(?!\d)/,
  /(?<=[\u4e00-\u9fff]) (?=t?[\u4e00-\u9fff])/,
  /但是?|不过|可是|而是|只是|顺便|另外(?![一那个的])|所以/,
  words(/but|however|though|although|so(?= i\b| please)/),
);

/** Most rules read each clause, and nobody means thousands. The middle of such a message is read as one. */
const CLAUSES_AT_EACH_END = 40;

/** The parts of a folded message that a negation or an "if" cannot reach beyond. */
export function clausesOf(folded: string): string[] {
  const clauses = folded
    .split(CLAUSE_END)
    .map((clause) => clause?.trim() ?? '')
    .filter((clause) => clause !== '');
  const middle = clauses.length - 2 * CLAUSES_AT_EACH_END;
  if (middle <= 1) return clauses;
  return clauses.toSpliced(
    CLAUSES_AT_EACH_END,
    middle,
    clauses.slice(CLAUSES_AT_EACH_END, -CLAUSES_AT_EACH_END).join('|'),
  );
}

const DENIAL = anyOf(
  /(?:没|不|未|无|非|别(?!的))(?:有|是|算|曾|存在|什么|任何|啥|因为|说|东西|商品|产品|你们|我|它|发现|出现|明显|的|怎么|太|很|被|给|[\u4e00-\u9fff]{2,4}(?:或者?|、))*$/,
  /\b(?:not|no|never|nothing|none|without|neither|nor)(?: (?:is|was|are|it|it's|its|that|because|been|a|an|any|the|even|has|yet|ever|really|actually|too|have|got|look|seem|arrive|(?:after|(?:look|ask)ing for)(?: my)?|\w+ or))* $/,
);
const SUPPOSITION = anyOf(
  /如果|要是|万一|假如|若是|是不是|是否|有没有|会不会|担心|怕(?!麻烦)/,
  words(/if(?! possible| you can)|in case|whether/),
);

export type Stance = 'affirmed' | 'denied';

/** Whether the clauses state what the pattern describes, deny it, or do neither. Supposing it is neither. */
export function stanceOn(pattern: RegExp, clauses: readonly string[]): Stance | undefined {
  let stance: Stance | undefined;
  for (const clause of clauses) {
    if (!pattern.test(clause)) continue;
    for (const { index } of clause.matchAll(new RegExp(pattern.source, 'g'))) {
      const before = clause.slice(Math.max(0, index - 32), index);
      if (SUPPOSITION.test(before) || clause.startsWith('的话', index + 2)) continue;
      if (!DENIAL.test(before)) return 'affirmed';
      stance = 'denied';
    }
  }
  return stance;
}

export function affirms(pattern: RegExp, clauses: readonly string[]): boolean {
  return stanceOn(pattern, clauses) === 'affirmed';
}
