import { useQuery } from '@tanstack/react-query';
import { CircleCheck, MousePointerClick } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, Redirect, useLocation, useRoute } from 'wouter';
import type { RefundSummary } from '../../../api/client.ts';
import { Badge } from '../../ui/controls.tsx';
import { LIVE, useDesk } from '../../ui/requests.ts';
import { Empty, Loaded, Notice } from '../../ui/states.tsx';
import { named, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { GROUNDS, gistOf, KINDS } from '../../wording/refunds.ts';
import { age } from '../../wording/time.ts';
import { Split } from '../layout.tsx';
import { RefundScreen } from './refund-screen.tsx';
import { useShortcuts } from './shortcuts.ts';

interface Waiting {
  key: string;
  refund: RefundSummary;
  amount: string;
  since: string;
  why: string[];
  urgency?: string;
}

export function QueuePage(): ReactNode {
  const { queues, tickets } = useDesk();
  const [, navigate] = useLocation();
  const openId = useRoute('/queue/:id')[1]?.id;
  const [outcome, setOutcome] = useState<string>();
  const queue = useQuery({
    ...LIVE,
    queryKey: ['queue'],
    queryFn: () =>
      Promise.all([
        queues.reviews(),
        queues.freightClaims(),
        tickets.list({ kind: 'approval_request', status: 'open' }),
      ]),
  });
  const [reviews, claims, requests] = queue.data ?? [];
  const waiting: Waiting[] = [
    ...(reviews?.items ?? []).map((refund) => ({
      key: refund.id,
      refund,
      amount: gistOf(refund),
      since: refund.statusSince,
      why: refund.reasons.map((code) => named(GROUNDS, code)),
      urgency: refund.urgency,
    })),
    ...(claims?.items ?? []).map((refund) => ({
      key: `postage-${refund.id}`,
      refund,
      amount: money(refund.amount, refund.currency ?? 'CNY'),
      since: refund.claimedAt,
      why: [t('运费报销', 'Postage claim')],
    })),
  ];
  const ids = [...new Set(waiting.map(({ refund }) => refund.id))];
  const at = ids.indexOf(openId ?? '');
  const go = (id: string | undefined): void => (id ? navigate(`/queue/${id}`) : undefined);
  useShortcuts({ j: () => go(ids[at + 1]), k: () => go(ids[Math.max(0, at - 1)]) });
  const hidden = reviews ? reviews.total - reviews.items.length : 0;

  const list = (
    <Loaded query={queue}>
      {() => (
        <>
          {outcome && (
            <Notice tone="good" role="status">
              {outcome}
            </Notice>
          )}
          {waiting.length === 0 && !requests?.items.length && (
            <Empty
              icon={CircleCheck}
              title={t('没有待审批的退款', 'Nothing to approve')}
              hint={t('新的申请会自动出现在这里。', 'New requests appear here by themselves.')}
            />
          )}
          {waiting.map(({ key, refund, amount, since, why, urgency }) => (
            <Link key={key} href={`/queue/${refund.id}`} className="entry" aria-current={refund.id === openId}>
              <span className="spread">
                <strong className="clip">{refund.customerName ?? refund.customerId}</strong>
                <strong className="amount">{amount}</strong>
              </span>
              <small className="spread">
                <span className="clip">{refund.orderId}</span>
                <span className="amount">{age(since)}</span>
              </small>
              <span className="row">
                {urgency === 'overdue' && <Badge tone="bad">{t('已超时', 'Overdue')}</Badge>}
                {urgency === 'pressing' && <Badge tone="warn">{t('紧急', 'Urgent')}</Badge>}
                {refund.kind === 'compensation' && <Badge tone="info">{t(...KINDS.compensation)}</Badge>}
                {why.map((reason) => (
                  <Badge key={reason}>{reason}</Badge>
                ))}
              </span>
            </Link>
          ))}
          {requests?.items.map(({ id, summary, createdAt }) => (
            <Link key={id} href={`/inbox/tickets/${id}`} className="entry">
              <strong className="clip">{summary}</strong>
              <span className="spread">
                <Badge>{t('员工申请', 'Request from staff')}</Badge>
                <small className="amount">{age(createdAt)}</small>
              </span>
            </Link>
          ))}
          {hidden > 0 && (
            <small className="group">{t(`还有 ${hidden} 笔排在后面`, `${hidden} more are behind these`)}</small>
          )}
        </>
      )}
    </Loaded>
  );
  const keys = (
    <small className="row keys">
      <kbd>J</kbd>
      <kbd>K</kbd>
      {t('切换', 'to move')}
    </small>
  );
  const sideBySide = matchMedia('(min-width: 1001px)').matches;
  return (
    <Split title={t('待审批', 'Approvals')} aside={keys} list={list} open={Boolean(openId)} back="/queue">
      {openId ? (
        <RefundScreen
          key={openId}
          id={openId}
          onDecided={(said) => {
            setOutcome(said);
            navigate('/queue');
          }}
        />
      ) : ids[0] && sideBySide ? (
        <Redirect to={`/queue/${ids[0]}`} replace />
      ) : (
        <Empty
          icon={MousePointerClick}
          title={t('审批所需的信息会显示在这里', 'All that a decision needs will show here')}
        />
      )}
    </Split>
  );
}
