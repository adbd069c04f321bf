import type { Reason } from '../../../domain/request.ts';
import { affirms, anyOf, words } from './phrases.ts';

const WRONG_ITEM = anyOf(
  /(?<!不要|地址.{0,3})[发寄送装拿给]错(?!了?地|消息|人)|错发|货不对(?![板版])|[发寄]成了?|不是我(?:买|要|订|拍|下单)的|(?:买|要|订|拍)的是?.{1,12}(?:发|寄|收到|来)的(?:却是|是)|[发寄][的来]的?[\d黑白红蓝绿黄灰粉紫](?!.{0,4}(?:对的|没错|没问题))/,
  words(
    /(?:sent|shipped|got|received|delivered|gave)(?: me| us)? (?:the |a |an )?(?:wrong|different|incorrect)/,
    /(?<!(?:ordered|bought|picked|chose|selected) (?:the |a )?)(?:wrong|incorrect) (?:item|product|thing|model|colou?r|one)s?/,
    /not (?:what|the \w+) i (?:ordered|bought)|and you sent|someone else's|(?:expect\w+|ordered) an? (?:\w+ ){1,3}and got(?! it| th)/,
    /(?:ordered|asked for) (?:\w+ ){1,4}and (?:got|received|you sent|these are|this is|it is|it's) (?:\w+ ){0,2}(?:black|white|red|blue|green|yellow|grey|gray|pink|navy|brown)/,
  ),
);

const MISSING_ITEM = anyOf(
  /[少漏][发寄装给]|[发寄]少了|发漏|缺件|少件|缺少|缺失|(?<![多至太]|[裂破碎]了?)[少缺漏]了(?!\d+(?:\.\d+)?[元块]|一[块角]|钱|水|气|油|点|一点)/,
  /(?<![多至])[少缺][一两二三几\d]+[件个只双瓶包盒袋本]|只(?:收到|发|到|寄)了?[一两二三\d]|数量不[对够]|空(?:包|盒)|里面是空的|(?:[箱盒]子|包裹|打开|里面?)只有|(?:[箱盒]子|包裹)里面?没有?(?!问题)|没给我[发寄装]|到手[就只]有?[一两二三四五\d]/,
  words(
    /(?<!(?:parcel|package|order|refund) (?:is |went |has gone )?)missing/,
    /only (?:got|received|sent) (?:one|two|three|\d+|the)|only (?:\w+ ){1,3}(?:came|arrived|in the (?:box|bag|parcel|package))|not in the (?:box|parcel|package)|left out|no \w+ in the (?:box|parcel|package)|no sign of the (?!parcel|package|order|refund|money)|neither (?:\w+ ){1,2}in the|empty box|box was empty/,
  ),
);

const NOT_RECEIVED = anyOf(
  /(?<!(?:钱|款|短信|验证码|发票)[还都也一直]{0,3})(?:没有?|未)(?:收|拿|取)到(?!.{0,2}(?:退?款|钱|短信|验证码|通知|发票|消息|回复))/,
  /(?:快递|包裹|货|东西|件)[还都也一直]{0,3}(?:没有?|未)送?到|(?:一直|迟迟)[没不]到(?!账)|丢件|[寄弄]丢|(?:快递|包裹|货).{0,2}(?:丢了|丢失|不见了)/,
  words(
    /(?<!(?:refund|money) \w+ )(?:not|never)(?: yet| been| even)* (?:receiv\w+|arriv\w+|delivered|came|come|show(?:ed|n)? up|turned up)(?! (?:(?:my|the|a|any) )?(?:refund|money|e-?mail|invoice|sms|with|in the|broken|damaged))/,
    /(?:never got|did not get) (?:it|them|(?:my|the) (?:order|parcel|package|items?))/,
    /(?:parcel|package|order) (?:is |was |got |went |has been |has gone )?(?:lost|missing|stolen)|lost in/,
  ),
);

const SPOILED = anyOf(
  /变质|腐[烂坏]|[馊臭]了|[烂坏]果/,
  words(/spoil(?:ed|t)|rott(?:en|ed|ing)|(?:gone|went) bad|gone off(?! \w)|mushy|bruised/),
);

const DAMAGED = anyOf(
  /破损|损坏|[摔压碰撞磕挤砸][坏碎扁烂破变掉裂断]|[缺掉]了?一[块角]|缺口|[破碎裂烂瘪][了得]|[破碎烂裂]的|破洞|有个?洞|裂[缝痕纹开]|开裂|划[痕伤]|刮[痕花]|磕碰|凹陷|变形|漏液|[洒撒]了|漏出来|污渍/,
  words(
    /damaged?|crack(?:s|ed)?|shattered|smashed|squashed|crushed|dent(?:s|ed)?|scratch(?:es|ed)?(?! (?:that|it|the)\b)|torn|ripped|stain(?:s|ed)|chipped|a chip|leaked|snapped|bent|in (?:\w+ ){0,2}pieces/,
    /(?:arrived|came) broken|broken (?:on arrival|in transit|in shipping)/,
  ),
);

const DEFECTIVE = anyOf(
  /(?<!保证|算)质量(?:上?有点?|的)?问题|质量[也太很真比较特别有点]{0,3}(?:差|不好|不行)|(?<![摔压碰撞磕挤砸损])坏[了的掉]|故障|瑕疵|缺陷|[残次]次?品|毛病|失灵/,
  /(?<!(?:地址|订单|快递|物流|尺码|尺寸|价格|我))(?:有点?|出了?)问题(?!想|要|请)|(?<![券卷].{0,6})(?:不能|无法|没法)(?:正常)?(?:使?用|开机|充电|连接|启动|工作)|(?<![券卷].{0,6})用不了(?![一两二三四五六七八九十\d这那])/,
  /开不了机|不开机|充不[进上了]|连不上|没有?声音?|不出声|不[响亮转]|不工作|不制[冷热]|没有?反应|杂音|异响|[黑花蓝闪]屏|屏幕.{0,4}闪|闪退|卡顿|自动[关重][机启]|死机|断连|漏[水电气]/,
  /开[胶线]|脱[胶线]|掉[色漆毛]|起球|断了|(?:把手?|[扣盖轮]子?|[底跟钻皮件头])都?就?掉了|做工\S{0,2}[差烂糙]|脱落|松动|发霉|长毛了|发黑|(?<!天都?)黑了|(?<!券已?经?)过期|(?<!会有)异味(?![吗没么])|生锈/,
  words(
    /defect(?:s|ive)?|faulty|(?<!(?:'m|im|am|'re) )broken?|malfunction\w*|dead|mou?ldy|leak(?:s|ing)?|(?:fell|came|broke) (?:apart|off)|(?:it|battery) died|busted|(?:a )?holes? in|(?:coming|came) undone|warped|flicker\w*|wobbl\w+|falling apart/,
    /(?:not|never|stopped|no longer) (?:work(?:s|ed|ing)?(?! for (?:me|us))|charg(?:e|es|ing)(?! me)|turn(?:ing)? on|power(?:ing)? on|connect(?:ing)?|pair(?:ing)?)/,
    /no sound|quality (?:issue|problem)s?|(?:poor|bad|terrible) quality|keeps? (?:disconnecting|crashing|freezing|cutting)/,
  ),
);

const NOT_AS_DESCRIBED = anyOf(
  /(?:描述|图片?|照片|宣传|介绍|详情页?|页面|广告)[上里中说写的得完全根本也都]{0,5}(?:不符|不一[样致]|不相符|差[别距太很])|货不对[板版]|(?:说是|写的是?|标的是?).{1,8}(?:结果|实际|其实|到手)|两个颜色|色差|假货|是假的|不是正品|虚假宣传/,
  words(
    /not as (?:described|advertised|pictured|shown)|fake|counterfeit|misleading|(?:listing|page|site|ad|description) (?:said|says)/,
    /(?:different (?:from|to|than)|nothing like|not (?:match|look like)) (?:in )?the (?:description|pictures?|photos?|listing|ad|website)/,
  ),
);

const WRONG_SIZE = anyOf(
  /(?:尺码|尺寸|码数|码子|大小|号码?)[也都有点太]{0,2}(?:不合适|不对|不合|不适合|问题|[买选拍]错)|[买选拍]错了?(?:尺码|尺寸|码|号)|不合[身脚]|穿不[上下了进]|[挤磨夹]脚/,
  /(?<!(?:声音|音量|噪音|味道?|色差|时间|差别|差距|压力)[也有点实在]{0,2})(?:(?:太|偏|有点儿?)[大小紧松长短肥瘦]|(?<![大多])[大小]了)|[大小][一半][码圈]/,
  words(
    /(?<!(?:took|taking|takes|waited|volume is|sound is) )(?:too|a bit|a little|runs?) (?:small|big|large|tight|loose|long|short|narrow|wide)/,
    /wrong size|not fit|pinch\w*|size (?:is |was )?(?:wrong|off|issue|problem)/,
  ),
);

const CHANGED_MIND = anyOf(
  /不是[很太]喜欢|不太?想(?:要|买|[吃喝用穿学练送])|(?<!要)不要了|不需要了|不太?喜欢|不买了|后悔|改变?主意|[买拍选]错|下错单|[买拍](?:多|重)|多[买拍]|重复(?:下单|购买)|误[拍购]/,
  /用不[上着到完]|无理由|没有?(?:什么|啥|特别的?)?(?:原因|理由)|不搭|个人原因|不太?合适|不适合|不好看|买贵|更便宜/,
  words(
    /chang(?:ed?|ing) (?:of |my |our )(?:minds?|heart)|(?:no longer|not) (?:want|need|like)(?:ed)?(?! (?:to|a|an)\b)|unwanted|regret|no (?:\w+ )?reason|no use for|too many|duplicate/,
    /by (?:mistake|accident)|accidentally (?:ordered|bought)|(?:ordered|bought|picked|chose) (?:the wrong|(?:it )?twice)|cheaper|better price|not (?:want to keep|for me|my style)/,
  ),
);

/** The first that applies wins: "坏了，不想要了" is a defect, and "发错尺码" is the shop's mistake. */
const REASONS: readonly (readonly [Reason, RegExp])[] = [
  ['wrong_item', WRONG_ITEM],
  ['missing_item', MISSING_ITEM],
  ['spoiled', SPOILED],
  ['damaged', DAMAGED],
  ['defective', DEFECTIVE],
  ['not_as_described', NOT_AS_DESCRIBED],
  ['not_received', NOT_RECEIVED],
  ['wrong_size', WRONG_SIZE],
  ['changed_mind', CHANGED_MIND],
];

const OWN_ACCIDENT = anyOf(
  /(?:我自己|被我|我不小心|自己不小心).{0,4}[摔弄压碰洗]/,
  words(/i (?:accidentally )?(?:dropped|broke|damaged|cracked|scratched) (?:it|them|the)/),
);
const STILL_ON_ITS_WAY = anyOf(/还没|还未|尚未/, words(/yet/));

export function readReason(clauses: readonly string[]): Reason | undefined {
  const ownAccident = affirms(OWN_ACCIDENT, clauses);
  const stated = REASONS.filter(([, pattern]) => affirms(pattern, clauses))
    .map(([reason]) => reason)
    .filter((reason) => !(ownAccident && (reason === 'damaged' || reason === 'defective')));
  // "还没收到，不想要了" turns a parcel down; it does not report one lost.
  const turnsDown = stated.includes('changed_mind') && clauses.some((clause) => STILL_ON_ITS_WAY.test(clause));
  return stated.find((reason) => !(turnsDown && reason === 'not_received'));
}
