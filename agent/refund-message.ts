import type { Desk } from '../cases/desk.ts';
import { sameOrderId } from '../cases/intake/lookup.ts';
import { type Meaning, takeReading } from '../cases/intake/understand.ts';
import { getRefund } from '../cases/work.ts';
import { type Call, Focus } from '../domain/conversation-turn.ts';
import { localeShownBy } from '../domain/language.ts';
import { canAmend, type Refund } from '../domain/refund.ts';
import { argumentsOf, call, RefundCommand, withArguments } from './commands.ts';
import { isOpen, preferring } from './fits.ts';
import { type Model, ModelFailure, type ModelReply } from './model.ts';
import { amendmentOf } from './refund-details.ts';
import { isOffered, remedyFor } from './remedy-details.ts';
import { briefingOf, INSTRUCTIONS } from './understand/briefing.ts';
import { stepsByModel, stepsByRules } from './understand/customer.ts';
import { askForCommands } from './understand/model.ts';
import { aboutGoods } from './understand/rules/cases.ts';
import { withDetails } from './understand/rules/details.ts';
import { nowAt, orderIn, ordersOf, type Situation } from './understand/situation.ts';
import { isExactConfirmation, isPlainYes } from './understand/words/consent.ts';
import { CORRECTS, IS_QUESTION } from './understand/words/cues.ts';
import { fold } from './understand/words/phrases.ts';
import { wantsRefund } from './understand/words/refund-ask.ts';
import { hasSecondThoughts } from './understand/words/withdrawal.ts';

const ABOUT_GOODS = ['request_remedy', 'request_refund', 'check_refund', 'offer_options'];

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
    policy: desk.policy,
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

async function amendment(desk: Desk, refund: Refund, step: Call, text: string, situation: Situation): Promise<Meaning> {
  const read = argumentsOf(step);
  const given = { ...read, ...(step.name === 'request_remedy' && remedyFor(desk.policy, read)), words: text };
  const [only, ...others] = preferring(situation.orders, ({ id }) => given.amongOrders?.includes(id)).filter(isOpen);
  const orderId = given.orderId ?? situation.focus.orderId ?? (others.length === 0 ? only?.id : undefined);
  const order = orderIn(situation, orderId);
  const isOther = refund.orderId && orderId && !sameOrderId(orderId, refund.orderId);
  if (isOther && !CORRECTS.test(fold(text)) && !given.instead) return { is: 'another_order', other: orderId };
  const locale = refund.state.intake.unread?.first === false ? localeShownBy(text) : undefined;
  return {
    is: 'details',
    ...(await amendmentOf(desk, { ...given, orderId }, order, situation.refunds[0])),
    locale,
    matched: !!order,
  };
}

/** Whoever opens a refund, or answers its question, asks for one, however they put it. */
function asRequest({ state }: Refund, steps: readonly Call[], text: string, situation: Situation): Call[] {
  const found =
    steps.find(({ name }) => ABOUT_GOODS.includes(name)) ?? aboutGoods('request_refund', text, situation)[0];
  // The request's own fields say which remedy, and an answer does not change it.
  const amends = state.intake.unread?.first !== false || !wantsRefund(text);
  const read = found && withArguments(found, { amends });
  // The order in the request's own field wins over one in the words that came with it.
  const { orderId } = state.intake.unread?.first === false ? {} : state.request;
  const agrees = read && (!orderId || orderIn(situation, orderId)?.id === read.args.orderId);
  const { reason, condition } = read ? argumentsOf(read) : {};
  return [
    agrees
      ? { ...read, name: read.name === 'request_remedy' ? read.name : 'request_refund' }
      : withDetails(call('request_refund', text, { orderId, reason, condition, amends }), situation),
  ];
}

async function meaningOf(
  desk: Desk,
  refund: Refund,
  steps: readonly Call[],
  text: string,
  situation: Situation,
): Promise<Meaning> {
  const named = (name: string): Call | undefined => steps.find((step) => step.name === name);
  const { quoteId } = named('confirm_refund')?.args ?? {};
  const waybill = named('record_return');
  const details =
    named('request_remedy') ??
    named('request_refund') ??
    named('offer_options') ??
    (refund.state.quoted ? undefined : named('check_refund'));
  if (typeof quoteId === 'string') return { is: 'confirmation', quoteId };
  // What they ask for instead cannot be done in this thread, so they are asked before the refund is given up for it.
  if (named('request_remedy') && details && canAmend(refund)) return amendment(desk, refund, details, text, situation);
  if (named('withdraw_refund'))
    return { is: named('open_ticket') || named('request_remedy') ? 'second_thoughts' : 'withdrawal' };
  if (named('dispute_refund')) return { is: 'dispute' };
  if (waybill?.args.kind === 'unsure') return { is: 'aside', doubts: false };
  if (waybill) return { is: 'waybill', ...argumentsOf(waybill) };
  if (details) return amendment(desk, refund, details, text, situation);
  if (named('offer_withdrawal')) return { is: 'second_thoughts' };
  if (isPlainYes(text)) return { is: 'unheard_yes' };
  const isCourtesy = ['greeting', 'thanks'].includes(String(named('acknowledge')?.args.kind));
  return { is: 'aside', doubts: hasSecondThoughts(text) || !(isCourtesy || IS_QUESTION.test(fold(text))) };
}

/** A remedy that only staff can give is no business of this thread. */
async function ifOffered(desk: Desk, step: Call, situation: Situation): Promise<Call> {
  if (step.name !== 'request_remedy') return step;
  const given = argumentsOf(step);
  const order = orderIn(situation, given.orderId ?? situation.focus.orderId);
  const offered = order && (await isOffered(desk, order, { ...given, ...remedyFor(desk.policy, given) }));
  return offered ? step : { ...step, name: 'open_ticket' };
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
  const all = answer?.steps ?? stepsByRules(text, situation).filter(({ name }) => !first || name === 'request_remedy');
  const read = await Promise.all(all.map((each) => ifOffered(desk, each, situation)));
  const answers = refund.status === 'collecting' && !read.some(({ name }) => name.includes('withdraw'));
  const steps = first || answers ? asRequest(refund, read, text, situation) : read;
  const by = answer && model ? model.name : 'built-in';
  return takeReading(desk, id, await meaningOf(desk, refund, steps, text, situation), {
    by,
    tokens: answer?.reply.tokens,
  });
}
