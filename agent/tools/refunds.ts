import { canUnpost } from '../../cases/returns/unpost.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import type { Shipment } from '../../domain/order.ts';
import { canWithdraw, type Refund } from '../../domain/refund.ts';
import { isSettled } from '../../domain/status.ts';
import { explainRoutes } from '../../policies/explain.ts';
import { argumentsOf, call as step, withArguments } from '../commands.ts';
import type { ActiveTurn, Offered, Toolbox } from '../dialogue/active-turn.ts';
import { preferring } from '../fits.ts';
import { awaitsGoods, awaitsYes, isUnderWay } from '../understand/situation.ts';
import { fullMenu } from './menu.ts';
import { bookPickup } from './pickup.ts';
import { changeItems, changeReason, changeRemedy } from './refund-choices.ts';
import { command, oneOf, ownRefund, ownRefunds, referredTo, repeat, turnToRefund } from './refund-link.ts';
import { sendsGoods, TRACK_REPLACEMENT } from './replacement.ts';
import { REQUEST_REFUND } from './request-refund.ts';
import { REQUEST_REMEDY } from './request-remedy.ts';

const MOST_LISTED = 5;

async function refundStatus(active: ActiveTurn, call: Call): Promise<void> {
  const { orderId } = argumentsOf(call);
  const all = referredTo(call, await ownRefunds(active)).filter((refund) => refund.orderId !== null);
  const live = all.filter(({ status }) => !isSettled(status));
  const settled = all.filter(
    (refund) => !live.includes(refund) && (live.length === 0 || refund.status === 'completed'),
  );
  const [first, ...others] = [...live, ...settled].slice(0, MOST_LISTED);
  if (!first && orderId) {
    // The order may have been refunded at the shop, or not be theirs: its own record says which.
    active.say(active.chat('no_refund_for_order', { order: orderId }));
    return active.goOnTo('find_orders', call.words, { orderId });
  }
  if (!first) return active.say(active.chat('no_refunds'));
  if (sendsGoods(first)) {
    active.say(...others.map((refund) => active.refund(refund)));
    return active.goOnTo('track_replacement', call.words, { refundId: first.id });
  }
  active.say(...[first, ...others].map((refund) => active.refund(refund)));
  if (others.length > 0) return void active.state.refundIds.push(first.id, ...others.map(({ id }) => id));
  const { quoted } = first.state;
  if (quoted?.confirmed && (isUnderWay(first) || first.status === 'completed')) {
    const { minWorkingDays: minDays, maxWorkingDays: maxDays } = active.policy.arrival;
    // The last news is repeated below, and may have these already.
    active.say(
      ...explainRoutes(active, quoted.order, quoted.terms).filter((said) => !first.state.reply.includes(said)),
    );
    if (!quoted.claim.paying && !first.state.ledger.heldSince)
      active.say(active.chat('arrives_after_paying', { minDays, maxDays }));
  }
  repeat(active, first);
}

async function toWithdraw(active: ActiveTurn, call: Call): Promise<Refund | undefined> {
  const refunds = await ownRefunds(active);
  const live = refunds.filter(isUnderWay);
  const last = refunds.filter(({ id, status }) => id === active.focus.refundId && status === 'completed');
  const candidates = referredTo(call, live.length > 0 ? live : last);
  if (candidates.length === 0) active.say(active.chat('nothing_to_withdraw'));
  const refund = oneOf(active, { ...call, name: 'withdraw_refund' }, candidates, 'which_to_withdraw');
  if (!refund || canWithdraw(refund)) return refund;
  turnToRefund(active, refund);
  active.say(active.refund(refund), active.t('cannot_withdraw'));
  return undefined;
}

async function offerWithdrawal(active: ActiveTurn, call: Call): Promise<void> {
  const refund = await toWithdraw(active, call);
  if (!refund) return;
  turnToRefund(active, refund);
  if (refund.orderId) active.say(active.refund(refund));
  const withdraw = step('withdraw_refund', call.words, { refundId: refund.id });
  active.propose(
    active.chat('offer_withdrawal'),
    withdraw,
    active.chat('choice_withdraw'),
    active.chat('choice_keep_request'),
  );
}

async function withdrawRefund(active: ActiveTurn, call: Call): Promise<void> {
  const refund = await toWithdraw(active, call);
  if (refund) await command(active, refund, { type: 'withdraw', body: {} });
}

/** No model can make this call. It follows both keys, or a tap, and names the quote that was shown. */
async function confirmRefund(active: ActiveTurn, call: Call): Promise<void> {
  const { refundId, quoteId } = argumentsOf(call);
  const refund = await ownRefund(active, refundId);
  if (!refund || !quoteId) return;
  if (!awaitsYes(refund) || refund.state.quoted?.id !== quoteId) return repeat(active, refund);
  const { unread } = active.focus;
  if (unread?.refundId === refund.id) {
    active.focus.unread = undefined;
    // Last, since on a phone the quote's card pushes whatever is before it off the screen.
    active.say({ text: active.chat('check_first', { words: unread.words }), last: true });
    return repeat(active, refund);
  }
  await command(active, refund, { type: 'confirm', body: { quoteId } });
}

