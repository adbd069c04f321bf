import { ChevronRight, LayoutDashboard, MessagesSquare, PackageSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { mount } from './ui/mount.tsx';
import { Doorway, useShop, WithShop } from './ui/shop.tsx';
import { locale, t } from './wording/language.ts';

function Home(): ReactNode {
  const { name: shopName, guestContacts } = useShop();
  const doors = [
    {
      href: '/chat/',
      Icon: MessagesSquare,
      name: t('售后客服', 'Customer chat'),
      hint: t('申请退款、查询进度', 'Ask for a refund, or follow one'),
    },
    {
      href: '/guest/',
      Icon: PackageSearch,
      name: t('订单售后', 'Help with an order'),
      hint: t('无需登录，凭订单号和验证码', 'No account needed: an order number and a code'),
    },
    {
      href: '/console/',
      Icon: LayoutDashboard,
      name: t('售后工作台', 'Staff console'),
      hint: t('审批、收货、工单与报表', 'Approvals, returns, tickets and reports'),
    },
  ];
  return (
    <Doorway title={t('售后服务', 'After-sales service')} hint={shopName[locale()]}>
      <ul className="picks">
        {doors
          .filter(({ href }) => href !== '/guest/' || guestContacts.length > 0)
          .map(({ href, Icon, name, hint }) => (
            <li key={href}>
              <a href={href}>
                <span className="emblem">
                  <Icon aria-hidden />
                </span>
                <span className="grow">
                  <strong>{name}</strong>
                  <small>{hint}</small>
                </span>
                <ChevronRight aria-hidden />
              </a>
            </li>
          ))}
      </ul>
    </Doorway>
  );
}

mount(() => (
  <WithShop>
    <Home />
  </WithShop>
));
