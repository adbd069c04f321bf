import type { Condition, Order, Payout, Quote, Reason, RefundKind, RefundStatus } from '../../api/client.ts';
import { named, type Phrase, t } from './language.ts';
import { money } from './money.ts';

export const STATUSES: Record<RefundStatus, Phrase> = {
  collecting: ['待补充信息', 'Details needed'],
  awaiting_confirmation: ['待确认', 'To confirm'],
  awaiting_evidence: ['待上传照片', 'Photo needed'],
  awaiting_approval: ['专员复核中', 'In review'],
  awaiting_payment: ['待补差价', 'Difference to pay'],
  awaiting_dispatch: ['待发货', 'To dispatch'],
  awaiting_return: ['待寄回', 'To send back'],
  awaiting_receipt: ['待仓库收货', 'On its way back'],
  paying: ['退款中', 'Paying'],
  completed: ['已退款', 'Refunded'],
  refused: ['不符合条件', 'Not eligible'],
  needs_attention: ['人工处理中', 'With our team'],
  rejected: ['未通过', 'Rejected'],
  withdrawn: ['已撤销', 'Withdrawn'],
  expired: ['已超时', 'Expired'],
};

const ARRANGING: Phrase = ['正在安排发货', 'Being arranged'];

const STATUSES_BY_KIND: Partial<Record<RefundKind, Partial<Record<RefundStatus, Phrase>>>> = {
  compensation: { paying: ['打款中', 'Paying'], completed: ['已补偿', 'Compensated'] },
  exchange: { paying: ARRANGING, completed: ['换货已发出', 'Exchange sent'] },
  reship: { paying: ARRANGING, completed: ['已补发', 'Sent again'] },
};

export function statusName(status: string, kind?: RefundKind | null): string {
  return named({ ...STATUSES, ...(kind && STATUSES_BY_KIND[kind]) }, status);
}

/** What it gives is goods, so its total says little. */
export function sendsGoods(kind: string | null | undefined): boolean {
  return kind === 'exchange' || kind === 'reship';
}

/** What stands for a case in a list or a heading: its amount, or its kind if that sends goods. */
export function gistOf(of: { kind: RefundKind | null; total: number | null; currency: string | null } | null): string {
  if (!of?.kind || of.total === null || !of.currency) return '';
  return sendsGoods(of.kind) ? t(...KINDS[of.kind]) : money(of.total, of.currency);
}

export const FEES: Record<string, Phrase> = {
  gift_wrap: ['礼品包装费', 'Gift wrap'],
  cod: ['货到付款手续费', 'Cash on delivery fee'],
  surcharge: ['附加费', 'Surcharge'],
  tip: ['小费', 'Tip'],
};

export const REASONS: Record<Reason, Phrase> = {
  changed_mind: ['不想要了', 'Change of mind'],
  wrong_size: ['尺码不合适', 'Wrong size'],
  defective: ['质量问题', 'Faulty'],
  damaged: ['收到时已破损', 'Arrived damaged'],
  wrong_item: ['发错货', 'Wrong item'],
  not_as_described: ['与描述不符', 'Not as described'],
  missing_item: ['少件漏发', 'Item missing'],
  not_received: ['未收到货', 'Never arrived'],
  spoiled: ['变质腐坏', 'Spoiled'],
  price_drop: ['降价补差', 'Price drop'],
  late_delivery: ['发货或送达超时', 'Late delivery'],
  goodwill: ['体验补偿', 'Goodwill'],
};

export const CONDITIONS: Record<Condition, Phrase> = {
  unopened: ['未拆封', 'Unopened'],
  opened: ['已拆封，未使用', 'Opened, not used'],
  used: ['已使用', 'Used'],
  activated: ['已激活', 'Activated'],
};

export const KINDS: Record<NonNullable<Quote['kind']>, Phrase> = {
  cancel: ['取消订单', 'Cancellation'],
  return: ['退货退款', 'Return and refund'],
  refund_only: ['仅退款', 'Refund only'],
  compensation: ['补偿', 'Compensation'],
  exchange: ['换货', 'Exchange'],
  reship: ['补发', 'Reship'],
};

