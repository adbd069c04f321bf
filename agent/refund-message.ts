import type { Desk } from '../cases/desk.ts';
import { sameOrderId } from '../cases/intake/lookup.ts';
import { type Meaning, takeReading } from '../cases/intake/understand.ts';
import { getRefund } from '../cases/work.ts';
import { type Call, Focus } from '../domain/conversation-turn.ts';
import { localeShownBy } from '../domain/language.ts';
import type { Refund } from '../domain/refund.ts';
import { argumentsOf, call, RefundCommand } from './commands.ts';
import { isOpen, preferring } from './fits.ts';
import { type Model, ModelFailure, type ModelReply } from './model.ts';
import { amendmentOf } from './refund-details.ts';
import { briefingOf, INSTRUCTIONS } from './understand/briefing.ts';
import { stepsByModel, stepsByRules } from './understand/customer.ts';
import { askForCommands } from './understand/model.ts';
import { aboutGoods } from './understand/rules/cases.ts';
import { withDetails } from './understand/rules/details.ts';
import { nowAt, orderIn, ordersOf, type Situation } from './understand/situation.ts';
import { isExactConfirmation, isPlainYes } from './understand/words/consent.ts';
import { CORRECTS, IS_QUESTION } from './understand/words/cues.ts';
import { fold } from './understand/words/phrases.ts';
import { hasSecondThoughts } from './understand/words/withdrawal.ts';

const ABOUT_GOODS = ['request_refund', 'check_refund', 'offer_options'];

/** A refund's own thread is a chat with one subject. */
async function situationOf(desk: Desk, refund: Refund, text: string): Promise<Situation> {
  const { id, customerId, state } = refund;
  const { unread, mentions, listedOrders, doubted } = state.intake;
  const orderId = refund.orderId ?? state.request.orderId;
  const orders = await ordersOf(desk, customerId, text, orderId);
  const problem = mentions.map((mention) => mention.text.replaceAll('\n', ' ')).join('\n') || undefined;
  const quoteId = unread?.shownQuoteId;
  return {
    orders: orders.length === 0 && state.quoted ? [state.quoted.order] : orders,
    refunds: [{ ...refund, orderId: orderId ?? null }],
    tickets: [],
    offers: [],
    focus: Focus.parse({
      refundId: id,
      orderId,
      problem,
      choices: listedOrders,
      doubted: doubted ? [id] : [],
      passedOver: [],
    }),
    shown: { refundId: id, quoteId },
    now: nowAt(desk),
  };
}

async function askModel(
  model: Model,
  text: string,
  situation: Situation,
): Promise<{ steps: Call[]; reply: ModelReply }> {
  const earlier = situation.focus.problem?.split('\n') ?? [];
  const history = earlier.map((said) => ({ fromUser: true, text: said }));
  const prompt = { instructions: INSTRUCTIONS, ...briefingOf(text, situation), history, message: text };
  const { commands, reply } = await askForCommands(model, RefundCommand, prompt);
  if (commands.length === 0) throw new ModelFailure('unusable_reply');
  const calls = commands.map(({ command: { command: name, ...args } }) => ({ name, args, words: text }));
  return { steps: stepsByModel(calls, text, situation, [...earlier, text].join('\n')), reply };
}

function amendment(refund: Refund, step: Call, text: string, situation: Situation): Meaning {
  const given = argumentsOf(step);
  const [only, ...others] = preferring(situation.orders, ({ id }) => given.amongOrders?.includes(id)).filter(isOpen);
  const orderId = given.orderId ?? situation.focus.orderId ?? (others.length === 0 ? only?.id : undefined);
  const order = orderIn(situation, orderId);
  const isOther = refund.orderId && orderId && !sameOrderId(orderId, refund.orderId);
  if (isOther && !CORRECTS.test(fold(text)) && !given.instead) return { is: 'another_order', other: orderId };
  const locale = refund.state.intake.unread?.first === false ? localeShownBy(text) : undefined;
  return {
    is: 'details',
    ...amendmentOf({ ...given, orderId }, order, situation.refunds[0]),
    locale,
    matched: !!order,
  };
}

/** Whoever opens a refund, or answers its question, asks for one, however they put it. */
function asRequest({ state }: Refund, steps: readonly Call[], text: string, situation: Situation): Call[] {
  const read = steps.find(({ name }) => ABOUT_GOODS.includes(name)) ?? aboutGoods('request_refund', text, situation)[0];
  // The order in the request's own field wins over one in the words that came with it.
  const { orderId } = state.intake.unread?.first === false ? {} : state.request;
  const agrees = read && (!orderId || orderIn(situation, orderId)?.id === read.args.orderId);
  const { reason, condition } = read ? argumentsOf(read) : {};
  return [
    agrees
      ? { ...read, name: 'request_refund' }
      : withDetails(call('request_refund', text, { orderId, reason, condition }), situation),
  ];
}

function meaningOf(refund: Refund, steps: readonly Call[], text: string, situation: Situation): Meaning {
  const named = (name: string): Call | undefined => steps.find((step) => step.name === name);
  const { quoteId } = named('confirm_refund')?.args ?? {};
  const waybill = named('record_return');
  const details =
    named('request_refund') ?? named('offer_options') ?? (refund.state.quoted ? undefined : named('check_refund'));
  if (typeof quoteId === 'string') return { is: 'confirmation', quoteId };
  // What they ask for instead cannot be done in this thread, so they are asked before the refund is given up for it.
  if (named('withdraw_refund')) return { is: named('open_ticket') ? 'second_thoughts' : 'withdrawal' };
  if (named('dispute_refund')) return { is: 'dispute' };
  if (waybill?.args.kind === 'unsure') return { is: 'aside', doubts: false };
  if (waybill) return { is: 'waybill', ...argumentsOf(waybill) };
  if (details) return amendment(refund, details, text, situation);
  if (named('offer_withdrawal')) return { is: 'second_thoughts' };
  if (isPlainYes(text)) return { is: 'unheard_yes' };
  const isCourtesy = ['greeting', 'thanks'].includes(String(named('acknowledge')?.args.kind));
  return { is: 'aside', doubts: hasSecondThoughts(text) || !(isCourtesy || IS_QUESTION.test(fold(text))) };
}

/** Reads the message that a refund has waiting, with the model if one is given, and acts on it. */
export async function understandMessage(desk: Desk, id: string, model: Model | undefined): Promise<Refund> {
  const refund = await getRefund(desk, id);
  const { step, intake } = refund.state;
  if (step !== 'understand') return refund;
  // With no new words, a form has named the order that earlier words were about.
  const { text = '', first = true } = intake.unread ?? {};
  const situation = await situationOf(desk, refund, text);
  const answer = model && text && !isExactConfirmation(text) ? await askModel(model, text, situation) : undefined;
  const read = answer?.steps ?? (first ? [] : stepsByRules(text, situation));
  const answers = refund.status === 'collecting' && !read.some(({ name }) => name.includes('withdraw'));
  const steps = first || answers ? asRequest(refund, read, text, situation) : read;
  const by = answer && model ? model.name : 'built-in';
  return takeReading(desk, id, meaningOf(refund, steps, text, situation), { by, tokens: answer?.reply.tokens });
}
