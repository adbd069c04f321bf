import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Payout, Refund } from '../../../api/client.ts';
import { Sum } from '../../refund/quote-card.tsx';
import { useAction } from '../../ui/action.ts';
import { Badge, Button, Card, Dialog } from '../../ui/controls.tsx';
import { Check, type Entries, Form, Input } from '../../ui/forms.tsx';
import { useDesk } from '../../ui/requests.ts';
import { Failure, Notice } from '../../ui/states.tsx';
import { named, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { hasStatus, Objection } from '../../wording/problems.ts';
import { METHODS } from '../../wording/refunds.ts';
import { CAUSES, PAYOUT_STATES, REMEDIES } from '../../wording/staff.ts';
import { useMe } from '../signed-in.ts';

export function PayoutBadge({ payout: { state } }: { payout: Payout }): ReactNode {
  const tone =
    state === 'paid'
      ? 'good'
      : state === 'withheld'
        ? 'neutral'
        : state === 'failed' || state === 'declined'
          ? 'bad'
          : 'warn';
  return <Badge tone={tone}>{named(PAYOUT_STATES, state)}</Badge>;
}

export function payoutName({ purpose, method }: Payout): string {
  if (purpose === 'balance') return `${t('退回差价', 'Difference back')} · ${named(METHODS, method)}`;
  return purpose === 'freight' ? t('退货运费', 'Return postage') : named(METHODS, method);
}

function PaidForm({ payout, onDone }: { payout: Payout; onDone: () => void }): ReactNode {
  const { refunds } = useDesk();
  const record = async (entry: Entries): Promise<void> => {
    const reference = entry('reference');
    try {
      await refunds.recordManualPayout(payout.refundId, {
        payoutId: payout.id,
        reference,
        checkedWithGateway: entry('checked') ? true : undefined,
      });
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      const first = error.problem.refund?.payouts.find(({ id, state }) => id === payout.id && state === 'paid');
      if (!first) throw error;
      const who = error.problem.by ? `${error.problem.by.name}${t('，', ', ')}` : '';
      throw new Objection(
        t(
          `这笔款项已经付过了（${who}凭证号 ${first.reference}），您的 ${reference} 没有登记。如果您也转了账，客户就收到了两笔，请立即联系财务。`,
          `This has already been paid (${who}reference ${first.reference}), so your ${reference} was not recorded. If you made a transfer too, the customer has been paid twice: tell finance now.`,
        ),
      );
    }
  };
  return (
    <Form submit={t('确认登记', 'Record payment')} onDone={onDone} send={record}>
      <div className="inset">
        <Sum
          look="item"
          label={`${payout.orderId} · ${payoutName(payout)}`}
          amount={money(payout.amount, payout.currency)}
        />
      </div>
      <Input
        label={t('凭证号', 'Reference')}
        hint={t('如银行流水号或转账单号。', 'Such as the bank’s number for the transfer.')}
        name="reference"
        maxLength={200}
        data-first
      />
      {payout.state === 'declined' && (
        <Check
          name="checked"
          required
          label={t(
            '我已在支付渠道核实，这笔退款不会再成功。',
            'I have checked at the gateway that this payout can never go through.',
          )}
        />
      )}
    </Form>
  );
}

/** The dialog belongs to the list, not to a row, so that it stays when a colleague records the same payout. */
export function usePayingByHand(): { button: (payout: Payout) => ReactNode; dialog: ReactNode } {
  const { role } = useMe();
  const [open, setOpen] = useState<Payout>();
  const title = t('登记已打款', 'Mark as paid');
  const close = (): void => setOpen(undefined);
  return {
    button: (payout) =>
      role !== 'agent' &&
      ['manual', 'failed', 'declined'].includes(payout.state) && (
        <Button onClick={() => setOpen(payout)}>{title}</Button>
      ),
    dialog: open && (
      <Dialog title={title} onClose={close}>
        <PaidForm payout={open} onDone={close} />
      </Dialog>
    ),
  };
}

export function PayoutsCard({ refund: { payouts, sandbox } }: { refund: Refund }): ReactNode {
  const byHand = usePayingByHand();
  if (payouts.length === 0) return null;
  return (
    <Card title={t('打款', 'Payouts')} aside={sandbox && <Badge tone="warn">{t('沙箱', 'Sandbox')}</Badge>}>
      {payouts.map((payout) => (
        <div key={payout.id} className="quote">
          <div className="row">
            <span className="grow">{payoutName(payout)}</span>
            {payout.method !== 'coupon' && <span className="amount">{money(payout.amount, payout.currency)}</span>}
            <PayoutBadge payout={payout} />
          </div>
          {payout.reference && (
            <small>
              {t('凭证号', 'Reference')} {payout.reference}
            </small>
          )}
          {byHand.button(payout)}
        </div>
      ))}
      {byHand.dialog}
    </Card>
  );
}

export function AttentionNotice({ id, cause, code }: { id: string; cause: string; code?: string }): ReactNode {
  const { refunds } = useDesk();
  const remedy = useAction(async (stopped: boolean | null) => {
    const { attention } = await (stopped === null ? refunds.retry(id) : refunds.recordStop(id, stopped));
    if (attention?.cause === cause) throw new Objection(t('已重试，但再次失败。', 'It was retried, and failed again.'));
  });

  return (
    <>
      <Notice tone="bad">
        <div className="heading">
          <div>
            <strong>{named(CAUSES, cause)}</strong>
            <p>{named(REMEDIES, cause)}</p>
            {code && cause === 'payout_declined' && (
              <p>
                {t('渠道返回：', 'The gateway’s answer: ')}
                {code}
              </p>
            )}
          </div>
          {cause === 'stop_unconfirmed' ? (
            <div className="row">
              <Button disabled={remedy.isPending} onClick={() => remedy.send(false)}>
                {t('已经发出', 'It had shipped')}
              </Button>
              <Button disabled={remedy.isPending} onClick={() => remedy.send(true)}>
                {t('已拦截，退款', 'Stopped, so refund it')}
              </Button>
            </div>
          ) : (
            cause !== 'manual_payout' && (
              <Button icon={RotateCw} busy={remedy.isPending} onClick={() => remedy.send(null)}>
                {t('重试', 'Retry')}
              </Button>
            )
          )}
        </div>
      </Notice>
      <Failure error={remedy.error} />
    </>
  );
}
