import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Ticket } from '../../../api/client.ts';
import { Card, Facts } from '../../ui/controls.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { LIVE, useDesk } from '../../ui/requests.ts';
import { Loaded, Notice } from '../../ui/states.tsx';
import { listed, named, type Phrase, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { PAID_BY } from '../../wording/refunds.ts';
import { PAYOUT_STATES } from '../../wording/staff.ts';
import { dateAndTime, day } from '../../wording/time.ts';
import { PayoutsCard } from '../review/remedies.tsx';
import { ReplacementCard } from '../review/replacement.tsx';
import { fieldsOf, textOf } from './particulars.ts';

const SEND: Phrase = [
  '发出下列商品后登记单号。登记后会告知客户，并关闭这张工单。',
  'Send the goods below and record the waybill. That tells the customer, and closes this ticket.',
];

const TO_DO: Record<string, Phrase> = {
  replacement_reserve: [
    '请预留下列商品，先不要发出，然后标记解决。',
    'Set the goods below aside without sending them, then resolve this.',
  ],
  replacement_send: SEND,
  dispatch_overdue: SEND,
  replacement_cancel: [
    '请勿发出下列商品，放回库存后标记解决。如已发出，请告知主管。',
    'Do not send the goods below. Put them back in stock, then resolve this. If they have left, tell a supervisor.',
  ],
  balance_payout: [
    '财务把差价退给客户后，由主管登记凭证号，工单随之关闭。',
    'Once finance has paid the difference back, a supervisor records the reference, which closes this ticket.',
  ],
  chargeback: [
    '请在截止日期前把下列凭证提交给支付渠道或银行，以免客户重复获赔，然后标记解决。',
    'Give the proof below to the gateway or bank before its deadline, so that the customer is not paid twice. Then resolve this.',
  ],
  reverse_invoice: [
    '请在开票系统中红冲，然后标记解决。',
    'Reverse this much of the invoice in your invoicing system, then resolve this.',
  ],
  instant_refund_debt: [
    '系统不会向客户扣款。请联系客户追回款项或商品，然后标记解决。',
    'Nothing is taken from the customer. Ask them for the money or the goods, then resolve this.',
  ],
};

const DEBT_CAUSES: Record<string, Phrase> = {
  not_arrived: ['退货逾期未到仓', 'The goods have not arrived'],
  inspection_failed: ['退货未通过验货', 'The goods failed inspection'],
};

type Rows = [label: string, value: string | undefined][];

function each(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.map(fieldsOf) : [];
}

/** The groups of facts that someone has to carry to another system. */
function factsOf({ kind, details }: Ticket): Rows[] {
  const show = (amount: unknown): string | undefined =>
    typeof amount === 'number' ? money(amount, String(details.currency)) : undefined;
  const when = (at: unknown, as: (at: string) => string): string | undefined =>
    typeof at === 'string' ? as(at) : undefined;
  if (kind === 'instant_refund_debt')
    return [
      [
        [t('待追回', 'To recover'), show(details.amount)],
        [t('原因', 'Why'), named(DEBT_CAUSES, String(details.cause))],
      ],
    ];
  if (kind === 'reverse_invoice')
    return [
      [
        [t('发票号码', 'Invoice'), textOf(details.invoiceNumber)],
        [t('开票日期', 'Issued'), when(details.issuedAt, day)],
        [t('已退金额', 'Paid back'), show(details.amount)],
        [t('其中现金', 'Of which cash'), show(details.cash)],
      ],
    ];
  if (kind !== 'chargeback') return [];
  return [
    [
      [t('拒付编号', 'Chargeback'), textOf(details.disputeId)],
      [t('拒付金额', 'Disputed'), show(details.amount)],
    ],
    ...each(details.payouts).map(
      ({ amount, method, state, key, reference, paidAt }): Rows => [
        [
          t('退款', 'Payout'),
          `${show(amount)} · ${named(PAID_BY, String(method))} · ${named(PAYOUT_STATES, String(state))}`,
        ],
        [t('退款请求号', 'Our key'), textOf(key)],
        [t('凭证号', 'Reference'), textOf(reference)],
        [t('打款时间', 'Paid'), when(paidAt, dateAndTime)],
      ],
    ),
    ...each(details.replacements).map(
      ({ outbound, carrier, trackingNumber }): Rows => [
        [t('换发商品', 'Replacement'), listed(each(outbound).map(({ name, quantity }) => `${name} × ${quantity}`))],
        [t('运单', 'Waybill'), trackingNumber ? `${carrier} ${trackingNumber}` : t('尚未发出', 'Not dispatched yet')],
      ],
    ),
  ];
}

function OnTheCase({ id, Part }: { id: string; Part: typeof PayoutsCard }): ReactNode {
  const { refunds } = useDesk();
  const refund = useQuery({ ...LIVE, queryKey: ['refund', id], queryFn: () => refunds.get(id) });
  return <Loaded query={refund}>{(data) => <Part refund={data} />}</Loaded>;
}

/** For a ticket about a replacement or about money: what is to be done, its particulars, and the means to do it. */
export function TicketWork({ ticket }: { ticket: Ticket }): ReactNode {
  const { kind, status, refundId } = ticket;
  const toDo = named(TO_DO, kind, ['', '']);
  if (!toDo) return null;
  const groups = factsOf(ticket).map((rows) => ({
    rows,
    text: rows.flatMap(([label, value]) => (value ? `${label}: ${value}` : [])).join('\n'),
  }));
  return (
    <>
      {status === 'open' && <Notice>{toDo}</Notice>}
      {groups.length > 0 ? (
        <Card
          title={t('明细', 'Particulars')}
          aside={<CopyButton text={groups.map(({ text }) => text).join('\n\n')} />}
        >
          {groups.map(({ rows, text }) => (
            <div key={text} className="inset">
              <Facts rows={rows} />
            </div>
          ))}
        </Card>
      ) : (
        refundId && <OnTheCase id={refundId} Part={kind === 'balance_payout' ? PayoutsCard : ReplacementCard} />
      )}
    </>
  );
}
