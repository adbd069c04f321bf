import { CAN_RETURN, IS_QUESTION, SUPPOSES } from './cues.ts';
import { affirms, anyOf, clausesOf, fold, words } from './phrases.ts';
import { changeIn } from './remedies.ts';
import { ticketTopic } from './ticket-topic.ts';
import { isWithdrawal } from './withdrawal.ts';

/** 退 as "give back goods or money", not in 退出, 退差价 or 退运费. */
const GIVE_BACK =
  '(?<!不[想用要能再]|不需要|不|别|没|已|已经)退(?!出|回去了|订|休|换|不|还?给?我?一?下?个?[\\d.]*[元块]?(?:差价|[运邮]费|快递费))';

/** Said outright, so that the rest of the clause cannot turn it into a question. */
const DEMAND = anyOf(
  new RegExp(
    `(?:(?<![需还])要|想要?|我需要|要求|帮我|帮忙|麻烦你?|(?<!申)请你?|(?<![没不能候]|没有|(?<![\\d一两二三四五六七八九十那这])只)给我|赶紧|马上|立刻|必须)(?:申请|办理?|直接|全部|全额|都|先|把.{1,16})?${GIVE_BACK}(?!货地址|[款货](?:进度|的话|政策|流程))`,
  ),
  /(?:我要|我想|帮我|麻烦|(?<!申)请)(?:把.{1,16})?取消(?!.{0,6}(?:退[款货]?申请|这个退|那个退|退|申请|售后))(?:掉|一下)?(?:.{0,4}订?单|这|那| ?#?[a-z\d])|我[要想]取消$|(?:我[要想]|[帮给]我)撤单/,
  words(
    /(?:(?:want|like|need|wish|have) to|wanna|want|please|help me(?: to)?|(?:can|could|will|would) you|how (?:do|can) i|let me) (?:just |please |(?:initiate|start|set up|arrange|process) (?:a |the )?)?(?:return|refund|cancel(?! (?:\w+ )?(?:refund|return|request|sms|subscription))|send (?:\w+ ){1,2}back)(?! (?:status|policy|(?:me )?the difference))/,
    /(?:want|like|need|request(?:ing)?|demand|give me|issue|(?:can|could|may) i (?:please )?(?:get|have)|to get|to place) (?:a |an |my )?(?:full |partial |immediate )?(?:refund|return|cancellation|money back)(?! (?:status|policy|label|address|update))/,
  ),
);

const REQUEST = anyOf(
  new RegExp(
    `${GIVE_BACK}(?:款|货|钱|单|掉|了|吧|一|两|这|那|第|给我| ?#?[a-z\\d])|^(?:[全都只就那我]|全部|直接)*${GIVE_BACK}|[都全]退$`,
  ),
  /取消.{0,12}订?单|(?:订单.{0,14}|\d ?)取消(?!了(?!吧))|^取消 ?(?:#?[a-z]*-?\d+)?$|还我钱|把钱还/,
  words(
    /^(?:(?:ok|hi|hello|and|also|so|then|just|now|order|#?[a-z]*-?\d+) )*(?:refund|return|cancel(?:lation)?)(?! (?:\w+ )?(?:refund|request))/,
    /can i cancel (?:my|this|the) order|and (?:refund|return|cancel)|money back|refund (?:me|it|please)|(?:i am|i'm|i will|i'll) (?:be )?(?:return|cancel+)(?:ing)?/,
  ),
);

/** Implies a refund, unless the customer asks for another remedy. */
const GIVES_UP = anyOf(
  /不想要(?:了|$|这|那)|不要了|不需要了/,
  words(
    /(?:not|no longer) (?:want|need) (?:it|this|them|these|(?:the|my) \w+)(?! (?:delivered|sent|shipped|left) (?:there|to|at))|changed my mind|ordered (?:\w+ ){0,2}by (?:mistake|accident)/,
  ),
);

const SUPPOSED = anyOf(
  /如果|要是|假如|万一|再不|在不发|[再在]等下去|要不是|不然|否则|的话|不(?:发|到|送|给|处理|解决).{0,6}退|本来|原本/,
  words(/if(?! possible| you can)|unless|otherwise|or else|or i(?: will|'ll)/),
);
const ASKS_ABOUT = anyOf(
  /吗|嘛|么|呢|怎|咋|如何|为啥|哪|谁|多久|多少|多长|几天|啥时|是否|是不是|能不能|可不可以|能否|可否/,
  /政策|规则|流程|条件|地址|[运邮]费|快递费|进度|状态|到账|查|还没(?!收到货|发货|拆)|没有?收?到(?!货)|我的退[款货]|已经?|退了.{0,6}只|只退了|撤|取消退|(?<![发收到])[款货]的|成功|失败|[款货]申请|申请了|申请退.{0,3}了|同意|通过|无法|不用申请|等你们|之前|上次|[今昨前]天.{0,2}退了|我退(?:[货款]了|了.)|退了.{0,4}的|(?:是|对)[吧不]|还是.*\?|原因|收到了|收不收/,
  words(
    /policy|status|when|where|why|what|how|who|not (?:yet )?(?:received|arrived)|pending|progress|window|period|fee|label|address|the difference|shipping/,
  ),
);
const NOT_A_DEMAND = anyOf(
  /(?:什么时候|啥时候?|多久|怎么还?|为什么|为啥|是不是|谁说).{0,8}退|(?<!我要)退.{0,4}(?:多久|几天|多少|什么|哪)/,
  words(/when|why/),
);
/** A question that only its mark gives away: "那我退款？". */
const RAISED = /(?<!\d ?)退[款货]{0,2}(?:了吧)?(?=\?)/g;
const UNWANTED_EXTRA = /(?:发票|短信|赠品|优惠券|人工).{0,3}不[想需]?要|不想要.{0,3}(?:发票|短信)/;

/** Leaves out each "if", and the "then" that follows one. */
function meant(clauses: readonly string[]): string[] {
  const follows = (clause: string, index: number): boolean =>
    /^(?:我?就|then\b)/.test(clause) && SUPPOSED.test(clauses[index - 1] ?? '');
  return clauses.filter((clause, index) => !SUPPOSED.test(clause) && !follows(clause, index));
}

/** Whether a message requests a refund, a return or a cancellation, whatever else it says. */
export function asksForRefund(text: string): boolean {
  const clauses = clausesOf(fold(text).replace(RAISED, '$&吗'));
  // The last word counts: "本来想退，算了不退了" withdraws, and "撤销那个退款，我要退另一单" asks.
  const live = meant(clauses.slice(clauses.findLastIndex((clause) => isWithdrawal(clause)) + 1));
  const outright = live.filter((clause) => !NOT_A_DEMAND.test(clause));
  if (affirms(DEMAND, outright)) return true;
  if (/^(?:如果|要是|假如|万一|if )/.test(clauses[0] ?? '')) return false;
  const statements = live.filter((clause) => !ASKS_ABOUT.test(clause));
  if (affirms(REQUEST, statements)) return true;
  const topic = ticketTopic(text);
  const wantsRemedy = topic === 'exchange' || topic === 'reship' || topic === 'repair';
  const aboutGoods = statements.filter((clause) => !UNWANTED_EXTRA.test(clause));
  return !wantsRemedy && affirms(GIVES_UP, aboutGoods);
}

/** A word for giving back, in any form. */
const GIVING_BACK = anyOf(
  new RegExp(
    `${GIVE_BACK}(?![的过到路款货]|回来)|${GIVE_BACK}[款货](?![的])|(?<![不别已被]|不[要用想])取消(?!了$|的)|少要|(?:寄回去?|还)给?(?:你们)?吧|(?<!先|暂时)(?:别|不用|不要)发[货了]|[走办用申请]{1,2}(?:七天)?无理由|单.{0,4}(?:撤了|关了|关掉)`,
  ),
  words(
    /returning|(?<!(?:the|my|your|no|a|last|that|this) )(?:return|refund|cancel)|cancell?ing|(?:go(?:es|ing)?|send(?:ing)?|take|taking|ship|give) (?:\w+ ){0,3}back|money back/,
    /(?:start|set up|arrange|process|open|make|do) a return|not (?:ship|send) (?:it|them|the)(?!.* (?:yet|until|till)\b)|(?:stop|pull|kill|scrap|drop|void|call off) (?:it|(?:the|my|that|this) (?:\w+ )?order)|take (?:\w+ ){1,3}off (?:the|my) order/,
  ),
);
/** Someone else's wish, one that has passed, or a threat. */
const NOT_THEIR_WISH = anyOf(
  /[让叫劝]我|(?<!我|跟你|再)说.{0,6}[退取]|[没别不]\S{0,2}(?:说|让你?)要?[退取]|没有?(?:想|打算|要)过?要?[退取]|(?:不要|不用|不想|别)(?:帮我|给我)?取消|[不再]\S{1,3}就[退取]|退货?\S{0,2}麻烦了?$|不会退|懒得退|差点|还怕|以为|到时候?|再不|先问|问问|不是要|不是想|想留|还没想好|考虑/,
  words(
    /(?:told|tells|wants|asked) me to|(?:said|says) (?:i|we) should|or (?:i|we)(?:'ll| will)? (?:cancel|return|want)|(?:was|were) (?:going|about) to|almost|thought|thinking|consider\w*|might|maybe|may|just (?:curious|asking|wondering)|no (?:refund|return)|before i/,
  ),
);

/** What a cheaper replacement leaves over. */
const SURPLUS =
  /[多剩差]\S{0,3}钱\S{0,3}退|退\S{0,3}[多剩差]\S{0,3}钱|\b(?:refund|give|send) (?:me )?(?:back )?the (?:extra|remainder|balance|difference|rest of (?:the|my) money)(?: back)?/i;

const SENT_HOME = /退回(?!.{0,2}[钱款])|\bsend (?:it|them) back/i;

/** Leaves out what only names a thing, what an exchange gives back, and where an interception sends the parcel. */
function withoutOtherGivingBack(text: string): string {
  const said = text.replace(/退[款货](?:审[批核]|说明|记录|须知|的?(?:快递|运)?单号)|差价\S{0,3}退/g, '');
  if (SURPLUS.test(said) && ticketTopic(said) === 'exchange') return said.replace(SURPLUS, '');
  return SENT_HOME.test(said) && changeIn(said) === 'intercept' ? said.replace(SENT_HOME, '') : said;
}

/**
 * Whether a message in a chat requests a refund. All that follows is a quote, so any plain statement of giving back
 * counts, unless the message shows that it is not meant.
 */
export function wantsRefund(text: string): boolean {
  const said = withoutOtherGivingBack(text);
  const folded = fold(said);
  const clauses = clausesOf(folded.replace(/\?/g, '吗?'));
  const lastDoubt = clauses.findLastIndex((clause) => NOT_THEIR_WISH.test(clause) || isWithdrawal(clause));
  const live = clauses.slice(lastDoubt + 1);
  if (lastDoubt < 0 ? asksForRefund(said) : asksForRefund(live.join(','))) {
    return !CAN_RETURN.test(folded) || !SUPPOSES.test(folded) || !IS_QUESTION.test(folded);
  }
  if (SUPPOSED.test(live[0] ?? '')) return false;
  const statements = meant(live).filter(
    (clause) => !IS_QUESTION.test(clause) && !ASKS_ABOUT.test(clause.replace(/那么|这么|什么的/g, '')),
  );
  return affirms(
    GIVING_BACK,
    statements.filter(
      (clause) =>
        !/(?:refund|return|request|退[款货]|申请).*(?:cancel|取消)|(?:cancel|取消).*(?:refund|return|request|退[款货]|申请|短信|sms)|get back|back to (?!you|the (?:shop|store|warehouse))/.test(
          clause,
        ),
    ),
  );
}
