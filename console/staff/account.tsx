import { KeyRound, LogOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '../ui/action.ts';
import { Button, Dialog } from '../ui/controls.tsx';
import { Form, Input } from '../ui/forms.tsx';
import { LanguageSwitch } from '../ui/mount.tsx';
import { useDesk } from '../ui/requests.ts';
import { useShop } from '../ui/shop.tsx';
import { Failure } from '../ui/states.tsx';
import { named, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { hasStatus, Objection } from '../wording/problems.ts';
import { ROLES } from '../wording/staff.ts';
import { useMe } from './signed-in.ts';

function PasswordForm({ onDone }: { onDone: () => void }): ReactNode {
  const desk = useDesk();
  const change = async (current: string, password: string, again: string): Promise<void> => {
    if (password !== again) throw new Objection(t('两次输入的新密码不一致。', 'The two new passwords differ.'));
    await desk.session.changePassword({ current, password }).catch((error: unknown) => {
      const wrong = hasStatus(error, 400) && error.problem.detail.startsWith('current');
      throw wrong ? new Objection(t('当前密码不正确。', 'Your current password is wrong.')) : error;
    });
  };
  return (
    <Form
      submit={t('保存', 'Save')}
      onDone={onDone}
      send={(entry) => change(entry('password-now'), entry('password'), entry('password-again'))}
    >
      <Input
        label={t('当前密码', 'Current password')}
        name="password-now"
        type="password"
        autoComplete="current-password"
        data-first
      />
      <Input
        label={t('新密码', 'New password')}
        hint={t('至少 12 位。其他设备将退出登录。', 'At least 12 characters. Your other devices will be signed out.')}
        name="password"
        type="password"
        minLength={12}
        autoComplete="new-password"
      />
      <Input
        label={t('再输入一次', 'New password again')}
        name="password-again"
        type="password"
        autoComplete="new-password"
      />
    </Form>
  );
}

export function Account({ onSignedOut }: { onSignedOut: () => void }): ReactNode {
  const desk = useDesk();
  const me = useMe();
  const { currency } = useShop();
  const [changing, setChanging] = useState(false);
  const signOut = useAction(() => desk.session.signOut().then(onSignedOut));
  const limit =
    me.approvalLimit === null
      ? t('额度不限', 'no limit')
      : t(`额度 ${money(me.approvalLimit, currency)}`, `up to ${money(me.approvalLimit, currency)}`);
  const [password, leave] = [t('修改密码', 'Change password'), t('退出登录', 'Sign out')];
  return (
    <footer>
      <Failure error={signOut.error} />
      <div>
        <strong className="clip">{me.name}</strong>
        <small>
          {named(ROLES, me.role)}
          {me.role === 'supervisor' && ` · ${limit}`}
        </small>
      </div>
      <div className="row">
        <span className="grow">
          <LanguageSwitch />
        </span>
        <Button look="quiet" icon={KeyRound} aria-label={password} title={password} onClick={() => setChanging(true)} />
        <Button look="quiet" icon={LogOut} aria-label={leave} title={leave} onClick={() => signOut.send()} />
      </div>
      {changing && (
        <Dialog title={password} onClose={() => setChanging(false)}>
          <PasswordForm onDone={() => setChanging(false)} />
        </Dialog>
      )}
    </footer>
  );
}
