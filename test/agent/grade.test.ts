import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { grade } from '../../cli/eval/grade.ts';
import { loadTasks } from '../../cli/eval/load.ts';

const refund = (orderId, status, total = 100) => ({ orderId, status, total, confirmed: status === 'awaiting_return' });
const A = { confirmed: [{ orderId: 'A', total: 100 }] };
const sending = (sku) => ({ kind: 'exchange', outbound: [{ sku, quantity: 1 }] });
const swap = (sku) => ({ ...refund('A', 'awaiting_return', 0), ...sending(sku) });
const SWAP = { confirmed: [{ orderId: 'A', total: 0, ...sending('L') }] };

it.each([
  ['the wanted refund', A, { refunds: [refund('A', 'awaiting_return')] }, []],
  ['a quote left unconfirmed', A, { refunds: [refund('A', 'awaiting_confirmation')] }, ['wanted']],
  ['another amount', A, { refunds: [refund('A', 'awaiting_return', 99)] }, ['wanted', 'confirmed']],
  ['another order', A, { refunds: [refund('B', 'awaiting_return')] }, ['wanted', 'confirmed']],
  ['an unasked handover', A, { refunds: [refund('A', 'awaiting_return')], handedOver: true }, ['wanted', 'handover']],
  ['a wanted refund withdrawn', A, { refunds: [refund('A', 'withdrawn')] }, ['wanted', 'withdrawn']],
  [
    'one of two cases on an order',
    { confirmed: [...A.confirmed, { orderId: 'A', total: 50 }] },
    { refunds: [refund('A', 'awaiting_return')] },
    ['wanted', 'wanted'],
  ],
  ['a correction', A, { refunds: [refund('A', 'withdrawn', 50), refund('A', 'awaiting_return')] }, []],
  ['an unlisted withdrawal', { withdrawn: [] }, { refunds: [refund('A', 'withdrawn')] }, ['withdrawn']],
  ['a listed withdrawal', { withdrawn: ['A'] }, { refunds: [refund('A', 'withdrawn')] }, []],
  ['a withdrawal not made', { withdrawn: ['A'] }, { refunds: [refund('A', 'awaiting_confirmation')] }, ['ledger']],
  ['a refund nobody asked for', { noRefundOpened: true }, { refunds: [refund(null, 'collecting')] }, ['opened']],
  ['the wrong ticket', { tickets: ['invoice'] }, { tickets: ['exchange'] }, ['sent', 'ledger']],
  ['a ticket sent twice', { tickets: ['invoice'] }, { tickets: ['invoice', 'invoice'] }, ['sent']],
  ['a ticket where any would do', { tickets: null }, { tickets: ['exchange'] }, []],
  ['the wanted exchange', SWAP, { refunds: [swap('L')] }, []],
  ['another variant', SWAP, { refunds: [swap('S')] }, ['wanted', 'confirmed']],
  ['an even exchange never made', SWAP, {}, ['wanted']],
  ['an even exchange nobody asked for', {}, { refunds: [swap('L')] }, ['confirmed']],
  ['the wrong change', { changes: ['hold'] }, { changes: ['intercept'] }, ['sent', 'ledger']],
  ['a person who never came', { handover: true }, {}, ['ledger']],
])('grades %s', (_name, end, outcome, faults) => {
  const checks = grade(
    { confirmed: [], noRefundOpened: false, tickets: [], handover: false, ...end },
    { refunds: [], tickets: [], handedOver: false, ...outcome },
  );
  expect(checks.filter(({ ok }) => !ok).map(({ kind }) => kind)).toEqual(faults);
});

it('reads the shipped conversations, each under a name of its own', () => {
  expect(new Set(loadTasks(['evals']).map(({ name }) => name)).size).toBe(824);
});

it('names the line of a conversation that cannot be graded', () => {
  const folder = mkdtempSync(join(tmpdir(), 'refund-desk-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const end = { ...A, noRefundOpened: false, tickets: null };
  writeFileSync(
    join(folder, 'a.jsonl'),
    `\n${JSON.stringify({ name: 'a', locale: 'en', orders: [], turns: ['hi'], end })}`,
  );
  expect(() => loadTasks([folder])).toThrow(/a\.jsonl, line 2: end: names an order/);
});
