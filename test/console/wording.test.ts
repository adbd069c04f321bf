import fc from 'fast-check';
import { expect, test } from 'vitest';
import { feedOf } from '../../console/chat/feed.ts';
import { stagesOf } from '../../console/refund/stages.ts';
import { causeInWords } from '../../console/wording/imports.ts';
import { named, setLocale } from '../../console/wording/language.ts';
import { decimal, money, parseMoney } from '../../console/wording/money.ts';
import { TICKET_KINDS } from '../../console/wording/staff.ts';
import { MAX_AMOUNT, toDecimal } from '../../domain/money.ts';
import { RefundTicketKind } from '../../domain/ticket.ts';

test.each([
  [600_000, 'CNY', '¥6,000.00'],
  [5, 'USD', '$0.05'],
  [-1800, 'CNY', '-¥18.00'],
  [1_234_567, 'JPY', 'JPY 1,234,567'],
  [29_900, 'HUF', 'HUF 299.00'],
  [1005, 'KWD', 'KWD 1.005'],
])('%i %s reads as %s', (amount, currency, shown) => expect(money(amount, currency)).toBe(shown));

test.each([
  ['19.99', 1999],
  ['1.1', 110],
  ['¥6,000', 600_000],
  ['￥１２。５', 1250],
  ['12,50', undefined],
  ['0,125', undefined],
  ['1.005', undefined],
  ['1e3', undefined],
  ['-1', undefined],
  ['$5', undefined],
  ['', undefined],
  ['9'.repeat(20), undefined],
])('"%s" typed as yuan is %s fen', (typed, amount) => expect(parseMoney(typed, 'CNY')).toBe(amount));

test('any amount is shown with the digits of the ledger, and reads back as itself', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: MAX_AMOUNT }), fc.constantFrom('CNY', 'JPY', 'KWD'), (amount, currency) => {
      expect(decimal(amount, currency).replaceAll(',', '')).toBe(toDecimal(amount, currency));
      expect(parseMoney(money(amount, currency), currency)).toBe(amount);
    }),
    { seed: 1 },
  );
});

test('every kind of refund ticket has a name, and an unknown code is never shown', () => {
  expect(Object.keys(TICKET_KINDS)).toEqual(expect.arrayContaining(RefundTicketKind.options));
  expect(['brand_new', 'constructor'].map((code) => named(TICKET_KINDS, code))).toEqual(['其他', '其他']);
});

test('a refund that is back in review after inspection shows its goods as returned', () => {
  const stages = stagesOf({
    status: 'awaiting_approval',
    quote: { outcome: 'review' },
    decisions: [],
    return: { received: true },
  });
  expect(stages.map(({ state }) => state)).toEqual(['done', 'done', 'current', 'done', 'done', 'ahead']);
});

test.each([
  [{ kind: 'exchange', due: 100, total: 0 }, [{}], 'Request Confirm Pay Return Receipt [Dispatch]'],
  [{ kind: 'exchange', due: 0, total: 100 }, [{}], 'Request Confirm Return Receipt [Refund] Dispatch'],
  [{ kind: 'exchange', due: 0, total: 0 }, [], 'Request Confirm [Dispatch]'],
  [{ kind: 'compensation', due: 0, total: 100 }, null, 'Request Confirm [Payout]'],
])('at the door, %o has only the stages that it goes through', (quote, expected, shown) => {
  const stages = stagesOf({
    status: 'paying',
    quote,
    decisions: [],
    return: expected && { expected, received: expected.length > 0 },
  });
  expect(stages.map(({ name, state }) => (state === 'current' ? `[${name[1]}]` : name[1])).join(' ')).toBe(shown);
});

test('a card follows the last word about its refund, and stands in for the itemised text', () => {
  const said = (id, author, text, refundId = null) => ({
    id,
    author,
    text,
    refundId,
    offer: null,
    createdAt: `2026-12-01T10:00:0${id}Z`,
  });
  const feed = feedOf({
    transcript: [
      said(1, 'customer', 'Refund'),
      said(2, 'agent', 'It comes to ¥5:\n· Cup', 'R1'),
      said(3, 'customer', 'Hm'),
    ],
    refunds: [{ refund: { id: 'R1', status: 'awaiting_confirmation' }, thread: [] }],
  });
  expect(feed.map((item) => item.text ?? item.refund.id)).toEqual(['Refund', 'It comes to ¥5:', 'R1', 'Hm']);
});

test.each([
  [
    'zh',
    '"1.234" may have decimals or thousands; pass --decimal-mark point or comma',
    '"1.234" 分不清是小数还是千分位；请在“更多选项”中选择小数点',
  ],
  [
    'zh',
    'is delivered already, and pending in the export; the stored order is kept',
    '现为已签收，文件中却是待发货；保留现有订单',
  ],
  ['zh', '"$2" is negative', '"$2" 是负数'],
  ['en', 'the order has no currency; pass --currency', 'the order has no currency; set Currency under More options'],
])('an import’s problem is worded for the page in %s: %s', (language, cause, shown) => {
  setLocale(language);
  const words = causeInWords(cause);
  setLocale('zh');
  expect(words).toBe(shown);
});
