import type { Call } from '../../domain/conversation-turn.ts';
import { canAmend, canStillDispute, type Refund } from '../../domain/refund.ts';
import { type Question, REASONS_ABOUT_GOODS, type Reason, type RemedyName } from '../../domain/request.ts';
import { quotedLines } from '../../policies/goods.ts';
import { nameOf } from '../../policies/products.ts';
import { type Arguments, call as step } from '../commands.ts';
import type { ActiveTurn, Offered } from '../dialogue/active-turn.ts';
import { excerpt } from '../dialogue/wording.ts';
import { isAboutGoods } from '../refund-details.ts';
import { remedyOf } from '../understand/situation.ts';
import { orderLabel } from './own-order.ts';
import { ownRefund, repeat, turnToRefund } from './refund-link.ts';

const QUANTITIES_OFFERED = 9;
const VARIANTS_OFFERED = 12;
const SHARES = [10, 20, 25, 30, 40, 50, 75, 100];
const CONDITIONS = ['unopened', 'opened', 'used'] as const;

function amending({ id: refundId, orderId }: Refund, args: Arguments): Call {
  return step('request_refund', '', { refundId, orderId: orderId ?? undefined, ...args });
}

function amends(refund: Refund, label: string, args: Arguments): Offered {
  return [label, amending(refund, args)];
}

function quantitiesUpTo(most: number): number[] {
  return [...new Set([...Array.from({ length: Math.min(most, QUANTITIES_OFFERED) }, (_, at) => at + 1), most])];
}

/** The reasons that a remedy can have, each with the call that gives it. */
export function reasonChoices(
  active: ActiveTurn,
  remedy: RemedyName | undefined,
  giving: (reason: Reason) => Call,
): Offered[] {
  const suits = (reason: Reason): boolean =>
    remedy === 'exchange'
      ? reason !== 'missing_item' && reason !== 'not_received'
      : remedy === 'refund' || active.policy.reasons[reason].fault === 'merchant';
  return REASONS_ABOUT_GOODS.filter(suits).map((reason) => [active.chat(`choice_${reason}`), giving(reason)]);
}

function reasonsFor(active: ActiveTurn, refund: Refund): Offered[] {
  return reasonChoices(active, remedyOf(refund), (reason) => amending(refund, { reason }));
}

function sharesFor(active: ActiveTurn, refund: Refund): Offered[] {
  return SHARES.map((share) =>
    amends(refund, share === 100 ? active.chat('choice_all_of_it') : active.chat('choice_share', { share }), { share }),
  );
}

function variantChoices(refund: Refund, variants: readonly { sku: string; name: string }[]): Offered[] {
  // The end of a name tells variants apart.
  const label = (name: string): string => ([...name].length > 40 ? `…${[...name].slice(-39).join('')}` : name);
  return variants
    .slice(0, VARIANTS_OFFERED)
    .map(({ sku, name }) => amends(refund, label(name), { remedy: 'exchange', forSku: sku }));
}

/** The other variants in stock of what is to be exchanged. */
function otherVariants({ state: { intake, quoted } }: Refund): { sku: string; name: string }[] {
  const sent = quoted?.terms.outbound.map(({ sku }) => sku) ?? [];
  const held = quoted ? quotedLines(quoted.order, quoted.terms).map(({ sku }) => sku) : [];
  const ids = intake.products.flatMap(({ sku, productId }) => (held.includes(sku) ? productId : []));
  return intake.products
    .filter(({ sku, productId, stock }) => ids.includes(productId) && stock > 0 && !sent.includes(sku))
    .map((product) => ({ sku: product.sku, name: nameOf(product) }));
}

function answersTo(active: ActiveTurn, refund: Refund, question: Question): Offered[] {
  const { listedOrders, listedLines, listedSkus, labels, counts } = refund.state.intake;
  if (question === 'reason') return reasonsFor(active, refund);
  if (question === 'share') return sharesFor(active, refund);
  if (question === 'variant')
    return variantChoices(
      refund,
      listedSkus.map((sku, at) => ({ sku, name: labels[at] ?? sku })),
    );
  if (question === 'condition')
    return CONDITIONS.map((condition) => amends(refund, active.chat(`choice_${condition}`), { condition }));
  if (question === 'order')
    return listedOrders.map((orderId, at) => amends(refund, orderLabel(orderId, labels[at] ?? ''), { orderId }));
  const items = listedLines.map((lineId) => ({ lineId }));
  const [only, ...others] = items;
  if (only && others.length === 0)
    return quantitiesUpTo(counts[0] ?? 1).map((quantity) =>
      amends(refund, active.chat('choice_quantity', { quantity }), { items: [{ ...only, quantity }] }),
    );
  const each = items
    .slice(0, 10)
    .map((item, at) => amends(refund, `${at + 1}. ${excerpt(labels[at] ?? '', 30)}`, { items: [item] }));
  const parts = items.flatMap((item, at) =>
    quantitiesUpTo(counts[at] ?? 1)
      .slice(0, -1)
      .map((quantity) =>
        amends(refund, (each[at]?.[0] ?? '').replace(/\d+$/, `${quantity}`), { items: [{ ...item, quantity }] }),
      ),
  );
  // A part of a line is one tap too, while there is room. Each label ends in its number.
  const fits = each.length + parts.length <= VARIANTS_OFFERED && each.every(([label]) => /\d$/.test(label));
  return [...each, amends(refund, active.chat('choice_all'), { items }), ...(fits ? parts : [])];
}

function confirms({ id: refundId, state }: Refund): Call {
  return step('confirm_refund', '', { refundId, quoteId: state.quoted?.id });
}

