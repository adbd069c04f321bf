import { sum, sumBy } from '../../domain/money.ts';
import type { OrderStatus } from '../../domain/order.ts';
import type { OrderRows } from '../order-rows.ts';
import { type Row, vocabulary } from '../row.ts';
import {
  customerIdOr,
  discountsOf,
  earliest,
  feesOf,
  type Line,
  latest,
  listPrice,
  onePayment,
  overallStatus,
  shipmentIn,
  unmasked,
  withIds,
  withStatuses,
} from './entries.ts';
import type { Draft, Layout, OrderSheets, Report } from './layout.ts';

const CNY = 'CNY';
const TITLE = ['商品标题', '标题', '宝贝标题'];
const PRICE = ['商品价格', '价格'];
const PAID = ['买家实际支付金额', '买家实付金额'];
const PARENT = ['主订单编号', '订单编号'];

const ITEMS: Report = {
  name: 'the Taobao or Tmall item report',
  orderId: PARENT,
  required: [PARENT, TITLE, PRICE, '购买数量'],
};
const ORDERS: Report = {
  name: 'the Taobao or Tmall order report',
  orderId: '订单编号',
  required: ['订单编号', '买家应付邮费', PAID, '订单状态', '订单创建时间'],
  expected: ['退款金额'],
};

const STATUSES = vocabulary({
  等待买家付款: 'unpaid',
  '买家已付款，等待卖家发货': 'pending',
  买家已付款: 'pending',
  '卖家已发货，等待买家确认': 'shipped',
  '卖家已发货，等待买家确认收货': 'shipped',
  卖家已发货: 'shipped',
  卖家部分发货: 'shipped',
  交易成功: 'delivered',
  交易关闭: 'cancelled',
});

/** Any other state is a refund under way at the marketplace. */
const SETTLED = vocabulary({ 退款成功: 'refunded', 没有申请退款: 'none', 无退款申请: 'none', 退款关闭: 'none' });

interface Takings {
  paid: number;
  refunded: number;
  shippingFee: number;
  /** What the goods came to after discounts. */
  goods: number;
  /** For cash on delivery. */
  serviceFee?: number;
}

function statusOf(row: Row): OrderStatus {
  return row.word('订单状态', STATUSES) ?? row.missing('订单状态');
}

function itemStatus(row: Row): OrderStatus | undefined {
  return STATUSES.find(row.text('订单状态') ?? '');
}

function refundState(row: Row): string | undefined {
  const state = row.text('退款状态');
  return state && (SETTLED.find(state) ?? 'open');
}

/** An item report also gives the amount of a refund that was only asked for. */
function refundedIn(row: Row): number {
  if ((refundState(row) ?? 'refunded') !== 'refunded' || SETTLED.find(row.text('退款金额') ?? '') === 'none') return 0;
  return row.deduction('退款金额', CNY) ?? 0;
}

/**
 * Some reports give the amount paid with refunds already taken off; what was due shows which kind this is.
 * Where it does not, the smaller reading stands, which can never lead to paying back too much.
 */
function beforeRefunds(stated: number, refunded: number, due: readonly (number | undefined)[]): number {
  if (stated >= refunded && due.includes(stated)) return stated;
  return stated < refunded || due.includes(stated + refunded) ? stated + refunded : stated;
}

function paidForItem(row: Row): number | undefined {
  const stated = row.amount(PAID, CNY);
  const list = (row.amount(PRICE, CNY) ?? 0) * row.quantity('购买数量');
  return stated === undefined
    ? undefined
    : beforeRefunds(stated, refundedIn(row), [row.amount('买家应付货款', CNY) ?? list]);
}

function orderTakings(order: OrderRows, items: OrderRows | undefined): Takings {
  const shippingFee = order.amount('买家应付邮费', CNY) ?? 0;
  const stated = order.amount(PAID, CNY) ?? order.missing(PAID);
  const refunded = Math.max(order.agreed('退款金额', refundedIn) ?? 0, sum(items?.each(refundedIn) ?? []));
  const total = order.amount('总金额', CNY);
  const goods =
    order.amount('买家应付货款', CNY) ?? (total === undefined ? order.missing('买家应付货款') : total - shippingFee);
  // The marketplace's vouchers and points, each worth a fen, are not the buyer's cash.
  const points = order.agreed('买家实际支付积分', (row, column) => row.count(column)) ?? 0;
  const vouchers = points + sumBy(['天猫卡券抵扣', '集分宝抵扣'], (column) => order.deduction(column, CNY) ?? 0);
  const due = goods + shippingFee;
  const service = order.amount('买家服务费', CNY) ?? 0;
  const paid = beforeRefunds(stated, refunded, [due, due - vouchers, due + service, due + service - vouchers]);
  const serviceFee = paid === due + service || paid === due + service - vouchers ? service : 0;
  return {
    paid,
    refunded,
    shippingFee,
    serviceFee,
    goods: paid === due + serviceFee - vouchers ? goods - vouchers : goods,
  };
}

