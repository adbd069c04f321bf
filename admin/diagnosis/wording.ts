import type { Locale } from '../../domain/fields.ts';
import {
  type Check,
  type CheckName,
  type CheckStatus,
  type Diagnosis,
  type Finding,
  type FindingCode,
  STATUS_OF,
} from './findings.ts';

// Not in the policy folder, since a diagnosis must be able to say that the folder is broken.
type Words = readonly [zh: string, en: string];

const LABELS: Record<CheckName, Words> = {
  settings: ['配置', 'Settings'],
  api: ['API', 'API'],
  database: ['数据库读写', 'Database write and read'],
  temporal: ['Temporal', 'Temporal'],
  worker: ['Worker', 'Worker'],
  orders: ['订单服务', 'Order service'],
  payments: ['支付渠道', 'Payment gateway'],
  wallet: ['积分、优惠券与余额', 'Points, coupons and credit'],
  sms: ['短信', 'SMS'],
  logistics: ['物流', 'Logistics'],
  email: ['邮件', 'E-mail'],
  channel: ['客服渠道', 'Channel'],
  model: ['模型', 'Model'],
  order_checker: ['订单核查子代理', 'Order-checker'],
  webhooks: ['Webhook 推送', 'Webhooks'],
  alerts: ['群机器人告警', 'Staff alerts'],
  policy: ['政策与话术', 'Policy and messages'],
  knowledge: ['知识库', 'Knowledge'],
  instructions: ['客服与子代理指令', 'Agent instructions'],
  skill: ['技能', 'Skill'],
};

const RESULTS: Record<FindingCode, Words> = {
  ok: ['正常', 'working'],
  sandbox: ['沙箱，仅作模拟', 'sandbox, which only pretends'],
  not_set: ['未配置', 'not set'],
  not_checked: ['未检查', 'not checked'],
  changed: ['启动后文件已修改', 'changed since start-up'],
  no_tools: ['有响应，但不调用工具', 'answers, but calls no tools'],
  backlog: ['有消息未送达', 'deliveries are waiting'],
  limited: ['可用，但缺少部分权限', 'working, but lacks some permissions'],
  failed: ['失败', 'failed'],
  slow: ['响应超过 3 秒', 'took over 3 seconds'],
  no_answer: ['无响应', 'no answer'],
  not_running: ['未运行', 'not running'],
  not_migrated: ['表结构不是最新', 'not up to date'],
};

const MEND_FILE: Words = ['按提示修改该文件，然后重启', 'Mend the file as shown, then restart'];

