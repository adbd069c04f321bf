import type { OrderInput } from '../../domain/order.ts';
import type { Product } from '../../domain/product.ts';

export const CUSTOMERS = [
  { id: 'c-1', name: '示例顾客', phone: '13800138000', locale: 'zh-CN' },
  { id: 'c-2', name: 'Example Customer', phone: '+1 415 555 0132', locale: 'en-US' },
];

export function sampleProducts(): Product[] {
  const mug = { productId: 'MUG', name: '陶瓷杯 Mug', price: 4900, currency: 'CNY' };
  return [
    { ...mug, sku: 'MUG-1', options: { colour: 'white' }, stock: 12 },
    { ...mug, sku: 'MUG-2', options: { colour: 'blue' }, stock: 3 },
    { sku: 'POT-1', productId: 'POT', name: '茶壶 Teapot', price: 12_900, currency: 'CNY', stock: 5 },
  ];
}

/** Two mugs at 49.00 each. Amounts are in minor units. */
function order(id: string, hoursAgo: number, rest: Pick<OrderInput, 'payments'> & Partial<OrderInput>): OrderInput {
  const placedAt = new Date(Date.now() - hoursAgo * 3_600_000).toISOString();
  const lines = [{ id: '1', sku: 'MUG-1', name: '陶瓷杯 Mug', unitPrice: 4900, quantity: 2 }];
  return { id, customerId: 'c-1', currency: 'CNY', status: 'pending', placedAt, lines, ...rest };
}

export function sampleOrders(): OrderInput[] {
  return [
    order('SO-1001', 3, {
      payments: [{ id: 'p1', method: 'wechat', amount: 9800, reference: '4200000000202612010000001001' }],
    }),
    order('SO-1002', 2, {
      discounts: [{ id: 'WELCOME10', kind: 'coupon', amount: 1000 }],
      payments: [
        { id: 'p1', method: 'alipay', amount: 8300, reference: '2026120122001400000000001002' },
        { id: 'p2', method: 'points', amount: 500, points: 500 },
      ],
    }),
    order('#1003', 1, {
      customerId: 'c-2',
      currency: 'USD',
      payments: [{ id: 'p1', method: 'stripe', amount: 9800, reference: 'pi_example1003' }],
    }),
    order('SO-1004', 96, {
      status: 'delivered',
      deliveredAt: new Date(Date.now() - 24 * 3_600_000).toISOString(),
      shipment: { carrier: '顺丰', trackingNumber: 'SF0000000001004' },
      payments: [{ id: 'p1', method: 'wechat', amount: 9800, reference: '4200000000202612010000001004' }],
    }),
  ];
}
