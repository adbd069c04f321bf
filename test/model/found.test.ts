// Shrunk sequences that once paid what was not due.
import { expect, test } from 'vitest';
import { withDesk } from './desk.ts';
import { playOut } from './sequences.ts';

const PENDING = {
  shop: 'connected',
  stops: 'itself',
  status: 'pending',
  daysOld: 1,
  lines: [{ unitPrice: 5000, quantity: 1, category: 'general' }],
  shippingFee: 0,
  discounts: [],
  methods: ['wechat'],
  flags: [],
};

const to = (type, fields) => ({ do: type, refund: 'A', by: 'customer', ...fields });
const CANCEL = [to('open', { reason: 'changed_mind', condition: 'unopened' }), to('confirm')];

const FOUND = {
  'repaid while the shop stops it': {
    moves: [{ do: 'at_stop', edit: { edit: 'refundElsewhere', payment: 'P1', amount: 5000 } }, ...CANCEL],
    waitsIn: 'awaiting_approval',
  },
  'closed while the shop stops it': {
    moves: [{ do: 'at_stop', edit: { edit: 'close', status: 'refunded' } }, ...CANCEL],
    waitsIn: 'awaiting_approval',
  },
  'returned under the waybill that it went out with after its quote': {
    moves: [
      { do: 'at_stop', answer: 'already_shipped' },
      ...CANCEL,
      to('confirm'),
      { do: 'edit', edit: 'ship', parcels: 'out1' },
      { do: 'carry', parcel: 'out1', to: 'signed' },
      to('shipment', { parcel: 'out1' }),
      { do: 'wait', hours: 170 },
    ],
    waitsIn: 'awaiting_receipt',
  },
};

test('an order is not paid for on what was read before it changed', () =>
  withDesk(async (desk) => {
    for (const [name, { moves, waitsIn }] of Object.entries(FOUND)) {
      const { fault, world, oracle } = await playOut(desk, PENDING, ({ story }) => moves[story.length]);
      expect
        .soft({ fault, paid: world.transfers.length, status: oracle.files[0].view.status }, name)
        .toEqual({ paid: 0, status: waitsIn });
    }
  }));

const DELIVERED = { ...PENDING, status: 'delivered', daysOld: 3, parcels: 'out1' };
const playAll = (desk, moves) => playOut(desk, DELIVERED, ({ story }) => moves[story.length]);

test('a later change to a remedy takes nothing that is not its own', () =>
  withDesk(async (desk) => {
    const renamed = await playAll(desk, [
      to('open', { reason: 'wrong_size', condition: 'unopened', lines: { L1: 1 }, wants: 'costly' }),
      to('confirm'),
      { do: 'edit', edit: 'rename', id: 'L1' },
      to('balance', { by: 'agent-2', method: 'wechat', reference: 'paid' }),
      to('receipt', { by: 'warehouse', ok: true }),
      to('decision', { by: 'sup-1', verdict: 'approve' }),
    ]);
    expect(renamed.fault).toBeUndefined();
    expect(renamed.oracle.files[0].view).toMatchObject({ status: 'awaiting_dispatch', quote: { due: 35_000 } });
    expect(renamed.world.transfers).toEqual([]);

    const counter = (fields) => to('decision', { by: 'sup-1', verdict: 'counter', ...fields });
    const failedLate = await playAll(desk, [
      to('open', { by: 'agent-1', reason: 'goodwill', amount: 500 }),
      to('confirm'),
      ...CANCEL.map((move) => ({ ...move, refund: 'B' })),
      { do: 'edit', edit: 'flag', flag: 'suspicious' },
      { do: 'gateway_turns', transfer: 0, to: 'failed' },
      to('retry', { by: 'agent-2' }),
      counter({ amount: 250, requireReturn: true }),
      counter({ amount: 501 }),
      counter({ amount: 250 }),
      to('confirm'),
    ]);
    expect(failedLate.fault).toBeUndefined();
    expect(failedLate.story.slice(7, 9).flatMap(({ outcome }) => outcome)).toEqual(
      Array(2).fill('refused: invalid_counter'),
    );
    expect(failedLate.oracle.files[0].view).toMatchObject({ status: 'completed', quote: { total: 250 } });
  }));
