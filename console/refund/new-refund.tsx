import type { ReactNode } from 'react';
import type { Refund } from '../../api/client.ts';
import { useDesk } from '../ui/requests.ts';
import { OrderAndItems } from './order-and-items.tsx';
import type { Wanted } from './request-form.tsx';

export function NewRefund({
  customerId,
  orderId,
  conversation,
  onDone,
}: {
  customerId: string;
  orderId?: string;
  /** Gives the chat that the refund belongs to. */
  conversation?: () => Promise<string>;
  onDone: (refund: Refund) => void;
}): ReactNode {
  const desk = useDesk();
  const send = async (wanted: Wanted): Promise<Refund> =>
    desk.refunds.open({ customerId, conversationId: await conversation?.(), ...wanted });
  return <OrderAndItems customerId={customerId} orderId={orderId} send={send} onDone={onDone} />;
}
