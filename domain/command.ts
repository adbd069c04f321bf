import { z } from 'zod';
import { Id, Locale, MessageText, text, uniqueBy } from './fields.ts';
import { Amount } from './money.ts';
import { MAX_LINES, MAX_UNITS, PaymentMethod, Shipment } from './order.ts';
import { PickupRequest } from './parcel.ts';
import { QuoteRequest } from './request.ts';

/** Forms send an empty note as readily as none. */
const Note = z.union([z.literal(''), MessageText]).optional();

export const Decision = z
  .strictObject({
    verdict: z.enum(['approve', 'reject', 'counter']),
    supervisor: Id,
    quoteId: Id,
    note: Note.describe('Shown to the customer with a rejection or a counter-offer'),
    amount: Amount.min(1).optional().describe("A counter-offer's total"),
    requireReturn: z.boolean().optional().describe('For a counter-offer; default: as quoted'),
  })
  .refine((decision) => decision.verdict !== 'counter' || decision.amount !== undefined, {
    path: ['amount'],
    error: 'is required for a counter-offer',
  });
export type Decision = z.infer<typeof Decision>;

const ReceivedLine = z.strictObject({ lineId: Id, quantity: z.int().min(0).max(MAX_UNITS) });

export const Receipt = z.discriminatedUnion('ok', [
  z.strictObject({ ok: z.literal(true), note: Note }),
  z.strictObject({
    ok: z.literal(false),
    note: MessageText,
    lines: z.array(ReceivedLine).max(MAX_LINES).superRefine(uniqueBy('lineId')).optional().describe('What did arrive'),
  }),
]);
export type Receipt = z.infer<typeof Receipt>;

const Details = QuoteRequest.partial().extend({ orderId: Id.optional() });

/** Details that were read from words. The lists are what the words could equally mean; an empty one, anything. */
export const Amendment = z.object({
  details: Details,
  amongOrders: z.array(Id).optional(),
  amongLines: z.array(Id).optional(),
  /** The share was put right, and the words do not say to what. */
  askShare: z.boolean().optional(),
  locale: Locale.optional(),
});
export type Amendment = z.infer<typeof Amendment>;

const Nothing = z.object({});

/** All that anyone can ask of a refund, by name. */
export const COMMAND_BODIES = {
  message: z.strictObject({ text: MessageText, shownQuoteId: Id.optional() }),
  details: Details,
  amend: Amendment,
  confirm: z.strictObject({ quoteId: Id }),
  evidence: z.strictObject({ evidenceId: Id }),
  decision: Decision,
  dispute: z.strictObject({ text: MessageText }),
  withdraw: Nothing,
  pickup: PickupRequest,
  shipment: Shipment,
  unpost: Shipment.pick({ trackingNumber: true }),
  receipt: Receipt,
  freight_claim: z.strictObject({
    amount: Amount.min(1),
    evidenceId: Id.describe('The uploaded photo of the receipt'),
  }),
  freight_decision: z.strictObject({ verdict: z.enum(['approve', 'reject']), supervisor: Id, note: Note }),
  balance: z.strictObject({
    method: PaymentMethod,
    amount: Amount.min(1).describe("It must equal the quote's `due`"),
    reference: Id.optional().describe("The provider's id for this payment, which a refund of it needs"),
  }),
  dispatch: Shipment,
  retry: Nothing,
  stop_result: z.strictObject({ stopped: z.boolean().describe('False if the goods had already shipped') }),
  manual_payout: z.strictObject({
    payoutId: Id,
    reference: text(200),
    checkedWithGateway: z
      .boolean()
      .optional()
      .describe('For a payout that is declined but not failed: finance has seen at the gateway that it cannot pay'),
  }),
  payout_news: z.strictObject({ payoutId: Id }),
  shipping_due: Nothing,
  hold_ended: Nothing,
  accept_credit: z.strictObject({ offerId: Id }),
} as const;

export type CommandType = keyof typeof COMMAND_BODIES;
export type CommandBody<T extends CommandType> = z.infer<(typeof COMMAND_BODIES)[T]>;
export type Command<T extends CommandType = CommandType> = { [K in T]: { type: K; body: CommandBody<K> } }[T];
