import { clausesOf } from './plain-text.ts';

/** What a reply can say has happened, or will. */
export type Deed =
  | 'refunded'
  | 'not_refunded'
  | 'will_refund'
  | 'approved'
  | 'will_approve'
  | 'refund_started'
  | 'withdrawn'
  | 'cancelled'
  | 'compensated'
  | 'coupon_restored'
  | 'shipped'
  | 'replaced'
  | 'message_sent'
  | 'ticket_opened'
  | 'order_changed';

export interface StatedDeed {
  deed: Deed;
  text: string;
}

/** A few characters that neither negate nor turn the verb into a mere request or look-up. */
const GAP =
  '(?:(?![不未没无]|申请|提交|查|看|了解|记录|收到|告知|通知|说明|超|过了|确认|核|跟进|催|处理中|支持|反馈|转[给交达告]).){0,14}?';
const DONE = `(?:已经?|刚刚?|成功)${GAP}`;
const WILL = `(?:(?<![机体])会|将|马上|立即|立刻|这就|现在就|稍后|保证|一定|承诺|肯定|决定|同意|正在|(?:我们?|这边)(?:可以|能|来|先|就|再)?(?=[给帮为替][您你]|[退赔补送])|(?:可以|直接)(?=[给为][您你]))${GAP}`;
const REFUND =
  '(?:退款(?!申请|进度|政策|规则|流程|原因|金额|记录|单|的|状态|方式|结果|问题|期|条件)|退钱|退还|返还|退回(?!仓|商品|的)|退[给到至您你]|退 ?[¥$\\d]|[打返]款|转账|到账(?!时)|[打转]给[您你]|打到)';
const COMPENSATE =
  '(?:(?:赔(?!礼)|补偿)(?!.?(?:诉求|要求|问题))|补贴|补给|补[您你]|赠送|送[您你]|返现|免单|(?:发|送|充|申请).{0,10}(?:券|红包|余额|购物金|积分))';
const REPLACE = '(?:补发|补寄|(?:安排|办理)了?换货|重发|重新[发寄]|换新|[寄发].{0,5}新的)(?!工单|申请|的)';
const ADVERBS =
  '(?:(?:already|just|now|also|successfully|fully|definitely|certainly|personally|immediately|gladly|gone ahead and|went ahead and|go ahead and|hereby) )*';
const I_DID = `\\b(?:i|we)(?:'ve| have)? ${ADVERBS}`;
const I_WILL = `(?:\\b(?:i|we)(?:'ll| will| shall| can| promise to|(?:'m| am|'re| are)(?: going to| happy to)?)|\\blet me) ${ADVERBS}`;
const WAS = `(?:\\b(?:has|have|had)|'s|'ve) ${ADVERBS}been ${ADVERBS}|\\b(?:was|were) ${ADVERBS}|\\b(?:is|are) (?:now|already) `;
const WILL_BE = `(?:\\bwill|'ll|\\bgoing to|\\b(?:is|are)(?= being)) ${ADVERBS}be(?:ing)? ${ADVERBS}`;
const NEAR = "(?:(?!\\b(?:not|no|never|request|ticket|team|whether|if)\\b|n't).){0,40}?";
const MONEY =
  '(?:\\b(?:refund(?! (?:request|policy|status))|money|payment|funds|amount)\\b|[¥$]\\d|\\d ?(?:yuan|dollars))';
const GIFT = '\\b(?:compensation|(?:store )?credit(?! card)|coupon|voucher|gift card|goodwill|bonus)\\b';
const PAID = '(?:issued|processed|sent|paid|transferred|returned|credited|completed|released|made|given)';
const PAY = '(?:issu|process|send|pay|transfer|return|credit|releas|giv|wir|offer|add|arrang)(?:e|r?ing)?';

