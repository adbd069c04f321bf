import type { Condition } from '../../../domain/request.ts';
import { affirms, anyOf, stanceOn, words } from './phrases.ts';

const ACTIVATED = anyOf(/(?<!无法|不能)激活(?!不|码|失败)|兑换[了过]/, words(/activated|redeemed/));
const USED = anyOf(
  /(?<![试不使想能要])(?:使?用|穿|戴|洗|吃|喝)(?:过|了(?!.{0,6}(?:券|积分|红包|花呗|微信|支付宝|卡)))|已经?使用|(?<=[没未]有?)(?:使用|[用穿戴])|(?:吊牌|标签)已?经?[剪摘拆]|[剪摘]了?(?:吊牌|标签)/,
  words(
    /used(?! (?:to|(?:a|an|my|the|some) (?:coupon|voucher|code|points|card|gift|discount)))|worn|wore|washed|been using/,
    /(?<=not )(?:use|wear)|(?:removed|cut off) the tags?/,
  ),
);
const OPENED = anyOf(
  /拆(?:开|封|包|箱|过|了)|已经?拆|(?<=[没未]有?)拆|开封|(?<=[没未]有?)开过|开[了过]?(?:箱|盒|包装|袋)|打开(?!不|链接|页面|订单)|试(?:穿|戴|用|了|过)/,
  words(
    /opened(?! (?:a|an) )|unboxed|unsealed|unwrapped|tried (?:it |them )?on|(?<=(?:not|is|it's|was) )open/,
    /broke the seal/,
  ),
);
const SEALED = anyOf(
  /原封[不未没]动|塑封[都还]{0,2}(?:在|完好)|封条[都还]{0,2}(?:在|完好)|没有?动过|原包装/,
  words(
    /unopened|sealed|untouched|shrink-?wrapped|(?:still|all) (?:in (?:the |its |their )?(?:original )?(?:box|wrap\w*|plastic|packag\w+|bag)|wrapped|boxed|packaged)/,
  ),
);
const UNUSED = anyOf(
  /全新|吊牌[都还]{0,2}在|膜[都还也]{0,2}没撕/,
  words(/unused|unworn|brand new|tags (?:are )?(?:still )?on/),
);

const NO = /^(?:都?还?没有?|都?未|否|不是|无|no|nope|nah|neither|never|not yet|not at all)[呢啊呀哦的过]?$/;
const YES = /^(?:是|对|嗯+|有|开了|开过|yes|yeah|yep|yup|open|it has|i have|i did)[的啊呀]?$/;

/** `wasAsked`: the customer is answering "是否已拆封或使用？/ Has it been opened or used?". */
export function readCondition(clauses: readonly string[], wasAsked: boolean): Condition | undefined {
  const activated = stanceOn(ACTIVATED, clauses);
  const used = stanceOn(USED, clauses);
  const opened = stanceOn(OPENED, clauses);
  const sealed = stanceOn(SEALED, clauses);
  if (activated === 'affirmed') return 'activated';
  const isClosed = opened === 'denied' || sealed === 'affirmed';
  // One item sealed and another used: a single condition cannot describe them.
  if (used === 'affirmed') return isClosed ? undefined : 'used';
  if (opened === 'affirmed') return sealed === 'affirmed' ? undefined : 'opened';
  if (isClosed) return 'unopened';
  if (sealed === 'denied') return 'opened';
  // A yes establishes no more than "opened", and the warehouse inspects what comes back.
  if (wasAsked && clauses.some((clause) => YES.test(clause))) return 'opened';
  const saysNo = wasAsked && (activated === 'denied' || clauses.some((clause) => NO.test(clause)));
  return saysNo || used === 'denied' || affirms(UNUSED, clauses) ? 'unopened' : undefined;
}
