import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { supersedes } from '../../domain/chargeback.ts';
import { earnsInstantRefund } from '../../policies/by-customer.ts';
import { DEFAULT_POLICY_DIR, loadPolicy, versioned } from '../../policies/load.ts';
import { policyFor } from '../../policies/markets.ts';
import { PolicyRules } from '../../policies/policy.ts';
import { policyPages } from '../../policies/policy-pages.ts';
import { QuoteSeries, quoteSeries } from '../../policies/quote-series.ts';
import { disputeNewsOf } from '../../providers/payments/stripe-disputes.ts';
import { anOrder, daysAgo, line } from '../setup/refunds.ts';

const source = readFileSync(join(DEFAULT_POLICY_DIR, 'policy.yaml'), 'utf8');
const defaults = parse(source);
const policyWith = (more) => versioned(PolicyRules.parse({ ...defaults, ...more }));
const quotes = (policy, order, requests, more) =>
  quoteSeries(policy, QuoteSeries.parse({ now: daysAgo(0), order: anOrder(order), requests, ...more }));
const of = (lineId, reason = 'changed_mind') => ({ reason, lines: [{ lineId, quantity: 1 }] });
const all = { reason: 'changed_mind' };
const shipment = { carrier: 'SF', trackingNumber: 'SF1' };

describe('a line', () => {
  test.each([
    ['pending, on a delivered order', { status: 'pending' }, { deliveredAt: daysAgo(60) }, 'cancel', 'auto'],
    ['pending, with a label printed', { status: 'pending', shipment }, { status: 'shipped' }, 'cancel', 'auto'],
    ['shipped, on a pending order', { status: 'shipped' }, { status: 'pending' }, 'return', 'auto'],
    ['with a waybill, on a pending order', { shipment }, { status: 'pending' }, 'return', 'auto'],
    ['delivered, on a pending order', { status: 'delivered' }, { status: 'pending' }, null, 'refused'],
    ['shipped, on a delivered order', { status: 'shipped' }, {}, 'return', 'auto'],
    ['pending, on a cancelled order', { status: 'pending' }, { status: 'cancelled' }, null, 'refused'],
  ])('that is %s follows its own status', (_, own, order, kind, outcome) => {
    const lines = [line('L1', 1000, own), line('L2', 1000)];
    const [quote] = quotes(loadPolicy(), { ...order, lines }, [{ ...of('L1'), condition: 'used' }]);
    expect(quote).toMatchObject({ kind, outcome });
  });
});

describe('a market', () => {
  const short = { general: { ...defaults.categories.general, windowDays: 7 }, food: defaults.categories.food };
  const policy = policyWith({
    categories: short,
    markets: { DE: { jurisdiction: 'EU' }, JP: { windowDays: { general: 20 } } },
  });
  const delivered = (days, market, category) => ({
    market,
    placedAt: daysAgo(30),
    deliveredAt: daysAgo(days),
    lines: [line('L1', 1000, { category })],
  });

  test.each([
    [undefined, 'general', 10, 'refused'],
    ['FR', 'general', 10, 'refused'],
    ['constructor', 'general', 10, 'refused'],
    ['de', 'general', 13, 'auto'],
    ['DE', 'general', 16, 'refused'],
    ['DE', 'food', 10, 'refused'],
    ['JP', 'general', 19, 'auto'],
  ])('%s: %s goods after %i days are %s', (market, category, days, outcome) => {
    expect(quotes(policy, delivered(days, market, category), [all])[0].outcome).toBe(outcome);
  });

  test.each([
    ['DE', [0, 900]],
    ['GB', [0, 900]],
    [undefined, [0, 0]],
  ])('%s: shipping goes back with the last unit that is withdrawn', (market, shipping) => {
    const order = { market, shippingFee: 900, lines: [line('L1', 1000), line('L2', 2000)] };
    expect(quotes(loadPolicy(), order, [of('L1'), of('L2')]).map((quote) => quote.shipping)).toEqual(shipping);
  });

  test("never carries over to another market's order", () => {
    const inJapan = policyFor(policy, { market: 'JP' });
    expect(policyFor(inJapan, { market: 'DE' })).toEqual(policyFor(policy, { market: 'DE' }));
    expect(policyFor(inJapan, {})).toBe(policy);
  });

  test("a shop's own UK policy still loads, and gets the floor", () => {
    expect(policyFor(policyWith({ jurisdiction: 'UK', categories: short })).categories.general.windowDays).toBe(14);
  });

  test.each([
    [{ jurisdiction: 'EU', windowDays: { general: 13 } }, 'requires at least 14 days'],
    [{ windowDays: { general: 6 } }, 'jurisdiction CN requires at least 7 days'],
    [{ deadlines: { inspection: '8d' } }, 'jurisdiction CN requires payment'],
    [{ windowDays: { toys: 30 } }, 'is not among the categories'],
  ])('%j does not load', (market, why) => {
    expect(() => policyWith({ markets: { XX: market } })).toThrow(why);
  });
});