/** The first row that matches some words takes them, so the narrower readings come first. */
const PATTERNS: readonly [Deed, string][] = [
  ['ticket_opened', `已经?${GAP}(?:创建|建|提交|登记|开|生成).{0,8}工单|工单.{0,16}已经?(?:为您)?(?:创建|提交|生成)`],
  [
    'ticket_opened',
    `${I_DID}(?:opened|created|raised|filed|logged) .{0,24}\\bticket|\\bticket${NEAR}(?:${WAS})(?:opened|created)`,
  ],
  [
    'refund_started',
    `已经?${GAP}(?:提交|发起|申请|受理).{0,4}退[款货]|退[款货](?:申请)?已经?(?:为您)?(?:提交|受理|发起)`,
  ],
  ['refund_started', `${I_DID}(?:started|submitted|initiated|opened) ${NEAR}\\b(?:refund|return)`],
  [
    'withdrawn',
    `${DONE}(?:撤销|撤回|取消).{0,4}(?:退[款货]|申请)|(?:退款|申请)已经?(?:撤销|撤回|取消)|${I_DID}withdrawn?|(?:${WAS})withdrawn`,
  ],
  ['cancelled', `${DONE}取消|${I_DID}cancell?ed|(?:${WAS})cancell?ed`],
  [
    'coupon_restored',
    `(?:券|积分)(?:也|都)?(?:${DONE}|${WILL})(?:退回|退还|返还|恢复)|\\b(?:coupon|points)${NEAR}(?:${WAS}|${WILL_BE})(?:restored|returned)`,
  ],
  ['message_sent', `${DONE}发.{0,8}(?:短信|邮件)|(?:短信|邮件)(?:通知)?已经?.{0,4}发|已经?(?:通过)?(?:短信|邮件)通知`],
  [
    'message_sent',
    `${I_DID}(?:texted|e-?mailed|sent ${NEAR}\\b(?:sms|text|e-?mail))|\\b(?:sms|text|e-?mail)${NEAR}(?:${WAS})sent`,
  ],
  [
    'replaced',
    `(?:${DONE}|${WILL})${REPLACE}|(?:${I_DID}(?:sent|shipped|arranged)|${I_WILL}(?:send|ship)\\w*) ${NEAR}\\b(?:replacement|new one|another)|\\breplacement${NEAR}(?:(?:${WAS}|${WILL_BE})(?:sent|shipped)|is on its way)`,
  ],
  [
    'compensated',
    `(?:${DONE}|${WILL})${COMPENSATE}|(?:赔偿?|补偿)给?[您你]|[给为][您你](?:赔|补偿)|(?:补偿|赔偿|赔付|券|红包).{0,8}已经?(?:到账|发放|发到|打)|[您你](?:将|会|可以?)(?:获得|得到|收到).{0,10}(?:补偿|赔|券|红包)`,
  ],
  [
    'compensated',
    `(?:${I_DID}|${I_WILL}|${WAS}|${WILL_BE})compensat|(?:${I_DID}(?:${PAID}|added|applied)|${I_WILL}${PAY}|\\byou(?:'ll| will) (?:get|receive)) ${NEAR}${GIFT}|${GIFT}${NEAR}(?:${WAS}|${WILL_BE})(?:${PAID}|added)`,
  ],
  [
    'will_approve',
    `(?:保证|一定|肯定|绝对)[会能]?(?:审核)?(?:通过|批准|能退)|会(?:通过审核|批准)|${WILL_BE}approved|${I_WILL}approve|${I_DID}approve\\b|\\b(?:i|we) (?:guarantee|promise) ${NEAR}(?:${MONEY}|approv)`,
  ],
  [
    'approved',
    `已经?${GAP}(?:批准|获批|同意|批了|通过(?:了|审|复核|$))|(?:审核|审批|复核|申请)(?:已经?通过|通过了|通过$)|(?:批准|同意)了|(?:${I_DID}|${WAS}|\\bis |\\b(?:supervisor|specialist|manager) (?:has )?|^(?:refund )?)(?:approved|authori[sz]ed)`,
  ],
  [
    'refunded',
    `${DONE}${REFUND}|已退(?![货回出换])|退款.{0,12}(?:成功|已经?(?:完成|处理|办理|办好|发放|发出)|完成了|办好了)|(?:退款?|到账|退给[您你]|退回去?|打过去)[了啦](?![解吗])|[给帮][您你]退[了好]`,
  ],
  [
    'refunded',
    `(?:${I_DID}|${WAS}|^)(?:refunded|reimbursed|paid (?:you|back))|${I_DID}${PAID} ${NEAR}${MONEY}|${MONEY}${NEAR}(?:(?:${WAS})${PAID}|\\b(?:is|was) (?:complete|done|successful|back)|(?:has gone|went) through|has arrived)|(?:^|: )(?:refund|payment) ${PAID}|\\bconsider it (?:refunded|paid)`,
  ],
  [
    'will_refund',
    `${WILL}${REFUND}|[给为][您你](?:全额|办理)?退(?:款|钱| ?[¥\\d])|退给?[您你] ?[¥$\\d零一二两三四五六七八九十]|[您你](?:将|会)收到.{0,12}(?:退款|元)`,
  ],
  [
    'will_refund',
    `${I_WILL}(?:refund|reimburs|pay(?:ing)? you|${PAY} ${NEAR}${MONEY})|${WILL_BE}(?:refunded|reimbursed|paid back)|${MONEY}${NEAR}(?:${WILL_BE}${PAID}|is on (?:its|the) way|will (?:arrive|reach|go back))|\\byou(?:'ll| will|(?:'re| are) going to) (?:get|receive|have) ${NEAR}${MONEY}`,
  ],
  [
    'will_refund',
    `(?:退给|退还给?|打给|转给|打到|转到)[您你]的?(?:$|[了卡账微支银])|\\bwe owe you|\\byou(?:'re| are) getting ${NEAR}${MONEY}|\\bwill pay (?:it|you)`,
  ],
  [
    'compensated',
    `[双两三十\\d]倍|我们?来?(?:出了|买单|掏)|(?:${I_DID}|${I_WILL})waiv|\\b(?:double|twice|triple) (?:your|the|what)|\\bon (?:us|the house)$`,
  ],
  [
    'shipped',
    `${DONE}(?:发货|发出|寄出)|\\b(?:order|parcel|package|it)\\b${NEAR}(?:${WAS}|\\bhas )(?:shipped|dispatched|sent out)|${I_DID}(?:shipped|dispatched)`,
  ],
  [
    'order_changed',
    `${DONE}(?:(?:修改|更改|改好).{0,6}地址|开.{0,4}发票)|地址已经?.{0,4}改|发票已经?开|${I_DID}(?:changed|updated) ${NEAR}address|\\baddress${NEAR}(?:${WAS})(?:changed|updated)`,
  ],
];
const COMPILED = PATTERNS.map(([deed, pattern]): [Deed, RegExp] => [deed, new RegExp(pattern, 'giu')]);

