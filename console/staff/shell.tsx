import { useQuery } from '@tanstack/react-query';
import {
  ChartColumn,
  ClipboardCheck,
  FlaskConical,
  Inbox,
  type LucideIcon,
  Menu,
  Package,
  Phone,
  ReceiptText,
  Search,
  Sparkles,
  Stethoscope,
  TriangleAlert,
  Users,
  X,
} from 'lucide-react';
import { type ComponentType, type ReactNode, useState } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import type { Role } from '../../api/client.ts';
import icon from '../icon.svg';
import { Button } from '../ui/controls.tsx';
import { LIVE, useDesk } from '../ui/requests.ts';
import { SandboxBanner, useShop } from '../ui/shop.tsx';
import { locale, type Phrase, t } from '../wording/language.ts';
import { Account } from './account.tsx';
import { AssistantPage } from './assistant.tsx';
import { AttentionPage } from './attention.tsx';
import { InboxPage } from './inbox/inbox.tsx';
import { PhonePage } from './phone.tsx';
import { OverviewPage } from './reports/overview.tsx';
import { PayoutsPage } from './reports/payouts.tsx';
import { SimulationPage } from './reports/simulation.tsx';
import { QueuePage } from './review/queue.tsx';
import { RefundsPage } from './search.tsx';
import { useMe } from './signed-in.ts';
import { SystemPage } from './system.tsx';
import { TeamPage } from './team.tsx';
import { WarehousePage } from './warehouse.tsx';

const SUPPORT: Role[] = ['agent', 'supervisor', 'admin'];

/** The API decides who may do what. These roles only keep from the menu what it would refuse. */
const SCREENS: { path: string; name: Phrase; Icon: LucideIcon; roles: Role[]; Page: ComponentType }[] = [
  {
    path: 'queue',
    name: ['待审批', 'Approvals'],
    Icon: ClipboardCheck,
    roles: ['supervisor', 'admin'],
    Page: QueuePage,
  },
  { path: 'inbox', name: ['收件箱', 'Inbox'], Icon: Inbox, roles: [...SUPPORT, 'warehouse'], Page: InboxPage },
  {
    path: 'attention',
    name: ['异常处理', 'Needs attention'],
    Icon: TriangleAlert,
    roles: SUPPORT,
    Page: AttentionPage,
  },
  {
    path: 'warehouse',
    name: ['仓库收货', 'Warehouse'],
    Icon: Package,
    roles: ['warehouse', 'admin'],
    Page: WarehousePage,
  },
  { path: 'refunds', name: ['退款查询', 'Refunds'], Icon: Search, roles: SUPPORT, Page: RefundsPage },
  { path: 'phone', name: ['代客退款', 'Refund by phone'], Icon: Phone, roles: SUPPORT, Page: PhonePage },
  { path: 'assistant', name: ['工作助手', 'Assistant'], Icon: Sparkles, roles: SUPPORT, Page: AssistantPage },
  {
    path: 'overview',
    name: ['数据概览', 'Overview'],
    Icon: ChartColumn,
    roles: ['supervisor', 'admin'],
    Page: OverviewPage,
  },
  {
    path: 'payouts',
    name: ['月结对账', 'Month end'],
    Icon: ReceiptText,
    roles: ['supervisor', 'admin'],
    Page: PayoutsPage,
  },
  {
    path: 'simulation',
    name: ['政策试算', 'Try a policy'],
    Icon: FlaskConical,
    roles: ['supervisor', 'admin'],
    Page: SimulationPage,
  },
  { path: 'team', name: ['成员与密钥', 'Team and keys'], Icon: Users, roles: ['admin'], Page: TeamPage },
  { path: 'system', name: ['诊断与导入', 'Health and import'], Icon: Stethoscope, roles: ['admin'], Page: SystemPage },
];

const FIRST_SCREEN: Record<Role, string> = {
  agent: '/inbox',
  supervisor: '/queue',
  warehouse: '/warehouse',
  admin: '/overview',
};

function useWaiting(): Record<string, number | undefined> {
  const desk = useDesk();
  const { role } = useMe();
  const enabled = role !== 'warehouse';
  const counts = useQuery({ ...LIVE, queryKey: ['counts'], queryFn: () => desk.queues.counts(), enabled }).data;

  if (!counts) return {};
  return {
    queue: counts.reviews + counts.freightClaims,
    inbox: counts.tickets,
    attention: counts.attention + (role === 'agent' ? 0 : counts.otherPayouts),
  };
}

export function Shell({ onSignedOut }: { onSignedOut: () => void }): ReactNode {
  const { role } = useMe();
  const shop = useShop();
  const waiting = useWaiting();
  const [location] = useLocation();
  const [menuOpen, setMenuOpen] = useState(false);
  const screens = SCREENS.filter(({ roles }) => roles.includes(role));
  return (
    <div className="shell">
      <aside className={menuOpen ? 'open' : undefined}>
        <header>
          <img src={icon} alt="" width={30} height={30} />
          <div className="grow">
            <strong className="clip">{shop.name[locale()]}</strong>
            <small>{t('售后工作台', 'Refund Desk')}</small>
          </div>
          <Button
            look="quiet"
            icon={menuOpen ? X : Menu}
            aria-label={t('菜单', 'Menu')}
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
          />
        </header>
        <nav>
          {screens.map(({ path, name, Icon }) => {
            const count = waiting[path] ?? 0;
            return (
              <Link
                key={path}
                href={`/${path}`}
                aria-current={location.startsWith(`/${path}`) ? 'page' : undefined}
                onClick={() => setMenuOpen(false)}
              >
                <Icon aria-hidden />
                <span className="grow">{t(...name)}</span>
                {count > 0 && <span className={`count ${path}`}>{count > 999 ? '999+' : count}</span>}
              </Link>
            );
          })}
        </nav>
        <Account onSignedOut={onSignedOut} />
      </aside>
      <main>
        <SandboxBanner />
        <Switch>
          {screens.map(({ path, Page }) => (
            <Route key={path} path={`/${path}/*?`}>
              <Page />
            </Route>
          ))}
          <Redirect to={FIRST_SCREEN[role]} replace />
        </Switch>
      </main>
    </div>
  );
}
