import { type ReactNode, useState } from 'react';
import type { PaymentMethod, Quote, Refund } from '../../../api/client.ts';
import { ReplacementFacts } from '../../refund/progress.tsx';
import { Sum } from '../../refund/quote-card.tsx';
import { Button, Card, Dialog } from '../../ui/controls.tsx';
import { Choices, Form, Input, optionsOf } from '../../ui/forms.tsx';
import { useDesk } from '../../ui/requests.ts';
import { t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { PAID_BY } from '../../wording/refunds.ts';
import { DispatchForm, Goods } from '../parcel-forms.tsx';

function BalanceForm({
  refund,
  quote,
  late,
  onDone,
}: {
  refund: Refund;
  quote: Quote;
  late: boolean;
  onDone: () => void;
}): ReactNode {
  const { refunds } = useDesk();
  return (
    <Form
      submit={t('确认已收到差价', 'Confirm that it was paid')}
      onDone={onDone}
      send={(entry) =>
        refunds.recordBalance(refund.id, {
          method: entry('method') as PaymentMethod,
          amount: quote.due,
          reference: entry('reference') || undefined,
        })
      }
    >
      <div className="inset">
        <Sum
          look="item"
          label={t(`订单 ${refund.orderId}`, `Order ${refund.orderId}`)}
          amount={money(quote.due, quote.currency)}
        />
      </div>
      <p>
        {late
          ? t(
              '这笔换货已不再等待差价，登记后这笔钱会退回客户。',
              'This exchange no longer waits for it, so what you record is paid back to the customer.',
            )
          : t(
              '请先核实款项已到账。登记后换货继续办理。',
              'Check first that the money is in. The exchange then goes on.',
            )}
      </p>
      <Choices label={t('支付方式', 'Paid by')} name="method" options={optionsOf(PAID_BY)} />
      <Input
        label={t('支付单号', 'Payment reference')}
        hint={t(
          '没有单号，退回差价时只能由财务人工打款。',
          'Without it, finance has to pay it back by hand if the exchange falls through.',
        )}
        name="reference"
        maxLength={128}
        // Only a new reference tells a second payment from the first.
        required={late}
      />
    </Form>
  );
}

/** What goes out, and the two things that staff record about it. The warehouse is shown no quote, so no balance. */
export function ReplacementCard({ refund }: { refund: Refund }): ReactNode {
  const [open, setOpen] = useState<'balance' | 'late' | 'dispatch'>();
  const { id, orderId, status, quote, replacement, attention } = refund;
  if (!replacement) return null;
  const close = (): void => setOpen(undefined);
  const awaited = status === 'awaiting_payment';
  const wasAsked = replacement.balances.length > 0 || replacement.state === 'cancelled';
  const unanswered = attention?.cause === 'replacement_failed' && replacement.state === 'releasing';
  const [dispatch, balance] = [t('登记发货', 'Record dispatch'), t('登记差价', 'Record the difference')];
  return (
    <Card title={t('发给客户的商品', 'What goes to the customer')}>
      <Goods lines={replacement.lines} />
      <ReplacementFacts refund={refund} />
      {(status === 'awaiting_dispatch' || unanswered) && (
        <Button look={unanswered ? 'plain' : 'primary'} onClick={() => setOpen('dispatch')}>
          {dispatch}
        </Button>
      )}
      {quote && quote.due > 0 && (awaited || wasAsked) && (
        <Button look={awaited ? 'primary' : 'quiet'} onClick={() => setOpen(awaited ? 'balance' : 'late')}>
          {awaited ? balance : t('登记迟付或重复支付的差价', 'Record a late or second payment')}
        </Button>
      )}
      {open && (
        <Dialog title={open === 'dispatch' ? dispatch : balance} onClose={close}>
          {open === 'dispatch' ? (
            <DispatchForm due={{ refundId: id, orderId: orderId ?? '', outbound: replacement.lines }} onDone={close} />
          ) : (
            quote && <BalanceForm refund={refund} quote={quote} late={open === 'late'} onDone={close} />
          )}
        </Dialog>
      )}
    </Card>
  );
}
