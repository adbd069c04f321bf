import type { Order } from '../../domain/order.ts';
import type { Parcels } from '../../domain/parcel.ts';
import type { Payout } from '../../domain/payout.ts';
import type { Refund } from '../../domain/refund.ts';
import type { PayoutRow } from '../../store/payouts.ts';
import type { LockedRefund } from '../locked-refund.ts';

/** The order and its parcels as just read, and the refund's payouts so far. */
export interface AtDoor {
  order: Order;
  parcels: Parcels;
  payouts: readonly PayoutRow[];
}

/** What becomes of money that may not go. It is done once its payouts are known not to have left, and are withheld. */
export type Objection = (withheld: readonly PayoutRow[]) => Promise<void>;

/** One reason for which money, or a replacement, goes out. */
export interface Due {
  /** The payouts that it answers for, and those that fall with them. */
  purpose?: Payout['purpose'];
  alsoWithholds?: readonly Payout['purpose'][];
  /** It is owed, and has no payout yet. */
  isUnbooked(refund: Refund, payouts: readonly PayoutRow[]): boolean;
  objection(locked: LockedRefund, facts: AtDoor): Promise<Objection | undefined>;
  book(locked: LockedRefund, facts: AtDoor): Promise<void>;
}
