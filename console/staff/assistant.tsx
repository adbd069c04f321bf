import { useQuery, useQueryClient } from '@tanstack/react-query';
import { FileText, Sparkles } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { AssistantAnswer, Draft } from '../../api/client.ts';
import { useAction } from '../ui/action.ts';
import { Badge, Button, Card } from '../ui/controls.tsx';
import { Form, Input, TextArea } from '../ui/forms.tsx';
import { Bubble, Composer, Scroller, Typing } from '../ui/messages.tsx';
import { Paged } from '../ui/paged.tsx';
import { useDesk } from '../ui/requests.ts';
import { Empty, Failure, Notice } from '../ui/states.tsx';
import { named, type Phrase, t } from '../wording/language.ts';
import { dateAndTime } from '../wording/time.ts';
import { Screen } from './layout.tsx';

const KINDS: Record<Draft['kind'], Phrase> = {
  email: ['邮件', 'E-mail'],
  daily_report: ['日报', 'Daily report'],
  approval_request: ['审批申请', 'Approval request'],
};

const STATES: Record<Draft['status'], Phrase> = {
  draft: ['草稿', 'Draft'],
  sending: ['发送中', 'Sending'],
  sent: ['已发出', 'Sent'],
  discarded: ['已放弃', 'Discarded'],
};

const EXAMPLES: Phrase[] = [
  ['生成今天的售后日报', 'Write today’s report'],
  ['退货验货有什么要求？', 'How do we inspect a return?'],
];

function DraftCard({ draft }: { draft: Draft }): ReactNode {
  const { assistant } = useDesk().conversations;
  const discard = useAction(() => assistant.discard(draft.id));
  const { id, kind, status } = draft;
  const mailed = kind !== 'approval_request';
  const recipient = mailed && [draft.to, draft.customerId].filter(Boolean).join(' · ');
  const pretended = status === 'sent' && draft.sandbox;
  const badge = (
    <Badge tone={pretended ? 'warn' : status === 'sent' ? 'good' : 'neutral'}>
      {pretended ? t('沙箱发送，无人收到', 'Sandbox: nobody got it') : named(STATES, status)}
    </Badge>
  );
  if (status === 'sent' || status === 'discarded') {
    return (
      <Card title={named(KINDS, kind)} aside={badge}>
        {recipient && <p className="words">{t(`收件人：${recipient}`, `To: ${recipient}`)}</p>}
        <details>
          <summary>
            {draft.subject} <small>{dateAndTime(draft.settledAt ?? draft.createdAt)}</small>
          </summary>
          <p className="words">{draft.body}</p>
        </details>
      </Card>
    );
  }
  const confirm = draft.mayHaveGone ? t('仍要再发一次', 'Send it again anyway') : t('确认并发送', 'Confirm and send');
  return (
    <Card title={named(KINDS, kind)} aside={badge}>
      {draft.mayHaveGone && (
        <Notice tone="warn">
          {t(
            '上次发送没有得到应答，对方可能已经收到。请先核实，以免重复发送。',
            'The last attempt got no answer, so they may have it already. Check before you send it twice.',
          )}
        </Notice>
      )}
      <Form
        submit={mailed ? confirm : t('提交给主管', 'Send to a supervisor')}
        send={(entry) =>
          assistant.confirm(id, { to: entry('to') || undefined, subject: entry('subject'), body: entry('body') })
        }
      >
        {mailed && (
          <Input
            label={t('收件人', 'To') + (draft.customerId ? ` (${draft.customerId})` : '')}
            name="to"
            type="email"
            defaultValue={draft.to ?? ''}
          />
        )}
        <Input label={t('主题', 'Subject')} name="subject" maxLength={200} defaultValue={draft.subject} />
        <TextArea label={t('正文', 'Text')} name="body" rows={8} maxLength={8000} defaultValue={draft.body} />
      </Form>
      <Failure error={discard.error} />
      <Button look="quiet" busy={discard.isPending} onClick={() => discard.send()}>
        {t('放弃草稿', 'Discard')}
      </Button>
    </Card>
  );
}

interface Exchange {
  at: number;
  question: string;
  answer: AssistantAnswer;
}

export function AssistantPage(): ReactNode {
  const { assistant } = useDesk().conversations;
  const client = useQueryClient();
  // Kept with the cached reads, so that it outlasts a visit to another screen but not signing out.
  const { data: exchanges = [] } = useQuery<Exchange[]>({
    queryKey: ['exchanges'],
    queryFn: () => [],
    enabled: false,
    gcTime: Number.POSITIVE_INFINITY,
  });
  const ask = useAction(
    async (question: string) => {
      const answer = await assistant.ask(question, { conversationId: exchanges.at(-1)?.answer.conversationId });
      return { at: Date.now(), question, answer };
    },
    (exchange) => client.setQueryData(['exchanges'], [...exchanges, exchange]),
  );
  const slow = t(
    '还在处理。如果有草稿，完成后会出现在草稿里。',
    'Still working. Any draft will appear with the others when it is ready.',
  );
  return (
    <Screen
      title={t('工作助手', 'Assistant')}
      hint={t(
        '查订单、查制度、起草邮件和日报。草稿经您确认后才会发出。',
        'Look up orders and rules, and draft e-mails and reports. Nothing is sent until you confirm it.',
      )}
    >
      <div className="columns">
        <div className="card flush talk">
          <Scroller label={t('与助手的对话', 'Conversation with the assistant')} jump={ask.submittedAt}>
            {exchanges.length === 0 && !ask.isPending && (
              <Empty icon={Sparkles} title={t('有什么可以帮您？', 'What do you need?')}>
                {EXAMPLES.map((example) => (
                  <Button key={example[1]} onClick={() => ask.send(t(...example))}>
                    {t(...example)}
                  </Button>
                ))}
              </Empty>
            )}
            {exchanges.map(({ at, question, answer }) => (
              <Fragment key={at}>
                <Bubble own text={question} />
                <Bubble text={answer.done ? answer.reply : slow} />
              </Fragment>
            ))}
            {ask.isPending && (
              <>
                <Bubble own text={ask.input ?? ''} />
                <Typing />
              </>
            )}
          </Scroller>
          <footer>
            <Failure error={ask.error} />
            <Composer label={t('向助手提问', 'Ask the assistant')} busy={ask.isPending} send={ask.send} />
          </footer>
        </div>
        <div className="stack">
          <Paged
            live
            queryKey={['drafts']}
            read={(cursor) => assistant.drafts({ cursor, limit: 10 })}
            empty={
              <Card flush>
                <Empty icon={FileText} title={t('还没有草稿', 'No drafts yet')} />
              </Card>
            }
          >
            {(items) => items.map((draft) => <DraftCard key={draft.id} draft={draft} />)}
          </Paged>
        </div>
      </div>
    </Screen>
  );
}
