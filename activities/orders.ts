import type { Desk } from '../cases/desk.ts';
import { lookUpOrder, waybillsToTrack } from '../cases/intake/lookup.ts';
import { askAboutReplacement } from '../cases/replacement/stock.ts';
import { rereadOrder, stopShipment } from '../cases/reread.ts';
import { progressOf } from '../cases/runs/progress.ts';
import type { Progress } from '../domain/progress.ts';
import { reporting, type Work } from './progress.ts';

export type Orders = {
  lookUpOrder(refundId: string): Promise<{ found: boolean; needsTracking: boolean }>;
  /** Null if the carrier must be asked before the step can be finished. */
  rereadOrder(refundId: string): Promise<Progress | null>;
  stopShipment: Work;
  askAboutReplacement: Work;
};

export function orders(desk: Desk): Orders {
  return {
    async lookUpOrder(id) {
      const refund = await lookUpOrder(desk, id);
      const { lookup } = refund.state;
      return { found: lookup?.order !== undefined, needsTracking: waybillsToTrack(refund, lookup).length > 0 };
    },
    async rereadOrder(id) {
      const refund = await rereadOrder(desk, id);
      return refund ? progressOf(desk, refund) : null;
    },
    askAboutReplacement: reporting(desk, (id) => askAboutReplacement(desk, id)),
    stopShipment: reporting(desk, (id) => stopShipment(desk, id)),
  };
}
