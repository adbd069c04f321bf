import { z } from 'zod';
import type { Call } from '../domain/conversation-turn.ts';
import { text } from '../domain/fields.ts';
import { Quantity } from '../domain/order.ts';
import { ChangeKind } from '../domain/order-change.ts';
import { COMPENSATION_REASONS, Condition, Reason, RemedyName } from '../domain/request.ts';
import { command } from './understand/model.ts';

export const Topic = z.enum([
  'exchange',
  'reship',
  'repair',
  'price_protection',
  'compensation',
  'urge_shipping',
  'change_address',
  'invoice',
  'complaint',
  'parcel_trace',
  'question',
]);
export type Topic = z.infer<typeof Topic>;

export const RemedyTopic = Topic.extract(['exchange', 'reship', 'price_protection', 'compensation']);

const Item = z.object({ lineId: text(200), quantity: Quantity.optional() });
export type Item = z.infer<typeof Item>;

const Subject = z.enum(['amount', 'refusal', 'postage', 'deadline', 'difference']);
export type Subject = z.infer<typeof Subject>;

const Mood = z.enum([
  'greeting',
  'thanks',
  'goodbye',
  'ok',
  'undecided',
  'condition',
  'upset',
  'about_others',
  'unclear',
]);

const orderId = text(128).optional();
const goods = {
  orderId,
  items: z.array(Item).max(50).optional(),
  reason: Reason.exclude(COMPENSATION_REASONS).optional(),
};
const refund = { ...goods, condition: Condition.optional() };
const remedy = { share: z.int().min(1).max(100).optional(), variant: text(100).optional() };
const waybill = { carrier: text(64).optional(), trackingNumber: text(64).optional() };
const time = { date: text(10).optional(), from: text(5).optional(), to: text(5).optional() };

/** What can be said to one refund. None takes a customer or an amount. */
const ABOUT_A_REFUND = [
  command(
    'request_refund',
    'They want to return, cancel or get money back; or they correct an unconfirmed refund or answer its question.',
    refund,
  ),
  command(
    'request_remedy',
    'They want another remedy than a refund; or they correct one or answer its question. compensation: money for a fault or a late parcel, goods kept. share: percent at fault, if they say. variant: the size, colour or product wanted.',
    { topic: RemedyTopic, ...refund, reason: Reason.exclude(['price_drop', 'goodwill']).optional(), ...remedy },
  ),
  command('check_refund', 'They only ask whether, or how much, they could get back. Starts nothing.', refund),
  command('confirm', 'They say yes to a quote that awaits confirmation, to a credit offer, or to onYes.', { orderId }),
  command('withdraw_refund', 'They call off a whole refund or remedy request.', { orderId }),
  command('dispute_refund', 'They contest a refusal or an amount.', { orderId }),
  command('record_return', 'They have posted the goods back.', { orderId, ...waybill }),
  command(
    'acknowledge',
    "Nothing to do. condition: a yes with a condition. about_others: asks for another customer's data.",
    { kind: Mood },
  ),
] as const;

export const RefundCommand = z.discriminatedUnion('command', ABOUT_A_REFUND);

