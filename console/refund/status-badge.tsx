import type { ReactNode } from 'react';
import type { Refund, RefundKind, RefundStatus } from '../../api/client.ts';
import { Badge, type Tone } from '../ui/controls.tsx';
import { t } from '../wording/language.ts';
import { statusName } from '../wording/refunds.ts';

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

interface StatusProps {
  /** A whole refund, or a row of a list. */
  of: { status: RefundStatus; kind?: RefundKind | null; onHold?: boolean } & Partial<
    Pick<Refund, 'quote' | 'hold' | 'return'>
  >;
  forStaff?: boolean;
}

export function StatusBadge({
  of: { status, quote, kind = quote?.kind, hold, onHold = Boolean(hold), return: trip },
  forStaff,
}: StatusProps): ReactNode {
  if (forStaff && status === 'needs_attention') return <Badge tone="bad">{t('异常待处理', 'Needs attention')}</Badge>;
  if (onHold && status === 'paying') return <Badge tone="warn">{t('因拒付暂缓', 'On hold: chargeback')}</Badge>;
  if (trip?.paidInAdvance && status === 'awaiting_receipt')
    return <Badge tone="good">{t('已退款，待收货', 'Paid in advance')}</Badge>;
  return <Badge tone={TONES[status]}>{statusName(status, kind)}</Badge>;
}
