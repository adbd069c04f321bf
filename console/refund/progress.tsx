import type { ReactNode } from 'react';
import type { Refund } from '../../api/client.ts';
import { Facts } from '../ui/controls.tsx';
import { Notice } from '../ui/states.tsx';
import { listed, named, type Phrase, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { PAID_BY } from '../wording/refunds.ts';

const STATES: Record<NonNullable<Refund['replacement']>['state'], Phrase> = {
  reserving: ['正在预留', 'Being set aside'],
  reserved: ['已预留', 'Set aside'],
  releasing: ['正在安排发货', 'Being arranged'],
  released: ['待发货', 'Waiting to be dispatched'],
  cancelled: ['已取消预留', 'Cancelled'],
};

export function ReplacementFacts({ refund: { replacement, quote, payouts } }: { refund: Refund }): ReactNode {
  if (!replacement) return null;
  const { state, shipment, balances } = replacement;
  const paid = balances.map(
    ({ amount, method }) => `${money(amount, quote?.currency ?? 'CNY')} · ${named(PAID_BY, method)}`,
  );
  const back = payouts
    .filter(({ purpose }) => purpose === 'balance')
    .map(({ amount, currency, state: where }) => {
      return `${money(amount, currency)} · ${where === 'paid' ? t('已退回', 'paid back') : t('退回中', 'on its way')}`;
    });
  return (
    <Facts
      rows={[
        [t('新商品', 'Replacement'), shipment ? t('已发出', 'Dispatched') : named(STATES, state)],
        [t('新商品运单', 'Its tracking'), shipment && `${shipment.carrier} ${shipment.trackingNumber}`],
        [t('已补差价', 'Difference paid'), listed(paid)],
        [t('差价退回', 'Difference back'), listed(back)],
      ]}
    />
  );
}

/** Where money stands, when the status alone would mislead. It reads the same to staff and to the customer. */
export function MoneyNotices({ refund: { hold, quote, status, return: trip } }: { refund: Refund }): ReactNode {
  if (!quote) return null;
  const [due, debt] = [money(quote.due, quote.currency), money(trip?.debt ?? 0, quote.currency)];
  return (
    <>
      {hold && (
        <Notice tone="warn">
          {t(
            '这个订单有一笔拒付正在处理，暂不打款或发货。拒付结束后会自动继续，申请不会过期。',
            'A chargeback is open on this order, so nothing is paid or sent for now. This carries on by itself once that ends, and does not expire.',
          )}
        </Notice>
      )}
      {status === 'awaiting_payment' && (
        <Notice tone="warn">
          {t(
            `差价 ${due} 需在商城支付，到账后继续办理换货。`,
            `The difference of ${due} is to be paid at the shop’s checkout. The exchange goes on once it is in.`,
          )}
        </Notice>
      )}
      {trip?.debt ? (
        <Notice tone="warn">
          {t(
            `退款已先行支付，但退货未到或未通过验货，其中 ${debt} 有待核实。`,
            `This was paid in advance, but the goods have not come or did not pass inspection, so ${debt} is still to be settled.`,
          )}
        </Notice>
      ) : (
        trip?.paidInAdvance &&
        !trip.received && (
          <Notice tone="good">
            {t('极速退款已先行支付，仓库收货后结单。', 'This was paid in advance, and closes once the goods arrive.')}
          </Notice>
        )
      )}
    </>
  );
}
