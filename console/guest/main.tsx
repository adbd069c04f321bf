import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Inside } from '../chat/inside.tsx';
import { mount } from '../ui/mount.tsx';
import { DeskContext, forgetAllBut, onUnauthenticated } from '../ui/requests.ts';
import { deskFor } from '../ui/sending.ts';
import { WithShop } from '../ui/shop.tsx';
import { keep, recall } from '../ui/storage.ts';
import { Proof } from './proof.tsx';
import '../styles/chat.css';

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
