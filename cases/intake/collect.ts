import { formatMoney } from '../../domain/money.ts';
import type { Order, OrderLine } from '../../domain/order.ts';
import type { Terms } from '../../domain/quote.ts';
import type { Lookup } from '../../domain/refund-state.ts';
import type { Question, Reason } from '../../domain/request.ts';
import { listItems } from '../../policies/explain.ts';
import { nameOf } from '../../policies/products.ts';
import { type QuoteInput, quote } from '../../policies/quote.ts';
import { variantsFor } from '../../policies/remedies/replacement.ts';
import { namesASum, remedyAskedFor } from '../../policies/requests.ts';
import { conditionMatters } from '../../policies/requirements.ts';
import { freeLines } from '../../policies/selection.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { present, quoteInput, requestOf } from './present.ts';

/** Never twice running in the same words. A chat offers a person by itself. */
function ask(
  locked: LockedRefund,
  question: Question,
  first: string,
  list: readonly string[] = [],
  again: Question | 'quantity' | 'fault' = question,
): void {
  const { state, refund, t } = locked;
  const times = state.intake.asked[0] === question ? state.intake.timesAsked + 1 : 1;
  locked.move('collecting');
  locked.setAlarm('details');
  state.quoted = undefined;
  state.intake.asked = [question];
  state.intake.timesAsked = times;
  locked.say(times % 2 === 0 ? t(`ask_again_${again}`) : first, ...list);
  if (times > 2 && !refund.conversationId) locked.say(t('ask_a_person'));
}

function askForOrder(locked: LockedRefund, choices: readonly Order[]): void {
  const { t, state } = locked;
  const named = state.request.orderId;
  state.request = { ...state.request, orderId: undefined, lines: undefined };
  locked.refund.orderId = null;
  state.intake.listedOrders = choices.map(({ id }) => id);
  state.intake.labels = choices.map((order) => listItems(locked, order.lines));
  const listed = choices.map((order) => t('order_choice', { order: order.id, items: listItems(locked, order.lines) }));
  if (named !== undefined) locked.say(t('order_unknown', { order: named }));
  ask(locked, 'order', t('ask_order'), listed);
}

/** The lines that have units left, each with that many: those that the customer's words left, if any of them do. */
function linesToChoose({ state }: LockedRefund, { order, others }: QuoteInput): OrderLine[] {
  const free = freeLines(order, others);
  const listed = free.filter(({ id }) => state.intake.listedLines.includes(id));
  return listed.length > 0 ? listed : free;
}

function termsFor(input: QuoteInput, reason: Reason): Terms {
  return quote({ ...input, request: { ...input.request, reason } }).terms;
}

/** What a compensation, an exchange or a reship still needs to know. */
function questionAboutRemedy({ state: { request } }: LockedRefund, input: QuoteInput): Question | undefined {
  const remedy = remedyAskedFor(request, input.order);
  const judged =
    request.reason || namesASum(request)
      ? input
      : { ...input, request: { ...input.request, reason: 'defective' as const } };
  const { outcome, fault, reasons } = quote(judged).terms;
  const refused = outcome === 'refused';
  if (remedy === 'exchange' && (!refused || reasons.includes('out_of_stock'))) {
    if (!request.lines) return 'items';
    if (request.lines.some((line) => !line.forSku && variantsFor(input, line).length > 0)) return 'variant';
  }
  if (refused) return undefined;
  if (judged !== input) return 'reason';
  if (remedy === 'compensation')
    return fault === 'merchant' && !request.share && !namesASum(request) ? 'share' : undefined;
  return !request.condition && conditionMatters(input) ? 'condition' : undefined;
}

/** What is still open and could change the outcome. Nothing is asked about an order that settles the matter. */
function nextQuestion(locked: LockedRefund, input: QuoteInput): Question | undefined {
  const { request, intake } = locked.state;
  if (intake.itemsUnclear && input.order.status !== 'refunded') return 'items';
  if (remedyAskedFor(request, input.order) !== 'refund') return questionAboutRemedy(locked, input);
  const atBest = termsFor(input, 'defective');
  if (atBest.outcome === 'refused') return undefined;
  if (!request.reason) {
    const same = atBest.kind === 'cancel' && termsFor(input, 'changed_mind').outcome === atBest.outcome;
    return same ? undefined : 'reason';
  }
  return !request.condition && conditionMatters(input) ? 'condition' : undefined;
}