const IF_FAILING: Record<CheckName, Words> = {
  settings: ['在环境变量或 .env 中改正该配置', 'Correct the setting in the environment or .env'],
  api: ['查看 refund-desk start 的日志，必要时重启', 'See the log of "refund-desk start", and restart it if need be'],
  database: [
    '检查 DATABASE_URL，确认 PostgreSQL 在运行且可写',
    'Check DATABASE_URL, and that PostgreSQL is up and takes writes',
  ],
  temporal: [
    '确认 Temporal 在运行，并检查 TEMPORAL_ADDRESS、TEMPORAL_NAMESPACE 和凭据',
    'Check that Temporal is up, and TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and the credentials',
  ],
  worker: [
    '用相同的 TEMPORAL_TASK_QUEUE 运行 refund-desk worker；若已在运行，请查看其负载和日志',
    'Run "refund-desk worker" with the same TEMPORAL_TASK_QUEUE; if one is running, see its load and log',
  ],
  orders: ['检查商城系统及 {settings}', "Check the shop's system, and {settings}"],
  payments: [
    '检查 {settings} 和渠道状态，恢复后重试退款；结果未知时请勿手工打款',
    "Check {settings} and the gateway's status, then retry the refunds. Never pay an unknown payout by hand",
  ],
  wallet: ['检查商城系统及 {settings}', "Check the shop's system, and {settings}"],
  sms: ['检查 {settings} 和账户余额；退款不受影响', "Check {settings} and the account's balance. Refunds go on"],
  logistics: ['检查 {settings} 和账户余额', "Check {settings} and the account's balance"],
  model: [
    '检查 LLM_BASE_URL、LLM_API_KEY、LLM_MODEL、LLM_EXTRA_BODY 和账户余额；模型失败时由内置解析器应答',
    "Check LLM_BASE_URL, LLM_API_KEY, LLM_MODEL, LLM_EXTRA_BODY and the account's balance. If a call fails, the built-in interpreter answers",
  ],
  email: ['检查 {settings} 和邮件服务器', 'Check {settings} and the mail server'],
  channel: [
    '检查 {settings}、企业可信 IP，以及该应用是否已获授权管理客服账号；恢复后会自动补发',
    "Check {settings}, the app's trusted IP addresses, and that it may manage the account. Replies resume by themselves",
  ],
  order_checker: ['检查模型和 agents/order-checker.md', 'Check the model, and agents/order-checker.md'],
  webhooks: [
    '检查 WEBHOOK_URL 和 WEBHOOK_SECRET；恢复后会自动补发',
    'Check WEBHOOK_URL and WEBHOOK_SECRET. Delivery resumes by itself',
  ],
  alerts: [
    '检查 ALERT_ROBOT_URL 和 ALERT_ROBOT_SECRET；恢复后会自动补发',
    'Check ALERT_ROBOT_URL and ALERT_ROBOT_SECRET. Delivery resumes by itself',
  ],
  policy: MEND_FILE,
  knowledge: MEND_FILE,
  instructions: MEND_FILE,
  skill: MEND_FILE,
};

const SET_SHOP: Words = ['设置 SHOP_URL 以接入商城，否则由员工处理', 'Set SHOP_URL, or else staff do this by hand'];

const TO_SET_UP: Partial<Record<CheckName, Words>> = {
  orders: [
    '设置 SHOP_URL 或 SHOPIFY_* 以接入商城，否则由员工处理',
    'Set SHOP_URL or SHOPIFY_*, or else staff do this by hand',
  ],
  wallet: SET_SHOP,
  payments: ['设置 WECHAT_*、ALIPAY_* 或 STRIPE_* 以原路退款', 'Set WECHAT_*, ALIPAY_* or STRIPE_* to pay by gateway'],
  sms: ['设置 ALIYUN_SMS_* 或 TWILIO_* 以发送短信', 'Set ALIYUN_SMS_* or TWILIO_* to text customers'],
  logistics: ['设置 KUAIDI100_* 以查询物流', 'Set KUAIDI100_* to track parcels'],
  model: [
    '目前由内置解析器应答；设置 LLM_BASE_URL 和 LLM_MODEL 以使用模型',
    'The built-in interpreter answers. Set LLM_BASE_URL and LLM_MODEL to use a model',
  ],
};

const WHATEVER_THE_CHECK: Partial<Record<FindingCode, Words>> = {
  not_checked: ['先处理失败的项目，再诊断一次', 'Mend what failed, then diagnose again'],
  limited: ['为应用授予这些权限，否则相应功能不可用', 'Grant these to the app, or what needs them will not work'],
  changed: ['重启 API 和所有 worker 后生效', 'Restart the API and every worker to use it'],
  no_tools: ['请换用支持工具调用的 LLM_MODEL', 'Choose an LLM_MODEL that supports tool calls'],
  not_running: [
    '运行 refund-desk start，或设置 DATABASE_URL 和 TEMPORAL_ADDRESS',
    'Run "refund-desk start", or set DATABASE_URL and TEMPORAL_ADDRESS',
  ],
  not_migrated: ['运行 refund-desk migrate', 'Run "refund-desk migrate"'],
};

const CLEAR_FAULT: Words = [
  '用 PUT /v1/sandbox/faults 清除故障（count 为 0）',
  'Clear the fault with PUT /v1/sandbox/faults and a count of 0',
];

