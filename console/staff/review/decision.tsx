import { type ReactNode, useState } from 'react';
import type { Decision, Quote, Review } from '../../../api/client.ts';
import { Sum } from '../../refund/quote-card.tsx';
import { Button, Dialog } from '../../ui/controls.tsx';
import { amountFrom, Check, type Entries, Form, MoneyInput, TextArea } from '../../ui/forms.tsx';
import { useDesk } from '../../ui/requests.ts';
import { Notice } from '../../ui/states.tsx';
import { named, type Phrase, t } from '../../wording/language.ts';
import { decimal, money } from '../../wording/money.ts';
import { hasStatus, Objection } from '../../wording/problems.ts';
import { gistOf, sendsGoods } from '../../wording/refunds.ts';
import { BARS, VERDICTS } from '../../wording/staff.ts';
import { useMe, useNames } from '../signed-in.ts';
import { awaitsGoods, onApproval, onCancelling, onCounter } from './consequences.ts';
import { useShortcuts } from './shortcuts.ts';

type Verdict = Decision['verdict'];

const TITLES: Record<Verdict, Phrase> = {
  approve: ['批准退款', 'Approve refund'],
  counter: ['提出新方案', 'Make a counter-offer'],
  reject: ['驳回申请', 'Reject request'],
};

const APPROVALS: Record<string, Phrase> = {
  compensation: ['批准补偿', 'Approve compensation'],
  exchange: ['批准换货', 'Approve exchange'],
  reship: ['批准补发', 'Approve reship'],
};

function titleOf(verdict: Verdict, { kind }: Quote): string {
  return named(verdict === 'approve' ? APPROVALS : {}, kind ?? '', TITLES[verdict]);
}

interface DecisionProps {
  review: Review;
  onDecided?: (outcome: string) => void;
}

