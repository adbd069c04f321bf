import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { DEFAULT_POLICY_DIR, loadPolicy } from '../../policies/load.ts';
import { loadMessages } from '../../policies/messages.ts';

const folder = mkdtempSync(join(tmpdir(), 'policy-'));
const original = readFileSync(join(DEFAULT_POLICY_DIR, 'policy.yaml'), 'utf8');
afterAll(() => rmSync(folder, { recursive: true }));

function load(source) {
  writeFileSync(join(folder, 'policy.yaml'), source);
  return loadPolicy(folder);
}

test.each([
  ['CNY: 500000', 'CNY: 5000.50', 'review.highValue.CNY: Invalid input: expected int'],
  ['stalledAfterDays', 'staledAfterDays', 'review.staledAfterDays: Unrecognized key'],
  ['evidence: 7d', 'evidence: 7', 'deadlines.evidence: expected a duration'],
  ['Asia/Shanghai', 'Beijing', 'shop.timeZone: expected a time zone'],
  ['format: 1', 'format: 2', 'format: this version of Refund Desk reads format 1'],
  ['windowDays: 30', 'windowDays: 6', 'categories.general.windowDays: jurisdiction CN requires at least 7 days'],
  ['inspection: 7d', 'inspection: 169h', 'deadlines.inspection: jurisdiction CN requires payment within 7 days'],
  ['  receipt: 10d', '  evidence: 10d', 'Map keys must be unique'],
])('changing "%s" to "%s" gives the line and the reason', (from, to, reason) => {
  const line = original.slice(0, original.indexOf(from)).split('\n').length;
  expect(() => load(original.replace(from, to))).toThrow(`policy.yaml, line ${line}: ${reason}`);
});

test('the legal floor spares exempt goods and other countries', () => {
  expect(load(original.replace('windowDays: 7', 'windowDays: 1')).categories.food.windowDays).toBe(1);
  expect(
    load(original.replace('windowDays: 30', 'windowDays: 3').replace('jurisdiction: CN', 'jurisdiction: US')).categories
      .general.windowDays,
  ).toBe(3);
});

test('the version follows the values, not how the file was saved', () => {
  const { version } = loadPolicy();
  expect(load(`\uFEFF# Ours\n${original}`.replaceAll('\n', '\r\n')).version).toBe(version);
  expect(load(original.replace('CNY: 500000', 'CNY: 400000')).version).not.toBe(version);
});

test('a missing file, or one in GBK, says so', () => {
  expect(() => loadPolicy(join(folder, 'none'))).toThrow('cannot be read (ENOENT)');
  expect(() => load(Buffer.from([0xc9, 0xcc, 0xb5, 0xea]))).toThrow('is not UTF-8');
});

test("a shop's own wording replaces only what it names, and its variables are checked", () => {
  mkdirSync(join(folder, 'messages'));
  const reword = (zh) => {
    writeFileSync(join(folder, 'messages', 'refund.yaml'), `order_unknown:\n  zh: "${zh}"\n  en: "No {order}"\n`);
    return loadMessages(folder).refund.zh;
  };
  const t = reword('查无 {order}');
  expect([t('order_unknown', { order: '{order}$&' }), t('withdrawn')]).toEqual([
    '查无 {order}$&',
    '已为您撤销这次申请。',
  ]);
  expect(() => reword('查无 {amount}')).toThrow('line 2: order_unknown.zh: unknown variable {amount}');
});
