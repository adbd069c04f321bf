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

/** In one width, and without the invisible marks that come along when text is copied. */
const plain = (typed: string): string =>
  typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .trim();

const withoutHash = (typed: string): string => plain(typed).replace(/^#\s*/, '');
const AFTER_PREFIX = /(?=[ -]?\d)(?<=^[a-z]+)[ -]?/i;

/** People leave out the "#" and the hyphen after a prefix, and type in either case and width. */
export function orderKeyOf(typed: string): string {
  return withoutHash(typed).replace(AFTER_PREFIX, '').toUpperCase();
}

/** The ids that it may stand for, likeliest first. Few, since a shop's system is asked for each. */
export function orderIdsFor(typed: string): string[] {
  const [bare, key] = [withoutHash(typed), orderKeyOf(typed)];
  const ids = [bare, bare.toUpperCase(), bare.toLowerCase(), key.replace(AFTER_PREFIX, '-'), key];
  return key ? [...new Set([typed.trim(), ...ids.flatMap((id) => [id, `#${id}`])])] : [];
}

const LONGEST_COUNTRY_CODE = 3;
const SHORTEST_NUMBER = 7;

function digitsOf(phone: string): string {
  const digits = plain(phone).replace(/\(0\)|[\s()./+-]/g, '');
  return /^\d+$/.test(digits) ? digits.replace(/^0+/, '') : '';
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
  if (email && plain(email).toLowerCase() === plain(typed).toLowerCase()) return 'email';
  return phone && samePhone(phone, typed) ? 'phone' : undefined;
}
