import type { ReactNode } from 'react';
import type { Ticket } from '../../../api/client.ts';
import { useAction } from '../../ui/action.ts';
import { Button, Card } from '../../ui/controls.tsx';
import { useDesk } from '../../ui/requests.ts';
import { Failure } from '../../ui/states.tsx';
import { type Phrase, t } from '../../wording/language.ts';
import { Objection } from '../../wording/problems.ts';

const RESULTS = [
  ['done', ['已办妥', 'Done']],
  ['too_late', ['已来不及', 'Too late']],
  ['declined', ['无法办理', 'Cannot be done']],
  ['retry', ['再请求店铺系统', 'Ask the shop’s system again']],
] as const satisfies readonly (readonly [string, Phrase])[];

const OUTCOMES: Record<string, Phrase> = {
  ...Object.fromEntries(RESULTS),
  superseded: ['已被之后的申请取代', 'Replaced by a later request'],
};

/** An order change leaves the code of its outcome where staff would have left a note. */
export function resolutionOf({ details, resolution }: Ticket): string | null {
  if (!resolution) return null;
  const outcome = details.changeId ? OUTCOMES[resolution] : undefined;
  return outcome ? t(...outcome) : t(`内部备注：${resolution}`, `Internal note: ${resolution}`);
}

/** An address change, hold or interception that the shop's system left to staff. */
export function ChangeResult({ changeId }: { changeId: string }): ReactNode {
  const { orderChanges } = useDesk();
  const record = useAction(async (result: (typeof RESULTS)[number][0]) => {
    const { state } = await (result === 'retry'
      ? orderChanges.retry(changeId)
      : orderChanges.recordResult(changeId, result));
    if (state === 'with_staff')
      throw new Objection(
        t('店铺系统仍无法办理，请人工处理。', 'The shop’s system still cannot do it, so it is for staff.'),
      );
  });
  return (
    <Card title={t('登记办理结果', 'Record the result')}>
      <small>{t('登记后会告知客户，并关闭这张工单。', 'This tells the customer, and closes the ticket.')}</small>
      <div className="row">
        {RESULTS.map(([result, [zh, en]]) => (
          <Button
            key={result}
            look={result === 'done' ? 'primary' : 'plain'}
            disabled={record.isPending}
            onClick={() => record.send(result)}
          >
            {t(zh, en)}
          </Button>
        ))}
      </div>
      <Failure error={record.error} />
    </Card>
  );
}