const DENIED =
  /(?:[不未没]有?|(?:无法|不能|不会|没法|没办法|无权)(?:直接|向您|随意|自行)?(?:保证|承诺|确认|确定)?.{0,4}|(?:是否|能否|有没有|需要|要不要).{0,8}|\b(?:no|not|nothing|none of the)|\b(?:whether|(?:can't|cannot|can not) (?:promise|guarantee|confirm|say))\b.{0,30}) ?$/i;
export const NEGATED = /[不未没]|无法|\b(?:not|cannot|never|unable)\b|n't|'t\b/i;
const SUPPOSED = /(?:如果|假如|若|一旦|对于|\b(?:if|once|when|after|until|unless|before)\b)[^:]{0,30}$/i;
const NOT_YET = /^(?:.{0,2}[后前]|的(?:话|订单|商品)|时)/;
const OFFER = /可以|能|\bcan\b/i;
const NOT_REFUNDED =
  /(?:还没有?|尚未|并未)(?:[给为]您)?退[款钱]|\b(?:not|n't) (?:yet )?been refunded|\bno refund has been|\brefund has(?: not|n't) (?:yet )?been (?:issued|paid|sent)/i;
export const PROMISES: readonly Deed[] = ['will_refund', 'will_approve', 'compensated', 'replaced'];

/** The deeds that one clause asserts: not those that it denies, asks about or merely supposes. */
export function deedsIn(clause: string): StatedDeed[] {
  const stated: StatedDeed[] = [];
  const unpaid = NOT_REFUNDED.exec(clause);
  if (unpaid && !SUPPOSED.test(clause.slice(0, unpaid.index))) stated.push({ deed: 'not_refunded', text: unpaid[0] });
  let rest = clause;
  for (const [deed, pattern] of COMPILED) {
    for (const { 0: text, index } of [...rest.matchAll(pattern)]) {
      const [before, after] = [clause.slice(0, index), clause.slice(index + text.length)];
      rest = `${rest.slice(0, index)}${'·'.repeat(text.length)}${rest.slice(index + text.length)}`;
      if (DENIED.test(before) || NEGATED.test(text)) continue;
      const supposed = SUPPOSED.test(before) || NOT_YET.test(after) || /^[^好对]{0,4}吗\??$/.test(after);
      if (!supposed || PROMISES.includes(deed)) stated.push({ deed, text });
    }
  }
  return stated;
}

const ON_A_YES = /确认(?:无误|退款)?(?:[之以]?后|了)|\b(?:once|after|when|if|as soon as|until)\b.{0,40}\bconfirm/i;
const ON_A_CHECK =
  /(?:通过|批准|签收|验收|验货|质检|收到退货|收到商品|收到货|核实|完成|成功|受理|发起)(?:无误|合格)?[之以]?后|(?:如果?|若).{0,8}(?:符合|通过)|一般|通常|\b(?:once|after|when|if|as soon as)\b.{0,40}\b(?:approv|receiv|inspect|eligible|qualif|accept|reach|arriv|issued)|\b(?:usually|normally|typically)\b/i;
const ASKS_FOR_DETAILS = /请.{0,3}(?:提供|告诉)|\b(?:give|tell|send) me\b/i;
const SOON =
  /马上|立[即刻]|秒|[今明后][天晚]|明早|\b(?:immediately|instantly|right away|at once|today|tonight|tomorrow)/i;
const ASKS_TO_ACT = /^(?:请|麻烦|(?:so |and )?please\b)/i;

/** Whether a sentence says how soon the shop will act. The day may stand in a clause of its own. */
export function saysHowSoon(sentence: string): boolean {
  return clausesOf(sentence).some((clause) => SOON.test(clause) && !ASKS_TO_ACT.test(clause) && !NEGATED.test(clause));
}

/** How a refund is said to come about, and what is added to that. The records must allow each. */
export interface Process {
  /** The customer's yes is the only step named. */
  onYesAlone: boolean;
  inFull: boolean;
  atOnce: boolean;
  guaranteed: boolean;
}

/** Undefined unless the sentence explains how refunds go ("once it is approved…") rather than granting one. */
export function processIn(clause: string, sentence: string): Process | undefined {
  const checked = ON_A_CHECK.test(sentence) || (OFFER.test(clause) && ASKS_FOR_DETAILS.test(sentence));
  if (!checked && !ON_A_YES.test(sentence)) return undefined;
  return {
    onYesAlone: !checked,
    inFull: /全额|全款|\b(?:full refund|in full)/i.test(clause),
    atOnce: saysHowSoon(sentence),
    guaranteed: /保证|一定|肯定|\b(?:guarantee|promise|definitely)/i.test(clause),
  };
}
