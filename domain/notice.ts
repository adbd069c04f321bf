import { z } from 'zod';

/** Each SMS that a shop sends, with the variables that its template may use. */
export const NOTICE_VARIABLES = {
  accepted: ['order', 'amount', 'extras'],
  accepted_return: ['order', 'amount', 'extras', 'address'],
  accepted_at_door: ['order', 'amount', 'extras'],
  pickup_booked: ['order', 'time', 'waybill', 'code'],
  evidence_needed: ['order', 'days'],
  counter_offer: ['order', 'amount'],
  rejected: ['order'],
  on_hold: ['order'],
  accepted_exchange: ['order', 'address'],
  exchange_at_door: ['order'],
  balance_due: ['order', 'amount', 'days'],
  replacement_ready: ['order'],
  dispatched: ['order', 'carrier', 'waybill'],
  paid: ['order', 'amount', 'extras'],
} as const;

export type NoticeKind = keyof typeof NOTICE_VARIABLES;
export const NoticeKind = z.enum(Object.keys(NOTICE_VARIABLES) as [NoticeKind, ...NoticeKind[]]);

export const MAX_SMS_LENGTH = 500;
