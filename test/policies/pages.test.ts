import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { loadKnowledge, MAX_SECTION_LENGTH } from '../../policies/knowledge.ts';
import { DEFAULT_POLICY_DIR, loadPolicy } from '../../policies/load.ts';
import { policyPages } from '../../policies/policy-pages.ts';

const policy = loadPolicy();
const pages = policyPages(policy);
const textOf = (given, locale) =>
  given
    .filter((page) => page.locale === locale)
    .map(({ text }) => text)
    .join('\n');

it.each([
  [
    'a window',
    (p) => Object.assign(p.categories.food, { windowDays: 11 }),
    '食品自签收次日起 11 天',
    'Food: within 11 days',
  ],
  ['an exclusion', (p) => Object.assign(p.categories.food, { excluded: 'always' }), '食品不支持', 'Food: no returns'],
  [
    'a new category',
    (p) => Object.assign(p.categories, { books: { ...p.categories.general, name: { zh: '图书', en: 'Books' } } }),
    '图书自',
    'Books: within',
  ],
  ['the threshold', (p) => Object.assign(p.review, { highValue: { CNY: 123400 } }), '¥1,234.00', '¥1,234.00'],
  ['who pays freight', (p) => Object.assign(p.returnFreight, { paidBy: 'shop' }), '一律由商家承担', 'for every return'],
  ['arrival', (p) => Object.assign(p.arrival, { maxWorkingDays: 9 }), '3–9 个工作日', '3 to 9 working days'],
  ['a deadline', (p) => Object.assign(p.deadlines, { posting: '36h' }), '36 小时内寄出', 'within 36 hours'],
  [
    'coupons',
    (p) => Object.assign(p.discounts.coupon, { all: 'void', some: 'void' }),
    '优惠券：不退回',
    'Coupons: not restored',
  ],
  ['the address', (p) => Object.assign(p.shop.returnAddress, { address: '杭州' }), '杭州', '杭州'],
  ['the hours', (p) => Object.assign(p.shop, { serviceHours: { zh: '全天', en: 'all day' } }), '全天', 'all day'],
])('follows a change of %s', (_, change, zh, en) => {
  const changed = structuredClone(policy);
  change(changed);
  const after = policyPages(changed);
  for (const [locale, words] of Object.entries({ zh, en })) {
    expect(textOf(pages, locale)).not.toContain(words);
    expect(textOf(after, locale)).toContain(words);
  }
});

it('says the same figures in both languages, in sections short enough to send', () => {
  const figures = (locale) => new Set(textOf(pages, locale).match(/\d+/g));
  expect(figures('en')).toEqual(figures('zh'));
  expect(pages.filter(({ text }) => text.length > MAX_SECTION_LENGTH)).toEqual([]);
});

it('leaves every figure that customers read to the policy', () => {
  const written = loadKnowledge(policy, DEFAULT_POLICY_DIR).filter(
    ({ source, audience }) => source !== 'policy.yaml' && audience === 'customer',
  );
  expect(written.length).toBeGreaterThan(20);
  expect(written.filter(({ text }) => /\d|[一两三五七十]+(?:天|小时|元)/.test(text))).toEqual([]);
});

it('gives a policy folder of 0.1.0, which has no wording for them, the pages that it had', () => {
  const folder = join(import.meta.dirname, '../fixtures/releases/0.1.0/policy');
  const lines = policyPages(loadPolicy(folder), folder).map(
    ({ locale, title, heading, keywords, text }) => `${locale} | ${title} | ${heading} | ${keywords}\n${text}\n`,
  );
  expect(lines.join('\n')).toBe(readFileSync(join(import.meta.dirname, '../fixtures/policy-pages.txt'), 'utf8'));
});

it("takes a shop's own wording, with the policy's figures", () => {
  const folder = mkdtempSync(join(tmpdir(), 'desk-pages-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'messages'));
  writeFileSync(join(folder, 'messages/pages.yaml'), 'arrival: { zh: "{days} 天到账", en: "Give it {days} days" }');
  expect(loadKnowledge(policy, folder).map(({ text }) => text)).toContain('Give it 3 to 5 days');
});