async function showQuote(active: ActiveTurn, call: Call): Promise<void> {
  const refunds = await ownRefunds(active);
  const { refundId } = argumentsOf(call);
  const waiting = preferring(
    refunds.filter(awaitsYes),
    ({ conversationId }) => conversationId === active.conversation.id,
  );
  const shown =
    refundId || waiting.length === 0 ? refunds.filter(({ id }) => id === (refundId ?? active.focus.refundId)) : waiting;
  if (shown.length === 0) {
    active.say(active.chat('nothing_to_confirm'));
    for (const choice of await fullMenu(active)) active.offer(...choice);
  } else if (shown.some(awaitsYes))
    active.say(active.chat(shown.length > 1 ? 'which_to_confirm' : 'not_confirmed_yet'));
  for (const refund of shown.slice(0, MOST_LISTED).reverse()) repeat(active, refund);
}

async function disputeRefund(active: ActiveTurn, call: Call): Promise<void> {
  const quoted = referredTo(call, await ownRefunds(active)).filter(({ state }) => state.quoted);
  const refund = quoted.find(({ id }) => id === active.focus.refundId) ?? quoted[0];
  if (refund) await command(active, refund, { type: 'dispute', body: { text: active.state.text } });
  else active.say(active.chat('no_refunds'));
}

const CARRIERS = {
  zh: ['顺丰', '中通', '圆通', '韵达', '申通', '京东', '邮政', '极兔'],
  en: ['UPS', 'USPS', 'FedEx', 'DHL'],
};

/** A waybill that another order's return has is either there by mistake, or on a parcel with both. */
async function post(active: ActiveTurn, call: Call, refund: Refund, all: Refund[], body: Shipment): Promise<void> {
  const { takenFrom, kind } = argumentsOf(call);
  const { trackingNumber } = body;
  const holder = all.find(
    (other) =>
      other.id !== refund.id && canUnpost(other) && other.state.trip.shipment?.trackingNumber === trackingNumber,
  );
  const again = step('record_return', call.words, { ...body, refundId: refund.id });
  if (holder && holder.id === takenFrom) {
    await command(active, holder, { type: 'unpost', body: { trackingNumber } });
    return active.goOnTo(again.name, again.words, again.args);
  }
  if (!holder || holder.orderId === refund.orderId || kind === 'shared')
    return void (await command(active, refund, { type: 'shipment', body }));
  active.ask(
    'holder',
    [active.chat('waybill_on_other', { waybill: trackingNumber, order: holder.orderId ?? '' })],
    [
      [active.chat('choice_move_waybill'), withArguments(again, { takenFrom: holder.id })],
      [active.chat('choice_one_parcel'), withArguments(again, { kind: 'shared' })],
    ],
  );
}

async function recordReturn(active: ActiveTurn, call: Call): Promise<void> {
  const { carrier, trackingNumber, kind, refundId } = argumentsOf(call);
  const returning = (await ownRefunds(active)).filter(awaitsGoods);
  const refunds = referredTo(call, returning);
  const sentOut = refunds.find(
    ({ state }) => trackingNumber && state.quoted?.order.shipment?.trackingNumber === trackingNumber,
  );
  if (sentOut) return active.goOnTo('track_parcel', call.words, { orderId: sentOut.orderId ?? undefined });
  if (refunds.length === 0) return active.goOnTo('refund_status', call.words);
  const refund = oneOf(active, call, refunds, 'which_refund');
  if (!refund) return;
  if (kind === 'unsure' && !refundId) {
    turnToRefund(active, refund);
    if (!trackingNumber) return repeat(active, refund);
    const question = active.chat('whose_waybill', { waybill: trackingNumber, order: refund.orderId ?? '' });
    active.say(active.refund(refund));
    return active.propose(question, withArguments({ ...call, id: undefined }, { refundId: refund.id }));
  }
  if (carrier && trackingNumber) return post(active, call, refund, returning, { carrier, trackingNumber });
  turnToRefund(active, refund);
  const waiting = withArguments({ ...call, id: undefined }, { refundId: refund.id });
  active.focus.pending = { call: waiting, needs: 'detail' };
  const carriers = CARRIERS[active.locale].map((name): Offered => [name, withArguments(waiting, { carrier: name })]);
  if (trackingNumber) active.ask('carrier', [active.chat('ask_carrier')], carriers);
  else active.ask('waybill', [active.chat('ask_waybill')]);
}

// Those that wait for a refund's workflow are too slow to be local activities.
export const REFUND_TOOLS: Toolbox = {
  request_refund: REQUEST_REFUND,
  request_remedy: REQUEST_REMEDY,
  track_replacement: TRACK_REPLACEMENT,
  confirm_refund: { run: confirmRefund, uses: 'outside', progress: 'working_on_refund' },
  withdraw_refund: { run: withdrawRefund, uses: 'outside', progress: 'working_on_refund' },
  dispute_refund: { run: disputeRefund, uses: 'outside', progress: 'working_on_refund' },
  record_return: { run: recordReturn, uses: 'outside', progress: 'working_on_refund' },
  book_pickup: { run: bookPickup, uses: 'outside', progress: 'working_on_refund' },
  refund_status: { run: refundStatus, progress: 'looking_up_records' },
  offer_withdrawal: { run: offerWithdrawal },
  show_quote: { run: showQuote },
  change_items: { run: changeItems },
  change_reason: { run: changeReason },
  change_remedy: { run: changeRemedy },
};
