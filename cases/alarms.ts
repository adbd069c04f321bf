import type { Alarm } from '../domain/status.ts';
import { declineCounter } from './approval/dispute.ts';
import { raiseDebt } from './by-customer/instant-refund.ts';
import { endUnpaid } from './end.ts';
import type { LockedRefund } from './locked-refund.ts';
import { proceed } from './proceed.ts';
import { waybillIsSuspect } from './returns/carrier.ts';
import { markReceived } from './returns/receipt.ts';

function expire(locked: LockedRefund): Promise<void> {
  return endUnpaid(locked, 'expired');
}

/** What happens when each wait runs out. */
const ON_ALARM: Readonly<Record<Alarm, (locked: LockedRefund) => unknown>> = {
  details: expire,
  // Expiring with the goods at the warehouse would leave the customer with neither them nor the money, and with part of
  // it paid would leave the rest to nobody.
  confirmation: (locked) =>
    locked.state.trip.received || locked.state.trip.postedAt || locked.state.quoted?.claim.paying
      ? declineCounter(locked)
      : expire(locked),
  evidence: expire,
  balance: expire,
  dispatch: (locked) => locked.ticket('dispatch_overdue', { outbound: locked.quoted.terms.outbound }),
  dispute: () => undefined,
  approvalReminder: (locked) => {
    locked.audit('approval_reminder', { quoteId: locked.quoted.id });
    locked.say(locked.t('approval_slow'));
  },
  approvalEscalation: (locked) => locked.ticket('approval_overdue', { quoteId: locked.quoted.id }, { urgent: true }),
  posting: (locked) => {
    locked.state.trip.postingOverdue = true;
    locked.callFor('ask_carrier');
  },
  receipt: async (locked) => {
    const { trip } = locked.state;
    await locked.ticket('receipt_overdue', { ...trip.shipment });
    if (trip.advance === 'paid') await raiseDebt(locked, locked.quoted.terms.total, 'not_arrived');
  },
  inspectionReminder: (locked) => locked.ticket('inspection_overdue', { ...locked.state.trip.shipment }),
  inspection: async (locked) => {
    // The same waybill may have been given for another order since the clock started.
    if (await waybillIsSuspect(locked)) return locked.ticket('suspicious_waybill', { ...locked.state.trip.shipment });
    await markReceived(locked, 'deadline');
    return proceed(locked);
  },
  carrierCheck: (locked) => {
    locked.state.trip.polls += 1;
    locked.callFor('ask_carrier');
  },
  payoutCheck: (locked) => {
    locked.state.ledger.payoutChecks += 1;
    locked.callFor('check_payouts');
  },
};

/** The row's own time decides, so a timer from a history that was reset rings nothing early. */
export async function ring(locked: LockedRefund, name: Alarm): Promise<void> {
  const { alarms, step } = locked.state;
  const at = alarms[name];
  if (at === undefined || step !== undefined || Date.parse(at) > locked.now.getTime()) return;
  delete alarms[name];
  if (name !== 'carrierCheck' && name !== 'payoutCheck') locked.audit('deadline_passed', { deadline: name });
  await ON_ALARM[name](locked);
}
