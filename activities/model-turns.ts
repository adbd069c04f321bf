import { understandMessage } from '../agent/refund-message.ts';
import type { Desk } from '../cases/desk.ts';
import { withinRefund } from '../store/guests.ts';
import { reporting, type Work } from './progress.ts';

export type ModelTurns = Record<'modelTurn' | 'interpretWithoutModel', Work>;

export function modelTurns(desk: Desk): ModelTurns {
  return {
    modelTurn: reporting(desk, (id) => withinRefund(desk.db, id, () => understandMessage(desk, id, desk.model))),
    interpretWithoutModel: reporting(desk, (id) =>
      withinRefund(desk.db, id, () => understandMessage(desk, id, undefined)),
    ),
  };
}
