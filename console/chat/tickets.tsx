import { ChevronRight, MessageSquareText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CustomerTicket } from '../../api/client.ts';
import { useAction } from '../ui/action.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { Bubble, Composer } from '../ui/messages.tsx';
import { useDesk } from '../ui/requests.ts';
import { Empty, Failure } from '../ui/states.tsx';
import { named, type Phrase, t } from '../wording/language.ts';
import { ORDER_CHANGES, TOPICS } from '../wording/tickets.ts';
import { dateAndTime, day } from '../wording/time.ts';

/** The kinds that the desk opens are named for staff, in words that a customer should not have to read. */
const NAMES: Record<string, Phrase> = {
  ...TOPICS,
  ...ORDER_CHANGES,
  dispute: ['申诉', 'Dispute'],
  send_back: ['商品寄还', 'Goods coming back to you'],
  handover: ['人工服务', 'Talk to our team'],
};

function nameOf({ kind, refundId }: CustomerTicket): string {
  return named(NAMES, kind, refundId ? ['退款跟进', 'About your refund'] : ['售后跟进', 'Follow-up']);
}

function wordsOn({ replies, answers }: CustomerTicket): (CustomerTicket['replies'][number] & { own: boolean })[] {
  return [...replies.map((said) => ({ ...said, own: false })), ...answers.map((said) => ({ ...said, own: true }))].sort(
    (a, b) => a.id - b.id,
  );
}

function Standing({ ticket }: { ticket: CustomerTicket }): ReactNode {
  const last = wordsOn(ticket).at(-1);
  if (ticket.status === 'resolved') return <Badge tone="good">{t('已解决', 'Resolved')}</Badge>;
  if (last && !last.own) return <Badge tone="warn">{t('客服已回复', 'We have replied')}</Badge>;
  return <Badge tone="info">{t('处理中', 'With our team')}</Badge>;
}

function Heading({ ticket }: { ticket: CustomerTicket }): ReactNode {
  return (
    <>
      <span className="grow">
        <strong>{nameOf(ticket)}</strong>
        <small>{[ticket.id, ticket.orderId, day(ticket.createdAt)].filter(Boolean).join(' · ')}</small>
      </span>
      <Standing ticket={ticket} />
    </>
  );
}

function OneTicket({ customerId, ticket }: { customerId: string; ticket: CustomerTicket }): ReactNode {
  const { customers } = useDesk();
  const answer = useAction((text: string) => customers.answerTicket(customerId, ticket.id, text));
  const words = wordsOn(ticket);
  return (
    <>
      <div className="row ticket-heading">
        <Heading ticket={ticket} />
      </div>
      <div className="stack inset">
        {words.length === 0 && <p className="aside-line">{t('这张工单还没有回复。', 'There is no reply yet.')}</p>}
        {words.map(({ id, own, text, createdAt }) => (
          <Bubble
            key={id}
            own={own}
            text={text}
            caption={`${own ? t('我', 'You') : t('人工客服', 'Our team')} · ${dateAndTime(createdAt)}`}
          />
        ))}
      </div>
      <Failure error={answer.error} />
      <Composer
        label={
          ticket.status === 'open'
            ? t('给客服留言', 'Write to our team')
            : t('还没解决？告诉我们', 'Not solved? Tell us')
        }
        busy={answer.isPending}
        send={answer.send}
      />
    </>
  );
}

export function MyTickets({
  customerId,
  tickets,
}: {
  customerId: string;
  tickets: readonly CustomerTicket[];
}): ReactNode {
  const [openId, setOpenId] = useState<string>();
  const open = tickets.find(({ id }) => id === openId);
  if (open) {
    return (
      <>
        <OneTicket customerId={customerId} ticket={open} />
        <Button look="quiet" onClick={() => setOpenId(undefined)}>
          {t('返回列表', 'Back to the list')}
        </Button>
      </>
    );
  }
  if (tickets.length === 0)
    return (
      <Empty
        icon={MessageSquareText}
        title={t('还没有工单', 'No tickets yet')}
        hint={t('交给客服跟进的事项会显示在这里。', 'Whatever our team is following up for you will show here.')}
      />
    );
  return (
    <ul className="picks">
      {tickets.map((ticket) => (
        <li key={ticket.id}>
          <button type="button" onClick={() => setOpenId(ticket.id)}>
            <Heading ticket={ticket} />
            <ChevronRight aria-hidden />
          </button>
        </li>
      ))}
    </ul>
  );
}
