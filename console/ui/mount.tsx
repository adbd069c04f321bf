import { QueryClientProvider } from '@tanstack/react-query';
import { Languages, TriangleAlert } from 'lucide-react';
import { Component, type ComponentType, type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { locale, localeTag, onLocaleChange, setLocale, t } from '../wording/language.ts';
import { Button } from './controls.tsx';
import { queries } from './requests.ts';
import { Empty } from './states.tsx';
import { keep, recall } from './storage.ts';
import { Unheard } from './unheard.tsx';
import '../styles/base.css';
import '../styles/controls.css';
import '../styles/forms.css';
import '../styles/surfaces.css';
import '../styles/refund.css';
import '../styles/messages.css';

class CrashNotice extends Component<{ children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty icon={TriangleAlert} title={t('页面出错了', 'This page has stopped working')}>
        <Button onClick={() => location.reload()}>{t('重新加载', 'Reload')}</Button>
      </Empty>
    );
  }
}

/** Nothing below is memoised, so a change of language here draws every text again and keeps what has been typed. */
function Root({ page: Page }: { page: ComponentType }): ReactNode {
  useSyncExternalStore(onLocaleChange, locale);
  const tag = localeTag();
  useEffect(() => {
    document.documentElement.lang = tag;
  }, [tag]);
  return (
    <QueryClientProvider client={queries}>
      <CrashNotice>
        <Page />
        <Unheard />
      </CrashNotice>
    </QueryClientProvider>
  );
}

export function mount(page: ComponentType): void {
  const wanted =
    recall('localStorage', 'language') ?? new URLSearchParams(location.search).get('lang') ?? navigator.language;
  setLocale(wanted.startsWith('zh') ? 'zh' : 'en');
  const root = document.getElementById('root');
  if (root) createRoot(root).render(<Root page={page} />);
}

export function LanguageSwitch(): ReactNode {
  const other = locale() === 'zh' ? 'en' : 'zh';
  const change = (): void => {
    keep('localStorage', 'language', other);
    setLocale(other);
  };
  return (
    <Button look="quiet" icon={Languages} lang={other} onClick={change}>
      {t('English', '中文')}
    </Button>
  );
}
