import { applyRetention, type Retention } from '../admin/privacy/retention.ts';
import type { Desk } from '../cases/desk.ts';
import { takeTurn } from '../store/turns.ts';
import { repeat } from './chores.ts';
import type { WorkerPart } from './part.ts';

declare module '../cases/desk.ts' {
  interface Desk {
    retention: Retention;
  }
}

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** Each hour, on one of the workers that have a retention set. */
export function retentionPart(desk: Desk): WorkerPart {
  const { db, retention } = desk;
  const chore = async (stop: AbortSignal): Promise<void> => {
    if (await takeTurn(db, 'retention', HOUR_MS)) await applyRetention(db, retention, stop);
  };
  const isOn = Object.values(retention).some(Boolean);
  return {
    activities: {},
    chores: (stop) => (isOn ? [repeat(desk, 'removal of old records', MINUTE_MS, stop, () => chore(stop))] : []),
  };
}