describe('rules by customer', () => {
  const past = (days, more) => {
    const at = daysAgo(days);
    return { at, placedAt: at, orderId: `O${days}`, kind: 'return', currency: 'CNY', total: 1000, ...more };
  };

  test('are off by default, and load as the default file shows them', () => {
    const rules = ['instantRefund', 'notWorthReturning', 'frequentReturner', 'pickupFee'];
    const on = PolicyRules.parse(parse(source.replace(new RegExp(`^# (?=(${rules.join('|')}):)`, 'gm'), '')));
    expect(rules.filter((rule) => loadPolicy()[rule])).toEqual([]);
    expect(rules.filter((rule) => on[rule])).toEqual(rules);
    const told = (policy) => policyPages(policy).map(({ heading }) => heading);
    expect(told(versioned(on))).toContain('Is there a fee for a pickup');
    expect(told(loadPolicy())).not.toContain('Is there a fee for a pickup');
  });

  const cheap = policyWith({ notWorthReturning: { upTo: { CNY: 1000 }, customerCap: { CNY: 2500 }, capDays: 30 } });

  test('cheap goods stay with the customer, until the cap', () => {
    const order = { lines: [line('L1', 1000, { quantity: 3 }), line('L2', 1001)] };
    const kinds = quotes(cheap, order, [of('L2'), of('L1'), of('L1'), of('L1')]).map(({ kind }) => kind);
    expect(kinds).toEqual(['return', 'refund_only', 'refund_only', 'return']);
  });

  test.each([
    ['on their way', { status: 'shipped', shipment }, [], 'return'],
    ['in another currency', { currency: 'USD' }, [], 'return'],
    ['after others within the days', {}, [past(29, { notReturned: 2000 })], 'return'],
    ['after others before them', {}, [past(31, { notReturned: 2000 })], 'refund_only'],
  ])('cheap goods %s', (_, order, cases, kind) => {
    expect(quotes(cheap, { price: 900, ...order }, [all], { history: { cases } })[0].kind).toBe(kind);
  });

  test.each([
    [{ count: 3 }, [past(1), past(2)], undefined, true],
    [{ count: 3 }, [past(1), past(31)], undefined, false],
    [{ count: 3 }, [past(1), past(2, { kind: 'cancel' })], undefined, false],
    [{ sum: { CNY: 11_000 } }, [past(1)], undefined, true],
    [{ sum: { CNY: 11_000 } }, [past(1, { currency: 'USD' })], undefined, false],
    [{ sum: { CNY: 10_000 } }, [], undefined, false],
    [{ percent: 50 }, [past(1)], 4, true],
    [{ percent: 50 }, [past(1)], 5, false],
    [{ percent: 50 }, [past(1)], 3, false],
    [{ percent: 50 }, [past(1, { placedAt: daysAgo(40) })], 4, false],
  ])('a frequent returner by %j, case %#', (rule, cases, ordersPlaced, frequent) => {
    const policy = policyWith({ frequentReturner: { days: 30, ...rule } });
    const [quote] = quotes(policy, {}, [all], { history: { cases, ordersPlaced } });
    expect(quote).toMatchObject(frequent ? { outcome: 'review', reasons: ['frequent_returner'] } : { outcome: 'auto' });
  });

  test.each([
    [{ tier: 'gold' }, {}, true],
    [{ tags: ['vip'] }, {}, true],
    [{ tier: 'silver' }, { passed: 1 }, false],
    [{}, { passed: 2 }, true],
    [{}, { passed: 5, failed: 1 }, false],
    [{ tier: 'gold', tags: ['reseller'] }, {}, false],
    [{ tier: 'gold' }, { debts: 1 }, false],
    [{ tier: 'gold' }, { uninspected: 4000 }, true],
    [{ tier: 'gold' }, { uninspected: 4001 }, false],
  ])('an instant refund for %j with %j', (customer, record, earns) => {
    const rule = { tiers: ['gold'], tags: ['vip'], exceptTags: ['reseller'], cleanReturns: 2, upTo: { CNY: 5000 } };
    const soFar = { uninspected: 0, debts: 0, passed: 0, failed: 0, ...record };
    const terms = { total: 1000, currency: 'CNY' };
    expect(earnsInstantRefund(policyWith({ instantRefund: rule }), terms, customer, soFar)).toBe(earns);
  });
});

describe("Stripe's disputes", () => {
  const news = (status, created, more) =>
    disputeNewsOf({
      created,
      data: {
        object: { object: 'dispute', id: 'du_1', amount: 500, currency: 'usd', charge: 'ch_1', status, ...more },
      },
    });
  const orderings = (items) =>
    items.length < 2
      ? [items]
      : items.flatMap((item, at) => orderings(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

  test.each([
    [['warning_needs_response', 'warning_under_review'], 'open'],
    [['warning_needs_response', 'warning_closed'], 'won'],
    [['needs_response', 'under_review', 'won'], 'won'],
    [['needs_response', 'under_review', 'lost'], 'lost'],
    [['needs_response', 'lost', 'won'], 'won'],
    [['needs_response', 'lost', 'appeal_under_review'], 'open'],
    [['needs_response', 'lost', 'appeal_under_review', 'lost'], 'lost'],
    [['needs_response', 'something_new'], 'open'],
  ])('%j ends %s, in any order and with repeats', (statuses, state) => {
    const events = statuses.map((status, index) => news(status, 1000 + index));
    for (const heard of orderings([...events, events[0]]))
      expect(heard.reduce((known, next) => (supersedes(next, known) ? next : known)).state).toBe(state);
  });

  test('one that was prevented is lost only if the money went back', () => {
    const prevented = (case_type) => news('prevented', 1, { payment_method_details: { card: { case_type } } }).state;
    expect([prevented('resolution'), prevented('block')]).toEqual(['lost', 'won']);
  });

  test("is read in our units, with both of the payment's references", () => {
    expect(news('lost', 1, { currency: 'isk', payment_intent: 'pi_1' })).toMatchObject({
      amount: 5,
      currency: 'ISK',
      references: ['pi_1', 'ch_1'],
    });
  });
});
