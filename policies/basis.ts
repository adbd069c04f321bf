import type { Claim } from '../domain/claim.ts';
import type { RefundKind } from '../domain/quote.ts';
import type { Fault } from '../domain/request.ts';
import type { Spread } from './left.ts';

type Always = 'units' | 'shippingGround' | 'restoresCoupons';
type Sometimes =
  | 'turn'
  | 'draws'
  | 'feeGround'
  | 'pickupFee'
  | 'keptAs'
  | 'allowances'
  | 'swaps'
  | 'balance'
  | 'sent'
  | 'done'
  | 'gone';

/** What a remedy, or a supervisor, asks to have priced. */
export interface Basis extends Pick<Claim, Always>, Partial<Pick<Claim, Sometimes>> {
  kind: RefundKind;
  fault: Fault;
  /** What each unit is to give back, if not all that it has left. */
  asks?: readonly Spread[];
  /** In place of the shipping and fees that the grounds give. */
  charges?: Pick<Claim, 'shipping' | 'fees'>;
  /** A supervisor's counter-offer. */
  agreedTotal?: number;
}
