import { z } from 'zod';
import { Id, Instant, Locale, text } from './fields.ts';

export const GuestCodeRequest = z.strictObject({
  orderId: Id,
  contact: text(254).describe("The phone number or e-mail address of the order's customer"),
  locale: Locale.optional().describe("Of the message. Default: the customer's"),
});
export type GuestCodeRequest = z.infer<typeof GuestCodeRequest>;

export const GuestTokenRequest = z.strictObject({ orderId: Id, code: text(32) });
export type GuestTokenRequest = z.infer<typeof GuestTokenRequest>;

export const GuestToken = z.object({
  token: z.string().describe("A customer's token, for this order alone"),
  customerId: z.string(),
  orderId: z.string(),
  expiresAt: Instant,
});
export type GuestToken = z.infer<typeof GuestToken>;

export const GuestContact = z.enum(['phone', 'email']);
export type GuestContact = z.infer<typeof GuestContact>;

/** People leave out the "#", and type in either case and width. */
export function orderKeyOf(typed: string): string {
  return typed.normalize('NFKC').trim().replace(/^#\s*/, '').toUpperCase();
}

const LONGEST_COUNTRY_CODE = 3;
const SHORTEST_NUMBER = 7;

function digitsOf(phone: string): string {
  const plain = phone.normalize('NFKC').replace(/\(0\)|[\p{Cf}\s().+-]/gu, '');
  return /^\d+$/.test(plain) ? plain.replace(/^0+/, '') : '';
}

/** Either may lack its country code. That is safe, since a code goes to the number on record and never to the typed one. */
function samePhone(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other].map(digitsOf).sort((a, b) => a.length - b.length);
  return short.length >= SHORTEST_NUMBER && long.endsWith(short) && long.length - short.length <= LONGEST_COUNTRY_CODE;
}

export function contactNamed(
  typed: string,
  { phone, email }: { phone?: string; email?: string },
): GuestContact | undefined {
  const plain = (address: string): string => address.normalize('NFKC').trim().toLowerCase();
  if (email && plain(email) === plain(typed)) return 'email';
  return phone && samePhone(phone, typed) ? 'phone' : undefined;
}
