import { useQuery } from '@tanstack/react-query';
import { CircleCheck, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AttentionGroup, ManualPayout, RetryOutcome } from '../../api/client.ts';
import { useAction } from '../ui/action.ts';
import { Badge, Button, Card } from '../ui/controls.tsx';
import { Paged } from '../ui/paged.tsx';
import { LIVE, useDesk } from '../ui/requests.ts';
import { Empty, Failure, Loaded, Notice } from '../ui/states.tsx';
import { counted, named, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { CAUSES, REMEDIES } from '../wording/staff.ts';
import { age } from '../wording/time.ts';
import { RefundLink, Screen } from './layout.tsx';
import { type Column, Table } from './lists.tsx';
import { PayoutBadge, payoutName, usePayingByHand } from './review/remedies.tsx';
import { refundColumns } from './search.tsx';
import { useMe } from './signed-in.ts';

function ManualPayouts(): ReactNode {
  const { queues } = useDesk();
  const byHand = usePayingByHand();
  const columns: Column<ManualPayout>[] = [
    [t('退款单号', 'Refund'), ({ refundId }) => <RefundLink id={refundId} />],
    [t('订单', 'Order'), ({ orderId }) => orderId],
    [t('客户', 'Customer'), ({ customerName, customerId }) => customerName ?? customerId],
    [t('金额', 'Amount'), ({ amount, currency }) => <span className="amount">{money(amount, currency)}</span>, 'end'],
    [t('款项', 'Route'), payoutName],
    [t('状态', 'State'), (payout) => <PayoutBadge payout={payout} />],
    ['', byHand.button, 'end'],
  ];
  return (
    <Card title={t('待财务打款', 'For finance to pay')} flush>
      <Paged
        live
        queryKey={['manual-payouts']}
        read={(cursor) => queues.manualPayouts({ cursor })}
        empty={<Empty icon={CircleCheck} title={t('没有需要人工打款的款项', 'Nothing to pay by hand')} />}
      >
        {(items) => <Table columns={columns} rows={items} keyOf={({ id }) => id} />}
      </Paged>
      {byHand.dialog}
    </Card>
  );
}

function Retried({ retried, failed, working, remaining }: RetryOutcome): ReactNode {
  const through = retried - failed - working;
  const parts = [
    t(`已重试 ${retried} 笔。`, `Retried ${counted(retried, '', 'refund')}.`),
    through > 0 && t(`${through} 笔已恢复。`, `${through} got through.`),
    failed > 0 && t(`${failed} 笔再次失败，仍需处理。`, `${failed} failed again.`),
    working > 0 &&
      t(
        `${working} 笔仍在进行，如再失败会回到下方。`,
        `${working} had no result yet; any that fail will be back below.`,
      ),
    remaining > 0 && t(`还有 ${remaining} 笔，请再点一次。`, `Press again for the other ${remaining}.`),
  ];
  return (
    <Notice tone={failed > 0 ? 'bad' : working > 0 || retried === 0 ? 'info' : 'good'} role="status">
      {parts.filter(Boolean).join(t('', ' '))}
    </Notice>
  );
}

export function AttentionPage(): ReactNode {
  const { queues } = useDesk();
  const paysByHand = useMe().role !== 'agent';
  const groups = useQuery({ ...LIVE, queryKey: ['attention'], queryFn: () => queues.attention() });
  const retry = useAction((cause: AttentionGroup['cause']) => queues.retryAll(cause));
  const group = ({ cause, count, retryable, items }: AttentionGroup): ReactNode => (
    <Card key={cause} flush>
      <header className="heading">
        <div>
          <div className="row">
            <h2>{named(CAUSES, cause)}</h2>
            <Badge tone="bad">{counted(count, '笔', 'refund')}</Badge>
          </div>
          <small>{named(REMEDIES, cause)}</small>
        </div>
        {retryable && (
          <Button
            look="primary"
            icon={RotateCw}
            busy={retry.isPending && retry.input === cause}
            onClick={() => retry.send(cause)}
          >
            {t('全部重试', 'Retry all')}
          </Button>
        )}
      </header>
      <Table
        columns={[...refundColumns(), [t('已等待', 'Waiting'), ({ statusSince }) => age(statusSince), 'end']]}
        rows={items}
        keyOf={({ id }) => id}
      />
    </Card>
  );
  return (
    <Screen
      title={t('异常处理', 'Needs attention')}
      hint={t(
        '这些退款已暂停，处理后会从中断处继续。',
        'These refunds have paused, and carry on from where they stopped.',
      )}
    >
      <Failure error={retry.error} />
      {retry.output && <Retried {...retry.output} />}
      <Loaded query={groups}>
        {({ items }) =>
          items.length === 0 ? (
            <Card flush>
              <Empty icon={CircleCheck} title={t('没有卡住的退款', 'No refund is stuck')} />
            </Card>
          ) : (
            items.filter(({ cause }) => !(paysByHand && cause === 'manual_payout')).map(group)
          )
        }
      </Loaded>
      {paysByHand && <ManualPayouts />}
    </Screen>
  );
}
