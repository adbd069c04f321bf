import type { ReactNode } from 'react';
import type { RefundStatus } from '../../api/client.ts';
import { Badge, type Tone } from '../ui/controls.tsx';
import { named, t } from '../wording/language.ts';
import { STATUSES } from '../wording/refunds.ts';

const TONES: Record<RefundStatus, Tone> = {
  collecting: 'warn',
  awaiting_confirmation: 'warn',
  awaiting_evidence: 'warn',
  awaiting_approval: 'info',
  awaiting_payment: 'warn',
  awaiting_dispatch: 'info',
  awaiting_return: 'warn',
  awaiting_receipt: 'info',
  paying: 'info',
  completed: 'good',
  refused: 'neutral',
  needs_attention: 'info',
  rejected: 'bad',
  withdrawn: 'neutral',
  expired: 'neutral',
};

export function StatusBadge({ status, forStaff }: { status: RefundStatus; forStaff?: boolean }): ReactNode {
  if (forStaff && status === 'needs_attention') return <Badge tone="bad">{t('异常待处理', 'Needs attention')}</Badge>;
  return <Badge tone={TONES[status]}>{named(STATUSES, status)}</Badge>;
}
