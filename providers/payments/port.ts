import type { ChargebackNews } from '../../domain/chargeback.ts';
import type { Shipment } from '../../domain/order.ts';
import type { LineCount } from '../../domain/request.ts';
import type { Provider } from '../provider.ts';

export interface PayoutOrder {
  /** Names one attempt at one payout, and pays at most once. At most 64 of A-Z, a-z, 0-9, "-" and "_". */
  key: string;
  orderId: string;
  customerId: string;
  paymentId: string;
  /** The provider's id for the original payment. Without it, the order id stands as the merchant's own number. */
  paymentReference?: string;
  /** What the original payment took. */
  paymentAmount: number;
  amount: number;
  currency: string;
  /** For a payment made in points, how many go back. */
  points?: number;
  /** What the whole refund is for, on one of its payouts, for a provider that keeps the shop's books. */
  goods?: { refundId: string; lines: LineCount[]; shipping: number };
  /** An earlier request with this key may have reached the provider. */
  resent?: boolean;
  /** The code with which this key was last declined. */
  lastRefusal?: string;
}

export type PayoutAnswer =
  | { outcome: 'paid'; reference?: string }
  | { outcome: 'pending'; reference?: string; checkAfterMs?: number }
  | {
      outcome: 'declined';
      code: string;
      /**
       * True only if this key has moved no money and never will, so that a new key, or finance, may pay instead.
       * False if the same key is to be sent again once the cause is mended (a low balance, a wrong credential).
       */
      final: boolean;
    };

export type PayoutStatus = PayoutAnswer | { outcome: 'not_found' };

/** What a verified callback reports. It is a reason to ask the gateway, so its order and repeats do not matter. */
export interface PayoutNews {
  key: string;
}

export type GatewayNews = PayoutNews | ChargebackNews;

/** A platform that is the shop too also knows a dispute's order, and when a replacement has left. */
export type FetchedNews =
  PayoutNews | (ChargebackNews & { orderId?: string }) | { replacementKey: string; shipment: Shipment };

/** A verified callback that only says what to read from its sender. */
export interface NewsToFetch {
  fetch(): Promise<FetchedNews[]>;
}

export interface Callback {
  headers: Readonly<Record<string, string | string[] | undefined>>;
  /** The bytes as sent, since signatures cover them. */
  body: Buffer;
}

/** An unknown outcome is never an answer: `create` and `query` throw ProviderFailure, and neither retries. */
export interface PayoutRoute extends Provider {
  /** If set, it pays only on orders that came from the source of this name. */
  readonly source?: string;
  /** The provider's least time between two refunds of one payment. */
  readonly minimumGapMs: number;
  create(payout: PayoutOrder): Promise<PayoutAnswer>;
  query(payout: PayoutOrder): Promise<PayoutStatus>;
  /** Throws ProviderFailure unless the signature holds; undefined for an event about neither our refunds nor a dispute. */
  readCallback?(callback: Callback): GatewayNews | NewsToFetch | undefined;
}
