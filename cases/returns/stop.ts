import { remedyOf } from '../../policies/remedies/table.ts';
import { linesToStop } from '../../policies/stages.ts';
import type { StopAnswer } from '../../providers/orders/port.ts';
import { callForHelp, resume } from '../attention.ts';
import { quoteAfresh } from '../end.ts';
import type { LockedRefund } from '../locked-refund.ts';

export function askToStop(locked: LockedRefund): void {
  const { state } = locked;
  // The shop may have acted on the first request, whose key the second carries too.
  state.trip.stopLines ??= linesToStop(locked).map(({ id }) => id);
  state.stop = 'asked';
  locked.callFor('stop_shipment');
}

/** A cancellation came too late. */
export async function quoteAsShipped(locked: LockedRefund): Promise<void> {
  const { state } = locked;
  await quoteAfresh(locked, 'just_shipped');
  if (state.stop === 'asked') state.trip.stopsMissed += 1;
  state.stop = 'too_late';
  state.trip.missedLines = state.trip.stopLines;
  state.trip.stopLines = undefined;
}

/** Either answer goes back to the door, which believes a stop only of goods that the order does not show as shipped. */
export async function takeStopAnswer(locked: LockedRefund, answer: StopAnswer): Promise<void> {
  locked.audit('stop_answered', { answer });
  if (answer === 'ask_staff') {
    locked.callFor('stop_shipment');
    return callForHelp(locked, 'stop_unconfirmed');
  }
  if (answer === 'already_shipped' && remedyOf(locked.quoted.terms).beforeShipping) return quoteAsShipped(locked);
  locked.state.stop = answer === 'stopped' ? 'stopped' : 'too_late';
  locked.callFor('reread_order');
}

/** A person's word on a stop that no system could make or confirm. */
export async function takeStopResult(locked: LockedRefund, stopped: boolean): Promise<void> {
  if (locked.state.attention?.resume.step !== 'stop_shipment')
    throw locked.wrongState('record a stop that was not asked for');
  await resume(locked, { quietly: true });
  await takeStopAnswer(locked, stopped ? 'stopped' : 'already_shipped');
}
