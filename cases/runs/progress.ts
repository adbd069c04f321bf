import { UNSETTLED } from '../../domain/payout.ts';
import type { Progress } from '../../domain/progress.ts';
import { isLive, nextAlarm, type Refund } from '../../domain/refund.ts';
import { payoutsOf } from '../../store/payouts.ts';
import type { Desk } from '../desk.ts';

async function payoutWork(desk: Desk, { id, state: { step, ledger } }: Refund): Promise<Progress['payouts']> {
  if (step !== 'pay' && step !== 'check_payouts') return [];
  return (await payoutsOf(desk.db, [id])).flatMap((payout): Progress['payouts'] => {
    if (
      !payout.recheck &&
      !(ledger.settling && payout.state === 'unknown') &&
      (payout.notBefore?.getTime() ?? 0) > Date.now()
    )
      return [];
    if (step === 'pay' && (payout.state === 'due' || payout.state === 'unknown'))
      return [{ id: payout.id, action: 'send' }];
    return payout.recheck || UNSETTLED.includes(payout.state) ? [{ id: payout.id, action: 'check' }] : [];
  });
}

export async function progressOf(desk: Desk, refund: Refund): Promise<Progress> {
  const { step, notices, quoted, attention } = refund.state;
  const alarm = nextAlarm(refund.state.alarms);
  return {
    refundId: refund.id,
    orderId: refund.orderId,
    status: refund.status,
    live: isLive(refund),
    step,
    payouts: await payoutWork(desk, refund),
    noticeId: notices.unsent[0],
    alarm: alarm && { name: alarm.name, inMs: Math.max(1, Date.parse(alarm.at) - Date.now()) },
    quote: quoted && {
      id: quoted.id,
      kind: quoted.terms.kind,
      total: quoted.terms.total,
      currency: quoted.terms.currency,
      reasons: quoted.terms.reasons,
      ...(quoted.terms.outbound.length > 0 && {
        due: quoted.terms.due,
        outbound: quoted.terms.outbound.map(({ sku, quantity }) => ({ sku, quantity })),
      }),
    },
    attention: attention && { cause: attention.cause, code: attention.code, ticketId: attention.ticketId },
    held: refund.state.ledger.heldSince ? true : undefined,
    paidInAdvance: refund.state.trip.advance === 'paid' || undefined,
    searchable: desk.searchable,
  };
}
