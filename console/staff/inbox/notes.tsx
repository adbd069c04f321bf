import { useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Ticket, TicketNote } from '../../../api/client.ts';
import { useAction } from '../../ui/action.ts';
import { Card, Segments } from '../../ui/controls.tsx';
import { Bubble, Composer } from '../../ui/messages.tsx';
import { LIVE, useDesk } from '../../ui/requests.ts';
import { Failure, Loaded } from '../../ui/states.tsx';
import { t } from '../../wording/language.ts';
import { dateAndTime } from '../../wording/time.ts';
import { useMe, useNames } from '../signed-in.ts';

function Written({ note: { kind, author, text, createdAt } }: { note: TicketNote }): ReactNode {
  const when = dateAndTime(createdAt);
  const who = useNames().actor(author);
  if (kind === 'answer') return <Bubble text={text} caption={`${t('客户', 'Customer')} · ${when}`} />;
  if (kind === 'reply')
    return <Bubble own text={text} caption={`${who} · ${t('已发给客户', 'Sent to the customer')} · ${when}`} />;
  return (
    <div className="internal">
      <small className="row">
        <Lock aria-hidden />
        {`${t('内部备注', 'Internal note')} · ${who} · ${when}`}
      </small>
      <p className="words">{text}</p>
    </div>
  );
}

export function Notes({ ticket: { id, customerId } }: { ticket: Ticket }): ReactNode {
  const { tickets } = useDesk();
  const mayReply = useMe().role !== 'warehouse' && customerId !== null;
  const [kind, setKind] = useState<'note' | 'reply'>('note');
  const notes = useQuery({ ...LIVE, queryKey: ['notes', id], queryFn: () => tickets.notes(id) });
  const note = useAction((text: string) => tickets.addNote(id, text));
  const reply = useAction((text: string) => tickets.reply(id, text));
  return (
    <Card title={t('跟进记录', 'Notes and replies')}>
      <Loaded query={notes}>
        {({ items }) =>
          items.length === 0 ? (
            <small>{t('还没有跟进记录。', 'Nothing has been written yet.')}</small>
          ) : (
            items.map((written) => <Written key={written.id} note={written} />)
          )
        }
      </Loaded>
      {mayReply && (
        <Segments
          label={t('类型', 'Kind')}
          value={kind}
          onChange={setKind}
          options={[
            ['note', t('内部备注', 'Internal note')],
            ['reply', t('回复客户', 'Reply to customer')],
          ]}
        />
      )}
      {/* Each keeps its own draft, so that half a note is never sent as a reply. */}
      <div className="internal" hidden={kind !== 'note'}>
        <Composer label={t('仅同事可见', 'Only staff will read this')} busy={note.isPending} send={note.send} />
      </div>
      <div hidden={kind !== 'reply'}>
        <Composer
          label={t('客户会看到这条回复', 'The customer will read this')}
          busy={reply.isPending}
          send={reply.send}
        />
        <small>
          {t(
            '客户两分钟内没有回应的，会再通过其留下的手机号或邮箱通知（需已开通短信或邮件）。',
            'If they have not answered in two minutes, they are also told by SMS or e-mail, where that is set up.',
          )}
        </small>
      </div>
      <Failure error={(kind === 'note' ? note : reply).error} />
    </Card>
  );
}
