import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { Handover } from '../../../api/client.ts';
import { useAction } from '../../ui/action.ts';
import { Badge, Button, Card, Facts } from '../../ui/controls.tsx';
import { Composer, Scroller } from '../../ui/messages.tsx';
import { LIVE, useDesk } from '../../ui/requests.ts';
import { Failure, Loaded } from '../../ui/states.tsx';
import { useTranscript } from '../../ui/transcript.ts';
import { locale, t } from '../../wording/language.ts';
import { age } from '../../wording/time.ts';
import { RefundLink } from '../layout.tsx';
import { Said } from '../review/records.tsx';
import { useMe, useNames } from '../signed-in.ts';

/** The id stands in until the name is known, or if it cannot be. */
export function useCustomerName(id: string): string {
  const { customers } = useDesk();
  return (
    useQuery({
      queryKey: ['customer', id],
      queryFn: () => customers.get(id),
      staleTime: 300_000,
      meta: { fixed: true },
    }).data?.name ?? id
  );
}

function HandedOver({ chat }: { chat: Handover }): ReactNode {
  const { handovers } = useDesk().conversations;
  const me = useMe();
  const names = useNames();
  const [, navigate] = useLocation();
  const { conversationId: id, owner, status } = chat;
  const transcript = useTranscript(id);
  const theirs = owner !== null && owner !== me.id;
  const take = useAction(() => handovers.take(id, { force: theirs }));
  const handBack = useAction(
    () => handovers.handBack(id),
    () => navigate('/inbox'),
  );
  const reply = useAction((text: string) => handovers.reply(id, text));
  const refunds = chat.refundIds.map((refundId) => <RefundLink key={refundId} id={refundId} />);
  const tickets = chat.ticketIds.map((ticketId) => (
    <Link key={ticketId} className="reference" href={`/inbox/tickets/${ticketId}`}>
      {ticketId}
    </Link>
  ));
  const state = status === 'agent' ? t('助手接待中', 'With the assistant') : t('等待接入', 'Waiting');
  return (
    <div className="detail">
      <header className="heading">
        <div className="row">
          <h2 className="title">{useCustomerName(chat.customerId)}</h2>
          <Badge tone={owner ? 'info' : 'warn'}>
            {owner ? t(`${names.staff(owner)} 接待中`, `With ${names.staff(owner)}`) : state}
          </Badge>
        </div>
        <div className="row">
          {status !== 'agent' && !theirs && (
            <Button busy={handBack.isPending} onClick={() => handBack.send()}>
              {t('交还助手', 'Hand back')}
            </Button>
          )}
          {owner !== me.id && (
            <Button look="primary" busy={take.isPending} onClick={() => take.send()}>
              {theirs ? t('转给我', 'Take over') : t('接入对话', 'Take this chat')}
            </Button>
          )}
        </div>
      </header>
      <Failure error={take.error ?? handBack.error ?? reply.error} />
      {status === 'staff' && chat.unanswered && !theirs && (
        <small>
          {t(
            '客户的最新消息还没有回复。现在交还，会由助手来回答。',
            'The customer’s last message has no reply. If you hand back now, the assistant answers it.',
          )}
        </small>
      )}
      <div className="columns lopsided">
        <div className="card flush talk">
          <Scroller label={t('对话记录', 'Transcript')} jump={reply.submittedAt}>
            <Loaded query={transcript}>{({ items }) => <Said messages={items} />}</Loaded>
          </Scroller>
          {/* Hidden rather than gone, so that a draft outlasts a colleague's taking the chat. */}
          <footer hidden={theirs}>
            <Composer label={t('回复客户', 'Reply to the customer')} busy={reply.isPending} send={reply.send} />
          </footer>
        </div>
        <Card title={t('摘要', 'Summary')}>
          <p className="words">{chat.summary}</p>
          <Facts
            rows={[
              [t('已等待', 'Age'), age(chat.requestedAt)],
              [t('语言', 'Language'), chat.locale === 'zh' ? t('中文', 'Chinese') : t('英文', 'English')],
              [t('订单', 'Order'), chat.orderId],
              [
                t('退款', 'Refunds'),
                refunds.length > 0 && (
                  <span key="refunds" className="row">
                    {refunds}
                  </span>
                ),
              ],
              [
                t('工单', 'Tickets'),
                tickets.length > 0 && (
                  <span key="tickets" className="row">
                    {tickets}
                  </span>
                ),
              ],
            ]}
          />
        </Card>
      </div>
    </div>
  );
}

export function ChatScreen({ id }: { id: string }): ReactNode {
  const { handovers } = useDesk().conversations;
  const chat = useQuery({
    ...LIVE,
    queryKey: ['handover', id, locale()],
    queryFn: () => handovers.get(id, { locale: locale() }),
    placeholderData: keepPreviousData,
  });
  return <Loaded query={chat}>{(data) => <HandedOver chat={data} />}</Loaded>;
}