/** All that a customer's message can mean. The model and the rules both answer in these. */
export const Command = z.discriminatedUnion('command', [
  ...ABOUT_A_REFUND,
  command('offer_options', 'They report a problem with goods, without saying what they want.', goods),
  command(
    'explain_case',
    'They ask about their own case. deadline: the last day to return. difference: paying it, in an exchange.',
    {
      orderId,
      about: Subject,
    },
  ),
  command('refund_status', 'Where their refund or replacement is, and when or how the money comes.', { orderId }),
  command('book_pickup', 'A courier should collect the return. date YYYY-MM-DD; from, to HH:MM.', { orderId, ...time }),
  command('offer_remedy', 'They ask for compensation or credit after a refusal, or as goodwill.', {
    orderId,
    kind: z.literal('credit').optional(),
  }),
  command('change_order', 'Before delivery: new address or phone, hold shipping, resume it, or call a parcel back.', {
    orderId,
    change: ChangeKind,
  }),
  command(
    'open_ticket',
    'Any other request for staff. complete: they gave its details (invoice title, what happened). ticketId: adds to or corrects that ticket.',
    { topic: Topic, orderId, items: goods.items, complete: z.boolean().optional(), ticketId: text(32).optional() },
  ),
  command('ticket_status', 'How their tickets stand.', { ticketId: text(32).optional() }),
  command('track_parcel', 'Where a parcel is, and when it ships or arrives.', { orderId }),
  command('find_orders', 'Reads an order, or lists them.', { orderId }),
  command('search_knowledge', "A general question about the shop's rules.", { question: text(300) }),
  command('save_memory', 'They ask you to remember something.', {}),
  command('recall_memory', 'What they asked you to remember.', {}),
  command('erase_memory', 'They ask you to forget one thing, or all.', { about: text(200).optional() }),
  command('set_sms', 'Stops or resumes text messages.', { optOut: z.boolean() }),
  command('hand_over', 'They ask for a person.', {}),
]);
export type Command = z.infer<typeof Command>;

/** A call's arguments once its references are checked: a command's fields, and what only code can add. */
const Arguments = z
  .object({
    ...refund,
    ...remedy,
    reason: Reason,
    remedy: RemedyName,
    forSku: z.string(),
    change: ChangeKind,
    agreedFee: z.int(),
    /** The goods of the parcel that is called back are not wanted either. */
    thenRefund: z.boolean(),
    /** It answers or corrects the unconfirmed case, whatever remedy that is for. */
    amends: z.boolean(),
    ...waybill,
    ...time,
    // Chats of 0.1.0 hold items by name.
    items: z.array(Item).optional().catch(undefined),
    topic: Topic,
    complete: z.boolean(),
    ticketId: z.string(),
    about: z.string(),
    kind: z.string(),
    question: z.string(),
    optOut: z.boolean(),
    refundId: z.string(),
    quoteId: z.string(),
    offerId: z.string(),
    /** The orders, or the lines, that the words could equally mean. No lines: any of them. */
    amongOrders: z.array(z.string()),
    amongLines: z.array(z.string()),
    /** The words point to more than one reason, so none is to be assumed. */
    askReason: z.boolean(),
    /** The rules' reading of it, which stands if the question is not answered. */
    toldReason: Reason,
    /** They take back the share that was quoted, and give no other. */
    askShare: z.boolean(),
    /** The refund that has this waybill by mistake. */
    takenFrom: z.string(),
    /** It corrects which order the unconfirmed refund is about. */
    instead: z.boolean(),
    address: z.string(),
    phone: z.string(),
    name: z.string(),
  })
  .partial();
export type Arguments = z.infer<typeof Arguments>;

/** Steps that code chooses: what a command comes to once its keys are checked, and what a choice leads to. */
type Step =
  | 'confirm_refund'
  | 'accept_credit'
  | 'show_quote'
  | 'offer_withdrawal'
  | 'change_items'
  | 'change_reason'
  | 'change_remedy'
  | 'track_replacement'
  | 'send_change'
  | 'explain_ticket'
  | 'list_memory'
  | 'offer_menu'
  | 'decline_privacy'
  | 'answer_otherwise';

export function call(name: Command['command'] | Step, words: string, args: Arguments = {}): Call {
  return { name, args, words };
}

export function argumentsOf({ args }: Call): Arguments {
  return Arguments.parse(args);
}

/** The call with more arguments. One that is undefined changes nothing. */
export function withArguments(base: Call, more: Arguments): Call {
  const given = Object.entries(more).filter(([, value]) => value !== undefined);
  return { ...base, args: { ...base.args, ...Object.fromEntries(given) } };
}
