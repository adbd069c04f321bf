import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { AuditEvent, ConversationMessage, Order, Review } from '../../../api/client.ts';
import { Sum } from '../../refund/quote-card.tsx';
import { StatusBadge } from '../../refund/status-badge.tsx';
import { Timeline } from '../../refund/timeline.tsx';
import { Badge, Card, Facts } from '../../ui/controls.tsx';
import { Bubble, Scroller } from '../../ui/messages.tsx';
import { useDesk } from '../../ui/requests.ts';
import { Loaded } from '../../ui/states.tsx';
import { useTranscript } from '../../ui/transcript.ts';
import { wordsFor } from '../../wording/history.ts';
import { listed, named, type Phrase, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { FEES, gistOf, ORDER_STATUSES, PAID_BY } from '../../wording/refunds.ts';
import { dateAndTime, day } from '../../wording/time.ts';
import { useNames } from '../signed-in.ts';

const FLAGS: Record<Order['flags'][number], Phrase> = {
  flash_sale: ['秒杀', 'Flash sale'],
  suspicious: ['可疑', 'Suspicious'],
  disputed: ['有争议', 'Disputed'],
  payment_unconfirmed: ['货款待确认', 'Payment unconfirmed'],
};

const DISPUTES: Record<string, Phrase> = {
  open: ['处理中', 'open'],
  won: ['商家胜诉', 'won'],
  lost: ['已被扣回', 'lost'],
};

export function OrderCard({ order }: { order: Order }): ReactNode {
  const { orders } = useDesk();
  const disputes = useQuery({ queryKey: ['disputes', order.id], queryFn: () => orders.disputes(order.id) });
  const show = (amount: number): string => money(amount, order.currency);
  return (
    <Card
      title={t(`订单 ${order.id}`, `Order ${order.id}`)}
      aside={<Badge>{named(ORDER_STATUSES, order.status)}</Badge>}
    >
      <div className="quote">
        {order.lines.map(({ id, name, quantity, unitPrice, tax = 0, status }) => (
          <Sum
            key={id}
            label={`${name} × ${quantity}${status ? ` · ${named(ORDER_STATUSES, status)}` : ''}`}
            amount={show(unitPrice * quantity + tax)}
          />
        ))}
        {order.shippingFee > 0 && <Sum look="minor" label={t('运费', 'Shipping')} amount={show(order.shippingFee)} />}
        {order.fees?.map(({ id, kind, amount }) => (
          <Sum
            key={id}
            look="minor"
            label={named(FEES, kind, [`其他费用（${kind}）`, `Fee (${kind})`])}
            amount={show(amount)}
          />
        ))}
        {order.discounts.map(({ id, amount, on }) => (
          <Sum
            key={id}
            look="minor"
            label={on === 'shipping' ? t('运费优惠', 'Discount on shipping') : t('优惠', 'Discount')}
            amount={show(-amount)}
          />
        ))}
      </div>
      <Facts
        rows={[
          [
            t('支付', 'Paid'),
            listed(order.payments.map(({ method, amount }) => `${named(PAID_BY, method)} ${show(amount)}`)),
          ],
          [t('下单', 'Placed'), dateAndTime(order.placedAt)],
          [t('签收', 'Delivered'), order.deliveredAt && dateAndTime(order.deliveredAt)],
          [t('发货运单', 'Shipment'), order.shipment && `${order.shipment.carrier} ${order.shipment.trackingNumber}`],
          [t('市场', 'Market'), order.market],
          [t('发票', 'Invoice'), order.invoice?.number],
          [
            t('拒付', 'Chargebacks'),
            listed(
              disputes.data?.items.map(
                ({ id, amount, state }) => `${id} ${show(amount)} · ${named(DISPUTES, state)}`,
              ) ?? [],
            ),
          ],
          [t('标记', 'Flags'), listed(order.flags.map((flag) => named(FLAGS, flag)))],
        ]}
      />
    </Card>
  );
}

export function CustomerCard({ review: { customer, earlierRefunds } }: { review: Review }): ReactNode {
  return (
    <Card title={t('客户与历史退款', 'Customer and earlier refunds')}>
      <Facts
        rows={[
          [t('客户编号', 'Customer'), customer.id],
          [t('等级', 'Tier'), customer.tier],
          [t('标签', 'Tags'), listed(customer.tags ?? [])],
          [t('电话', 'Phone'), customer.phone],
          [t('邮箱', 'E-mail'), customer.email],
        ]}
      />
      {earlierRefunds.length === 0 ? (
        <small>{t('这位客户没有其他退款。', 'This customer has no other refunds.')}</small>
      ) : (
        <ul className="picks compact">
          {earlierRefunds.map(({ id, orderId, createdAt, ...row }) => (
            <li key={id}>
              <Link href={`/refunds/${id}`}>
                <span className="grow">
                  <span className="clip">{orderId ?? id}</span>
                  <small>{day(createdAt)}</small>
                </span>
                <span className="amount">{gistOf(row)}</span>
                <StatusBadge of={row} forStaff />
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

const SPEAKERS: Record<string, Phrase> = { customer: ['客户', 'Customer'], staff: ['人工客服', 'Staff'] };

export function Said({
  messages,
}: {
  messages: readonly (Pick<ConversationMessage, 'id' | 'text' | 'createdAt'> & { author: string })[];
}): ReactNode {
  if (messages.length === 0) return <p className="aside-line">{t('还没有消息', 'No messages yet')}</p>;
  return messages.map(({ id, author, text, createdAt }) =>
    author === 'system' ? (
      <p key={id} className="aside-line">
        {text}
      </p>
    ) : (
      <Bubble
        key={id}
        own={author !== 'customer'}
        caption={`${named(SPEAKERS, author, ['助手', 'Assistant'])} · ${dateAndTime(createdAt)}`}
        text={text}
      />
    ),
  );
}

export function TranscriptCard({ review: { refund, thread } }: { review: Review }): ReactNode {
  const transcript = useTranscript(refund.conversationId);
  const title = t('对话记录', 'Transcript');
  return (
    <Card title={title} flush>
      <Scroller label={title}>
        <Loaded query={transcript}>{({ items }) => <Said messages={refund.conversationId ? items : thread} />}</Loaded>
      </Scroller>
    </Card>
  );
}

export function HistoryCard({ review: { refund } }: { review: Review }): ReactNode {
  const desk = useDesk();
  const names = useNames();
  const audit = useQuery({
    queryKey: ['audit', refund.id, refund.version],
    // A command that an ended refund refuses leaves its version as it was.
    refetchInterval: 15_000,
    queryFn: () => desk.refunds.audit(refund.id),
    placeholderData: (before) => before,
  });
  const by = ({ event, data, actor }: AuditEvent): string =>
    event === 'decided' ? names.staff(String(data.supervisor)) : names.actor(actor);
  return (
    <Card title={t('处理记录', 'History')}>
      <Loaded query={audit}>
        {({ items }) => (
          <Timeline
            moments={items
              .map((entry) => ({
                id: entry.id,
                at: entry.at,
                text: wordsFor(entry, refund.quote?.kind),
                by: by(entry),
              }))
              .filter(({ text }) => text)}
          />
        )}
      </Loaded>
    </Card>
  );
}
