import { customerOf, policyOf } from '../../cases/desk.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import { formatMoney } from '../../domain/money.ts';
import { PickupRequest } from '../../domain/parcel.ts';
import { pickupFeeFor } from '../../policies/by-customer.ts';
import { argumentsOf, withArguments } from '../commands.ts';
import type { ActiveTurn, Offered } from '../dialogue/active-turn.ts';
import { nowAt } from '../understand/situation.ts';
import { command, oneOf, ownRefunds, referredTo, turnToRefund } from './refund-link.ts';

/** Carriers take bookings for today, tomorrow and the day after. */
const DAYS_AHEAD = [0, 1, 2];
const HOURS = [
  { from: '09:00', to: '12:00' },
  { from: '14:00', to: '17:00' },
];

export async function bookPickup(active: ActiveTurn, call: Call): Promise<void> {
  const { desk } = active;
  const refunds = referredTo(call, await ownRefunds(active));
  const toPost = refunds.filter(({ status, state }) => status === 'awaiting_return' && !state.trip.atDoor);
  if (toPost.length === 0) return active.say(active.chat('how_to_book_pickup'));
  if (!desk.providers.logistics?.pickups) return active.say(active.chat('no_pickups'));
  const refund = oneOf(active, call, toPost, 'which_refund');
  if (!refund) return;
  turnToRefund(active, refund);

  const waiting = withArguments({ ...call, id: undefined }, { refundId: refund.id });
  const given = argumentsOf(call);
  const earlier = refund.state.trip.pickup;
  const customer = await customerOf(desk, active.customerId, refund.orderId);
  const now = nowAt(desk);
  const days = DAYS_AHEAD.map((ahead) => now.plus({ days: ahead }).toFormat('yyyy-MM-dd'));
  const isAhead = ({ date = '', to = '' }): boolean =>
    days.includes(date) && `${date} ${to}` > now.toFormat('yyyy-MM-dd HH:mm');
  const pickup = PickupRequest.safeParse({
    date: given.date,
    from: given.from,
    to: given.to,
    address: given.address ?? earlier?.address,
    phone: given.phone ?? earlier?.phone ?? customer.phone,
    name: given.name ?? earlier?.name ?? customer.name ?? active.chat('unnamed_customer'),
  });
  const { quoted } = refund.state;
  const fee = quoted ? pickupFeeFor(await policyOf(desk, refund), quoted) : 0;
  // Only the yes to the question below carries it; a model's command has no such field.
  const isAgreed = (given.agreedFee ?? earlier?.agreedFee ?? 0) >= fee;
  const isReady = pickup.success && isAhead(pickup.data);
  if (isReady && isAgreed)
    return void (await command(active, refund, {
      type: 'pickup',
      body: { ...pickup.data, agreedFee: fee || undefined },
    }));

  active.focus.pending = { call: waiting, needs: 'detail' };
  if (isReady && quoted) {
    const { total, currency } = quoted.terms;
    const left = total + (quoted.claim.pickupFee ?? 0) - fee;
    return active.propose(
      active.chat('offer_pickup_fee', { fee: formatMoney(fee, currency), amount: formatMoney(left, currency) }),
      withArguments(waiting, { agreedFee: fee }),
      active.chat('choice_agree_fee'),
      active.chat('choice_post_myself'),
    );
  }
  const lacks = (...fields: string[]): boolean =>
    pickup.error?.issues.some(({ path }) => fields.includes(String(path[0]))) ?? false;
  if (isAhead(given) && !lacks('date', 'from', 'to'))
    return active.ask('contact', [active.chat(lacks('phone') ? 'ask_pickup_contact' : 'ask_pickup_address')]);
  const slots = days.flatMap((date) => HOURS.map((hours) => ({ date, ...hours }))).filter(isAhead);
  const choices = slots.map(
    (slot): Offered => [`${active.date(slot.date)} ${slot.from}–${slot.to}`, withArguments(waiting, slot)],
  );
  active.ask('time', [active.chat('ask_pickup_time')], choices);
}
