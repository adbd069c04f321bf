import { useQuery } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Refund, Review } from '../../../api/client.ts';
import { NextSteps } from '../../refund/next-steps.tsx';
import { Photos } from '../../refund/photos.tsx';
import { MoneyNotices } from '../../refund/progress.tsx';
import { QuoteCard } from '../../refund/quote-card.tsx';
import { ReturnFacts, ReturnInstructions } from '../../refund/return-details.tsx';
import { StatusBadge } from '../../refund/status-badge.tsx';
import { Stages } from '../../refund/timeline.tsx';
import { Badge, Card, Facts } from '../../ui/controls.tsx';
import { LIVE, useDesk } from '../../ui/requests.ts';
import { Loaded, Notice } from '../../ui/states.tsx';
import { named, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { CONDITIONS, gistOf, KINDS, REASONS } from '../../wording/refunds.ts';
import { TICKET_KINDS, VERDICTS } from '../../wording/staff.ts';
import { dateAndTime } from '../../wording/time.ts';
import { useMe, useNames } from '../signed-in.ts';
import { DecisionButtons } from './decision.tsx';
import { FreightDecision } from './freight.tsx';
import { CustomerCard, HistoryCard, OrderCard, TranscriptCard } from './records.tsx';
import { AttentionNotice, PayoutsCard } from './remedies.tsx';
import { ReplacementCard } from './replacement.tsx';
import { WhyCard } from './why.tsx';

function RequestCard({ review: { refund, openedBy, tickets } }: { review: Review }): ReactNode {
  const names = useNames();
  const links = tickets.map(({ id, kind }) => (
    <Link key={id} href={`/inbox/tickets/${id}`}>
      {named(TICKET_KINDS, kind)}
    </Link>
  ));
  return (
    <Card title={t('申请与凭证', 'Request and evidence')}>
      <Facts
        rows={[
          [t('原因', 'Reason'), refund.reason && named(REASONS, refund.reason)],
          [t('受损比例', 'Share affected'), refund.share && `${refund.share}%`],
          [t('商品状态', 'Condition'), refund.condition && named(CONDITIONS, refund.condition)],
          [t('发起', 'Opened'), `${dateAndTime(refund.createdAt)} · ${names.actor(openedBy)}`],
          [
            t('工单', 'Tickets'),
            links.length > 0 && (
              <span key="tickets" className="row">
                {links}
              </span>
            ),
          ],
          [
            t('照片', 'Photos'),
            refund.evidenceIds.length > 0 ? <Photos key="photos" refund={refund} /> : t('无', 'None'),
          ],
        ]}
      />
    </Card>
  );
}

function LastDecision({ refund: { decisions, quote } }: { refund: Refund }): ReactNode {
  const names = useNames();
  const last = decisions.at(-1);
  if (!last) return null;
  const [who, what] = [names.staff(last.supervisor), named(VERDICTS, last.verdict)];
  const amount = last.verdict === 'counter' && last.amount && quote ? ` · ${money(last.amount, quote.currency)}` : '';
  return (
    <Notice tone={last.verdict === 'approve' ? 'good' : 'neutral'} role="status">
      <strong>
        {t(`${who} ${what}`, `${what} by ${who}`)}
        {amount}
      </strong>{' '}
      · {dateAndTime(last.at)}
      {last.note && <p className="words">{last.note}</p>}
    </Notice>
  );
}

function Details({ review, onDecided }: { review: Review; onDecided?: (outcome: string) => void }): ReactNode {
  const { refund, order, customer } = review;
  const { quote, status, workflowUrl } = refund;
  const me = useMe();
  // Whoever decided cannot speak for the customer, and may only see to the parcel and the photos.
  const decidedIt = refund.decisions.some(({ supervisor }) => supervisor === me.id);
  const actions = refund.actions.filter((action) => !decidedIt || ['pickup', 'shipment', 'evidence'].includes(action));
  const forCustomer = actions.length > 0 && (
    <Card title={t('代客户操作', 'On the customer’s behalf')}>
      <small>
        {t(
          '请先征得客户同意。每项操作都会记在您的名下。',
          'Ask the customer first. Each action is recorded under your name.',
        )}
      </small>
      <ReturnInstructions refund={refund} />
      <NextSteps refund={{ ...refund, actions }} forStaff />
    </Card>
  );
  const customersTurn = ['collecting', 'awaiting_confirmation', 'awaiting_evidence', 'awaiting_return'].includes(
    status,
  );
  return (
    <div className="detail">
      <header className="heading">
        <div>
          <div className="row">
            <h2 className="title">
              {customer.name ?? customer.id}
              {quote?.kind && ` · ${gistOf(quote)}`}
            </h2>
            <StatusBadge of={refund} forStaff />
          </div>
          <small className="row">
            <span className="reference">{refund.id}</span>
            {workflowUrl && (
              <a href={workflowUrl} target="_blank" rel="noreferrer" className="outward">
                {t('在 Temporal 中查看', 'Open in Temporal')}
                <ExternalLink aria-hidden />
              </a>
            )}
          </small>
        </div>
        <DecisionButtons review={review} onDecided={onDecided} />
      </header>
      {refund.attention && <AttentionNotice id={refund.id} {...refund.attention} />}
      <LastDecision refund={refund} />
      <MoneyNotices refund={refund} />
      <div className="columns">
        <div className="stack">
          <FreightDecision review={review} />
          {status === 'awaiting_approval' && <WhyCard review={review} />}
          {customersTurn && forCustomer}
          <ReplacementCard refund={refund} />
          <PayoutsCard refund={refund} />
          <RequestCard review={review} />
          <div className="stack records">
            <TranscriptCard review={review} />
            <HistoryCard review={review} />
          </div>
        </div>
        <div className="stack">
          {quote && (
            <Card
              title={t(refund.remedy === 'refund' ? '退款方案' : '售后方案', 'Quote')}
              aside={quote.kind && <Badge>{named(KINDS, quote.kind)}</Badge>}
            >
              <Stages refund={refund} />
              <QuoteCard refund={refund} quote={quote} order={order} />
              <ReturnFacts refund={refund} />
            </Card>
          )}
          {order && <OrderCard order={order} />}
          <CustomerCard review={review} />
          {!customersTurn && forCustomer}
        </div>
      </div>
    </div>
  );
}

export function RefundScreen({ id, onDecided }: { id: string; onDecided?: (outcome: string) => void }): ReactNode {
  const desk = useDesk();
  const review = useQuery({ ...LIVE, queryKey: ['review', id], queryFn: () => desk.refunds.review(id) });
  return <Loaded query={review}>{(data) => <Details review={data} onDecided={onDecided} />}</Loaded>;
}
