import { z } from 'zod';

const MOST_NAMED = 100;
const LONGEST_NAME = 200;

/** For a field that 0.1.0 passed over. A shop may use its name for something else, so what cannot be read is left out. */
export function ifReadable<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined as never);
}

export const Ignored = z.object({
  ignored: z
    .array(z.string())
    .optional()
    .describe(`Fields that were sent and not kept, such as lines[0].status; the first ${MOST_NAMED}`),
});
export type Ignored = z.infer<typeof Ignored>;

function* leftOut(sent: unknown, kept: unknown, path: PropertyKey[]): Generator<PropertyKey[]> {
  if (kept === undefined) return yield path;
  if (typeof sent !== 'object' || sent === null || typeof kept !== 'object' || kept === null) return;
  for (const [key, value] of Object.entries(sent)) {
    const own = Object.getOwnPropertyDescriptor(kept, key)?.value;
    yield* leftOut(value, own, [...path, Array.isArray(sent) ? Number(key) : key]);
  }
}

/** What a schema dropped from the JSON that it read. */
export function ignoredOf(sent: unknown, kept: object): Ignored {
  const ignored: string[] = [];
  for (const path of leftOut(sent, kept, [])) {
    if (ignored.push(z.core.toDotPath(path).slice(0, LONGEST_NAME)) === MOST_NAMED) break;
  }
  return ignored.length > 0 ? { ignored } : {};
}
