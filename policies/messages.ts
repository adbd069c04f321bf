import type { Locale } from '../domain/fields.ts';
import { NOTICE_VARIABLES } from '../domain/notice.ts';
import type { AttentionCause } from '../domain/status.ts';
import type { RefundTicketKind } from '../domain/ticket.ts';
import { BRIEF_VARIABLES } from './brief-phrases.ts';
import { type Catalogue, loadCatalogue, type Phrases } from './catalogue.ts';
import { CHANNEL_VARIABLES } from './channel-phrases.ts';
import { CHANGE_VARIABLES } from './order-changes.ts';
import type { Policy } from './policy.ts';

const REFUND_VARIABLES = {
  separator: [],
  item: ['name', 'quantity'],
  ask_order: [],
  order_choice: ['order', 'items'],
  order_unknown: ['order'],
  order_found: ['order', 'items'],
  likely_amount: ['amount'],
  only_for_faults: [],
  review_ahead: [],
  ask_items: [],
  ask_quantity: ['name', 'quantity'],
  ask_reason: [],
  ask_reason_and_condition: [],
  ask_condition: [],
  ask_again_order: [],
  ask_again_items: [],
  ask_again_reason: [],
  ask_again_condition: [],
  ask_share: [],
  ask_again_share: [],
  ask_variant: [],
  ask_again_variant: [],
  ask_which_items: [],
  ask_why_exchange: [],
  ask_what_is_wrong: [],
  review_before_sending: [],
  ask_a_person: [],
  how_to_withdraw: [],
  order_switched: [],
  about_another_order: ['order', 'other'],
  waybill_removed: ['waybill', 'order'],

  quote: ['order', 'amount'],
  quote_line: ['item', 'amount'],
  quote_line_discounted: ['item', 'amount', 'listPrice', 'discount'],
  quote_shipping: ['amount'],
  quote_shipping_kept: ['amount'],
  quote_adjustment: ['amount'],
  quote_routes: ['routes'],
  route_wechat: ['amount'],
  route_alipay: ['amount'],
  route_stripe: ['amount'],
  route_shopify: ['amount'],
  route_points: ['amount', 'points'],
  route_store_credit: ['amount'],
  route_manual: ['amount'],
  coupon_restore: ['amount'],
  coupon_void: ['amount'],
  quote_excluded: ['name', 'why'],
  quote_fees: ['amount'],
  quote_paid_before: ['amount'],
  quote_compensated: ['order', 'amount'],
  quote_compensation: [],
  quote_exchange: ['order', 'items', 'outbound'],
  quote_even: [],
  quote_due: ['amount', 'days'],
  quote_difference: ['amount'],
  quote_exchange_next: [],
  quote_reship: ['order', 'outbound'],
  quote_cancel: [],
  quote_refund_only: [],
  quote_at_door: [],
  quote_stop_rest: [],
  quote_rest_of_parcel: ['items'],
  rest_resent: ['items'],
  new_amount: [],
  quote_return_customer: [],
  quote_return_merchant: [],
  ask_confirmation: [],
  quote_changed: [],
  order_changed: ['amount'],
  just_shipped: [],
  dispute_quoted: [],
  counter_offer: [],
  staff_note: ['note'],
  ticket_reply: ['ticket', 'text'],
  ticket_resolved: ['ticket'],
  goods_sent_back: ['ticket'],

  refused: ['order', 'why'],
  already_refunded: ['order'],
  why_order_unpaid: [],
  why_order_closed: [],
  why_not_refundable: [],
  why_nothing_left: [],
  why_fewer_left: ['left'],
  why_category_excluded: ['category'],
  why_window_passed: ['days'],
  why_condition: ['category'],
  why_signed_for: [],
  why_in_transit: ['trace'],
  why_not_offered: [],
  why_not_shipped: [],
  why_not_late: [],
  why_no_price_drop: [],
  why_protection_passed: ['days'],
  why_unknown_product: [],
  why_out_of_stock: [],
  refused_compensation: ['order', 'why'],
  refused_exchange: ['order', 'why'],
  refused_reship: ['order', 'why'],
  offer_variants: ['variants'],
  offer_a_refund: [],
  offer_alternatives: [],
  offer_dispute: ['days'],
  dispute_ticket: ['ticket'],

  ask_photo_problem: ['days'],
  ask_photo_serial: ['days'],
  awaiting_approval: [],
  approval_slow: [],
  inspection_failed: [],
  return_instructions: ['amount', 'days', 'address', 'items'],
  return_at_door: ['amount'],
  signed_for_after_all: [],
  pickup_booked: ['time', 'waybill', 'code'],
  pickup_refused: [],
  not_assigned_yet: [],
  ask_carrier_too: [],
  return_posted: ['waybill'],
  just_sold_out: [],
  ask_balance: ['amount', 'days'],
  balance_received: ['amount'],
  balance_back: ['amount'],
  exchange_instructions: ['days', 'address', 'items'],
  exchange_at_door: [],
  exchange_posted: ['waybill'],
  awaiting_dispatch: ['outbound'],
  difference_paid: ['amount'],
  dispatched: ['outbound', 'carrier', 'waybill'],
  stopping_by_hand: [],
  paying: ['amount', 'minDays', 'maxDays'],
  paying_by_hand: ['amount'],
  completed: ['order', 'amount', 'minDays', 'maxDays'],
  completed_nothing: ['order'],
  shipping_added: ['amount'],
  freight_accepted: ['amount'],
  freight_in_review: ['amount'],
  freight_rejected: [],
  freight_paid: ['amount'],
  freight_once: [],
  credit_added: ['amount'],
  credit_withheld: [],
  rejected: ['order'],
  withdrawn: [],
  cannot_withdraw: [],
  expired: [],
  needs_attention: ['ticket'],
  resumed: [],
  held_by_chargeback: [],
  pickup_fee_offer: ['fee'],
  pickup_fee_taken: ['fee', 'amount'],
  pickup_fee_dropped: ['amount'],
  advance_awaits_goods: [],
  advance_closed: [],
  advance_not_arrived: ['amount'],
  advance_inspection_failed: ['amount'],
  sms_failed: [],
} as const;

