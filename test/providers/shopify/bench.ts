import { onTestFinished } from 'vitest';
import { shopifyFrom } from '../../../providers/shopify/connection.ts';
import { startShopify } from '../../doubles/shopify.ts';
import { numberOf } from '../../doubles/shopify-store.ts';

/** No database: an order that has refunds, and replacements, are for the tests that have one. */
export async function openShopify(env = {}) {
  const double = await startShopify();
  onTestFinished(double.close);
  return { ...double, ...shopifyFrom({ ...double.env, ...env }, undefined) };
}

export function payoutOn(order, amount, more = {}) {
  const [charge] = order.transactions;
  return {
    key: 'R1-P1-1',
    orderId: order.name,
    customerId: 'shopify:1',
    paymentId: numberOf(charge.id),
    paymentReference: charge.id,
    paymentAmount: Math.round(charge.amount * 100),
    amount,
    currency: order.presentmentCurrencyCode,
    ...more,
  };
}

export const unitsOf = (line, quantity = 1) => ({ lineId: numberOf(line.id), quantity });
