import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, CloudOff, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../wording/language.ts';
import { explain, hasStatus, NoAnswer } from '../wording/problems.ts';
import { Button, type Tone } from './controls.tsx';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

export function Notice({
  tone = 'info',
  role,
  children,
}: {
  tone?: Tone;
  role?: 'alert' | 'status';
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={role}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone={error instanceof NoAnswer ? 'warn' : 'bad'} role="alert">
      {explain(error)}
      {hasStatus(error, 400) && (
        <details>
          <summary>{t('详情', 'Details')}</summary>
          <span lang="en">{error.problem.detail}</span>
        </details>
      )}
    </Notice>
  );
}

export function Empty({
  icon: Icon,
  title,
  hint,
  children,
}: {
  icon: LucideIcon;
  title: string;
  hint?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <span className="emblem">
        <Icon aria-hidden />
      </span>
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label={t('加载中', 'Loading')}>
      <i />
      <i />
      <i />
    </div>
  );
}

type Query<T> = Pick<UseQueryResult<T>, 'data' | 'error'> & { refetch: () => unknown };

/** The loading and error states of a read. What was shown stays when a later read fails, marked as old. */
export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ReactNode }): ReactNode {
  if (query.data !== undefined) {
    return (
      <>
        {query.error && (
          <Notice tone="warn" role="status">
            {t('暂时无法更新，以下内容可能不是最新的。', 'Cannot update just now, so this may be out of date.')}
          </Notice>
        )}
        {children(query.data)}
      </>
    );
  }
  if (!query.error) return <Loading />;
  return (
    <div role="alert">
      <Empty icon={CloudOff} title={t('加载失败', 'This did not load')} hint={explain(query.error)}>
        <Button onClick={() => query.refetch()}>{t('重试', 'Try again')}</Button>
      </Empty>
    </div>
  );
}
