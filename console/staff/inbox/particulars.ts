import type { Ticket } from '../../../api/client.ts';
import { money } from '../../wording/money.ts';

export interface Particulars {
  /** What the customer, or a colleague, wrote. */
  words: string[];
  items: string[];
  waybill?: string;
  address: string;
  amount?: string;
  cause?: string;
  code?: string;
}

const ADDRESS = ['name', 'phone', 'country', 'province', 'city', 'address', 'postalCode'];

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** A ticket's details differ by kind and have no schema, so only what is recognised is shown. */
export function particularsOf({ kind, details }: Ticket): Particulars {
  const {
    words,
    text,
    request,
    goods,
    outbound,
    items = goods ?? outbound,
    shipments,
    shipment,
    to,
    amount,
    currency,
    cause,
    code,
  } = details;
  const { carrier, trackingNumber } = { ...fieldsOf([shipment ?? shipments].flat()[0]), ...details };
  return {
    words: [words, text, request].flat().filter((said) => typeof said === 'string'),
    items: (Array.isArray(items) ? items : []).map(fieldsOf).map(({ name, quantity }) => `${name} × ${quantity}`),
    waybill: textOf(trackingNumber) && [textOf(carrier), trackingNumber].join(' ').trim(),
    address: ADDRESS.flatMap((field) => textOf(fieldsOf(to)[field]) ?? []).join(' '),
    amount: typeof amount === 'number' && typeof currency === 'string' ? money(amount, currency) : undefined,
    cause: kind === 'needs_attention' ? textOf(cause) : undefined,
    code: textOf(code),
  };
}
