import type { Desk } from '../cases/desk.ts';
import { askShopToChange, giveUpChange } from '../cases/order-changes/outcome.ts';
import { asActivities } from './failures.ts';

export type OrderChangeCalls = {
  askShopToChange(changeId: string): Promise<void>;
  giveUpChange(changeId: string, code: string): Promise<void>;
};

export function orderChangeCalls(desk: Desk): OrderChangeCalls {
  return asActivities<OrderChangeCalls>(desk, {
    askShopToChange: (id) => askShopToChange(desk, id),
    giveUpChange: (id, code) => giveUpChange(desk, id, code),
  });
}
