import { z } from 'zod';

export const MAX_MESSAGE_LENGTH = 4000;

/** PostgreSQL stores neither NUL nor half a surrogate pair, so both are refused at the edge. */
const STORABLE = /^[^\0\p{Surrogate}]*$/u;

export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength, `must be at most ${maxLength} characters`)
    .refine((value) => value.trim() !== '', 'must not be blank')
    .refine((value) => STORABLE.test(value), 'must not contain NUL or broken Unicode');
}

export const Id = text(128).refine((value) => !/\p{Cc}/u.test(value), 'must not contain control characters');

export const MessageText = text(MAX_MESSAGE_LENGTH);

export const Instant = z.iso.datetime({
  offset: true,
  error: 'expected a time with its offset, such as 2026-12-01T10:00:00+08:00',
});

export const Day = z.iso
  .date('expected a day such as 2026-12-01')
  .refine((day) => day.startsWith('2'), 'must be in the years 2000 to 2999');

export const Locale = z.enum(['zh', 'en']);
export type Locale = z.infer<typeof Locale>;

/** A refinement for arrays whose items must differ in one field. */
export function uniqueBy<K extends string>(key: K): (items: Record<K, string>[], context: z.RefinementCtx) => void {
  return (items, context) => {
    const seen = new Set<string>();
    items.forEach((item, index) => {
      if (seen.has(item[key])) {
        context.addIssue({ code: 'custom', path: [index, key], message: `duplicate ${key} "${item[key]}"` });
      }
      seen.add(item[key]);
    });
  };
}

/** Each of a validation's problems as "lines[0].quantity: …". */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 10)
    .map((issue) => (issue.path.length > 0 ? `${z.core.toDotPath(issue.path)}: ${issue.message}` : issue.message))
    .join('; ');
}
