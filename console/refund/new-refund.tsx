import type { ReactNode } from 'react';
import type { Refund } from '../../api/client.ts';
import { useDesk } from '../ui/requests.ts';
import { OrderAndItems } from './order-and-items.tsx';
import type { RequestOptions, Wanted } from './request-form.tsx';

export function NewRefund({
  customerId,
  orderId,
  conversation,
  ...options
}: Omit<RequestOptions, 'send'> & {
  customerId: string;
  orderId?: string;
  /** Gives the chat that the refund belongs to. */
  conversation?: () => Promise<string>;
}): ReactNode {
  const desk = useDesk();
  const send = async (wanted: Wanted): Promise<Refund> =>
    desk.refunds.open({ customerId, conversationId: await conversation?.(), ...wanted });
  return <OrderAndItems customerId={customerId} orderId={orderId} send={send} {...options} />;
}
