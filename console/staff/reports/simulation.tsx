import { skipToken, useQuery } from '@tanstack/react-query';
import { FlaskConical, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { SimulationProgress, SimulationRequest } from '../../../api/client.ts';
import { Button, Card } from '../../ui/controls.tsx';
import { TextArea } from '../../ui/forms.tsx';
import { queries, useDesk } from '../../ui/requests.ts';
import { Failure, Loaded, Notice } from '../../ui/states.tsx';
import { t } from '../../wording/language.ts';
import { hasStatus } from '../../wording/problems.ts';
import { Screen } from '../layout.tsx';
import { Differences } from './differences.tsx';
import { type Days, PeriodPicker, usePresets } from './period.tsx';

const MAX_POLICY_LENGTH = 100_000;

interface Draft {
  policy: string;
  period: Days;
  /** What was last run, and when. */
  tried?: { request: SimulationRequest; at: number };
}

interface PolicyProblem {
  line: number | null;
  reason: string;
}

/** Kept with the queries, so that it outlasts a look at one of its cases, and ends with the session. */
function useDraft(initial: Draft): [Draft, (change: Partial<Draft>) => void] {
  const queryKey = ['simulation-draft'];
  const { data } = useQuery<Draft>({
    queryKey,
    queryFn: skipToken,
    gcTime: Number.POSITIVE_INFINITY,
    meta: { fixed: true },
  });
  // State too, since a field loses its caret if its value comes a moment late.
  const [draft, setDraft] = useState(data ?? initial);
  return [draft, (change) => setDraft(queries.setQueryData<Draft>(queryKey, { ...draft, ...change }) ?? draft)];
}

function selectLine(editor: HTMLTextAreaElement, line: number): void {
  const lines = editor.value.split('\n');
  const end = lines.slice(0, line).join('\n').length;
  editor.focus();
  editor.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  editor.scrollTop = (editor.scrollHeight * (line - 1)) / lines.length - editor.clientHeight / 2;
}

function Problems({
  problems,
  onShow,
}: {
  problems: readonly PolicyProblem[];
  onShow: (line: number) => void;
}): ReactNode {
  return (
    <Notice tone="bad" role="alert">
      {t('这份政策有误，无法试算：', 'This policy cannot be used:')}
      {problems.map(({ line, reason }) => (
        <p key={`${line} ${reason}`}>
          {line !== null && (
            <button type="button" className="to-line" onClick={() => onShow(line)}>
              {t(`第 ${line} 行`, `Line ${line}`)}
            </button>
          )}
          <span lang="en">{reason}</span>
        </p>
      ))}
    </Notice>
  );
}

function Trial({ inForce }: { inForce: string }): ReactNode {
  const { simulations } = useDesk();
  const { month, quarter, year } = usePresets();
  const [{ policy, period, tried }, change] = useDraft({ policy: inForce, period: quarter[1] });
  const [progress, setProgress] = useState<SimulationProgress>();
  const editor = useRef<HTMLTextAreaElement>(null);
  const result = useRef<HTMLDivElement>(null);
  const { data, error, isFetching, isFetchedAfterMount } = useQuery({
    queryKey: ['simulation', tried?.at],
    queryFn: tried ? ({ signal }) => simulations.run(tried.request, { signal, onProgress: setProgress }) : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
    refetchOnWindowFocus: false,
    retry: false,
    meta: { fixed: true },
  });
  useEffect(() => {
    if (data && isFetchedAfterMount) result.current?.scrollIntoView();
  }, [data, isFetchedAfterMount]);
  const request = { policy, ...period };
  const run = (): void => {
    setProgress(undefined);
    change({ tried: { request, at: Date.now() } });
  };
  const problems = hasStatus(error, 400) && (error.problem.problems as PolicyProblem[] | undefined);
  return (
    <>
      <Card>
        <TextArea
          ref={editor}
          label={t('要试算的 policy.yaml', 'The policy.yaml to try')}
          hint={t(
            '这是现行政策的副本：直接修改，或粘贴另一份。要正式启用，需替换政策目录里的文件并重启。',
            'A copy of the policy in force: edit it, or paste another. To adopt it, replace the file in the policy folder and restart.',
          )}
          className="code"
          rows={16}
          wrap="off"
          spellCheck={false}
          autoCapitalize="none"
          maxLength={MAX_POLICY_LENGTH}
          value={policy}
          onChange={({ target }) => change({ policy: target.value })}
        />
        {problems ? (
          <Problems problems={problems} onShow={(line) => editor.current && selectLine(editor.current, line)} />
        ) : (
          <Failure error={error} />
        )}
        <div className="heading bottoms">
          <PeriodPicker
            period={period}
            presets={[month, quarter, year]}
            onChange={(days) => change({ period: days })}
          />
          <div className="row">
            {isFetching ? (
              <Button onClick={() => change({ tried: undefined })}>{t('停止', 'Stop')}</Button>
            ) : (
              <Button icon={RotateCcw} disabled={policy === inForce} onClick={() => change({ policy: inForce })}>
                {t('还原', 'Reset')}
              </Button>
            )}
            <Button look="primary" icon={FlaskConical} busy={isFetching} onClick={run}>
              {t('开始试算', 'Try it')}
            </Button>
          </div>
        </div>
        {isFetching && <progress aria-label={t('试算进度', 'Progress')} value={progress?.done} max={progress?.total} />}
      </Card>
      {data && (
        <div ref={result} className="stack result">
          {JSON.stringify(tried?.request) !== JSON.stringify(request) && (
            <Notice tone="warn">
              {t(
                '政策或时间范围已修改，以下是上一次试算的结果。',
                'The policy or the period has changed since this was tried.',
              )}
            </Notice>
          )}
          <Differences key={tried?.at} simulation={data} />
        </div>
      )}
    </>
  );
}

export function SimulationPage(): ReactNode {
  const { simulations } = useDesk();
  const inForce = useQuery({ queryKey: ['policy-text'], queryFn: () => simulations.policy() });
  return (
    <Screen
      title={t('政策试算', 'Try a policy')}
      hint={t(
        '用另一份政策把过去的申请重新算一遍。不会改动任何数据。',
        'Quotes past requests again under another policy. Nothing is changed.',
      )}
    >
      <Loaded query={inForce}>{({ policy }) => <Trial inForce={policy} />}</Loaded>
    </Screen>
  );
}
