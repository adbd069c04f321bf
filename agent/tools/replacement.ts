import { track } from '../../cases/intake/lookup.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import type { Refund } from '../../domain/refund.ts';
import { endedUnpaid } from '../../domain/status.ts';
import { listItems } from '../../policies/explain.ts';
import { entry } from '../../policies/policy.ts';
import { argumentsOf } from '../commands.ts';
import type { ActiveTurn, Tool } from '../dialogue/active-turn.ts';
import { ownRefund, repeat, turnToRefund } from './refund-link.ts';

/** An exchange or a reship that was confirmed, and has not been called off. */
export function sendsGoods({ status, state: { quoted } }: Refund): boolean {
  return quoted?.confirmed === true && quoted.terms.outbound.length > 0 && !endedUnpaid(status);
}

/** What it waits for, or once it has left, the carrier's record. */
async function trackReplacement(active: ActiveTurn, call: Call): Promise<void> {
  const refund = await ownRefund(active, argumentsOf(call).refundId);
  const quoted = refund?.state.quoted;
  if (!refund || !quoted) return;
  const shipment = quoted.claim.sent?.shipment;
  if (!shipment) {
    active.say(active.refund(refund));
    return repeat(active, refund);
  }
  const parcels = await track(active.desk, quoted.order, [shipment]);
  turnToRefund(active, refund);
  active.say(
    active.chat('replacement_sent', { order: quoted.order.id, outbound: listItems(active, quoted.terms.outbound) }),
    active.parcel(shipment, entry(parcels, shipment.trackingNumber)),
  );
}

export const TRACK_REPLACEMENT: Tool = { run: trackReplacement, uses: 'outside', progress: 'tracking_parcel' };
