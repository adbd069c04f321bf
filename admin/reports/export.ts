import type { Desk } from '../../cases/desk.ts';
import type { Locale } from '../../domain/fields.ts';
import { toDecimal } from '../../domain/money.ts';
import type { Reason } from '../../domain/request.ts';
import { isSettled, type RefundStatus } from '../../domain/status.ts';
import { goodsOf } from '../../store/reports.ts';
import { paidFor } from '../../store/reports-payouts.ts';
import { type SearchFilter, searchRefunds } from '../../store/search.ts';
import type { RefundSummary } from '../../store/views/queues.ts';
import { asCsv, asText, BATCH, localTime } from './csv.ts';

const HEADINGS: Readonly<Record<Locale, string>> = {
  zh: '退款单号,订单号,客户编号,客户,状态,原因,商品,币种,金额,退货单号,申请时间,状态更新时间',
  en: 'Refund,Order,Customer id,Customer,Status,Reason,Goods,Currency,Amount,Return waybill,Opened,Status since',
};

const WORDS: Readonly<Record<RefundStatus | Reason, Record<Locale, string>>> = {
  collecting: { zh: '待补充信息', en: 'Collecting details' },
  awaiting_confirmation: { zh: '待客户确认', en: 'Awaiting confirmation' },
  awaiting_evidence: { zh: '待上传凭证', en: 'Awaiting photos' },
  awaiting_approval: { zh: '待复核', en: 'Awaiting approval' },
  awaiting_payment: { zh: '待补差价', en: 'Awaiting payment' },
  awaiting_dispatch: { zh: '待发货', en: 'Awaiting dispatch' },
  awaiting_return: { zh: '待寄回', en: 'Awaiting return' },
  awaiting_receipt: { zh: '待收货', en: 'Awaiting receipt' },
  paying: { zh: '退款中', en: 'Paying' },
  completed: { zh: '已退款', en: 'Refunded' },
  refused: { zh: '不符合条件', en: 'Not eligible' },
  needs_attention: { zh: '待人工处理', en: 'Needs attention' },
  rejected: { zh: '已驳回', en: 'Rejected' },
  withdrawn: { zh: '已撤销', en: 'Withdrawn' },
  expired: { zh: '已过期', en: 'Expired' },
  changed_mind: { zh: '不想要了', en: 'Changed mind' },
  wrong_size: { zh: '尺码不合适', en: 'Wrong size' },
  defective: { zh: '质量问题', en: 'Defective' },
  damaged: { zh: '商品破损', en: 'Damaged' },
  wrong_item: { zh: '发错货', en: 'Wrong item' },
  not_as_described: { zh: '与描述不符', en: 'Not as described' },
  missing_item: { zh: '少件漏发', en: 'Missing item' },
  spoiled: { zh: '变质腐坏', en: 'Spoiled' },
  price_drop: { zh: '降价补差', en: 'Price drop' },
  late_delivery: { zh: '发货或送达超时', en: 'Late delivery' },
  goodwill: { zh: '体验补偿', en: 'Goodwill' },
  not_received: { zh: '未收到货', en: 'Not received' },
};

function rowOf(
  refund: RefundSummary,
  goods: string | undefined,
  paid: number,
  locale: Locale,
  zone: string,
): unknown[] {
  const { id, orderId, customerId, customerName, status, reason, total, currency, waybill } = refund;
  const words = [WORDS[status][locale], reason && WORDS[reason][locale]];
  const texts = [id, orderId, customerId, customerName, ...words, goods, currency];
  // A quote is what an open refund is about. Of one that has ended, only the money is true.
  const amount = total === null || currency === null ? '' : toDecimal(isSettled(status) ? paid : total, currency);
  const times = [refund.createdAt, refund.statusSince].map((at) => localTime(at, zone));
  return [...texts.map(asText), amount, asText(waybill), ...times];
}

export function refundsAsCsv({ db, policy }: Desk, filter: SearchFilter, locale: Locale): AsyncGenerator<string> {
  return asCsv(HEADINGS[locale].split(','), async (cursor) => {
    const { items, nextCursor } = await searchRefunds(db, { ...filter, limit: BATCH, cursor });
    const ids = items.map(({ id }) => id);
    const [goods, paid] = [await goodsOf(db, ids), await paidFor(db, ids)];
    const toRow = (refund: RefundSummary): unknown[] =>
      rowOf(refund, goods.get(refund.id), paid.get(refund.id) ?? 0, locale, policy.shop.timeZone);
    return { items: items.map(toRow), nextCursor };
  });
}
