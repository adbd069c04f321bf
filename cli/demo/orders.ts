import type { Customer } from '../../domain/customer.ts';
import { sumBy } from '../../domain/money.ts';
import { Order, type OrderInput } from '../../domain/order.ts';
import type { Parcels } from '../../domain/parcel.ts';
import { DAY_MS } from '../../policies/policy.ts';
import { DEMO_PRODUCTS } from './products.ts';

/** The phone numbers are the customary examples; the sandbox sends nothing to them. */
export const DEMO_CUSTOMERS: readonly Customer[] = [
  { id: 'C-1', name: '演示客户一', phone: '13800138000', email: 'customer-1@example.com', locale: 'zh' },
  { id: 'C-2', name: '演示客户二', phone: '13900139000', email: 'customer-2@example.com', locale: 'zh' },
  { id: 'C-3', name: 'Demo customer 3', phone: '+1 202 555 0123', email: 'customer-3@example.com', locale: 'en' },
  { id: 'C-4', name: '演示客户四', phone: '13700137000', email: 'customer-4@example.com', locale: 'zh', tier: 'gold' },
];

export const DEMO_CHARGEBACK = { orderId: 'ORD-4003', id: 'CB-1', paymentId: 'P1', amount: 49_900, currency: 'CNY' };

type Item = [name: string, category: string, unitPrice: number, quantity?: number];

function daysAgo(now: Date, days: number): string {
  return new Date(now.getTime() - days * DAY_MS).toISOString();
}

export function demoOrders(now: Date): Order[] {
  const order = (id: string, items: Item[], more: Partial<OrderInput> = {}): Order => {
    const lines = items.map(([name, category, unitPrice, quantity = 1], index) => {
      const { sku, options } = DEMO_PRODUCTS.find((product) => product.name === name) ?? {};
      return { id: `L${index + 1}`, name, sku, options, category, unitPrice, quantity };
    });
    const due =
      sumBy(lines, (line) => line.unitPrice * line.quantity) +
      (more.shippingFee ?? 0) +
      sumBy(more.fees ?? [], ({ amount }) => amount) -
      sumBy(more.discounts ?? [], ({ amount }) => amount);
    const payments = [{ id: 'P1', method: 'wechat', amount: due }];
    return Order.parse({ id, customerId: 'C-1', currency: 'CNY', status: 'delivered', lines, payments, ...more });
  };
  const delivered = (days: number): Partial<OrderInput> => ({
    placedAt: daysAgo(now, days + 2),
    deliveredAt: daysAgo(now, days),
  });
  const shipped = (days: number, trackingNumber: string): Partial<OrderInput> => ({
    status: 'shipped',
    placedAt: daysAgo(now, days),
    shipment: { carrier: '顺丰', trackingNumber },
  });
  const coupon = { id: 'D1', kind: 'coupon', amount: 3000, threshold: 20_000 };
  const cashAndPoints = [
    { id: 'P1', method: 'alipay' as const, amount: 8800 },
    { id: 'P2', method: 'points' as const, amount: 2000, points: 2000 },
  ];
  const dollars = {
    customerId: 'C-3',
    currency: 'USD',
    payments: [{ id: 'P1', method: 'stripe' as const, amount: 12_900 }],
  };

  return [
    order('ORD-1001', [['无线耳机', 'electronics', 29_999]], delivered(2)),
    order('ORD-1002', [['双肩背包', 'general', 15_950]], { ...delivered(10), status: 'refunded' }),
    order(
      'ORD-1003',
      [
        ['保温杯', 'general', 12_000],
        ['雨伞', 'general', 8000],
      ],
      { ...delivered(3), discounts: [coupon] },
    ),
    order('ORD-1004', [['台灯', 'general', 10_000]], { ...delivered(4), shippingFee: 800, payments: cashAndPoints }),
    order('ORD-1005', [['坚果礼盒', 'food', 6800, 2]], delivered(12)),
    order('ORD-1006', [['羽绒服', 'apparel', 69_900]], shipped(12, 'SF1000000006')),
    order('ORD-5000', [['笔记本电脑', 'electronics', 600_000]], delivered(5)),
    order('ORD001', [['智能手表', 'electronics', 129_900]], {
      ...shipped(2, 'SF1000000001'),
      estimatedDelivery: daysAgo(now, -2),
    }),
    order('ORD002', [['蓝牙音箱', 'electronics', 19_900]], delivered(15)),
    order('ORD003', [['机械键盘', 'electronics', 39_900]], {
      status: 'pending',
      placedAt: daysAgo(now, 0.5),
      shipBy: daysAgo(now, -2),
    }),
    order('ORD004', [['运动鞋', 'apparel', 45_900]], delivered(3)),
    order('12345', [['咖啡机', 'general', 89_900]], shipped(3, 'SF1000000002')),
    order('67890', [['电动牙刷', 'general', 16_900]], { status: 'unpaid', placedAt: daysAgo(now, 0.2), payments: [] }),
    order('11111', [['平板电脑', 'electronics', 249_900]], { ...delivered(6), customerId: 'C-2' }),
    order(
      'ORD-2001',
      [
        ['Running shoes', 'apparel', 8900],
        ['Water bottle', 'general', 2000, 2],
      ],
      { ...delivered(4), ...dollars },
    ),
    order('ORD-4001', [], {
      ...delivered(2),
      customerId: 'C-4',
      status: 'shipped',
      lines: [
        { id: 'L1', name: '书桌', unitPrice: 59_900, quantity: 1, status: 'delivered' },
        { id: 'L2', name: '书椅', unitPrice: 29_900, quantity: 1, status: 'pending' },
      ],
      payments: [{ id: 'P1', method: 'alipay', amount: 89_800 }],
      invoice: { number: '00000000000000004001', issuedAt: daysAgo(now, 2) },
    }),
    order('ORD-4002', [['茶具', 'general', 32_000]], {
      ...delivered(5),
      customerId: 'C-4',
      market: 'DE',
      shippingFee: 6000,
    }),
    order(DEMO_CHARGEBACK.orderId, [['行李箱', 'general', DEMO_CHARGEBACK.amount]], {
      customerId: 'C-4',
      status: 'pending',
      placedAt: daysAgo(now, 3),
      payments: [{ id: 'P1', method: 'stripe', amount: DEMO_CHARGEBACK.amount }],
    }),
    order('ORD-4004', [['水蜜桃 12 枚装', 'food', 12_800]], { ...delivered(1), customerId: 'C-4' }),
    order('ORD-4005', [['保温杯', 'general', 12_000]], {
      customerId: 'C-4',
      status: 'pending',
      placedAt: daysAgo(now, 0.5),
      shippingFee: 1200,
      discounts: [{ id: 'D1', kind: 'promotion', amount: 400, on: 'shipping' }],
      fees: [{ id: 'F1', kind: 'gift_wrap', amount: 1000 }],
    }),
  ];
}

export function demoParcels(now: Date): Parcels {
  const moving = (collected: number, moved: number, latestTrace: string): Parcels[string] => ({
    state: 'moving',
    collectedAt: daysAgo(now, collected),
    lastMovedAt: daysAgo(now, moved),
    latestTrace,
  });
  return {
    SF1000000001: { ...moving(1.5, 0.2, '快件已到达上海转运中心'), estimatedDelivery: daysAgo(now, -2) },
    SF1000000002: moving(2, 0.5, '快件已从杭州发出'),
    SF1000000006: moving(11, 9, '快件已到达武汉转运中心'),
  };
}
