import type { Claim, StandIn } from '../../domain/claim.ts';
import { isDelivered, type OrderLine } from '../../domain/order.ts';
import type { Goods } from '../../domain/refund-state.ts';
import { pickupFeeFor } from '../../policies/by-customer.ts';
import { daysOf, listItems, returnAddress } from '../../policies/explain.ts';
import { restOfParcels } from '../../policies/goods.ts';
import { categoryOf, entry } from '../../policies/policy.ts';
import { nameOf } from '../../policies/products.ts';
import { type Facts, linesAwaited, linesComingBack } from '../../policies/stages.ts';
import { countOf, unitsSeenTo } from '../../policies/units.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { amountsForNotice, notify } from '../notices.ts';

export function goodsOf(lines: readonly OrderLine[]): Goods[] {
  return lines.map((line) => ({ lineId: line.id, name: nameOf(line), quantity: line.quantity, sku: line.sku }));
}

/** A replacement comes back under its own name and SKU. */
function asTheyAre(goods: Goods, standIns: readonly StandIn[]): Goods {
  const own = standIns.filter(({ lineId }) => lineId === goods.lineId);
  const originals = goods.quantity - countOf(own);
  const kinds = [...own.map((held) => ({ ...held, quantity: countOf([held]) })), { ...goods, quantity: originals }];
  const there = kinds.filter(({ quantity }) => quantity > 0);
  const [first = goods] = there;
  const mixed = there.some(({ sku }) => sku !== first.sku);
  const name = mixed ? there.map((kind) => `${kind.name} × ${kind.quantity}`).join(' + ') : first.name;
  return { ...goods, name, sku: first.sku };
}

/** What the warehouse expects. A parcel that was refused is no part of one that the customer posts. */
export function expectedGoods(facts: Facts): Goods[] {
  const { atDoor, refused } = facts.state.trip;
  const lines = linesComingBack(facts).filter(({ id }) => atDoor || entry(refused, id) === undefined);
  return goodsOf(lines).map((goods) => asTheyAre(goods, facts.quoted.claim.standIns));
}

/** Goods that have not arrived yet go back by the customer refusing the parcel. */
function returnsAtDoor(facts: Facts): boolean {
  const lines = linesAwaited(facts);
  const onItsWay = (line: OrderLine): boolean =>
    categoryOf(facts.policy, line).physical && !isDelivered(facts.quoted.order, line);
  return lines.length > 0 && lines.every(onItsWay);
}

/** What the customer still wants, and would send back too by refusing the parcel. */
export function restOfParcel(locked: LockedRefund, others: readonly Claim[]): Goods[] {
  const { order, claim } = locked.quoted;
  if (!returnsAtDoor(locked)) return [];
  return goodsOf(restOfParcels(locked.policy, order, linesAwaited(locked), unitsSeenTo([claim, ...others])));
}

export function awaitReturn(locked: LockedRefund): Promise<void> {
  const { policy, state, t } = locked;
  const { terms } = locked.quoted;
  const amount = locked.money(terms.total);
  locked.move('awaiting_return');
  locked.setAlarm('posting');
  state.notices.announced = true;
  state.trip.stopFirst = false;
  state.trip.atDoor = returnsAtDoor(locked);

  const exchanges = terms.outbound.length > 0;
  if (state.trip.atDoor) {
    // The customer may have refused the parcel before asking.
    locked.callFor('ask_carrier');
    locked.say(exchanges ? t('exchange_at_door') : t('return_at_door', { amount }));
    return exchanges
      ? notify(locked, 'exchange_at_door', {})
      : notify(locked, 'accepted_at_door', amountsForNotice(locked));
  }
  const address = returnAddress(policy);
  const how = { address, days: daysOf(policy, 'posting'), items: listItems(locked, expectedGoods(locked)) };
  locked.say(exchanges ? t('exchange_instructions', how) : t('return_instructions', { ...how, amount }));
  const fee = locked.desk.providers.logistics?.pickups && !state.trip.booking ? pickupFeeFor(policy, locked.quoted) : 0;
  if (fee > 0) locked.say(t('pickup_fee_offer', { fee: locked.money(fee) }));
  return exchanges
    ? notify(locked, 'accepted_exchange', { address })
    : notify(locked, 'accepted_return', { ...amountsForNotice(locked), address });
}
