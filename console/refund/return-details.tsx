import type { ReactNode } from 'react';
import type { Refund } from '../../api/client.ts';
import { Facts } from '../ui/controls.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Notice } from '../ui/states.tsx';
import { named, type Phrase, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { day } from '../wording/time.ts';

const CLAIM_STATES: Record<NonNullable<Refund['freightClaim']>['state'], Phrase> = {
  awaiting_approval: ['复核中', 'in review'],
  approved: ['已通过，尚未打款', 'approved, not paid yet'],
  rejected: ['未通过', 'not approved'],
};

export function RestOfParcel({ refund: { return: trip } }: { refund: Refund }): ReactNode {
  if (!trip || trip.received || trip.restOfParcel.length === 0) return null;
  const items = trip.restOfParcel.map(({ name, quantity }) => `${name} × ${quantity}`).join(t('、', ', '));
  return (
    <Notice tone="warn">
      {t(
        `同一包裹里还有 ${items}，拒收后会一起退回，我们会为您重新寄出。`,
        `The same parcel also holds ${items}. Refusing it sends that back too, and we will send it to you again.`,
      )}
    </Notice>
  );
}

export function ReturnInstructions({ refund: { return: trip, status } }: { refund: Refund }): ReactNode {
  if (!trip || status !== 'awaiting_return') return null;
  if (trip.atDoor)
    return (
      <Notice>
        {t('包裹送达时请直接拒收，无需寄回。', 'Please refuse the parcel when it arrives. There is nothing to post.')}
      </Notice>
    );
  const { name, phone, address } = trip.address;
  return (
    <div className="inset">
      <div className="spread">
        <small>{t('退货地址', 'Send the goods to')}</small>
        <CopyButton text={`${name} ${phone} ${address}`} />
      </div>
      <strong>{address}</strong>
      <span>
        {name} · {phone}
      </span>
    </div>
  );
}

export function ReturnFacts({ refund: { return: trip, freightClaim, quote, payouts } }: { refund: Refund }): ReactNode {
  const { pickup, shipment } = trip ?? {};
  const waybill = shipment ?? pickup;
  const paid = payouts.some(({ purpose, state }) => purpose === 'freight' && state === 'paid');
  return (
    <Facts
      rows={[
        [t('上门取件', 'Pickup'), pickup && `${day(pickup.date)} ${pickup.from}–${pickup.to}`],
        [t('取件码', 'Pickup code'), pickup?.pickupCode],
        [t('退货运单', 'Tracking'), waybill?.trackingNumber && `${waybill.carrier} ${waybill.trackingNumber}`],
        [
          t('运费报销', 'Postage claim'),
          freightClaim &&
            quote &&
            `${money(freightClaim.amount, quote.currency)} · ${paid ? t('已打款', 'paid') : named(CLAIM_STATES, freightClaim.state)}`,
        ],
      ]}
    />
  );
}