/** What the order alone settles, said before the question: the likely amount, and whether review lies ahead. */
function preview(locked: LockedRefund, input: QuoteInput, question: Question): string[] {
  const { t } = locked;
  const found = t('order_found', { order: input.order.id, items: listItems(locked, input.order.lines) });
  if (remedyAskedFor(input.request, input.order) !== 'refund') return [found];
  const likely = quote(input).terms;
  const open = likely.outcome === 'refused' ? termsFor(input, 'defective') : likely;
  const amount =
    likely.outcome === 'refused'
      ? t('only_for_faults')
      : t('likely_amount', { amount: formatMoney(likely.total, likely.currency) });
  return [found, ...(question === 'items' ? [] : [amount]), ...(open.outcome === 'review' ? [t('review_ahead')] : [])];
}

function numbered(labels: readonly string[]): string[] {
  return labels.map((label, index) => `${index + 1}. ${label}`);
}

function askAbout(locked: LockedRefund, input: QuoteInput, question: Question): void {
  const { t, state } = locked;
  if (question === 'items') {
    const choices = linesToChoose(locked, input);
    state.intake.listedLines = choices.map(({ id }) => id);
    state.intake.labels = choices.map((line) => t('item', { name: nameOf(line), quantity: line.quantity }));
    state.intake.counts = choices.map(({ quantity }) => quantity);
    const [only, ...others] = choices;
    const which = t(remedyAskedFor(state.request) === 'refund' ? 'ask_items' : 'ask_which_items');
    if (!only || others.length > 0) ask(locked, question, which, numbered(state.intake.labels));
    else ask(locked, question, t('ask_quantity', { name: nameOf(only), quantity: only.quantity }), [], 'quantity');
  } else if (question === 'variant') {
    const [variants = []] = (state.request.lines ?? [])
      .filter(({ forSku }) => !forSku)
      .map((line) => variantsFor(input, line))
      .filter(({ length }) => length > 0);
    state.intake.listedSkus = variants.map(({ sku }) => sku);
    state.intake.labels = variants.map(nameOf);
    ask(locked, question, t('ask_variant'), numbered(state.intake.labels));
  } else if (question === 'reason' && remedyAskedFor(state.request) !== 'refund') {
    if (remedyAskedFor(state.request) === 'exchange') ask(locked, question, t('ask_why_exchange'));
    else ask(locked, question, t('ask_what_is_wrong'), [], 'fault');
  } else {
    const both = question === 'reason' && !state.request.condition && conditionMatters(input);
    ask(locked, question, t(both ? 'ask_reason_and_condition' : `ask_${question}`));
  }
}

/** With the order just read, either asks for what is missing or presents the quote. */
export async function collect(
  locked: LockedRefund,
  { order, choices, parcels, products = [], ordersPlaced }: Lookup,
): Promise<void> {
  const { state, refund } = locked;
  if (state.intake.preface) locked.say(locked.t(state.intake.preface));
  state.intake.preface = undefined;
  if (!order) return askForOrder(locked, choices);

  const newlyFound = refund.orderId !== order.id;
  refund.orderId = order.id;
  state.request.orderId = order.id;
  if (state.request.lines?.some(({ lineId }) => !order.lines.some((line) => line.id === lineId))) {
    state.request.lines = undefined;
    state.intake.itemsUnclear = true;
  }

  state.intake.products = products;
  state.intake.ordersPlaced = ordersPlaced;
  const input = await quoteInput(locked, order, parcels);
  // Words that were never matched to this order may have named only a part of it.
  if (state.intake.mentions.splice(0).length > 0 && !state.request.lines) state.intake.itemsUnclear = true;
  const [only, ...others] = linesToChoose(locked, input);
  const needsLines = remedyAskedFor(state.request) === 'exchange' && !state.request.lines;
  const countUnclear = state.intake.itemsUnclear && (only?.quantity ?? 1) > 1;
  if ((state.intake.itemsUnclear || needsLines) && others.length === 0 && !countUnclear) {
    state.intake.itemsUnclear = false;
    state.request.lines = only && [{ lineId: only.id, quantity: only.quantity }];
  }
  input.request = requestOf(state);
  const question = nextQuestion(locked, input);
  if (question === undefined) return present(locked, input);
  if (newlyFound) locked.say(...preview(locked, input, question));
  askAbout(locked, input, question);
}
