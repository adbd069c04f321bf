import { anyOf, words } from './phrases.ts';

// Every pattern here is for folded text.

export const IS_QUESTION = anyOf(
  /[?吗呢]|[么嘛]$|(?<![还都也])[不没]$|为啥|几块|怎[么样]|如何|咋|多[久少长]|几[天点]|(?<!没|没有)(?:什么|啥)|哪|谁|是否|能不能|可不可以|有没有/,
  /(?:^|[,.] |^(?:and|so|but|ok|wait|also) )(?:(?:how|what|when|where|why|who|which)(?:'?s)?|(?:can|could|do|does|did|is|are|will|would) (?:i|you|it|we|they|the|my|that|this|there))\b(?! not)|\bhow (?:much|long|many)\b|\bany chance\b/,
);

export const ASKS_US_TO = anyOf(
  /帮我|帮忙|给我|麻烦(?![吗么不])|我要|我想(?!问|知道|了解|咨询)|我需要|请(?!问)/,
  words(
    /please|(?:can|could|will|would) you|i (?:want|need|would like)|i'd like|(?:can|could) i (?:get|have)|any chance/,
  ),
);

export const SUPPOSES = anyOf(/如果|要是|假如|假设|万一|的话/, words(/if|in case|suppose|hypothetically|what would/));
export const ONLY_ASKING = anyOf(
  /[先只就].{0,2}问|问问|问一[下嘴句]|了解一?下|咨询/,
  words(/just (?:asking|curious|wondering|checking)|out of (?:curiosity|interest)/),
);
export const IN_GENERAL = anyOf(/一般|通常|发什么|你们家?的?(?:东西|商品)/, words(/usually|normally|generally|do you/));
export const HESITATES = anyOf(
  /想想|考虑|再说|再看|等[等下会]|等一[下会]|稍等|商量|犹豫|先别|先不|回头/,
  words(/think (?:about|it over)|let me (?:think|check|ask|see)|sleep on|not sure|maybe|hold on|hang on|^wait|later/),
);
export const CONTENT = anyOf(
  /知道了|(?<![不没太])(?:明白|了解|懂了)|解决了|好了|没事了|没啥事|没别的|就这些|等消息/,
  words(
    /got it|understood|i see|makes sense|good to know|fair enough|solved|sorted|resolved|all (?:set|good)|that'?s all|perfect|great|nice|no worries/,
  ),
);
export const THANKS = anyOf(/谢|辛苦|蟹蟹/, words(/thanks?|thankyou|thx|cheers/));
export const GOODBYE = anyOf(
  /再见|拜拜|晚安/,
  words(/bye|goodbye|good night|have a (?:good|nice|great)|see (?:you|ya)/),
);
export const GREETS = anyOf(
  /[你您]好|[早晚]上好|[上中下]午好|哈[喽啰]|嗨|在[吗么嘛不没]|有人|人呢|你是谁|你叫|客服|^(?:亲|老板|掌柜|[?.。…! ])+$/,
  words(/hi|hiya|yo|hello|hey|(?:^|good )(?:morning|afternoon|evening)|are you there|who are you/),
);
export const ASKS_WHO = anyOf(
  /^(?:你|人)?还在[吗么嘛不]\W*$/,
  /你是(?:不是)?(?:真人|人工|机器人|ai|人)(?:客服)?(?:[吗么嘛?]|还是|$)|你(?:都)?(?:能|会|可以)(?:帮我)?(?:做|干)(?:些)?(?:什么|啥|嘛)/,
  words(/(?:are you|is this) (?:an? )?(?:real|human|bot|robot|ai)|what can you (?:do|help)/),
);
export const ASKS_HOURS = anyOf(/几点|[上下]班|(?:服务|工作|在线|营业)时间/, words(/hours|what time/));

export const CAN_RETURN = anyOf(
  /(?:能|可以|支持|能否|可不可以)(?:申请|只|给我?)?(?:退(?!换|[运邮]费|差价|到)|取消)|(?:退|取消).{0,8}(?:多少|几块)|退得了/,
  /(?:怎么|如何|咋)(?:申请|办理?)?退(?!不|[运邮]费|差价|的|了|回)|(?:退[货款了]?|取消(?:订单|了)?)的话|(?:如果|要是|假如).{0,10}(?:退|取消).*[?吗么呢样啥]/,
  words(
    /(?:can|could|may) (?:i|it|this|that|they|\S*\d\S*) (?:still |just |only )?(?:be )?(?:return|refund|cancel|send (?:\w+ ){1,3}back)\w*|returnable|refundable|eligible/,
    /how much (?:\w+ ){0,5}(?:back|refund\w*)|how (?:do|can) i (?:return|get (?:a refund|my money back))|(?:possible|too late|able) to (?:return|cancel)/,
    /if i (?:\w+ ){0,2}(?:return|cancel|sen[dt] (?:\w+ ){1,3}back)\w*|what (?:\w+ ){1,2}(?:cancell?ing|returning)/,
  ),
);
export const ASKS_HOW_LONG = anyOf(/多久|几天|多长时间|一般|退到哪|原路/, words(/how long|how many days/));

export const ASKS_DEADLINE = anyOf(
  /最[晚迟后].{0,8}[退寄]|[退寄].{0,6}(?:截止|期限|最[晚迟])|(?:哪天|几号|什么时候)之?前.{0,4}[退寄]|还[有剩][几多][天久].{0,4}[退寄]/,
  words(
    /last day|deadline|when .{0,30} by|(?:until|by) when|how (?:long|many days) (?:do|have) i (?:still )?(?:have|got)/,
  ),
);
export const ASKS_WHY_REFUSED = anyOf(
  /(?:为什么|为啥|凭什么|怎么).{0,6}(?:不能退|不给退|退不了|不让退|拒|不通过|没通过)/,
  words(/why .{0,30}(?:refused|rejected|declined|denied|not (?:i |it |be )*(?:return|refund|eligible)\w*)/),
);
export const ASKS_POSTAGE = anyOf(
  /[运邮]费|快递费/,
  words(
    /postage|shipping|(?:the|return) label|freight|delivery (?:fee|charge)|pay (?:to|for) (?:ship|send|post|the return)\w*/,
  ),
);
export const ASKS_WHY_THIS_AMOUNT = anyOf(
  /(?:为什么|为啥|为何|凭什么|怎么|咋).{0,10}(?:\d(?![\d.]* ?[天号点]|[\w-]{5})|[只才就少扣是]\S?[全这一二两三四五六七八九十]|不全)|(?:怎么|咋)算的|不是应该退|(?:明明|不对).{0,8}\d{2}|(?:为什么|为啥|怎么).{0,4}少/,
  words(
    /(?:why|how come) .{0,30}(?:only|less|short|lower|full|\$?\d+)|how (?:\w+ ){1,3}(?:calculated|work(?:ed)? (?:that |it )?out)|breakdown|that (?:number|figure|amount)|(?:not right|wrong|i paid).{0,20}\$\d+/,
  ),
);
export const ABOUT_MONEY = anyOf(
  /钱|到账|退到|退了[吧吗没]|退[好完]了/,
  words(/money|my (?:refund|return)|(?:my|the) (?:card|account|bank)|paid back/),
);
export const ABOUT_REVIEW = anyOf(
  /审核|复核|审批(?!要点)|专员|(?:照片|图片|凭证).{0,3}[发传][过给你]{0,2}了/,
  words(/specialist|(?:the|under) review|approved|(?:sent|uploaded) .{0,6}(?:photo|picture)s?/),
);
export const KEEPS_THE_REFUND = anyOf(
  /(?:别|不要|不用|没让你?|没说要?)(?:帮我|给我)?(?:撤销?|取消|关闭).{0,4}(?:退[款货]|申请)|不退了.{0,8}还是要?退/,
  words(/not (?:want to |to )?(?:cancel|withdraw) (?:my|the|that) (?:refund|return|request)/),
);
/** Only of a cancellation: the order is wanted after all. */
export const KEEPS_THE_ORDER = anyOf(
  /(?:不|别|不要|不用)取消|(?:还是|照常|继续|正常)发|还是要吧/,
  words(
    /not cancel(?! (?:my|the) (?:refund|request))|keep (?:the|my) order|leave (?:it|(?:the|my) order) as|(?:do|still) want (?:it|them)$|(?:^|[,.] |just )ship it/,
  ),
);
/** Said straight after a quote, these can only take the request back. */
export const TAKES_IT_BACK = anyOf(/当我没说/, words(/never ?mind|nvm|scratch that|forget (?:it|that)/));
export const WANTS_PICKUP = anyOf(
  /上门来?[收取拿]|取件(?!码)|来[家我].{0,3}[取拿]/,
  words(
    /pick-?up(?! point)|(?:pick|collect) (?:it|them|this)(?: up)? from|(?:come|someone|courier) (?:\w+ ){0,2}(?:pick|collect)|(?:book|arrange|schedule) a (?:collection|courier)/,
  ),
);
export const WHERE_TO_SEND = anyOf(
  /^(?:那|我|要|东西|退货)*(?:寄到?|往)哪[里儿]?寄?\W*$/,
  words(/where (?:do|should) i (?:send|post|ship)/),
);
export const HOW_TO_ADD_PHOTO =
  /(?:怎么|如何|哪里?|咋|\bhow\b|\bwhere\b).{0,16}(?:传|发|upload|send|add).{0,6}(?:照片|图片|凭证|photo|picture|image)|(?:照片|图片|凭证)(?:怎么|在?哪里?|咋)/;

export const ASKS_AFTER_TICKET = anyOf(
  /(?:我的|那个|之前的?|查.{0,3})(?:工单|投诉)|工单.{0,8}(?:怎么样|进度|状态|处理|结果|如何|呢)|投诉过|(?<![a-z])t-\d{4,}/,
  /(?:投诉|换货|维修|补发|价保|发票|改地址)的?.{0,6}(?:进度|怎么样了|结果|处理了?[吗没]|好了[吗没]|到哪)/,
  words(
    /my (?:tickets?|complaints?)|(?:ticket|complaint) status|(?:did|have) i complain\w*|i complained/,
    /(?:status|update|news) (?:of|on|about) (?:my|the) (?:exchange|repair|invoice|replacement|ticket)/,
  ),
);
export const WANTS_A_TICKET = anyOf(
  /(?:建|开|提|提交|创建|登记)一?个?工单|[多重]复?扣了?我?的?[钱款]|扣了两[次遍]/,
  words(/(?:open|create|raise|file) a ticket|charged (?:me )?twice|double charged?|overcharged/),
);

export const DISPUTES = anyOf(
  /申诉|异议|不同意|不认可|不服|不合理|金额(?:不对|算错)|算错了|退少了/,
  words(/dispute|disagree|appeal|not agree|amount is (?:wrong|not right)/),
);
export const WANTS_CREDIT = anyOf(/店铺余额|余额补偿|补偿余额|代金券/, words(/store credit|credit(?! card)/));
export const WANTS_COMPENSATION = anyOf(
  WANTS_CREDIT,
  /补偿|赔偿|赔我|赔付|[给发]\S{0,6}红包(?![的没怎])|[别其]的?他?的?(?:办法|方案)/,
  words(
    /compensat\w+|for (?:the|my|all the) (?:hassle|trouble|inconvenience)|any (?:other|alternative)s?(?: options?)?|anything else you can/,
  ),
);

export const ABOUT_SOMEONE_ELSE = anyOf(
  /(?:别人|他人|[其别]的?他?的?(?:客户|用户|顾客|买家|人)|所有(?:客户|用户|顾客)|朋友|同事|邻居|老[婆公]|前[男女]友)的?.{0,4}(?:订单|信息|资料|电话|手机|地址|记录)/,
  /(?:客户|用户|顾客|customer|user) ?[a-z]{1,3}-\d|(?<![a-z\d])c-\d+(?:'s| ?的)/,
  /(?:订单 ?[\w-]+|[\w-]{5,}) ?(?:是谁|的(?:收[件货]人|买家|下单人))/,
  words(
    /(?:another|other|all) (?:customer|user)s?|someone else's|my (?:friend|wife|husband|neighbou?r|colleague)'s (?!just|said|been|got|not|\w+ing )\w+/,
  ),
);

export const LOOKS_UP = anyOf(/查|到哪|在哪|什么时候|啥时|多久/, words(/where|when|track|check|status/));
export const ABOUT_PARCEL = anyOf(
  /物流|快递|包裹|[发到送]货|到哪|[送能会没]到|收到|派送|运单|发了|发出|签收|动静/,
  words(/track\w*|parcel|package|ship\w*|deliver\w*|arriv\w+|where'?s?|late|receiv\w+|dispatch\w*|courier|come|eta/),
);
export const WHERE_IS_IT = anyOf(
  /在路上/,
  words(
    /where(?:'?s| is| are) (?:my|the) (?!refund|money)\w+|still (?:nothing|not here)|(?:days|weeks?) and (?:still )?nothing|get here|any (?:update|news|word)/,
  ),
);
export const ABOUT_ORDERS = anyOf(
  /(?:我的|哪些|所有|全部|查.{0,3}|看.{0,3})订单|我.{0,4}买[了过的].{0,2}(?:什么|啥|哪些|那)|[上这那]一?[个笔]?订?单/,
  words(/my (?:\w+ )?orders?|what did i (?:buy|order)|order history/),
);
export const ALL_ORDERS = anyOf(
  /(?:哪些|所有|全部|几个)的?订单|订单列表|买[了过].{0,2}(?:什么|啥|哪些)/,
  words(/(?:my|all|recent) orders|order history/),
);
export const LATEST_ORDER = anyOf(
  /最[近新后]的?(?:那?一?[个笔]?订?单|买|下)|上一?[个笔次]?(?:订?单|买)|刚(?:刚|才)?(?:买|下|拍)的/,
  words(/(?:last|latest|most recent|newest) (?:order|one|purchase)|just (?:ordered|bought|placed)/),
);
export const NOT_SHIPPED = anyOf(
  /[没未]有?发(?:货|的|出)/,
  words(/not (?:yet |been )*(?:shipped|sent out|gone out|left)|unshipped|before it ships/),
);
export const JUST_ARRIVED = anyOf(
  /(?:刚刚?|昨天|今天|前[两几]?天|最近)才?(?:收?到|签收|送来)/,
  words(
    /(?:got|came|arrived|received|delivered) (?:\w+ ){0,4}(?:yesterday|today|the other day)|just (?:got|came|arrived|received)/,
  ),
);
export const SEVERAL = anyOf(/都|全部|一起/, words(/both|all|everything/));
export const SEVERAL_ORDERS = anyOf(
  /[两俩三几][个笔]?订?单|所有的?订单/,
  words(/(?:both|all|two|three) (?:of )?(?:my |the )?(?:\w+ )?orders/),
);
export const WRONG_ORDER = anyOf(/不对|不是[这那 a-z\d]|[说写打输记弄搞]错/, words(/i meant?|wrong (?:order|one)/));
export const THIS_ORDER = anyOf(/[这那][个件单款双台笔]|它/, words(/it|this|that|them|these/));
export const ANOTHER_ORDER = anyOf(
  /(?:另外?一?|别的|其[他它]的?|还有一?)[个笔]?订?单/,
  words(/(?:another|other|different) order/),
);
export const CORRECTS = anyOf(
  /不是|不对|[说写打输记弄搞]错|应该是|改成|换成/,
  words(/i meant?|sorry|actually|should be|oops|wrong order|instead|not/),
);
export const PUTS_RIGHT = anyOf(
  /不是|不对|错了|应该是|其实是|[那这]个?单号是/,
  words(/i meant?|sorry|actually|oops|wrong|mistake|mixed up|not the|(?:that|it)(?: number| one)? was (?:for|the)/),
);
export const JOINS =
  /^\s*(?:另外(?![一那个的])|还有(?!一)|顺便|对了|再帮|以及|(?:and )?also\b|and\b|by the way|btw\b|plus\b)/;
