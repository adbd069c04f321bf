import { type Options, stringify } from 'csv-stringify/sync';
import { DateTime } from 'luxon';
import type { Desk } from '../../cases/desk.ts';
import type { Locale } from '../../domain/fields.ts';
import { toDecimal } from '../../domain/money.ts';
import type { Reason } from '../../domain/request.ts';
import type { RefundStatus } from '../../domain/status.ts';
import { goodsOf } from '../../store/reports.ts';
import { type SearchFilter, searchRefunds } from '../../store/search.ts';
import type { RefundSummary } from '../../store/views/queues.ts';

const BATCH = 500;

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

/** Also after a semicolon, tab or line break, where an Excel with another list separator starts a new cell. */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "\u00a0\u3000]*[=+\-@＝＋－＠])/g;

/**
 * Text that Excel neither evaluates nor turns into a number or a date. A closing tab keeps a long id's digits, where
 * ="…" would make a formula of it.
 */
export function textCell(text: string): string {
  const inert = text.replace(FORMULA_START, "$1'").replace(/^(?=[\t\r\n])/, "'");
  const convertible = /^[\d\s.,:/%()eE+-]+$/.test(inert);
  return convertible ? `${inert}\t` : inert;
}

/** Amounts and times stand bare, so that Excel reads them as such. What is given as `{text}` is quoted. */
const DIALECT: Options = {
  record_delimiter: 'windows',
  cast: { object: ({ text }) => ({ value: textCell(String(text)), quoted: true }) },
};

function rowOf(refund: RefundSummary, goods: string | undefined, locale: Locale, zone: string): unknown[] {
  const { id, orderId, customerId, customerName, status, reason, total, currency, waybill } = refund;
  const time = (at: string): string => DateTime.fromISO(at, { zone }).toFormat('yyyy-MM-dd HH:mm:ss');
  const texts = [
    id,
    orderId,
    customerId,
    customerName,
    WORDS[status][locale],
    reason && WORDS[reason][locale],
    goods,
    currency,
  ];
  const amount = total === null || currency === null ? '' : toDecimal(total, currency);
  const quoted = (text: string | null | undefined): unknown => text && { text };
  return [...texts.map(quoted), amount, quoted(waybill), time(refund.createdAt), time(refund.statusSince)];
}

/** A batch at a time, holding no connection while the reader catches up. */
export async function* refundsAsCsv(
  { db, policy }: Desk,
  filter: SearchFilter,
  locale: Locale,
): AsyncGenerator<string> {
  const columns = HEADINGS[locale].split(',');
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await searchRefunds(db, { ...filter, limit: BATCH, cursor });
    const goods = await goodsOf(
      db,
      items.map(({ id }) => id),
    );
    const rows = items.map((refund) => rowOf(refund, goods.get(refund.id), locale, policy.shop.timeZone));
    // Without the mark, Excel reads the file in the system's own encoding and garbles Chinese.
    const opening = { bom: !cursor, header: !cursor, columns };
    yield stringify(rows, { ...DIALECT, ...opening });
    cursor = nextCursor ?? undefined;
  } while (cursor);
}
