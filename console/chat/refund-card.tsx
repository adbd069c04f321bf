import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Refund } from '../../api/client.ts';
import { NextSteps } from '../refund/next-steps.tsx';
import { Photos } from '../refund/photos.tsx';
import { MoneyNotices, ReplacementFacts } from '../refund/progress.tsx';
import { QuoteCard } from '../refund/quote-card.tsx';
import { RestOfParcel, ReturnFacts, ReturnInstructions } from '../refund/return-details.tsx';
import { StatusBadge } from '../refund/status-badge.tsx';
import { Stages, Timeline } from '../refund/timeline.tsx';
import { Button, Dialog } from '../ui/controls.tsx';
import { useDesk } from '../ui/requests.ts';
import { Loaded, Loading, Notice } from '../ui/states.tsx';
import { listed, named, t } from '../wording/language.ts';
import { gistOf, KINDS, sendsGoods } from '../wording/refunds.ts';

function History({ refund }: { refund: Refund }): ReactNode {
  const desk = useDesk();
  const thread = useQuery({
    queryKey: ['history', refund.id, refund.version],
    queryFn: () => desk.refunds.thread(refund.id),
  });
  return (
    <Loaded query={thread}>
      {({ items }) => (
        <Timeline
          moments={items.map(({ id, createdAt, text, author }) => ({
            id,
            at: createdAt,
            text,
            by: author === 'customer' ? t('我', 'You') : undefined,
          }))}
        />
      )}
    </Loaded>
  );
}

function isPaidOrPaying({ status, return: trip }: Refund): boolean {
  return ['paying', 'awaiting_dispatch', 'completed'].includes(status) || trip?.paidInAdvance === true;
}

/** News that comes this soon after a card was touched is taken for the result of that. */
const RESULT_WITHIN_MS = 60_000;

interface RefundCardProps {
  refund: Refund;
  /** What it follows in the chat. The words about a change can come after the change itself. */
  after?: string;
  onMoved: () => void;
}

export function RefundCard({ refund, after, onMoved }: RefundCardProps): ReactNode {
  const desk = useDesk();
  const [history, setHistory] = useState(false);
  const { id, customerId, orderId, quote, status } = refund;
  const order = useQuery({
    queryKey: ['order', orderId, quote?.id],
    queryFn: () => (orderId && quote ? desk.customers.order(customerId, orderId) : null),
    staleTime: Number.POSITIVE_INFINITY,
    meta: { fixed: true },
  });
  const touchedAt = useRef(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: news is what moves a card to the end of the chat
  useEffect(() => {
    if (Date.now() - touchedAt.current < RESULT_WITHIN_MS) onMoved();
  }, [status, refund.reply, after]);
  const touch = (): void => {
    touchedAt.current = Date.now();
  };
  const deciding = status === 'awaiting_confirmation';
  const figures =
    quote && (order.isPending ? <Loading /> : <QuoteCard refund={refund} quote={quote} order={order.data} />);
  const sends = sendsGoods(quote?.kind);
  const asked = quote?.kind ?? (refund.remedy === 'refund' ? undefined : refund.remedy);
  const priceDrop = asked === 'compensation' && refund.reason === 'price_drop';
  const kind = priceDrop ? t('价保', 'Price protection') : named(KINDS, asked ?? '', ['退款申请', 'Refund request']);
  const number = sends ? t(`售后单号 ${id}`, `Request number ${id}`) : t(`退款单号 ${id}`, `Refund number ${id}`);
  const title = deciding && refund.counterOffer ? t('专员提出的新方案', 'A new offer') : kind;
  return (
    <article
      className="card refund-card"
      aria-label={refund.remedy === 'refund' ? t(`退款 ${id}`, `Refund ${id}`) : `${kind} ${id}`}
      onClickCapture={touch}
      onChangeCapture={touch}
    >
      <header className="spread">
        <div className="grow">
          <h2>{title}</h2>
          {orderId && <small>{t(`订单 ${orderId}`, `Order ${orderId}`)}</small>}
        </div>
        <StatusBadge of={refund} />
      </header>
      {!deciding && <Stages refund={refund} />}
      {deciding || quote?.outcome === 'refused'
        ? figures
        : quote && (
            <details className="breakdown">
              <summary>
                <span className="grow">
                  {sends ? t('新商品', 'You get') : t(refund.remedy === 'refund' ? '退款明细' : '明细', 'Breakdown')}
                </span>
                <strong className={sends ? 'clip' : 'amount'}>
                  {sends ? listed(quote.outbound.map(({ name }) => name)) : gistOf(quote)}
                </strong>
              </summary>
              {figures}
            </details>
          )}
      {deciding && quote?.outcome === 'review' && !refund.decisions.some(({ quoteId }) => quoteId === quote.id) && (
        <Notice>
          {sends
            ? t('确认后需专员复核，通过后才会办理。', 'Once you confirm, a specialist reviews it before it goes ahead.')
            : t('确认后需专员复核，通过后才会退款。', 'Once you confirm, a specialist reviews it before it is paid.')}
        </Notice>
      )}
      {deciding && <RestOfParcel refund={refund} />}
      <MoneyNotices refund={refund} />
      {refund.sandbox && Boolean(quote?.total) && !refund.hold && isPaidOrPaying(refund) && (
        <Notice tone="warn">{t('沙箱退款，不涉及真实资金。', 'A sandbox refund: no real money moves.')}</Notice>
      )}
      <ReturnInstructions refund={refund} />
      <ReturnFacts refund={refund} />
      <ReplacementFacts refund={refund} />
      <Photos refund={refund} />
      <NextSteps
        refund={refund}
        extra={
          !deciding && (
            <Button look="quiet" onClick={() => setHistory(true)}>
              {t('处理记录', 'Timeline')}
            </Button>
          )
        }
      />
      {history && (
        <Dialog title={t('处理记录', 'Timeline')} onClose={() => setHistory(false)}>
          <small>{number}</small>
          <History refund={refund} />
        </Dialog>
      )}
    </article>
  );
}
