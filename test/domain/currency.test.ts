import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { decimalPlaces, TWO_UNIT_CURRENCIES } from '../../domain/currency.ts';
import { formatMoney } from '../../domain/money.ts';
import { Order } from '../../domain/order.ts';
import { fromShopUnits, toShopUnits } from '../../domain/shop-units.ts';
import { readAmount } from '../../imports/amounts.ts';
import { DEFAULT_POLICY_DIR, loadPolicy } from '../../policies/load.ts';
import { quote } from '../../policies/quote.ts';
import { creditFor } from '../../policies/store-credit.ts';
import { stripeAmount } from '../../providers/payments/stripe-amount.ts';

const LIST = readFileSync(createRequire(import.meta.url).resolve('currency-codes/iso-4217-list-one.xml'), 'utf8');
const STANDARD = [...LIST.matchAll(/<Ccy>(\w+)<\/Ccy>\s*<CcyNbr>\d+<\/CcyNbr>\s*<CcyMnrUnts>(\d)</g)];
const FORINTS = new Set(['HUF']);

test("decimal places are the standard's, and every currency on which this Node differs needs the setting", () => {
  expect(STANDARD.length).toBeGreaterThan(250);
  for (const [, currency, places] of STANDARD) {
    expect(decimalPlaces(currency), currency).toBe(Number(places));
    const byNode = new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits;
    if (byNode !== Number(places)) expect(TWO_UNIT_CURRENCIES).toContain(currency);
  }
});

test.each([
  ['HUF', '299.00', 29_900, 29_900],
  ['IDR', '150000.00', 15_000_000, 15_000_000],
  ['MGA', '5000.00', 500_000, 5000],
  ['IQD', '1500.000', 1_500_000, 150_000],
  ['ISK', '5', 5, 500],
])('%s %s is imported as %i and sent to Stripe as %i', (currency, text, amount, atStripe) => {
  expect(readAmount(text, { currency, decimalMark: 'point' })).toBe(amount);
  expect(formatMoney(amount, currency).replaceAll(',', '')).toBe(`${currency} ${text}`);
  expect(stripeAmount(amount, currency)).toBe(atStripe);
});

function policyWith(amountUnits) {
  const folder = mkdtempSync(join(tmpdir(), 'units-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(DEFAULT_POLICY_DIR, 'policy.yaml'), join(folder, 'policy.yaml'));
  const rules = { ...parse(readFileSync(join(folder, 'policy.yaml'), 'utf8')), amountUnits };
  for (const table of [rules.review.highValue, rules.returnFreight.claimLimit, rules.storeCredit.customerCap])
    table.HUF = 200_000;
  writeFileSync(join(folder, 'policy.yaml'), stringify(rules));
  return loadPolicy(folder);
}

function orderOf(currency, prices, { off = 0, tax = 0, points = 0 } = {}) {
  const due = prices.reduce((sum, price) => sum + 3 * price + tax, -off);
  return Order.parse({
    ...{ id: 'O', customerId: 'C', currency, status: 'pending', placedAt: '2030-01-01T00:00:00Z' },
    lines: prices.map((unitPrice, n) => ({
      id: `L${n}`,
      name: 'x',
      unitPrice,
      quantity: 3,
      tax,
      options: { amount: 1 },
    })),
    discounts: [{ id: 'D', kind: 'promotion', amount: off }],
    payments: [
      { id: 'P1', method: 'points', amount: points, points: 7 },
      { id: 'P2', method: 'store_credit', amount: points },
      { id: 'P3', method: 'stripe', amount: due - 2 * points },
    ],
  });
}

const termsOf = (policy, order) =>
  quote({
    policy,
    order,
    request: { reason: 'changed_mind', lines: [{ lineId: 'L0', quantity: 1 }] },
    others: [],
    now: new Date(order.placedAt),
  }).terms;

test.each([
  [undefined, undefined, ['unit_not_set']],
  [{ HUF: 'minor' }, 200_000, []],
  [{ HUF: 'whole' }, 20_000_000, []],
])('with amountUnits %j, a limit of 200000 is %j', (units, limit, reasons) => {
  const policy = policyWith(units);
  const { review, returnFreight, storeCredit } = policy;
  expect([review.highValue.HUF, returnFreight.claimLimit.HUF, storeCredit.customerCap.HUF]).toEqual([
    limit,
    limit,
    limit,
  ]);
  expect(review.highValue.CNY).toBe(500_000);
  expect(termsOf(policy, orderOf('HUF', [29_900])).reasons).toEqual(reasons);
});

test('no other currency can be counted in whole units', () => {
  expect(() => policyWith({ USD: 'whole' })).toThrow(/amountUnits.*can be counted in whole units/);
});

test('an order in whole forints is quoted as one in yen is', () => {
  const policy = policyWith({ HUF: 'whole' });
  const small = fc.nat(99);
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 100, max: 9999 }), { minLength: 1, maxLength: 4 }),
      fc.record({ off: small, tax: small, points: small }),
      (prices, more) => {
        const sent = orderOf('HUF', prices, more);
        const stored = fromShopUnits(FORINTS, sent);
        expect(stored.lines[0]).toMatchObject({ unitPrice: prices[0] * 100, quantity: 3, options: { amount: 1 } });
        expect(toShopUnits(FORINTS, stored)).toEqual(sent);
        const { lines, total, cash, payments } = termsOf(policy, orderOf('JPY', prices, more));
        expect(toShopUnits(FORINTS, termsOf(policy, stored))).toMatchObject({ lines, total, cash, payments });
      },
    ),
    { seed: 1 },
  );
});

test('so is its store credit', () => {
  const order = fromShopUnits(FORINTS, orderOf('HUF', [999]));
  expect(creditFor(policyWith({ HUF: 'whole' }), { order, others: [], credits: [], now: new Date() })).toBe(29_900);
});