/** What a customer can do about a refund that waits for them. */
export function choicesFor(active: ActiveTurn, refund: Refund): Offered[] {
  const { id: refundId, orderId, status, state } = refund;
  const { quoted } = state;
  const [question] = state.intake.asked;
  const choice = (offered: unknown, label: string, call: Call): Offered[] => (offered ? [[label, call]] : []);
  const units = quoted?.order.lines.reduce((sum, { quantity }) => sum + quantity, 0) ?? 0;
  const amendable = quoted && canAmend(refund);
  const ownReason = quoted?.terms.fault === 'customer';
  const remedy = remedyOf(refund);
  const isForGoods = isAboutGoods(state.request.reason);
  const hasOthers = remedy === 'exchange' ? otherVariants(refund).length > 0 : remedy === 'compensation' && isForGoods;
  const instead = choice(
    remedy !== 'refund' && canAmend(refund),
    active.chat(remedy === 'compensation' && isForGoods ? 'choice_return_instead' : 'choice_refund_instead'),
    amending(refund, { remedy: 'refund' }),
  );
  const changes = [
    ...choice(
      amendable && hasOthers && status !== 'refused',
      active.chat(remedy === 'exchange' ? 'choice_change_variant' : 'choice_change_share'),
      step('change_remedy', '', { refundId }),
    ),
    ...choice(amendable && units > 1, active.chat('choice_change_items'), step('change_items', '', { refundId })),
    ...choice(
      amendable && quoted.order.status !== 'pending' && isForGoods,
      active.chat(ownReason ? 'choice_something_wrong' : 'choice_change_reason'),
      step('change_reason', '', { refundId }),
    ),
    ...instead,
  ];
  const dispute: Offered = [active.chat('choice_dispute'), step('dispute_refund', '', { refundId })];
  const leave: Offered[] = [
    [active.chat('choice_withdraw'), step('withdraw_refund', '', { refundId })],
    [active.chat('choice_other'), step('offer_menu', '')],
  ];
  if (status === 'collecting' && question) return [...answersTo(active, refund, question), ...instead, ...leave];
  if (status === 'awaiting_confirmation')
    return [
      [active.chat('choice_confirm'), confirms(refund)],
      ...changes,
      ...(quoted?.countered ? [dispute] : []),
      ...leave,
    ];
  if (!canStillDispute(refund) || quoted?.terms.reasons.some((code) => code.startsWith('order_'))) return [];
  const inStock = quoted?.terms.excluded.flatMap((line) => line.inStock ?? []) ?? [];
  if (quoted?.terms.excluded.some((line) => line.inStock))
    return [...variantChoices(refund, inStock), ...instead, [active.chat('choice_other'), step('offer_menu', '')]];
  if (remedy !== 'refund') return [...changes, ...(quoted?.terms.reasons.includes('no_price_drop') ? [] : [dispute])];
  return [
    ...changes,
    dispute,
    [active.chat('choice_remedy'), step('offer_remedy', '', { orderId: orderId ?? undefined })],
  ];
}

/** With several quotes waiting, each choice names its own. */
export function choicesAmong(active: ActiveTurn, waiting: readonly Refund[]): Offered[] {
  const each = waiting.flatMap((refund): Offered[] => {
    const {
      orderId,
      state: { quoted },
    } = refund;
    const values = {
      order: orderId ?? '',
      amount: quoted ? active.worth(quoted.terms) : '',
    };
    return [
      [active.chat('choice_confirm_order', values), confirms(refund)],
      [active.chat('choice_change_order', values), step('show_quote', '', { refundId: refund.id })],
    ];
  });
  return [[active.chat('choice_confirm_all'), ...waiting.map(confirms)], ...each];
}

async function amendable(active: ActiveTurn, { args }: Call): Promise<Refund | undefined> {
  const refund = await ownRefund(active, args.refundId);
  if (refund && canAmend(refund)) {
    turnToRefund(active, refund);
    return refund;
  }
  if (refund) repeat(active, refund);
  return undefined;
}

/** Each choice changes one line, so any selection is a few taps away. */
export async function changeItems(active: ActiveTurn, call: Call): Promise<void> {
  const refund = await amendable(active, call);
  const order = refund?.state.quoted?.order;
  if (!refund || !order) return;
  const chosen = refund.state.request.lines ?? order.lines.map(({ id, quantity }) => ({ lineId: id, quantity }));
  const choices = order.lines.flatMap((line) => {
    const name = excerpt(nameOf(line), 24);
    const others = chosen.filter(({ lineId }) => lineId !== line.id);
    const now = chosen.find(({ lineId }) => lineId === line.id)?.quantity ?? 0;
    return [0, ...quantitiesUpTo(line.quantity)].flatMap((quantity) => {
      const items = quantity > 0 ? [...others, { lineId: line.id, quantity }] : others;
      const label =
        quantity > 0
          ? active.chat('choice_return_item', { name, quantity })
          : active.chat('choice_keep_item', { name });
      return quantity === now || items.length === 0 ? [] : [amends(refund, label, { items })];
    });
  });
  active.ask('items', [active.chat('which_change')], choices);
}

export async function changeReason(active: ActiveTurn, call: Call): Promise<void> {
  const refund = await amendable(active, call);
  if (refund) active.ask('reason', [active.chat('what_is_wrong')], reasonsFor(active, refund));
}

export async function changeRemedy(active: ActiveTurn, call: Call): Promise<void> {
  const refund = await amendable(active, call);
  if (!refund) return;
  if (remedyOf(refund) === 'exchange')
    active.ask('variant', [active.t('ask_variant')], variantChoices(refund, otherVariants(refund)));
  else active.ask('share', [active.t('ask_share')], sharesFor(active, refund));
}
