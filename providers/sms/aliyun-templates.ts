import { z } from 'zod';
import { Locale } from '../../domain/fields.ts';
import { NOTICE_VARIABLES, NoticeKind } from '../../domain/notice.ts';
import { type Environment, readSettings } from '../../domain/settings.ts';
import type { Sms } from './port.ts';

const TemplateCode = z
  .string()
  .trim()
  .regex(/^(SMS_\w+|none)$/, 'expected a template code such as SMS_123456789, or none');

/** A booking whose waybill or pickup code is not known yet, for which typed variables have no stand-in. */
const PICKUP_PENDING = 'pickup_pending';
type TemplateKind = Sms['kind'] | typeof PICKUP_PENDING;
const KINDS: readonly TemplateKind[] = [...NoticeKind.options, PICKUP_PENDING, 'guest_code', 'ticket_news'];

export function templateSetting(kind: TemplateKind, locale: Locale): string {
  return `ALIYUN_SMS_TEMPLATE_${kind}_${locale}`.toUpperCase();
}

/** A shop that was set up before these existed must still start, and one that sends no replacements needs none. */
const OPTIONAL: readonly TemplateKind[] = [
  PICKUP_PENDING,
  'guest_code',
  'ticket_news',
  'on_hold',
  'accepted_exchange',
  'exchange_at_door',
  'balance_due',
  'replacement_ready',
  'dispatched',
];

/** Chinese is required, so that a forgotten notice stops start-up instead of going missing. */
const Templates = z.object(
  Object.fromEntries(
    KINDS.flatMap((kind) =>
      Locale.options.map((locale) => [
        templateSetting(kind, locale),
        locale === 'zh' && !OPTIONAL.includes(kind) ? TemplateCode : TemplateCode.optional(),
      ]),
    ),
  ),
);

const STAND_INS = {
  zh: { empty: '无', toFollow: '待分配', tooLong: '详见售后页面' },
  en: { empty: 'none', toFollow: 'to follow', tooLong: 'see refund page' },
} as const;

const MAX_LENGTH = 35;
const MAX_ADDRESS_LENGTH = 30;
const LINK = /https?:\/\/|www\./i;

/** Aliyun's type for money takes digits alone. Another currency keeps its sign, as the template says yuan. */
function withBareAmount({ amount = '', extras = '', ...rest }: Sms['variables']): Sms['variables'] {
  const yuan = /^¥([\d,.]+)$/.exec(amount)?.[1]?.replaceAll(',', '');
  const onlyPoints = amount !== '' && !/^([A-Z]{0,2}\p{Sc}|[A-Z]{3} )[\d,.]+$/u.test(amount);
  if (onlyPoints) return { ...rest, amount: '0.00', extras: amount + extras };
  return { ...rest, amount: yuan ?? amount, extras: extras.replace(/^[\s,，、;；]+/, '') };
}

/** Aliyun refuses the whole message for one variable that is missing, empty, too long or not of its type. */
function variablesFor({ kind, locale, variables }: Sms, maxLength?: number): Record<string, string> {
  if (kind === 'guest_code' || kind === 'ticket_news') return { ...variables };
  const standIn = STAND_INS[locale];
  const given = withBareAmount(variables);
  const fitted = (name: string): string => {
    const value = (given[name] ?? '').replace(/\s+/g, ' ').trim();
    const limit = maxLength ?? (name === 'address' ? MAX_ADDRESS_LENGTH : MAX_LENGTH);
    // People know an order by its last digits, but half an address would send a parcel astray.
    if (name === 'order') return value.replace(/[^A-Za-z\d]/g, '').slice(-limit) || standIn.empty;
    if (name === 'waybill' || name === 'code') return /^[\w-]{1,20}$/.test(value) ? value : standIn.toFollow;
    return value.length > limit || LINK.test(value) ? standIn.tooLong : value || standIn.empty;
  };
  return Object.fromEntries(NOTICE_VARIABLES[kind].map((name) => [name, fitted(name)]));
}

function isPending({ kind, variables: { waybill = '', code = '' } }: Sms): boolean {
  return kind === 'pickup_booked' && !(/^[A-Za-z\d]{8,16}$/.test(waybill) && /^[\d_-]{4,8}$/.test(code));
}

interface Filled {
  code: string;
  variables: Record<string, string>;
}

/** Fills a notice's template: its own language's, else the Chinese one; undefined where the shop set `none`. */
export function readTemplates(environment: Environment, maxLength?: number): (sms: Sms) => Filled | undefined {
  const codes = readSettings(Templates, environment);
  return (sms) => {
    const codeOf = (kind: TemplateKind): string | undefined =>
      codes[templateSetting(kind, sms.locale)] ?? codes[templateSetting(kind, 'zh')];
    const code = (isPending(sms) && codeOf(PICKUP_PENDING)) || codeOf(sms.kind);
    return code && code !== 'none' ? { code, variables: variablesFor(sms, maxLength) } : undefined;
  };
}
