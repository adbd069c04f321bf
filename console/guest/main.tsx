import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { ChatPage } from '../chat/chat-page.tsx';
import { mount } from '../ui/mount.tsx';
import { DeskContext, forgetAllBut, onUnauthenticated, useDesk } from '../ui/requests.ts';
import { deskFor } from '../ui/sending.ts';
import { WithShop } from '../ui/shop.tsx';
import { Loaded } from '../ui/states.tsx';
import { keep, recall } from '../ui/storage.ts';
import { Proof } from './proof.tsx';
import '../styles/chat.css';

function Inside({ onLeave }: { onLeave: () => void }): ReactNode {
  const desk = useDesk();
  const me = useQuery({
    queryKey: ['me'],
    queryFn: () => desk.me(),
    staleTime: Number.POSITIVE_INFINITY,
    meta: { fixed: true },
  });
  return (
    <Loaded query={me}>
      {({ id, guestOrderId }) => <ChatPage customerId={id} guestOrderId={guestOrderId} onLeave={onLeave} />}
    </Loaded>
  );
}

/** A link that names an order finds only that order's token, so it never opens the chat of the last one. */
const shelfKey = (): string => `guest${location.hash}`;

function Guest(): ReactNode {
  const [{ token, lapsed }, setPass] = useState(() => ({ token: recall('sessionStorage', shelfKey()), lapsed: false }));
  const desk = useMemo(() => deskFor(token), [token]);
  useEffect(() => {
    keep('sessionStorage', shelfKey(), token);
    if (token) return onUnauthenticated(() => setPass({ token: undefined, lapsed: true }));
    forgetAllBut('shop');
    return undefined;
  }, [token]);
  if (!token) return <Proof lapsed={lapsed} onToken={(next) => setPass({ token: next, lapsed: false })} />;
  return (
    <DeskContext value={desk}>
      <Inside onLeave={() => setPass({ token: undefined, lapsed: false })} />
    </DeskContext>
  );
}

addEventListener('hashchange', () => location.reload());

mount(() => (
  <WithShop>
    <Guest />
  </WithShop>
));
