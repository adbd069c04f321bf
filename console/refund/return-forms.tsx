import { type ReactNode, useId } from 'react';
import type { Refund, Shipment } from '../../api/client.ts';
import { amountFrom, Check, Choices, Form, Input, MoneyInput, Select, TextArea } from '../ui/forms.tsx';
import { useDesk } from '../ui/requests.ts';
import { useShop } from '../ui/shop.tsx';
import { t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { Objection } from '../wording/problems.ts';
import { day, shopDate } from '../wording/time.ts';
import { Photos, PhotoUpload, photoName } from './photos.tsx';

export interface RefundFormProps {
  refund: Refund;
  forStaff?: boolean;
  onDone: () => void;
}

const SLOTS = ['09:00–11:00', '11:00–13:00', '13:00–15:00', '15:00–17:00', '17:00–19:00'];
const CARRIERS = ['顺丰', '中通', '圆通', '申通', '韵达', '京东', '极兔', 'EMS', 'DHL', 'UPS', 'FedEx'];

export function PickupForm({ refund, onDone }: RefundFormProps): ReactNode {
  const desk = useDesk();
  const { timeZone } = useShop();
  const agreedFee = refund.return?.pickupFee || undefined;
  const fee = agreedFee && refund.quote && money(agreedFee, refund.quote.currency);
  const dates = [0, 1, 2].map((ahead) => shopDate(timeZone, ahead));
  return (
    <Form
      submit={t('预约取件', 'Book pickup')}
      onDone={onDone}
      send={async (entry) => {
        const [from = '', to = ''] = entry('slot').split('–');
        if (`${entry('date')} ${to}` <= new Date().toLocaleString('sv', { timeZone }))
          throw new Objection(t('这个时段已经过了，请换一个。', 'That time has passed. Please choose another.'));
        const contact = { name: entry('name'), phone: entry('phone'), address: entry('address') };
        const after = await desk.refunds.bookPickup(refund.id, {
          ...contact,
          date: entry('date'),
          from,
          to,
          agreedFee,
        });
        const booked = after.return?.pickup;
        if (booked?.date !== entry('date') || booked.from !== from || after.attention) throw new Objection(after.reply);
      }}
    >
      <div className="pair">
        <Input label={t('寄件人', 'Name')} name="name" autoComplete="name" maxLength={100} />
        <Input label={t('手机号', 'Phone')} name="phone" type="tel" autoComplete="tel" maxLength={40} />
      </div>
      <TextArea
        label={t('取件地址', 'Pickup address')}
        name="address"
        rows={2}
        autoComplete="street-address"
        maxLength={300}
      />
      <div className="pair">
        <Select
          label={t('日期', 'Day')}
          name="date"
          defaultValue={dates[1]}
          options={dates.map((date) => [date, day(date, { weekday: 'short' })])}
        />
        <Select label={t('时段', 'Time')} name="slot" options={SLOTS.map((slot) => [slot, slot])} />
      </div>
      {fee && (
        <Check
          name="fee"
          required
          label={t(`同意从退款中扣除取件费 ${fee}`, `I agree to a pickup fee of ${fee}, taken off the refund`)}
        />
      )}
      <small>
        {t(
          '地址和电话仅用于上门取件，不会提供给 AI 模型。',
          'Your address and phone are used for the pickup, and are never given to an AI model.',
        )}
      </small>
    </Form>
  );
}

export function WaybillFields({ known }: { known?: Partial<Shipment> | null }): ReactNode {
  const carriers = useId();
  return (
    <>
      <Input
        label={t('快递公司', 'Carrier')}
        name="carrier"
        list={carriers}
        maxLength={64}
        defaultValue={known?.carrier}
      />
      <datalist id={carriers}>
        {CARRIERS.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Input
        label={t('快递单号', 'Tracking number')}
        name="number"
        maxLength={64}
        autoCapitalize="characters"
        autoComplete="off"
        defaultValue={known?.trackingNumber}
      />
    </>
  );
}

export function ShipmentForm({ refund, onDone }: RefundFormProps): ReactNode {
  const desk = useDesk();
  return (
    <Form
      submit={t('提交单号', 'Save tracking number')}
      onDone={onDone}
      send={(entry) =>
        desk.refunds.recordShipment(refund.id, { carrier: entry('carrier'), trackingNumber: entry('number') })
      }
    >
      <WaybillFields known={refund.return?.shipment ?? refund.return?.pickup} />
    </Form>
  );
}

export function FreightForm({ refund, onDone }: RefundFormProps): ReactNode {
  const desk = useDesk();
  const currency = refund.quote?.currency ?? 'CNY';
  const { evidenceIds } = refund;
  return (
    <Form
      submit={t('提交报销', 'Send claim')}
      onDone={onDone}
      send={(entry) => {
        const amount = amountFrom(entry('amount'), currency);
        if (!entry('receipt'))
          throw new Objection(t('请上传并选择运费凭证的照片。', 'Please add a photo of the receipt, and choose it.'));
        return desk.refunds.claimFreight(refund.id, { amount, evidenceId: entry('receipt') });
      }}
    >
      <MoneyInput label={t('垫付的运费', 'Postage you paid')} name="amount" currency={currency} />
      <PhotoUpload refundId={refund.id} label={t('上传运费凭证', 'Add a photo of the receipt')} />
      <Photos refund={refund} />
      {evidenceIds.length > 0 && (
        <Choices
          label={t('哪一张是运费凭证？', 'Which one is the receipt?')}
          name="receipt"
          required={false}
          options={evidenceIds.map((id, index) => [id, photoName(index)])}
        />
      )}
    </Form>
  );
}

export function DisputeForm({ refund, onDone }: RefundFormProps): ReactNode {
  const desk = useDesk();
  return (
    <Form
      submit={t('提交申诉', 'Send dispute')}
      onDone={onDone}
      send={(entry) => desk.refunds.dispute(refund.id, entry('text'))}
    >
      <TextArea
        label={t('请说明您的理由', 'Tell us why you disagree')}
        hint={t('我们会安排专人查看。', 'A member of our team will read it.')}
        name="text"
        rows={4}
        data-first
      />
    </Form>
  );
}

export function WithdrawForm({ refund, onDone }: RefundFormProps): ReactNode {
  const desk = useDesk();
  return (
    <Form
      submit={t('确认撤销', 'Yes, withdraw it')}
      look="danger"
      onDone={onDone}
      send={() => desk.refunds.withdraw(refund.id)}
    >
      <p>
        {t(
          '撤销后本次申请将关闭，不再办理。售后期限内仍可重新申请。',
          'This request will close and go no further. You can make a new one while the return period lasts.',
        )}
      </p>
      {refund.replacement?.state === 'reserved' && (
        <p>
          {t('预留的新商品会被取消。', 'The replacement will no longer be set aside. ')}
          {refund.replacement.balances.length > 0 && t('已补的差价会退回。', 'The difference that was paid goes back.')}
        </p>
      )}
    </Form>
  );
}
