import type { ReactNode } from 'react';
import type { DueDispatch, ExpectedReturn, Receipt } from '../../api/client.ts';
import { PhotoUpload } from '../refund/photos.tsx';
import { Sum } from '../refund/quote-card.tsx';
import { WaybillFields } from '../refund/return-forms.tsx';
import { type Entries, Form, Input, TextArea } from '../ui/forms.tsx';
import { useDesk } from '../ui/requests.ts';
import { t } from '../wording/language.ts';
import { hasStatus, Objection } from '../wording/problems.ts';

export type Task =
  { kind: 'fine' | 'problem' | 'late'; parcel: ExpectedReturn } | { kind: 'unknown'; parcel?: undefined };

export function Goods({
  lines,
}: {
  lines: readonly { lineId?: string; name: string; sku: string | null; quantity: number }[];
}): ReactNode {
  return (
    <div className="inset">
      {lines.map(({ lineId, name, sku, quantity }) => (
        <Sum key={lineId ?? sku} look="item" label={sku ? `${name} · ${sku}` : name} amount={`× ${quantity}`} />
      ))}
    </div>
  );
}

function onReceipt({ outbound, paidInAdvance }: ExpectedReturn): string {
  if (outbound.length > 0)
    return t(
      '确认后即放行换货的新商品，无法撤回。',
      'This releases the replacement for dispatch, and cannot be undone.',
    );
  return paidInAdvance
    ? t(
        '客户已先行收到退款，确认后即结单，无法撤回。',
        'The customer was paid in advance. This closes the case, and cannot be undone.',
      )
    : t('确认后即放行客户的退款，无法撤回。', 'This releases the customer’s refund, and cannot be undone.');
}

export function DispatchForm({
  due: { refundId, orderId, outbound },
  onDone,
}: {
  due: Pick<DueDispatch, 'refundId' | 'orderId' | 'outbound'>;
  onDone: (outcome: string) => void;
}): ReactNode {
  const { refunds } = useDesk();
  return (
    <Form
      submit={t('确认已发出', 'Confirm dispatch')}
      send={(entry) => refunds.recordDispatch(refundId, { carrier: entry('carrier'), trackingNumber: entry('number') })}
      onDone={() =>
        onDone(t(`订单 ${orderId} 的新商品已发出。`, `The replacement for order ${orderId} is dispatched.`))
      }
    >
      <strong>{t(`订单 ${orderId}`, `Order ${orderId}`)}</strong>
      <Goods lines={outbound} />
      <WaybillFields />
      <small>
        {t(
          '登记后会把单号告知客户，之后不能修改。',
          'The customer is given this number, and it cannot be changed afterwards.',
        )}
      </small>
    </Form>
  );
}

export function TaskForm({
  task: { kind, parcel },
  q,
  onDone,
}: {
  task: Task;
  q: string;
  onDone: (outcome: string) => void;
}): ReactNode {
  const { refunds, returns } = useDesk();
  if (kind === 'late' || kind === 'unknown') {
    const report = async (entry: Entries): Promise<string> => {
      const ticket = await returns
        .reportStray({
          trackingNumber: entry('number'),
          carrier: entry('carrier') || undefined,
          note: entry('note') || undefined,
          refundId: parcel?.refundId,
        })
        .catch((error: unknown) => {
          const orderId = hasStatus(error, 409) && error.problem.orderId;
          if (!orderId) throw error;
          throw new Objection(
            t(
              `这是订单 ${orderId} 正在等待的退货。请关闭此窗口，扫描运单后正常收货。`,
              `This is the return that order ${orderId} is waiting for. Close this, scan the waybill and receive it.`,
            ),
          );
        });
      return t(
        `已创建工单 ${ticket.id}，请妥善保管包裹。`,
        `Ticket ${ticket.id} is open. Please set the parcel aside.`,
      );
    };
    return (
      <Form submit={t('创建工单', 'Open a ticket')} send={report} onDone={onDone}>
        <Input
          label={t('运单号', 'Waybill')}
          name="number"
          maxLength={64}
          defaultValue={parcel ? parcel.shipment?.trackingNumber : q}
          onFocus={({ target }) => target.select()}
          data-first
        />
        <Input label={t('快递公司（选填）', 'Carrier (optional)')} name="carrier" maxLength={64} required={false} />
        <TextArea label={t('包裹内有什么（选填）', 'What is in it (optional)')} name="note" required={false} />
      </Form>
    );
  }
  const record = async (receipt: Receipt): Promise<string> => {
    await refunds.recordReceipt(parcel.refundId, receipt);
    return receipt.ok
      ? t(`订单 ${parcel.orderId} 已收货。`, `Order ${parcel.orderId} is received.`)
      : t(`订单 ${parcel.orderId} 已转主管复核。`, `Order ${parcel.orderId} has gone to a supervisor.`);
  };
  if (kind === 'fine') {
    return (
      <Form submit={t('确认收货', 'Confirm receipt')} focusSubmit send={() => record({ ok: true })} onDone={onDone}>
        <strong>{t(`订单 ${parcel.orderId}`, `Order ${parcel.orderId}`)}</strong>
        <Goods lines={parcel.expected} />
        <p>{onReceipt(parcel)}</p>
      </Form>
    );
  }
  return (
    <Form
      submit={t('提交主管复核', 'Send to a supervisor')}
      onDone={onDone}
      send={(entry) =>
        record({
          ok: false,
          note: entry('note'),
          lines: parcel.expected.map(({ lineId }) => ({ lineId, quantity: Number(entry(`count-${lineId}`)) })),
        })
      }
    >
      <fieldset className="field">
        <legend>{t('实收数量', 'How many arrived')}</legend>
        {parcel.expected.map(({ lineId, name, quantity }) => (
          <label key={lineId} className="line-pick">
            {t(`${name}（应收 ${quantity}）`, `${name} (${quantity} expected)`)}
            <input type="number" name={`count-${lineId}`} required min={0} max={quantity} defaultValue={quantity} />
          </label>
        ))}
      </fieldset>
      <TextArea label={t('哪里不符', 'What is wrong')} name="note" data-first />
      <PhotoUpload refundId={parcel.refundId} label={t('拍照留证', 'Add a photo')} />
    </Form>
  );
}
