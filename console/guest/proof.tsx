import { type ReactNode, useState } from 'react';
import type { GuestContact } from '../../api/client.ts';
import { Button } from '../ui/controls.tsx';
import { Form, Input } from '../ui/forms.tsx';
import { useDesk } from '../ui/requests.ts';
import { Doorway, useShop } from '../ui/shop.tsx';
import { Notice } from '../ui/states.tsx';
import { locale, t } from '../wording/language.ts';
import { hasStatus, Objection } from '../wording/problems.ts';

interface Claim {
  orderId: string;
  contact: string;
}

function contactLabel(ways: readonly GuestContact[]): string {
  if (!ways.includes('email')) return t('手机号', 'Phone number');
  return ways.includes('phone') ? t('手机号或邮箱', 'Phone number or e-mail') : t('邮箱', 'E-mail');
}

interface CodeFormProps {
  claim: Claim;
  minutes: number;
  onToken: (token: string) => void;
  onBack: () => void;
}

function CodeForm({ claim: { orderId, contact }, minutes, onToken, onBack }: CodeFormProps): ReactNode {
  const { guests } = useDesk();
  const redeem = (code: string): Promise<{ token: string }> =>
    guests.createToken({ orderId, code }).catch((error: unknown) => {
      if (!hasStatus(error, 401)) throw error;
      throw new Objection(
        t(
          '验证码不正确或已失效，请再试一次或重新获取。',
          'That code is wrong or no longer valid. Try again, or ask for a new one.',
        ),
      );
    });
  return (
    <Doorway
      title={t('输入验证码', 'Enter your code')}
      hint={t(
        `如果订单 ${orderId} 留的是 ${contact}，验证码已经发出，${minutes} 分钟内有效。`,
        `If order ${orderId} was placed with ${contact}, a code is on its way. It lasts ${minutes} minutes.`,
      )}
    >
      <Form
        submit={t('进入对话', 'Open the chat')}
        send={(entries) => redeem(entries('code'))}
        onDone={({ token }) => onToken(token)}
      >
        <Input
          label={t('6 位验证码', '6-digit code')}
          name="code"
          inputMode="numeric"
          autoComplete="one-time-code"
          maxLength={12}
          autoFocus
        />
      </Form>
      <Button look="quiet" onClick={onBack}>
        {t('没有收到？核对后重新获取', 'No code? Check your details and resend')}
      </Button>
    </Doorway>
  );
}

/** An order's number and its phone or e-mail, then the code that is sent there. */
export function Proof({ lapsed, onToken }: { lapsed: boolean; onToken: (token: string) => void }): ReactNode {
  const { guests } = useDesk();
  const { guestContacts, name } = useShop();
  const linked = new URLSearchParams(location.hash.slice(1) || location.search).get('order') ?? '';
  const [claim, setClaim] = useState<Claim>({ orderId: linked, contact: '' });
  const [minutes, setMinutes] = useState<number>();
  const ask = async (asked: Claim): Promise<void> => {
    const { expiresInSeconds } = await guests.requestCode({ ...asked, locale: locale() });
    setClaim(asked);
    setMinutes(expiresInSeconds / 60);
  };

  if (guestContacts.length === 0) {
    const hint = t(
      '登录商城后，在订单页面打开售后客服。',
      'Sign in to the shop and open the chat from your order page.',
    );
    return <Doorway title={t('请从商城进入', 'Open this chat from the shop')} hint={hint} />;
  }
  if (minutes)
    return <CodeForm claim={claim} minutes={minutes} onToken={onToken} onBack={() => setMinutes(undefined)} />;
  return (
    <Doorway
      title={t('订单售后', 'Help with your order')}
      hint={t(
        `无需登录。${name.zh}会发一个验证码，确认订单是您的。`,
        `No account needed. ${name.en} will send a code to check that the order is yours.`,
      )}
    >
      {lapsed && (
        <Notice role="status">
          {t(
            '会话已过期，请重新验证。您的对话和退款进度都已保存。',
            'Your session has ended. Ask for a new code; your messages and refunds are saved.',
          )}
        </Notice>
      )}
      <Form
        submit={t('获取验证码', 'Send me a code')}
        send={(entries) => ask({ orderId: entries('orderId'), contact: entries('contact') })}
      >
        <Input
          label={t('订单号', 'Order number')}
          name="orderId"
          defaultValue={claim.orderId}
          maxLength={128}
          autoComplete="off"
          spellCheck={false}
        />
        <Input
          label={contactLabel(guestContacts)}
          hint={t('请填写下单时留的联系方式', 'The one that you gave with the order')}
          name="contact"
          defaultValue={claim.contact}
          maxLength={254}
          inputMode={guestContacts.includes('email') ? 'email' : 'tel'}
          autoCapitalize="none"
          spellCheck={false}
        />
      </Form>
    </Doorway>
  );
}
