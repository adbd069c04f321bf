import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { CircleCheck, Inbox, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation, useRoute } from 'wouter';
import type { Handover, Page, Ticket } from '../../../api/client.ts';
import { Badge, Button, Dialog, Segments } from '../../ui/controls.tsx';
import { Paged } from '../../ui/paged.tsx';
import { LIVE, useDesk } from '../../ui/requests.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { locale, named, t } from '../../wording/language.ts';
import { TICKET_KINDS } from '../../wording/staff.ts';
import { age } from '../../wording/time.ts';
import { Split } from '../layout.tsx';
import { useMe, useNames } from '../signed-in.ts';
import { ChatScreen, useCustomerName } from './chat.tsx';
import { TicketScreen } from './ticket.tsx';
import { NewTicketForm } from './ticket-forms.tsx';

function useHandovers(): UseQueryResult<Page<Handover>> {
  const { handovers } = useDesk().conversations;
  return useQuery({
    ...LIVE,
    queryKey: ['handovers', locale()],
    queryFn: () => handovers.list({ limit: 200, locale: locale() }),
  });
}

interface EntryProps {
  href: string;
  title: string;
  summary: string;
  since: string;
  owner: string | null;
  flag?: ReactNode;
}

function Entry({ href, title, summary, since, owner, flag }: EntryProps): ReactNode {
  const names = useNames();
  const [open] = useRoute(href);
  return (
    <Link href={href} className="entry" aria-current={open}>
      <span className="spread">
        <strong className="clip">{title}</strong>
        <small className="amount">{age(since)}</small>
      </span>
      <small className="clip">{summary}</small>
      <span className="row">
        {flag}
        <Badge tone={owner ? 'info' : 'neutral'}>{owner ? names.staff(owner) : t('未认领', 'Unassigned')}</Badge>
      </span>
    </Link>
  );
}

function ChatEntry({ chat }: { chat: Handover }): ReactNode {
  return (
    <Entry
      href={`/inbox/chats/${chat.conversationId}`}
      title={useCustomerName(chat.customerId)}
      summary={chat.summary}
      since={chat.requestedAt}
      owner={chat.owner}
      flag={chat.unanswered && <Badge tone="warn">{t('待回复', 'Needs a reply')}</Badge>}
    />
  );
}

function Chats({ owner }: { owner?: string }): ReactNode {
  return (
    <>
      <h2 className="group">{t('转人工的对话', 'Chats handed over')}</h2>
      <Loaded query={useHandovers()}>
        {({ items }) => {
          const chats = items.filter((chat) => !owner || chat.owner === owner);
          if (chats.length === 0) return <small className="none">{t('没有客户在等待。', 'Nobody is waiting.')}</small>;
          return chats.map((chat) => <ChatEntry key={chat.conversationId} chat={chat} />);
        }}
      </Loaded>
    </>
  );
}

export function InboxPage(): ReactNode {
  const { tickets } = useDesk();
  const me = useMe();
  const [view, setView] = useState<'open' | 'mine' | 'resolved'>('open');
  const [opening, setOpening] = useState(false);
  const [, navigate] = useLocation();
  const chatId = useRoute('/inbox/chats/:id')[1]?.id;
  const ticketId = useRoute('/inbox/tickets/:id')[1]?.id;
  const owner = view === 'mine' ? me.id : undefined;
  const status: Ticket['status'] = view === 'resolved' ? 'resolved' : 'open';
  const read = async (cursor: string | undefined): Promise<Page<Ticket>> => {
    const page = await tickets.list({ status, owner, cursor });
    if (status === 'resolved') return page;
    const answered = cursor ? [] : (await tickets.list({ owner, unanswered: true, limit: 200 })).items;
    // An open handover has a ticket too, and is already listed as a chat.
    return {
      ...page,
      items: [
        ...answered,
        ...page.items.filter(
          ({ id, kind, unanswered }) =>
            kind !== 'handover' && !unanswered && answered.every((other) => other.id !== id),
        ),
      ],
    };
  };
  const list = (
    <>
      <Segments
        label={t('显示', 'Show')}
        value={view}
        onChange={setView}
        options={[
          ['open', t('待处理', 'Open')],
          ['mine', t('我的', 'Mine')],
          ['resolved', t('已解决', 'Resolved')],
        ]}
      />
      {me.role !== 'warehouse' && status === 'open' && <Chats owner={owner} />}
      <h2 className="group">{t('工单', 'Tickets')}</h2>
      <Paged
        live
        queryKey={['tickets', view]}
        read={read}
        empty={<Empty icon={CircleCheck} title={t('没有工单', 'No tickets')} />}
      >
        {(items) =>
          items.map((ticket) => (
            <Entry
              key={ticket.id}
              href={`/inbox/tickets/${ticket.id}`}
              title={`${named(TICKET_KINDS, ticket.kind, ['工单', 'Ticket'])} · ${ticket.id}`}
              summary={ticket.summary}
              since={ticket.createdAt}
              owner={ticket.owner}
              flag={
                <>
                  {ticket.priority === 'urgent' && <Badge tone="bad">{t('紧急', 'Urgent')}</Badge>}
                  {ticket.unanswered && <Badge tone="warn">{t('客户已回复', 'Customer answered')}</Badge>}
                </>
              }
            />
          ))
        }
      </Paged>
    </>
  );
  const newTicket = me.role !== 'warehouse' && (
    <Button icon={Plus} onClick={() => setOpening(true)}>
      {t('新建工单', 'New ticket')}
    </Button>
  );
  return (
    <Split title={t('收件箱', 'Inbox')} aside={newTicket} list={list} open={Boolean(chatId ?? ticketId)} back="/inbox">
      {chatId && <ChatScreen key={chatId} id={chatId} />}
      {ticketId && <TicketScreen key={ticketId} id={ticketId} />}
      {!chatId && !ticketId && <Empty icon={Inbox} title={t('选择一条对话或工单', 'Choose a chat or a ticket')} />}
      {opening && (
        <Dialog title={t('新建工单', 'New ticket')} onClose={() => setOpening(false)}>
          <NewTicketForm
            onDone={({ id }) => {
              setOpening(false);
              navigate(`/inbox/tickets/${id}`);
            }}
          />
        </Dialog>
      )}
    </Split>
  );
}
