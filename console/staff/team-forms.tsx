import { type ReactNode, useRef, useState } from 'react';
import type { ApiKey, Role, StaffAccount } from '../../api/client.ts';
import { amountFrom, Check, Choices, type Entries, Form, Input, MoneyInput, optionsOf } from '../ui/forms.tsx';
import { useDesk } from '../ui/requests.ts';
import { useShop } from '../ui/shop.tsx';
import { t } from '../wording/language.ts';
import { decimal } from '../wording/money.ts';
import { hasStatus, Objection } from '../wording/problems.ts';
import { ROLES } from '../wording/staff.ts';
import { useColleagues } from './signed-in.ts';

/** Ends a dialog, with the password or key that it made, if it did. */
export type Finish = (secret?: string) => void;

export function MemberForm({ member, onDone }: { member?: StaffAccount; onDone: Finish }): ReactNode {
  const { staff } = useDesk();
  const { currency } = useShop();
  const colleagues = useColleagues();
  const [role, setRole] = useState<string>(member?.role ?? 'agent');
  const limit = member?.approvalLimit ?? null;
  // After a lost answer, the account that exists is the one that this form made.
  const tried = useRef<string>(undefined);
  const save = async (entry: Entries): Promise<string | undefined> => {
    const id = member?.id ?? entry('id');
    if (!member && id !== tried.current && colleagues.some((known) => known.id === id))
      throw new Objection(t('这个账号已经存在。', 'That account exists already.'));
    const approvalLimit = entry('limit') ? amountFrom(entry('limit'), currency, 0) : null;
    tried.current = id;
    await staff
      .put({ id, name: entry('name'), role: role as Role, active: !member || entry('active') !== '', approvalLimit })
      .catch((error: unknown) => {
        throw hasStatus(error, 409)
          ? new Objection(t('至少要保留一位能登录的管理员。', 'There must always be an admin who can sign in.'))
          : error;
      });
    return !member || entry('reset') ? (await staff.setPassword(id)).password : undefined;
  };
  return (
    <Form submit={t('保存', 'Save')} send={save} onDone={onDone}>
      <div className="pair">
        <Input label={t('姓名', 'Name')} name="name" maxLength={100} defaultValue={member?.name} data-first />
        <Input
          label={t('登录账号', 'Account')}
          name="id"
          maxLength={128}
          autoComplete="off"
          defaultValue={member?.id}
          disabled={Boolean(member)}
        />
      </div>
      <Choices
        label={t('角色', 'Role')}
        name="role"
        options={optionsOf(ROLES)}
        chosen={member?.role ?? 'agent'}
        onChoose={setRole}
      />
      {role === 'supervisor' && (
        <MoneyInput
          label={t('审批额度', 'Approval limit')}
          hint={t('留空表示不限额度。', 'Leave it empty for no limit.')}
          name="limit"
          currency={currency}
          required={false}
          defaultValue={limit === null ? '' : decimal(limit, currency)}
        />
      )}
      {member && (
        <Check label={t('允许登录和审批', 'May sign in and work')} name="active" defaultChecked={member.active} />
      )}
      {member && (
        <small>
          {t(
            '停用后，其名下的对话和工单会回到待处理队列。',
            'Once deactivated, their chats and tickets go back to the queue.',
          )}
        </small>
      )}
      {member && (
        <Check
          label={t('生成新密码，并退出其所有登录', 'Make a new password, and sign them out everywhere')}
          name="reset"
        />
      )}
    </Form>
  );
}

export function KeyForm({ revoking, onDone }: { revoking?: ApiKey; onDone: Finish }): ReactNode {
  const { keys } = useDesk();
  if (revoking) {
    return (
      <Form
        submit={t('确认吊销', 'Revoke key')}
        look="danger"
        send={() => keys.revoke(revoking.id)}
        onDone={() => onDone()}
      >
        <p>
          {t(
            `使用“${revoking.name}”的系统将立即无法访问，且无法恢复。`,
            `Whatever uses “${revoking.name}” will be locked out at once. This cannot be undone.`,
          )}
        </p>
      </Form>
    );
  }
  return (
    <Form
      submit={t('创建', 'Create')}
      send={(entry) => keys.create({ name: entry('name'), relaysDecisions: entry('relays') !== '' })}
      onDone={({ key }) => onDone(key)}
    >
      <Input label={t('用途', 'What it is for')} name="name" maxLength={100} data-first />
      <Check
        label={t('可代主管审批，并管理成员和密钥', 'May decide in a supervisor’s name, and manage staff and keys')}
        name="relays"
      />
    </Form>
  );
}
