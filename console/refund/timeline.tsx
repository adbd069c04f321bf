import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Refund } from '../../api/client.ts';
import { t } from '../wording/language.ts';
import { dateAndTime } from '../wording/time.ts';
import { stagesOf } from './stages.ts';

export function Stages({ refund }: { refund: Refund }): ReactNode {
  const stages = stagesOf(refund);
  if (stages.length === 0) return null;
  return (
    <ol className="stages" aria-label={t('处理进度', 'Progress')}>
      {stages.map(({ name, state }) => (
        <li key={name[1]} className={state} aria-current={state === 'current' ? 'step' : undefined}>
          <i>{state === 'done' && <Check aria-hidden />}</i>
          {t(...name)}
        </li>
      ))}
    </ol>
  );
}

export interface Moment {
  id: string | number;
  at: string;
  text: string;
  by?: string;
}

/** Newest first. */
export function Timeline({ moments }: { moments: readonly Moment[] }): ReactNode {
  return (
    <ol className="timeline">
      {[...moments].reverse().map(({ id, at, text, by }) => (
        <li key={id}>
          <p className="words">{text}</p>
          <small>
            <time dateTime={at}>{dateAndTime(at)}</time>
            {by && ` · ${by}`}
          </small>
        </li>
      ))}
    </ol>
  );
}