/** An item report has no shipping column; what was paid above the list prices can only be that. */
function itemTakings(items: OrderRows, lines: readonly Line[]): Takings {
  const paid = items.rows.map((row) => paidForItem(row) ?? row.missing(PAID));
  const goods = sum(lines.map((line, at) => Math.min(listPrice(line), paid[at] ?? 0)));
  return { paid: sum(paid), refunded: sum(items.each(refundedIn)), shippingFee: sum(paid) - goods, goods };
}

function itemLines(items: OrderRows, order: OrderRows | undefined): Line[] {
  const split = new Set(items.each((row) => row.code('物流单号'))).size > 1;
  const lines = withIds(
    items.rows.map((row) => ({
      id: row.code('子订单编号'),
      name: row.text(TITLE) ?? row.missing(TITLE),
      sku: row.code(['商家编码', '外部系统编号']),
      options: row.text('商品属性'),
      unitPrice: row.amount(PRICE, CNY) ?? row.missing(PRICE),
      quantity: row.quantity('购买数量'),
      shipment: split ? shipmentIn(row, '物流公司', '物流单号') : undefined,
    })),
  );
  const [units, expected] = [sumBy(lines, (line) => line.quantity), order?.first.count('宝贝总数量')];
  if (expected && expected !== units)
    order?.first.refuse('宝贝总数量', `says ${expected}, but the item report has ${units}`);
  return lines;
}

/** An order report names the goods but not their prices, which is enough when there is one kind. */
function onlyLine({ first }: OrderRows, goods: number): Line[] {
  if (first.count('宝贝种类') !== 1) {
    first.refuse('宝贝种类', 'the order report has no price for each item; import the item report (宝贝报表) with it');
  }
  const quantity = first.quantity('宝贝总数量');
  return withIds([
    { name: first.text(TITLE) ?? first.missing(TITLE), unitPrice: Math.ceil(goods / quantity), quantity },
  ]);
}

function draft({ id, first, rowsIn, given }: OrderSheets): Draft {
  const [order, items] = [rowsIn(ORDERS), rowsIn(ITEMS)];
  if (!order && (given(ORDERS) || !first.table.has(PAID))) {
    first.refuse(PARENT, 'is in no order report; import the order report (订单报表) of the same period with it');
  }
  if (!items && given(ITEMS)) first.refuse('订单编号', 'is in no item report; export both reports for the same period');
  const rows = order ?? items ?? first.missing('订单编号');
  const listed = items && itemLines(items, order);
  const {
    paid,
    refunded,
    shippingFee,
    goods,
    serviceFee = 0,
  } = order ? orderTakings(order, items) : itemTakings(rows, listed ?? []);
  const lines = listed ?? onlyLine(rows, goods);
  const stated = overallStatus(rows.each(statusOf)) ?? rows.missing('订单状态');
  const status = stated === 'cancelled' && refunded > 0 ? 'refunded' : stated;
  // Nothing has been paid for an unpaid item, which is no discount.
  const discount = order || paid > 0 ? Math.max(0, sumBy(lines, listPrice) - goods) : 0;
  const byLine = lines.map((line, at) => {
    const row = items?.rows[at];
    return Math.max(0, listPrice(line) - ((row && paidForItem(row)) ?? Number.POSITIVE_INFINITY));
  });
  const onLines = sum(byLine) <= discount ? byLine : [];
  const all = [...(order?.rows ?? []), ...(items?.rows ?? [])];
  return {
    order: {
      id,
      customerId: customerIdOr(rows.code('买家会员名'), id),
      currency: CNY,
      status,
      placedAt: earliest(rows.each((row) => row.instant('订单创建时间'))) ?? rows.missing('订单创建时间'),
      deliveredAt: status === 'delivered' ? latest(rows.each((row) => row.instant('确认收货时间'))) : undefined,
      lines: status === 'shipped' ? withStatuses(lines, items?.rows.map(itemStatus) ?? []) : lines,
      shippingFee,
      fees: feesOf([['cod', serviceFee]]),
      discounts: discountsOf(lines, onLines, discount - sum(onLines)),
      payments: onePayment(status, {
        method: 'manual',
        amount: paid,
        reference: order?.code('支付单号'),
        refundedElsewhere: refunded,
      }),
      flags: all.some((row) => refundState(row) === 'open') ? ['disputed'] : [],
      shipment: all.map((row) => shipmentIn(row, '物流公司', '物流单号')).find(Boolean),
    },
    customer: { name: unmasked(rows.text('收货人姓名')), phone: unmasked(rows.code(['联系手机', '联系电话'])) },
    sources: { lines: items?.rows },
  };
}

export const TAOBAO: Layout = {
  name: 'taobao',
  reports: [ITEMS, ORDERS],
  defaults: { timeZone: 'Asia/Shanghai' },
  columns: {
    customerId: '买家会员名',
    'lines.id': '子订单编号',
    'lines.name': TITLE,
    'lines.options': '商品属性',
    'lines.quantity': '购买数量',
  },
  draft,
};
