import { findOwnOrder } from '../../cases/intake/lookup.ts';
import { openRefund } from '../../cases/intake/open.ts';
import { startRun } from '../../cases/runs/delivery.ts';
import { whenAtRest } from '../../cases/runs/submit.ts';
import { ANSWER_WITHIN_MS } from '../../cases/runs/waiting.ts';
import type { Amendment } from '../../domain/command.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import type { Order } from '../../domain/order.ts';
import { canAmend, holdsUnits, type Refund } from '../../domain/refund.ts';
import { isSettled } from '../../domain/status.ts';
import { unitsLeft, unitsOf } from '../../policies/units.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { claimsOn } from '../../store/claims.ts';
import { findByOrigin } from '../../store/refunds.ts';
import { argumentsOf } from '../commands.ts';
import type { ActiveTurn, Tool } from '../dialogue/active-turn.ts';
import { isOpen } from '../fits.ts';
import { amendmentOf } from '../refund-details.ts';
import { remedyOf } from '../understand/situation.ts';
import { candidatesFor } from './own-order.ts';
import { command, ownRefunds, relay, repeat } from './refund-link.ts';

/** If the shop cannot be asked now, the refund's own workflow asks it, and calls a person if need be. */
async function orderFor(active: ActiveTurn, call: Call, orderId: string | undefined): Promise<Order | undefined> {
  const source = active.desk.providers.orderCheck;
  try {
    if (orderId) return await findOwnOrder(source, active.customerId, orderId);
    const [only, ...others] = await candidatesFor(active, call, isOpen, source);
    return others.length === 0 ? only : undefined;
  } catch (error) {
    if (error instanceof ProviderFailure) return undefined;
    throw error;
  }
}

async function start(active: ActiveTurn, { details, ...unclear }: Amendment): Promise<Refund> {
  const { desk, customerId, conversation, state, locale } = active;
  const idempotencyKey = `chat-${active.stepKey}`;
  const opening = {
    request: { ...details, customerId },
    actor: state.actor,
    conversationId: conversation.id,
    locale,
    unclear,
  };
  const refund =
    (await findByOrigin(desk.db, { customerId, idempotencyKey }))?.refund ??
    (await openRefund(desk, { ...opening, idempotencyKey }));
  // If this fails, the sweep starts it.
  if (refund.version === 0) await startRun(desk, refund).catch(() => undefined);
  const answer = await whenAtRest(desk, refund.id, Date.now() + ANSWER_WITHIN_MS);
  relay(active, answer);
  return answer.refund;
}

/** The refund under way that has all of the order, so that another could only be refused. */
async function holderOf(active: ActiveTurn, order: Order, refunds: readonly Refund[]): Promise<Refund | undefined> {
  const holder = refunds.find(
    (refund) => refund.orderId === order.id && holdsUnits(refund) && !isSettled(refund.status),
  );
  const taken = holder && unitsOf(await claimsOn(active.desk.db, order.id));
  return taken && order.lines.every((line) => unitsLeft(line, taken).length === 0) ? holder : undefined;
}

/** Nobody has to give a reason. One who was asked once, or says that the goods are as they came, has changed their mind. */
function givesNoReason({ details }: Amendment, askReason?: boolean, order?: Order, amended?: Refund): boolean {
  const { reason, condition, lines, remedy = amended ? remedyOf(amended) : 'refund' } = details;
  if (askReason || (reason ?? amended?.state.request.reason) || remedy === 'compensation' || remedy === 'reship')
    return false;
  // To want another size or colour is reason enough.
  if (
    lines?.some(({ lineId, forSku }) => forSku && order?.lines.some(({ id, sku }) => id === lineId && sku !== forSku))
  )
    return true;
  // Goods that were opened may have been found wanting, and then the shipping would go back too.
  const asTheyCame = condition === 'unopened' || (condition === 'opened' && order?.shippingFee === 0);
  return asTheyCame || amended?.state.intake.asked[0] === 'reason';
}

/** Hands a refund its fields: a new one, or the unconfirmed one that the customer is correcting. */
async function requestRefund(active: ActiveTurn, call: Call): Promise<void> {
  const { focus, conversation, locale } = active;
  const given = argumentsOf(call);
  const refunds = await ownRefunds(active);
  const amendable = refunds.filter((refund) => refund.conversationId === conversation.id && canAmend(refund));
  const current = amendable.find(({ id }) => id === (given.refundId ?? focus.refundId));
  const isAboutCurrent = given.refundId || (!given.amongOrders && current?.orderId === focus.orderId);
  const orderId = given.orderId ?? (isAboutCurrent ? (current?.orderId ?? undefined) : undefined);
  const order = await orderFor(active, call, orderId);
  if (order) active.turnTo(order);

  const replaces = !current?.orderId || (given.instead && current.status !== 'refused');
  const amended =
    amendable.find((refund) => refund.orderId === (order?.id ?? orderId)) ?? (replaces ? current : undefined);
  const holder = !amended && order && (await holderOf(active, order, refunds));
  if (holder) {
    active.say(active.refund(holder));
    return repeat(active, holder);
  }
  const amendment = await amendmentOf(active.desk, { ...given, orderId, words: call.words }, order, amended);
  const assumes = givesNoReason(amendment, given.askReason, order, amended);
  const told = amended && amended === current ? focus.toldReason : undefined;
  focus.toldReason = given.toldReason ?? told;
  if (assumes) amendment.details.reason = told ?? 'changed_mind';
  const refund = amended
    ? await command(active, amended, { type: 'amend', body: { ...amendment, locale } })
    : await start(active, amendment);
  if (refund.state.request.reason) focus.toldReason = undefined;
  if (assumes && !told && refund.state.quoted?.terms.kind === 'return')
    active.say(active.chat('taken_as_changed_mind'));
  const { asked, timesAsked } = refund.state.intake;
  // "Twelve in all" answers the share only beside the three that were said to be bad.
  if (refund.orderId && asked[0] !== 'share') focus.problem = undefined;
  else if (call.words) active.keepInMind(call.words);
  // A number that is wrong twice will not come right by asking.
  if (asked.length > 0 && timesAsked >= (orderId && !order ? 2 : 3)) active.offerPerson();
}

export const REQUEST_REFUND: Tool = { run: requestRefund, uses: 'outside', progress: 'working_on_refund' };
