import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useDesk } from '../ui/requests.ts';
import { Loaded } from '../ui/states.tsx';
import { ChatPage } from './chat-page.tsx';

/** The chat of whoever the token is for. */
export function Inside({ orderId, onLeave }: { orderId?: string; onLeave: () => void }): ReactNode {
  const desk = useDesk();
  const me = useQuery({
    queryKey: ['me'],
    queryFn: () => desk.me(),
    staleTime: Number.POSITIVE_INFINITY,
    meta: { fixed: true },
  });
  return (
    <Loaded query={me}>
      {({ id, guestOrderId }) => (
        <ChatPage customerId={id} guestOrderId={guestOrderId} orderId={orderId} onLeave={onLeave} />
      )}
    </Loaded>
  );
}