const FOR_SHOPIFY: Readonly<Record<string, Words>> = {
  credentials_refused: [
    '检查 SHOPIFY_CLIENT_ID 和 SHOPIFY_CLIENT_SECRET，并确认应用与店铺属于同一组织且已安装',
    "Check SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET, and that the app is of the store's organisation and installed on it",
  ],
  no_webhook_secret: [
    '设置 SHOPIFY_WEBHOOK_SECRET，否则收不到拒付和换货发货的通知',
    "Set SHOPIFY_WEBHOOK_SECRET, or disputes and replacements' waybills will go unheard",
  ],
};

function restsOnOurDatabase({ name, subject, code }: Finding): boolean {
  if (name === 'webhooks' || name === 'alerts') return code !== 'backlog';
  return subject === 'sandbox' || subject === 'built-in';
}

function remedyFor(finding: Finding): Words | undefined {
  const { name, subject, code, detail } = finding;
  if (code === 'ok') return undefined;
  if (code === 'sandbox' || code === 'not_set') return TO_SET_UP[name];
  if (subject === 'sandbox' && detail === 'fault_set') return CLEAR_FAULT;
  const known = subject === 'shopify' && detail ? FOR_SHOPIFY[detail] : undefined;
  return known ?? WHATEVER_THE_CHECK[code] ?? IF_FAILING[restsOnOurDatabase(finding) ? 'database' : name];
}

function pick([zh, en]: Words, locale: Locale): string {
  return locale === 'zh' ? zh : en;
}

/** A provider's settings start with its name. */
function settingsOf(provider = ''): string {
  return `${provider.toUpperCase().replaceAll('+', '_*, ')}_*`;
}

function wordFinding({ name, subject, code, detail, ms }: Finding, locale: Locale): Check {
  const finding = { name, subject, code, detail, ms };
  const remedy = remedyFor(finding);
  return {
    ...finding,
    status: STATUS_OF[code],
    label: pick(LABELS[name], locale),
    result: pick(RESULTS[code], locale),
    remedy: remedy && pick(remedy, locale).replace('{settings}', () => settingsOf(subject)),
  };
}

export function diagnosisOf(findings: readonly Finding[], locale: Locale, at = new Date().toISOString()): Diagnosis {
  const fails = ({ code }: Finding): boolean => STATUS_OF[code] === 'failed';
  const noDatabase = findings.some((finding) => finding.name === 'database' && fails(finding));
  // One fault is one ✗.
  const checks = findings
    .map((finding): Finding => {
      const follows = noDatabase && fails(finding) && restsOnOurDatabase(finding);
      return follows ? { ...finding, code: 'not_checked', detail: undefined } : finding;
    })
    .map((finding) => wordFinding(finding, locale));
  return { at, healthy: checks.every(({ status }) => status !== 'failed'), checks };
}

const MARKS: Record<CheckStatus, string> = { ok: '✓', warning: '!', failed: '✗' };

function lineOf({ status, label, subject, result, detail, ms, remedy }: Check): string {
  const found = `${label}${subject ? ` (${subject})` : ''}: ${result}${detail ? `: ${detail}` : ''}`;
  return `${MARKS[status]} ${found} [${ms} ms]${remedy ? ` → ${remedy}` : ''}`;
}

/** Plain text: a line for each check, then the verdict. The diagnosis may be in either language. */
export function wordDiagnosis(diagnosis: Diagnosis, locale: Locale): string {
  const { checks, healthy } = diagnosisOf(diagnosis.checks, locale);
  const count = (wanted: CheckStatus): number => checks.filter(({ status }) => status === wanted).length;
  const [ok, warnings, failed] = [count('ok'), count('warning'), count('failed')];
  const verdict: Words = [
    `系统${healthy ? '正常' : '异常'}：${ok} 项通过，${warnings} 项提醒，${failed} 项失败。`,
    `${healthy ? 'Healthy' : 'Unhealthy'}: ${ok} passed, ${warnings} to note, ${failed} failed.`,
  ];
  return [...checks.map(lineOf), pick(verdict, locale)].join('\n');
}
