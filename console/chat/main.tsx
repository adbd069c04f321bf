import { useQuery } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useAction } from '../ui/action.ts';
import { mount } from '../ui/mount.tsx';
import { DeskContext, forgetAllBut, onUnauthenticated, useDesk } from '../ui/requests.ts';
import { deskFor } from '../ui/sending.ts';
import { Doorway, useShop, WithShop } from '../ui/shop.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { keep, recall } from '../ui/storage.ts';
import { t } from '../wording/language.ts';
import { Inside } from './inside.tsx';
import '../styles/chat.css';

interface Pass {
  token?: string;
  orderId?: string;
}

/** The token moves from the address to this tab's storage, so that it is not passed on with a copied link. */
function passFromLink(): Pass {
  const link = new URLSearchParams(location.hash.slice(1));
  const token = link.get('token');
  if (!token) return { token: recall('sessionStorage', 'token') };
  if (keep('sessionStorage', 'token', token)) history.replaceState(null, '', location.pathname + location.search);
  return { token, orderId: link.get('order') ?? undefined };
}

function DemoCustomers({ onToken }: { onToken: (token: string) => void }): ReactNode {
  const { demo } = useDesk();
  const customers = useQuery({ queryKey: ['demo'], queryFn: () => demo.customers() });
  const enter = useAction(
    (id: string) => demo.createToken(id),
    ({ token }) => onToken(token),
  );
  return (
    <Loaded query={customers}>
      {({ items }) => (
        <>
          <ul className="picks" aria-label={t('演示客户', 'Demo customers')}>
            {items.map(({ id, name, locale }) => (
              <li key={id}>
                <button type="button" disabled={enter.isPending} onClick={() => enter.send(id)}>
                  <span className="grow">
                    <strong>{name}</strong>
                    <small>
                      {id} · {locale === 'zh' ? '中文' : 'English'}
                    </small>
                  </span>
                  <ChevronRight aria-hidden />
                </button>
              </li>
            ))}
          </ul>
          <Failure error={enter.error} />
        </>
      )}
    </Loaded>
  );
}

function Entrance(): ReactNode {
  const { demo, guestContacts } = useShop();
  const [{ token, orderId }, setPass] = useState(passFromLink);
  const [lapsed, setLapsed] = useState<string>();
  const desk = useMemo(() => deskFor(token), [token]);
  useEffect(() => {
    const follow = (): void => {
      forgetAllBut('shop');
      setPass(passFromLink());
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  useEffect(
    () =>
      onUnauthenticated(() => {
        setLapsed(token);
        // It says nothing private, so any page that embeds the chat may hear it.
        parent.postMessage({ type: 'refund-desk:token-expired' }, '*');
      }),
    [token],
  );
  const take = (next: string | undefined): void => {
    keep('sessionStorage', 'token', next);
    forgetAllBut('shop');
    setPass({ token: next });
  };

  if (token && token !== lapsed) {
    return (
      <DeskContext value={desk}>
        <Inside key={token} orderId={orderId} onLeave={() => take(undefined)} />
      </DeskContext>
    );
  }
  const picker = (
    <>
      {demo && <DemoCustomers onToken={take} />}
      {guestContacts.length > 0 && (
        <a className="button plain" href={`/guest/${location.search}`}>
          {t('凭订单号和验证码进入', 'Use an order number and a code')}
        </a>
      )}
    </>
  );
  if (token) {
    return (
      <Doorway
        title={t('会话已过期', 'This chat link has expired')}
        hint={t(
          '请回到商城的订单页面，重新打开售后客服。您的对话和退款进度都已保存。',
          'Please open the chat again from your order page in the shop. Your messages and refunds are saved.',
        )}
      >
        {picker}
      </Doorway>
    );
  }
  return demo ? (
    <Doorway
      title={t('选择一位演示客户', 'Choose a demo customer')}
      hint={t(
        '以客户的身份体验售后对话。订单均为示例数据。',
        'Try the chat as a customer would. The orders are samples.',
      )}
    >
      {picker}
    </Doorway>
  ) : (
    <Doorway
      title={t('请从商城进入', 'Open this chat from the shop')}
      hint={t(
        '登录商城后，在订单页面打开售后客服，我们才能找到您的订单。',
        'Sign in to the shop and open the chat from your order page, so that we can find your orders.',
      )}
    >
      {picker}
    </Doorway>
  );
}

mount(() => (
  <WithShop>
    <Entrance />
  </WithShop>
));
