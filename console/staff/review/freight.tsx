import type { ReactNode } from 'react';
import type { Review } from '../../../api/client.ts';
import { Photo } from '../../refund/photos.tsx';
import { Card } from '../../ui/controls.tsx';
import { Choices, Form, TextArea } from '../../ui/forms.tsx';
import { useDesk } from '../../ui/requests.ts';
import { Notice } from '../../ui/states.tsx';
import { named, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { BARS } from '../../wording/staff.ts';
import { useMe } from '../signed-in.ts';

export function FreightDecision({ review: { refund, cannotDecideFreight } }: { review: Review }): ReactNode {
  const desk = useDesk();
  const me = useMe();
  const { id, freightClaim: claim, quote } = refund;
  if (claim?.state !== 'awaiting_approval' || !quote) return null;
  return (
    <Card
      title={t('运费报销待审批', 'Postage claim to decide')}
      aside={<strong className="amount">{money(claim.amount, quote.currency)}</strong>}
    >
      <Photo refundId={id} evidenceId={claim.evidenceId} name={t('运费凭证', 'The receipt')} />
      {!cannotDecideFreight ? (
        <Form
          submit={t('提交决定', 'Save decision')}
          send={(entry) =>
            desk.refunds.decideFreight(id, {
              supervisor: me.id,
              verdict: entry('verdict') === 'approve' ? 'approve' : 'reject',
              note: entry('note'),
            })
          }
        >
          <Choices
            label={t('是否报销', 'Decision')}
            name="verdict"
            options={[
              ['approve', t('同意报销', 'Pay it')],
              ['reject', t('不予报销', 'Do not pay it')],
            ]}
          />
          <TextArea
            label={t('不予报销时给客户的说明（选填）', 'Note to the customer, if it is not paid (optional)')}
            name="note"
            rows={2}
            required={false}
          />
        </Form>
      ) : (
        <Notice tone="neutral">{named(BARS, cannotDecideFreight)}</Notice>
      )}
    </Card>
  );
}
