import { type ReactNode, useState } from 'react';
import type { Quote, Refund, RefundAction } from '../../api/client.ts';
import { useAction } from '../ui/action.ts';
import { Button, Dialog } from '../ui/controls.tsx';
import { useDesk } from '../ui/requests.ts';
import { Failure } from '../ui/states.tsx';
import { type Phrase, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { NoAnswer } from '../wording/problems.ts';
import { dateAndTime } from '../wording/time.ts';
import { Alternatives } from './alternatives.tsx';
import { OrderAndItems } from './order-and-items.tsx';
import { PhotoUpload } from './photos.tsx';
import {
  DisputeForm,
  FreightForm,
  PickupForm,
  type RefundFormProps,
  ShipmentForm,
  WithdrawForm,
} from './return-forms.tsx';

function DetailsForm({ refund, forStaff, onDone }: RefundFormProps): ReactNode {
  const desk = useDesk();
  return (
    <OrderAndItems
      customerId={refund.customerId}
      orderId={refund.orderId}
      refund={refund}
      forStaff={forStaff}
      send={(wanted) => desk.refunds.amend(refund.id, wanted)}
      onDone={onDone}
    />
  );
}

type Sheet = Exclude<RefundAction, 'confirm' | 'evidence'>;

const SHEETS: Record<Sheet, { title: Phrase; Form: (props: RefundFormProps) => ReactNode }> = {
  details: { title: ['商品与原因', 'Items and reason'], Form: DetailsForm },
  pickup: { title: ['预约上门取件', 'Book a pickup'], Form: PickupForm },
  shipment: { title: ['填写快递单号', 'Add tracking number'], Form: ShipmentForm },
  freight_claim: { title: ['报销退货运费', 'Claim return postage'], Form: FreightForm },
  dispute: { title: ['提出申诉', 'Dispute'], Form: DisputeForm },
  withdraw: { title: ['撤销申请', 'Withdraw'], Form: WithdrawForm },
};

const OWN_DEADLINES = ['confirmation', 'evidence', 'balance', 'posting'];

function confirmLabel({ counterOffer }: Refund, { kind, total, due, currency }: Quote, forStaff?: boolean): string {
  const [back, toPay] = [money(total, currency), money(due, currency)];
  const behalf = forStaff ? t('代客户', ' for the customer') : '';
  if (kind === 'reship') return t(`${behalf}确认补发`, `Confirm reshipment${behalf}`);
  if (kind === 'exchange') {
    const pays = due > 0 ? t(`，补差价 ${toPay}`, `, ${toPay} to pay`) : '';
    const gets = total > 0 ? t(`，退差价 ${back}`, `, ${back} back`) : '';
    return t(`${behalf}确认换货`, `Confirm exchange${behalf}`) + pays + gets;
  }
  if (forStaff) return t(`代客户确认 ${back}`, `Confirm for the customer: ${back}`);
  if (counterOffer) return t(`接受方案 ${back}`, `Accept ${back}`);
  if (kind === 'compensation') return t(`确认补偿 ${back}`, `Confirm compensation of ${back}`);
  return t(`确认退款 ${back}`, `Confirm refund of ${back}`);
}

/** What the customer can do now, or staff for them. `extra` joins the lesser actions. */
export function NextSteps({
  refund,
  forStaff,
  extra,
}: {
  refund: Refund;
  forStaff?: boolean;
  extra?: ReactNode;
}): ReactNode {
  const desk = useDesk();
  const [sheet, setSheet] = useState<Sheet>();
  const { id, quote, status, deadline, return: trip } = refund;
  const confirm = useAction((quoteId: string) => desk.refunds.confirm(id, quoteId));
  const can = (action: RefundAction): boolean => refund.actions.includes(action);
  const opener = (name: Sheet, look: 'primary' | 'plain' | 'quiet', label = t(...SHEETS[name].title)): ReactNode =>
    can(name) && (
      <Button look={look} className={look === 'quiet' ? '' : 'wide'} onClick={() => setSheet(name)}>
        {label}
      </Button>
    );
  // Once the refund has gone on, a lost answer to its confirmation is no longer news.
  const refused = can('confirm') || (!(confirm.error instanceof NoAnswer) && Date.now() - confirm.submittedAt < 60_000);
  const open = sheet && SHEETS[sheet];
  const toPost = status === 'awaiting_return';
  return (
    <div className="next-steps">
      {can('confirm') && quote && (
        <Button look="primary" className="wide" busy={confirm.isPending} onClick={() => confirm.send(quote.id)}>
          {confirmLabel(refund, quote, forStaff)}
        </Button>
      )}
      {refused && <Failure error={confirm.error} />}
      {can('details') && <Alternatives refund={refund} />}
      {status === 'collecting' && opener('details', 'primary', t('选择商品和原因', 'Choose items and reason'))}
      {status === 'awaiting_evidence' && <PhotoUpload refundId={id} label={t('上传照片', 'Add a photo')} needed />}
      {status === 'awaiting_approval' && <PhotoUpload refundId={id} label={t('补充照片', 'Add more photos')} />}
      {!trip?.pickup && opener('pickup', 'primary')}
      {toPost && opener('shipment', can('pickup') && !trip?.pickup ? 'plain' : 'primary')}
      {opener('freight_claim', 'plain')}
      {deadline && OWN_DEADLINES.includes(deadline.name) && (
        <small>{t(`请在 ${dateAndTime(deadline.at)} 前完成`, `Please do this by ${dateAndTime(deadline.at)}`)}</small>
      )}
      <div className="row">
        {extra}
        {status !== 'collecting' && opener('details', 'quiet', t('修改', 'Change'))}
        {trip?.pickup && opener('pickup', 'quiet', t('改约取件', 'Rebook'))}
        {!toPost && opener('shipment', 'quiet', t('修改单号', 'Change tracking'))}
        {opener('dispute', 'quiet')}
        {opener('withdraw', 'quiet')}
      </div>
      {open && (
        <Dialog title={t(...open.title)} onClose={() => setSheet(undefined)}>
          <open.Form refund={refund} forStaff={forStaff} onDone={() => setSheet(undefined)} />
        </Dialog>
      )}
    </div>
  );
}
