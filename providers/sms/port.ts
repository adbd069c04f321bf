import type { Locale } from '../../domain/fields.ts';
import type { NoticeKind } from '../../domain/notice.ts';
import type { Provider } from '../provider.ts';

export interface Sms {
  /** Names this notice across attempts. At most 64 of A-Z, a-z, 0-9 and "-". */
  key: string;
  /** As the customer or the shop typed it; an adapter normalises it. */
  to: string;
  orderId: string;
  kind: NoticeKind | 'guest_code' | 'ticket_news';
  locale: Locale;
  /** For providers that send only templates registered with them. A value may be empty. */
  variables: Readonly<Record<string, string>>;
  /** The same notice as text, for providers that take it. */
  text: string;
}

export type SmsAnswer = { outcome: 'sent'; reference?: string } | { outcome: 'refused'; code: string };

/** Providers do not de-duplicate, so after an unknown outcome the caller asks `wasSent` before it sends again. */
export interface SmsSender extends Provider {
  send(sms: Sms): Promise<SmsAnswer>;
  wasSent(sms: Sms, firstTriedAt: Date): Promise<boolean>;
}
