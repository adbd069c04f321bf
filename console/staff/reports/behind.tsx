import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { CaseFigure, CaseSearch, ChatFigure, ChatSummary, RefundSummary } from '../../../api/client.ts';
import { StatusBadge } from '../../refund/status-badge.tsx';
import { Badge, Card, Segments } from '../../ui/controls.tsx';
import { Paged } from '../../ui/paged.tsx';
import { useDesk } from '../../ui/requests.ts';
import { Empty } from '../../ui/states.tsx';
import { named, type Phrase, t } from '../../wording/language.ts';
import { KINDS, REASONS } from '../../wording/refunds.ts';
import { REMEDY_NAMES } from '../../wording/reports.ts';
import { dateAndTime } from '../../wording/time.ts';
import { BackLink, Screen } from '../layout.tsx';
import { type Column, Table } from '../lists.tsx';
import { refundColumns } from '../search.tsx';
import { type Days, hrefOf, inWords, usePeriod, usePresets } from './period.tsx';

const CASES: Record<CaseFigure, Phrase> = {
  settled: ['已支付或已完成的售后', 'Cases paid or completed'],
  opened: ['新申请', 'Opened'],
  completed: ['已完成', 'Completed'],
  alone: ['无需人工', 'With no person'],
  with_person: ['有人工参与', 'With a person'],
  decided: ['已审批', 'Decided'],
  faults: ['质量问题', 'Faults reported'],
};

const CHATS: Record<ChatFigure, Phrase> = {
  all: ['全部', 'All'],
  alone: CASES.alone,
  with_person: CASES.with_person,
  not_understood: ['没听懂', 'Not understood'],
};

export const casesHref = (search: CaseSearch): string => hrefOf('/overview/cases', search);
export const chatsHref = (search: Days & { figure: ChatFigure; text?: string }): string =>
  hrefOf('/overview/chats', search);

function Behind({
  title,
  about,
  figures = [],
  children,
}: {
  title: string;
  about?: readonly (string | undefined)[];
  /** Those to switch between. */
  figures?: readonly (readonly [string, Phrase])[];
  children: ReactNode;
}): ReactNode {
  const [params, setParams] = useSearchParams();
  const [period] = usePeriod(usePresets().month);
  const switcher = figures.length > 0 && (
    <Segments
      label={t('显示', 'Show')}
      value={params.get('figure') ?? ''}
      options={figures.map(([figure, name]) => [figure, t(...name)])}
      onChange={(figure) => setParams({ ...period, figure }, { replace: true })}
    />
  );
  return (
    <Screen title={title} hint={[inWords(period), ...(about ?? [])].filter(Boolean).join(' · ')} aside={switcher}>
      <BackLink href={hrefOf('/overview', period)} name={t('数据概览', 'Overview')} />
      <Card flush>{children}</Card>
    </Screen>
  );
}

function Nothing(): ReactNode {
  return <Empty icon={SearchX} title={t('这段时间没有记录', 'None in this period')} />;
}

export function CasesBehind(): ReactNode {
  const { reports } = useDesk();
  const search = { figure: 'settled', ...Object.fromEntries(useSearchParams()[0]) } as CaseSearch;
  const { figure, product, reason, remedy, currency } = search;
  const completed = ['completed', 'alone', 'with_person'] as const;
  const columns: Column<RefundSummary>[] = [
    ...refundColumns(),
    [t('处理方式', 'Remedy'), ({ kind }) => kind && named(KINDS, kind)],
    [t('原因', 'Reason'), (refund) => refund.reason && named(REASONS, refund.reason)],
    [t('状态', 'Status'), (row) => <StatusBadge of={row} forStaff />],
    [t('发起时间', 'Opened'), ({ createdAt }) => dateAndTime(createdAt)],
  ];
  return (
    <Behind
      title={named(CASES, figure)}
      about={[product, reason && named(REASONS, reason), remedy && named(REMEDY_NAMES, remedy), currency]}
      figures={completed.some((each) => each === figure) ? completed.map((each) => [each, CASES[each]]) : []}
    >
      <Paged queryKey={['cases', search]} read={(cursor) => reports.cases({ ...search, cursor })} empty={<Nothing />}>
        {(items) => <Table columns={columns} rows={items} keyOf={({ id }) => id} />}
      </Paged>
    </Behind>
  );
}

export function ChatsBehind(): ReactNode {
  const { reports } = useDesk();
  const search = Object.fromEntries(useSearchParams()[0]);
  const columns: Column<ChatSummary>[] = [
    [
      t('对话', 'Chat'),
      ({ id, title }) => (
        <Link className="reference" href={`/inbox/chats/${id}`}>
          {title}
        </Link>
      ),
    ],
    [t('客户', 'Customer'), ({ customerName, customerId }) => customerName ?? customerId],
    [
      t('没听懂的话', 'Not understood'),
      ({ notUnderstood }) =>
        notUnderstood.length > 0 ? <span className="words">{[...new Set(notUnderstood)].join('\n')}</span> : null,
    ],
    [
      t('处理', 'Handled'),
      ({ withPerson }) => (
        <Badge tone={withPerson ? 'warn' : 'good'}>{t(...CHATS[withPerson ? 'with_person' : 'alone'])}</Badge>
      ),
    ],
    [t('开始时间', 'Begun'), ({ createdAt }) => dateAndTime(createdAt)],
  ];
  return (
    <Behind title={t('客户对话', 'Chats')} about={[search.text]} figures={Object.entries(CHATS)}>
      <Paged queryKey={['chats', search]} read={(cursor) => reports.chats({ ...search, cursor })} empty={<Nothing />}>
        {(items) => <Table columns={columns} rows={items} keyOf={({ id }) => id} />}
      </Paged>
    </Behind>
  );
}
