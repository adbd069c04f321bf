import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ChangeKind, CustomerOrder, NewAddress, OrderChange } from '../../api/client.ts';
import type { Tone } from '../ui/controls.tsx';
import { Choices, type Entries, Form, Input, Select, TextArea } from '../ui/forms.tsx';
import { LIVE, useDesk } from '../ui/requests.ts';
import { Loaded, Notice } from '../ui/states.tsx';
import { locale, type Phrase, t } from '../wording/language.ts';
import { Objection } from '../wording/problems.ts';
import { dateAndTime } from '../wording/time.ts';

const KINDS: Record<ChangeKind, { name: Phrase; hint: Phrase }> = {
  change_address: {
    name: ['修改收货信息', 'Change the address'],
    hint: [
      '只需填写要改的内容，仅对尚未发出的商品有效。',
      'Fill in only what changes. It applies to what has not shipped yet.',
    ],
  },
  hold: {
    name: ['暂缓发货', 'Hold the order'],
    hint: ['订单会保留，申请恢复发货后才会发出。', 'The order stands, and does not ship until the hold is lifted.'],
  },
  release_hold: {
    name: ['恢复发货', 'Lift the hold'],
    hint: ['订单将照常发货。', 'The order will ship as usual.'],
  },
  intercept: {
    name: ['拦截包裹', 'Call the parcel back'],
    hint: [
      '拦截成功后包裹退回商家，退款需另行申请。',
      'The parcel goes back to the shop. A refund is asked for separately.',
    ],
  },
};

const STATES: Record<OrderChange['state'], [Phrase, Tone]> = {
  requested: [['处理中', 'Under way'], 'info'],
  with_staff: [['人工处理中', 'With our team'], 'info'],
  done: [['已办妥', 'Done'], 'good'],
  too_late: [['已来不及', 'Too late'], 'warn'],
  declined: [['无法办理', 'Not possible'], 'warn'],
  superseded: [['已被新的申请取代', 'Replaced by a later request'], 'neutral'],
};

function hasLine({ lines }: CustomerOrder, at: 'pending' | 'shipped'): boolean {
  return lines.some(({ stage }) => stage === at);
}

/** What the choice is called, if the order can still be changed at all. */
export function changeName(order: CustomerOrder): string | undefined {
  if (hasLine(order, 'pending')) return t('修改订单', 'Change the delivery');
  return hasLine(order, 'shipped') ? t(...KINDS.intercept.name) : undefined;
}

function addressFrom(entry: Entries): NewAddress {
  const given = (name: string): string | undefined => entry(name) || undefined;
  const [name, phone, address] = [given('name'), given('phone'), given('address')];
  const parts = {
    city: given('city'),
    province: given('province'),
    postalCode: given('postalCode'),
    country: given('country')?.toUpperCase(),
  };
  if (!address && (!(name ?? phone) || Object.values(parts).some(Boolean)))
    throw new Objection(t('请填写新地址，或只改收件人、手机号。', 'Enter the new address, or only a name or a phone.'));
  return { name, phone, address, ...parts };
}

function AddressFields(): ReactNode {
  return (
    <>
      <div className="pair">
        <Input label={t('收件人', 'Name')} name="name" autoComplete="name" maxLength={100} required={false} />
        <Input
          label={t('手机号', 'Phone')}
          name="phone"
          type="tel"
          autoComplete="tel"
          maxLength={40}
          required={false}
        />
      </div>
      <TextArea
        label={t('新地址', 'New address')}
        name="address"
        rows={2}
        autoComplete="street-address"
        maxLength={300}
        required={false}
      />
      <div className="pair">
        <Input label={t('城市（选填）', 'City (optional)')} name="city" maxLength={100} required={false} />
        <Input label={t('省份（选填）', 'State (optional)')} name="province" maxLength={100} required={false} />
      </div>
      <div className="pair">
        <Input label={t('邮编（选填）', 'Postcode (optional)')} name="postalCode" maxLength={20} required={false} />
        <Input
          label={t('国家代码（选填）', 'Country (optional)')}
          name="country"
          placeholder={t('如 CN', 'Such as US')}
          pattern="[A-Za-z]{2}"
          maxLength={2}
          required={false}
        />
      </div>
    </>
  );
}

interface ChangeProps {
  order: CustomerOrder;
  forStaff?: boolean;
}

function ChangeForm({ order, forStaff, earlier }: ChangeProps & { earlier: readonly OrderChange[] }): ReactNode {
  const { orderChanges } = useDesk();
  const [wish, setWish] = useState<string>();
  const [sent, setSent] = useState(false);
  const last = earlier.find(
    ({ kind, state }) =>
      (kind === 'hold' && (state === 'done' || state === 'with_staff')) ||
      (kind === 'release_hold' && state === 'done'),
  );
  const kinds: ChangeKind[] = [];
  if (hasLine(order, 'pending')) kinds.push('change_address', last?.kind === 'hold' ? 'release_hold' : 'hold');
  if (hasLine(order, 'shipped')) kinds.push('intercept');
  const kind = kinds.length === 1 ? kinds[0] : kinds.find((each) => each === wish);
  const underWay = order.lines.filter(({ stage }) => stage === 'shipped');
  const waybills = [...new Set(underWay.flatMap(({ shipment = order.shipment }) => shipment?.trackingNumber ?? []))];
  return (
    <>
      {kinds.length > 1 && (
        <Choices
          key={String(sent)}
          label={t('要修改什么？', 'What is to change?')}
          name="change"
          options={kinds.map((each) => [each, t(...KINDS[each].name)])}
          onChoose={setWish}
        />
      )}
      {kind && (
        <Form
          key={kind}
          submit={t(...KINDS[kind].name)}
          onDone={() => {
            setWish(undefined);
            setSent(!sent);
          }}
          send={(entry) =>
            orderChanges.request({
              customerId: order.customerId,
              orderId: order.id,
              kind,
              locale: forStaff ? undefined : locale(),
              to: kind === 'change_address' ? addressFrom(entry) : undefined,
              trackingNumber: entry('parcel') || undefined,
            })
          }
        >
          <small>{t(...KINDS[kind].hint)}</small>
          {kind === 'change_address' && <AddressFields />}
          {kind === 'intercept' && waybills.length > 1 && (
            <Select
              label={t('哪个包裹？', 'Which parcel?')}
              name="parcel"
              options={[
                ['', t('全部在途包裹', 'All that are under way')],
                ...waybills.map((each) => [each, each] as const),
              ]}
            />
          )}
        </Form>
      )}
    </>
  );
}

/** An address change, a hold or an interception, above what came of the earlier ones. */
export function OrderChangeForm({ order, forStaff }: ChangeProps): ReactNode {
  const { orderChanges } = useDesk();
  const changes = useQuery({
    ...LIVE,
    queryKey: ['order-changes', order.id],
    queryFn: () => orderChanges.list(order.id),
  });
  return (
    <Loaded query={changes}>
      {({ items }) => (
        <>
          <ChangeForm order={order} forStaff={forStaff} earlier={items} />
          {items.map(({ id, kind, state, reply, to, createdAt }, index) => (
            <Notice key={id} tone={index === 0 ? STATES[state][1] : 'neutral'} role="status">
              <strong>
                {t(...KINDS[kind].name)} · {t(...STATES[state][0])}
              </strong>
              {index === 0 && <p className="words">{reply}</p>}
              {to && <p className="words">{Object.values(to).join(' ')}</p>}
              <small>{dateAndTime(createdAt)}</small>
            </Notice>
          ))}
        </>
      )}
    </Loaded>
  );
}
