import { z } from 'zod';
import { Id, Locale, text } from './fields.ts';
import { ifReadable } from './ignored.ts';

/** "zh-CN" and "en_US" are how most backends spell a locale; only the language matters here. */
const LocaleTag = z
  .string()
  .regex(/^(zh|en)([-_][A-Za-z0-9]+)*$/, 'expected zh or en, with or without a region')
  .transform((tag) => Locale.parse(tag.slice(0, 2)));

export const CustomerDetails = z.object({
  name: text(200).optional(),
  phone: text(40).optional(),
  email: text(254).optional(),
  locale: LocaleTag.optional(),
  smsOptOut: z.boolean().optional(),
  tier: ifReadable(text(64).nullable()).describe("For the policy's rules by customer; null takes it away"),
  tags: ifReadable(z.array(text(64)).max(100)).describe('For the same rules. A customer never sees them'),
});
export type CustomerDetails = z.infer<typeof CustomerDetails>;

export const Customer = CustomerDetails.extend({ id: Id, locale: Locale.optional() });
export type Customer = z.infer<typeof Customer>;
