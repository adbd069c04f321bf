import { RefundDeskError } from '../../api/client.ts';
import { named, type Phrase, t } from './language.ts';
import { BARS } from './staff.ts';

/** A refusal by the page itself, already in the reader's language. */
export class Objection extends Error {}

/** A change of which it is not known whether it was made: its answer was lost, or the server is still working on it. */
export class NoAnswer extends Error {
  constructor(
    readonly why: 'lost' | 'working',
    options?: ErrorOptions,
  ) {
    super(why, options);
  }
}

const UNANSWERED: Record<NoAnswer['why'], Phrase> = {
  lost: [
    '连接不上服务，不确定这次操作是否已生效。请看页面上的最新状态；再提交一次也不会重复。',
    'We cannot reach the service, so this may or may not have gone through. See what the page shows now; sending it again is safe.',
  ],
  working: [
    '已收到，仍在处理，结果会显示在页面上。',
    'We have this and are still working on it. The result will show on the page.',
  ],
};

/** Refusals that share a code, by words of their detail. */
const BY_DETAIL: readonly (readonly [string, Phrase])[] = [
  ['opened this refund', BARS.opened_it],
  ['has acted for the customer', BARS.acted_for_customer],
  ['has an approval limit below', BARS.over_limit],
  [
    'You have decided this refund',
    ['您审批过这笔退款，不能再代客户操作。', 'You decided this refund, so you cannot act for its customer.'],
  ],
  [
    'a colleague must vouch',
    [
      '您代客户操作过这笔退款，货物情况和差价须由另一位同事登记。',
      'You acted for this customer, so a colleague must vouch for the goods or the difference.',
    ],
  ],
  [
    'only the shop can lift',
    ['这个订单由客服暂缓，请联系客服恢复发货。', 'Our team put this order on hold. Please ask them to lift it.'],
  ],
  ['reference: is that of another', ['这个支付单号属于另一笔付款。', 'That reference belongs to another payment.']],
  [
    'The shop has yet to answer',
    [
      '这个订单的上一项修改还在处理，请稍后再试。',
      'An earlier change to this order is still under way. Please try again shortly.',
    ],
  ],
  [
    'has collected the parcel',
    ['快递员已经取走包裹，无法再改约或撤销。', 'The courier has collected the parcel already.'],
  ],
  [
    'A pickup is booked at most',
    ['改约次数已用完，请自行寄回。', 'The pickup cannot be moved again. Please post the goods yourself.'],
  ],
  [
    "This parcel's freight",
    ['这个包裹的运费已在另一笔退款中处理过。', 'This parcel’s postage has been dealt with on another refund.'],
  ],
  [
    'closes by itself',
    ['这张工单会在对应事项处理完后自动关闭。', 'This ticket closes by itself once its cause is dealt with.'],
  ],
  ['cannot see this ticket', ['仓库同事看不到这类工单。', 'The warehouse cannot see this kind of ticket.']],
  [
    'Do not pay it',
    [
      '订单有变动，这笔退款已转复核，登记未被接受。请勿打款；如已打款，请看收件箱里的紧急工单。',
      'The order has changed, so this was not recorded and the refund goes to review. Do not pay it; if you have, see the urgent ticket in the inbox.',
    ],
  ],
];

const PROBLEMS: Record<string, Phrase> = {
  invalid_request: ['填写的内容有误，请检查后再试。', 'Something you entered was not accepted. Please check it.'],
  unknown_line: ['订单中没有这件商品。', 'That item is not in the order.'],
  invalid_counter: ['这个金额超出了可退范围。', 'That amount is more than can be refunded.'],
  invalid_image: [
    '这不是可用的图片，请上传 JPG、PNG 或 HEIC 照片。',
    'That file is not a photo we can read. Try a JPG, PNG or HEIC.',
  ],
  unauthenticated: ['登录已过期，请重新登录。', 'Your session has ended. Please sign in again.'],
  forbidden: ['您没有这项操作的权限。', 'You do not have permission to do this.'],
  unauthorised_supervisor: BARS.not_supervisor,
  not_found: ['没有找到这条记录。', 'We could not find that.'],
  wrong_state: ['状态已经变化，这项操作没有执行。', 'Things have moved on, so this was not done.'],
  stale_quote: ['退款方案已更新，请核对最新内容。', 'The quote has changed. Please check the latest one.'],
  order_conflict: ['订单已有退款，不能这样修改。', 'The order has a refund, and cannot be changed this way.'],
  too_large: ['内容超出了大小或数量上限。', 'That is over the limit for size or number.'],
  rate_limited: ['操作太频繁了，请稍后再试。', 'Too many tries. Please wait a moment.'],
  provider_unavailable: [
    '外部服务暂时不可用，请稍后再试。',
    'A service we rely on is not answering. Please try again shortly.',
  ],
  not_ready: ['服务暂时不可用，请稍后再试。', 'The service is unavailable for the moment. Please try again shortly.'],
};

/** Fields that are often filled with something else, by the name that a refusal's detail starts with. */
const FIELDS: Record<string, Phrase> = {
  carrier: ['请填写快递公司的名称，例如顺丰。', "Enter the carrier's name, such as UPS."],
  trackingNumber: [
    '请填写运单上的单号，例如 SF1234567890。如果还没寄出，寄出后再填即可。',
    'Enter the number on the waybill, such as SF1234567890. If you have not posted it yet, come back when you have.',
  ],
  phone: ['请填写能联系到您的电话号码。', 'Enter a phone number on which you can be reached.'],
  note: ['请用文字写明原因。', 'Please give the reason in words.'],
};

export function hasStatus(error: unknown, status: number): error is RefundDeskError {
  return error instanceof RefundDeskError && error.status === status;
}

export function explain(error: unknown): string {
  if (error instanceof Objection) return error.message;
  if (error instanceof NoAnswer) return t(...UNANSWERED[error.why]);
  if (!(error instanceof RefundDeskError))
    return t('连接不上服务，请检查网络后重试。', 'We cannot reach the service. Check your connection and try again.');
  if ('mayHaveGone' in error.problem)
    return t(
      '邮件服务器没有应答，这封邮件可能已经发出。',
      'The mail server did not answer, so this may have been sent.',
    );
  const { by, detail } = error.problem;
  const known = BY_DETAIL.find(([words]) => detail.includes(words));
  if (known) return t(...known[1]);
  if (by) return t(`${by.name}先一步处理了，这次操作没有执行。`, `${by.name} got there first, so this was not done.`);
  const field = error.code === 'invalid_request' && FIELDS[detail.split(':')[0] ?? ''];
  if (field) return t(...field);
  return named(PROBLEMS, error.code, [
    '系统出了点问题，请稍后再试。',
    'Something went wrong on our side. Please try again.',
  ]);
}
