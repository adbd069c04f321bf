import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { closedBy, type Ticket } from '../../../api/client.ts';
import { useAction } from '../../ui/action.ts';
import { Badge, Button, Card, Dialog, Facts } from '../../ui/controls.tsx';
import { Select } from '../../ui/forms.tsx';
import { Scroller } from '../../ui/messages.tsx';
import { LIVE, useDesk } from '../../ui/requests.ts';
import { Failure, Loaded, Notice } from '../../ui/states.tsx';
import { useTranscript } from '../../ui/transcript.ts';
import { listed, named, t } from '../../wording/language.ts';
import { TICKET_KINDS } from '../../wording/staff.ts';
import { dateAndTime } from '../../wording/time.ts';
import { RefundLink } from '../layout.tsx';
import { Said } from '../review/records.tsx';
import { AttentionNotice } from '../review/remedies.tsx';
import { useColleagues, useMe, useNames } from '../signed-in.ts';
import { useCustomerName } from './chat.tsx';
import { Notes } from './notes.tsx';
import { ChangeResult, resolutionOf } from './order-change.tsx';
import { particularsOf } from './particulars.ts';
import { ResolveForm } from './ticket-forms.tsx';
import { TicketWork } from './ticket-work.tsx';

function Conversation({ id }: { id: string }): ReactNode {
  const title = t('对话记录', 'Transcript');
  return (
    <Card title={title} flush>
      <Scroller label={title}>
        <Loaded query={useTranscript(id)}>{({ items }) => <Said messages={items} />}</Loaded>
      </Scroller>
    </Card>
  );
}

function CustomerName({ id }: { id: string }): ReactNode {
  return [...new Set([useCustomerName(id), id])].join(' · ');
}

function OpenTicket({ ticket }: { ticket: Ticket }): ReactNode {
  const { tickets } = useDesk();
  const me = useMe();
  const names = useNames();
  const colleagues = useColleagues();
  const [resolving, setResolving] = useState(false);
  const { id, owner, status, refundId, conversationId } = ticket;
  const assign = useAction((to: string) => tickets.assign(id, to || null, owner));
  const { words, items, waybill, address, amount, cause, code } = particularsOf(ticket);

  const owners = colleagues
    .filter((member) => member.active || member.id === owner)
    .map((member) => [member.id, member.name] as const);
  const stranger = owner && !owners.some(([known]) => known === owner) ? [[owner, owner] as const] : [];
  const support = me.role !== 'warehouse';
  const mayNotAnswer =
    ticket.kind === 'approval_request' && (me.role !== 'supervisor' || ticket.details.staff === me.id);
  const bar =
    (closedBy(ticket) &&
      t('对应事项处理完后，这张工单会自动关闭。', 'This ticket closes by itself once its cause is dealt with.')) ||
    (mayNotAnswer && t('这项申请须由申请人以外的主管处理。', 'A supervisor other than its author must answer this.'));
  return (
    <div className="detail">
      <header className="heading">
        <div>
          <div className="row">
            <h2 className="title">{named(TICKET_KINDS, ticket.kind, ['工单', 'Ticket'])}</h2>
            {status === 'open' && ticket.priority === 'urgent' && <Badge tone="bad">{t('紧急', 'Urgent')}</Badge>}
            {ticket.unanswered && <Badge tone="warn">{t('客户已回复', 'Customer answered')}</Badge>}
          </div>
          <small className="reference">{id}</small>
        </div>
        <div className="row">
          {status === 'open' && !owner && (
            <Button busy={assign.isPending} onClick={() => assign.send(me.id)}>
              {t('由我处理', 'Assign to me')}
            </Button>
          )}
          {(status === 'open' ? !bar : ticket.unanswered) && (
            <Button look="primary" onClick={() => setResolving(true)}>
              {t('标记解决', 'Resolve')}
            </Button>
          )}
        </div>
      </header>
      <Failure error={assign.error} />
      {status === 'open' && bar && !ticket.details.changeId && <small>{bar}</small>}
      {status === 'open' && refundId && cause && (support || cause === 'stop_unconfirmed') && (
        <AttentionNotice id={refundId} cause={cause} code={code} />
      )}
      {ticket.resolvedAt && (
        <Notice tone="good">
          <strong>{t('已解决', 'Resolved')}</strong> · {dateAndTime(ticket.resolvedAt)}
          {ticket.resolvedBy && ` · ${names.actor(ticket.resolvedBy)}`}
          {ticket.resolution && <p className="words">{resolutionOf(ticket)}</p>}
        </Notice>
      )}
      <div className="columns lopsided">
        <div className="stack">
          <Card>
            {!ticket.details.openedBy && <p className="words">{ticket.summary}</p>}
            {words.map((said) => (
              <p key={said} className="inset words">
                {said}
              </p>
            ))}
          </Card>
          {status === 'open' && typeof ticket.details.changeId === 'string' && (
            <ChangeResult changeId={ticket.details.changeId} />
          )}
          <TicketWork ticket={ticket} />
          <Notes ticket={ticket} />
          {support && conversationId && <Conversation id={conversationId} />}
        </div>
        <Card>
          <Select
            label={t('负责人', 'Owner')}
            value={owner ?? ''}
            disabled={status !== 'open'}
            options={[['', t('未认领', 'Unassigned')], ...owners, ...stranger]}
            onChange={({ target }) => assign.send(target.value)}
          />
          <Facts
            rows={[
              [t('创建', 'Opened'), dateAndTime(ticket.createdAt)],
              [
                t('客户', 'Customer'),
                support && ticket.customerId ? <CustomerName key="name" id={ticket.customerId} /> : ticket.customerId,
              ],
              [t('订单', 'Order'), ticket.orderId],
              [t('商品', 'Items'), listed(items)],
              [t('金额', 'Amount'), amount],
              [t('运单', 'Waybill'), waybill],
              [t('新地址', 'New address'), address],
              [t('退款', 'Refund'), refundId && (support ? <RefundLink key="refund" id={refundId} /> : refundId)],
            ]}
          />
        </Card>
      </div>
      {resolving && (
        <Dialog title={t('标记解决', 'Resolve')} onClose={() => setResolving(false)}>
          <ResolveForm ticket={ticket} onDone={() => setResolving(false)} />
        </Dialog>
      )}
    </div>
  );
}

export function TicketScreen({ id }: { id: string }): ReactNode {
  const { tickets } = useDesk();
  const ticket = useQuery({ ...LIVE, queryKey: ['ticket', id], queryFn: () => tickets.get(id) });
  return <Loaded query={ticket}>{(data) => <OpenTicket ticket={data} />}</Loaded>;
}