/** Why a quote is refused or reviewed. Customers are shown the refusals only. */
export const GROUNDS: Record<Quote['reasons'][number], Phrase> = {
  order_unpaid: ['订单尚未付款', 'The order has not been paid for'],
  order_closed: ['订单已取消或已退款', 'The order is already cancelled or refunded'],
  not_refundable: ['订单不支持无理由退款', 'Sold as non-refundable'],
  nothing_left: ['商品已退款，或正在办理售后', 'Already refunded, or part of another request'],
  category_excluded: ['该类商品不支持无理由退货', 'This kind of item cannot be returned for a change of mind'],
  window_passed: ['已超过退货期限', 'The return period has passed'],
  condition: ['商品状态不符合退货条件', 'Its condition does not meet the return rules'],
  signed_for: ['物流显示已签收', 'The carrier shows it as delivered'],
  in_transit: ['包裹仍在运输中', 'The parcel is still on its way'],
  not_offered: ['本店不提供这项服务', 'Not offered by this shop'],
  not_shipped: ['商品尚未发出', 'Not shipped yet'],
  not_late: ['没有超过承诺时间', 'Not late'],
  no_price_drop: ['当前售价不低于实付价', 'The price has not dropped'],
  unknown_product: ['找不到这款商品', 'Product not found'],
  out_of_stock: ['库存不足', 'Out of stock'],
  over_allowance: ['超出免审额度', 'Over the allowance'],
  claimed_before: ['此前已补偿或换发', 'Compensated or replaced before'],
  custom_item: ['定制商品', 'Custom-made item'],
  unverified_licence: ['虚拟商品待核实', 'Licence not verified'],
  unverified_claim: ['少件情况待核实', 'Missing item not verified'],
  late_defect: ['退货期后报质量问题', 'Fault reported late'],
  unknown_delivery_date: ['签收日期不明', 'Delivery date unknown'],
  parcel_stalled: ['物流长时间未更新', 'Parcel has stalled'],
  parcel_returned: ['包裹已被退回', 'Parcel was sent back'],
  high_value: ['大额订单', 'High-value order'],
  unit_not_set: ['金额单位未设置，请核对实退金额', 'Unit not set: check that the amount shown is what was paid'],
  unknown_currency: ['该币种未设复核限额', 'No limit set for this currency'],
  disputed: ['存在争议', 'Disputed'],
  suspicious: ['订单被标记为可疑', 'Flagged as suspicious'],
  payment_unconfirmed: ['货款到账待确认', 'Payment not confirmed'],
  frequent_returner: ['近期退货频繁', 'Frequent returner'],
  special_promotion: ['特殊促销', 'Special promotion'],
  gift_kept: ['退款后仅保留赠品', 'Only gifts would be kept'],
  books_mismatch: ['订单金额对不上', 'Order totals do not add up'],
  refunded_elsewhere: ['已在别处退过款', 'Partly refunded elsewhere'],
  inspection_failed: ['仓库验货不符', 'Failed inspection'],
  compensated: ['该订单已领过余额补偿', 'Store credit was already given for this order'],
  order_changed: ['订单有变动', 'The order has changed'],
};

export const METHODS: Record<Payout['method'], Phrase> = {
  wechat: ['微信支付', 'WeChat Pay'],
  alipay: ['支付宝', 'Alipay'],
  stripe: ['原支付账户', 'Original payment method'],
  shopify: ['原支付账户', 'Original payment method'],
  points: ['积分', 'Points'],
  store_credit: ['账户余额', 'Store credit'],
  manual: ['财务人工退回', 'Paid by our finance team'],
  coupon: ['优惠券', 'Coupon'],
};

/** The same, for money that came in. */
export const PAID_BY: Record<Order['payments'][number]['method'], Phrase> = {
  wechat: METHODS.wechat,
  alipay: METHODS.alipay,
  stripe: ['Stripe', 'Stripe'],
  shopify: ['Shopify', 'Shopify'],
  points: METHODS.points,
  store_credit: METHODS.store_credit,
  manual: ['其他方式', 'Other'],
};

export const ORDER_STATUSES: Record<Order['status'], Phrase> = {
  unpaid: ['待付款', 'Unpaid'],
  pending: ['待发货', 'Not shipped yet'],
  shipped: ['运输中', 'Shipped'],
  delivered: ['已签收', 'Delivered'],
  cancelled: ['已取消', 'Cancelled'],
  refunded: ['已退款', 'Refunded'],
};