function DecisionForm({
  review,
  verdict,
  quote,
  onDecided,
}: DecisionProps & { verdict: Verdict; quote: Quote }): ReactNode {
  const desk = useDesk();
  const me = useMe();
  const names = useNames();
  const { refund, inspection, maxCounter, customer } = review;
  const show = (amount: number): string => money(amount, quote.currency);
  const mayReturn = awaitsGoods(review);

  const counterOf = (entry: Entries): Pick<Decision, 'amount' | 'requireReturn'> => {
    const amount = amountFrom(entry('amount'), quote.currency);
    if (maxCounter !== null && amount > maxCounter)
      throw new Objection(t(`最多可退 ${show(maxCounter)}。`, `The most that can be refunded is ${show(maxCounter)}.`));
    return { amount, requireReturn: mayReturn ? entry('return') !== '' : undefined };
  };
  const send = async (entry: Entries): Promise<void> => {
    const decision = {
      verdict,
      supervisor: me.id,
      quoteId: quote.id,
      note: entry('note') || undefined,
      ...(verdict === 'counter' && counterOf(entry)),
    };
    try {
      await desk.refunds.decide(refund.id, decision);
    } catch (error) {
      const first =
        hasStatus(error, 409) && error.problem.refund?.decisions.find(({ quoteId }) => quoteId === quote.id);
      if (!first) throw error;
      if (first.supervisor === me.id) {
        if (first.verdict === verdict && first.amount === decision.amount) return;
        const what = named(VERDICTS, first.verdict);
        throw new Objection(
          t(
            `您之前的决定已经生效（${what}），不能再更改。`,
            `You have already ${what.toLowerCase()} it, and that stands.`,
          ),
        );
      }
      const [who, what] = [names.staff(first.supervisor), named(VERDICTS, first.verdict)];
      throw new Objection(
        t(
          `${who}先一步处理了这笔退款（${what}），您的决定没有生效。`,
          `${who} got there first and ${what.toLowerCase()} it. Your decision was not applied.`,
        ),
      );
    }
  };
  const suggested = inspection?.arrivedValue ? decimal(inspection.arrivedValue, quote.currency) : undefined;
  const shownToCustomer = t('客户会看到这段说明。', 'The customer will read this.');
  return (
    <Form
      submit={titleOf(verdict, quote)}
      look={verdict === 'reject' ? 'danger' : 'primary'}
      focusSubmit={verdict === 'approve'}
      send={send}
      onDone={() => onDecided?.(`${named(VERDICTS, verdict)} · ${refund.orderId}`)}
    >
      <div className="inset">
        <Sum look="item" label={`${customer.name ?? customer.id} · ${refund.orderId}`} amount={gistOf(quote)} />
        {quote.outbound.map(({ sku, name, quantity }) => (
          <Sum key={sku} label={name} amount={`× ${quantity}`} />
        ))}
      </div>
      {verdict === 'approve' && onApproval(review, quote).map((sentence) => <p key={sentence}>{sentence}</p>)}
      {verdict === 'counter' && (
        <>
          <MoneyInput
            label={t(quote.kind === 'compensation' ? '补偿金额' : '退款金额', 'Amount')}
            name="amount"
            currency={quote.currency}
            defaultValue={suggested}
            hint={
              maxCounter === null
                ? undefined
                : t(
                    `最多 ${show(maxCounter)}。客户接受后无需再次审批。`,
                    `At most ${show(maxCounter)}. If the customer accepts, it needs no second approval.`,
                  )
            }
            data-first
          />
          {mayReturn && <Check label={t('需要退回商品', 'The goods must come back')} name="return" defaultChecked />}
          {onCounter(review, quote).map((sentence) => (
            <small key={sentence}>{sentence}</small>
          ))}
          <TextArea label={t('说明（选填）', 'Note (optional)')} hint={shownToCustomer} name="note" required={false} />
        </>
      )}
      {verdict === 'reject' && (
        <TextArea label={t('驳回原因', 'Why it is rejected')} hint={shownToCustomer} name="note" data-first />
      )}
      {verdict === 'reject' && sendsGoods(quote.kind) && <p>{onCancelling(review)}</p>}
      {verdict === 'reject' && refund.return?.received && (
        <p>
          {t(
            '仓库收到的商品将寄还客户，仓库会收到工单。',
            'What reached the warehouse will go back to the customer. The warehouse gets a ticket for it.',
          )}
        </p>
      )}
    </Form>
  );
}

export function DecisionButtons({ review, onDecided }: DecisionProps): ReactNode {
  // The quote is held from the moment of opening, so that a newer one is never decided unseen.
  const [open, setOpen] = useState<{ verdict: Verdict; quote: Quote }>();
  const {
    refund: { status, quote },
    cannotDecide,
  } = review;
  const waiting = status === 'awaiting_approval';
  const begin = (verdict: Verdict) => (): void =>
    setOpen(waiting && quote && !cannotDecide ? { verdict, quote } : undefined);
  useShortcuts({ a: begin('approve'), c: begin('counter'), r: begin('reject') });
  return (
    <>
      {waiting && cannotDecide && <Notice tone="neutral">{named(BARS, cannotDecide)}</Notice>}
      {waiting && !cannotDecide && (
        <div className="row verdicts">
          <Button aria-keyshortcuts="R" onClick={begin('reject')}>
            {t('驳回', 'Reject')}
            <kbd aria-hidden>R</kbd>
          </Button>
          <Button aria-keyshortcuts="C" onClick={begin('counter')}>
            {t('协商', 'Counter')}
            <kbd aria-hidden>C</kbd>
          </Button>
          <Button look="primary" aria-keyshortcuts="A" onClick={begin('approve')}>
            {t('批准', 'Approve')}
            <kbd aria-hidden>A</kbd>
          </Button>
        </div>
      )}
      {open && (
        <Dialog title={titleOf(open.verdict, open.quote)} onClose={() => setOpen(undefined)}>
          <DecisionForm
            review={review}
            {...open}
            onDecided={(outcome) => {
              setOpen(undefined);
              onDecided?.(outcome);
            }}
          />
        </Dialog>
      )}
    </>
  );
}
