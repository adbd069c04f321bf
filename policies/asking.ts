import type { Claim } from '../domain/claim.ts';
import type { Product } from '../domain/product.ts';
import type { Situation } from './eligibility.ts';

/** What has been given that the order's claims do not show: its store credit, and the customer's other orders'. */
export interface Given {
  credit: number;
  elsewhere: Claim['allowances'];
}

/** A request beside all that its answer depends on. */
export interface Asking extends Situation {
  /** The order's other claims. */
  others: readonly Claim[];
  /** The customer disputes the answer: refusals are waived where there is anything to refund, and it goes to review. */
  disputed?: boolean;
  /** Today's prices and stock of the SKUs that are held or wanted, and of their variants. */
  products?: readonly Product[];
  given?: Given;
}