const SMS_VARIABLES = {
  ...NOTICE_VARIABLES,
  extra_points: ['points'],
  extra_coupon: [],
  only_points: ['points'],
} as const;

const ABOUT = ['refund', 'order'] as const;

const TICKET_VARIABLES = {
  approval_overdue: ABOUT,
  dispute: ABOUT,
  receipt_overdue: ABOUT,
  inspection_overdue: ABOUT,
  suspicious_waybill: ABOUT,
  parcel_not_refused: ABOUT,
  carrier_claim: ABOUT,
  send_back: ABOUT,
  stopped_unpaid: ABOUT,
  freight_review: ABOUT,
  freight_payout: ABOUT,
  payout_overdue: ABOUT,
  resend: ABOUT,
  store_credit: ABOUT,
  shipping_withheld: ABOUT,
  paid_by_hand_too: ABOUT,
  replacement_reserve: ABOUT,
  replacement_send: ABOUT,
  replacement_cancel: ABOUT,
  dispatch_overdue: ABOUT,
  balance_payout: ABOUT,
  replacement_failed: ABOUT,
  reverse_invoice: ABOUT,
  chargeback: ABOUT,
  instant_refund_debt: ABOUT,
  paid_during_chargeback: ABOUT,
  order_service: ABOUT,
  logistics: ABOUT,
  payout_failed: ABOUT,
  payout_declined: ABOUT,
  manual_payout: ABOUT,
  stop_unconfirmed: ABOUT,
  run_stopped: ABOUT,
  internal_error: ABOUT,
} as const satisfies Record<
  Exclude<RefundTicketKind, 'needs_attention'> | AttentionCause | 'paid_during_chargeback',
  unknown
>;

export type RefundPhrases = Phrases<typeof REFUND_VARIABLES>;

/** What is needed to put a refund into a customer's words. */
export interface Voice {
  policy: Policy;
  locale: Locale;
  t: RefundPhrases;
}

export type TicketPhrase = keyof typeof TICKET_VARIABLES;

export interface Messages {
  refund: Catalogue<typeof REFUND_VARIABLES>;
  sms: Catalogue<typeof SMS_VARIABLES>;
  brief: Catalogue<typeof BRIEF_VARIABLES>;
  tickets: Catalogue<typeof TICKET_VARIABLES>;
  channels: Catalogue<typeof CHANNEL_VARIABLES>;
  changes: Catalogue<typeof CHANGE_VARIABLES>;
}

export function loadMessages(directory: string): Messages {
  return {
    refund: loadCatalogue(directory, 'refund', REFUND_VARIABLES),
    sms: loadCatalogue(directory, 'sms', SMS_VARIABLES),
    brief: loadCatalogue(directory, 'brief', BRIEF_VARIABLES),
    tickets: loadCatalogue(directory, 'tickets', TICKET_VARIABLES),
    channels: loadCatalogue(directory, 'channels', CHANNEL_VARIABLES),
    changes: loadCatalogue(directory, 'order-changes', CHANGE_VARIABLES),
  };
}
