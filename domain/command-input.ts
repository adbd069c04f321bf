import type { z } from 'zod';
import { COMMAND_BODIES, type CommandType } from './command.ts';
import { hasWords, looksBlank, plainForms } from './text.ts';
import { Waybill } from './waybill.ts';

/** A mobile or a landline of any country, perhaps with an extension. Whether it rings is for the courier to find. */
function isPhone(typed: string): boolean {
  const digits = plainForms(typed).replace(/[\s\p{Cf}\p{Pd}()+.,/#]|转|分机|ext|x(?=\s?\d)/giu, '');
  return /^\d{7,24}$/.test(digits) && !/^(\d)\1+$/.test(digits);
}

/** The fields that somebody will act on, which punctuation alone cannot fill. */
function fieldsInWords(body: Record<string, unknown>): string[] {
  return ['name', 'address', 'reference', ...(body.verdict === 'reject' ? ['note'] : [])];
}

function makesSense(sent: unknown, context: z.RefinementCtx): void {
  const body = sent as Record<string, unknown>;
  for (const [field, value] of Object.entries(body)) {
    if (typeof value !== 'string' || value.trim() === '') continue;
    const refuse = (message: string): void => context.addIssue({ code: 'custom', path: [field], message });
    if (looksBlank(value)) refuse('must not be blank');
    else if (field === 'phone' && !isPhone(value)) refuse('must be a phone number, such as 13800138000');
    else if (fieldsInWords(body).includes(field) && !hasWords(value)) refuse('must have a letter or a digit');
  }
}

/** A command's body as it must be sent. Stricter than `COMMAND_BODIES`, which also has to read what was once accepted. */
export function commandInput(type: CommandType): z.ZodType {
  const body: z.ZodType = type === 'shipment' || type === 'dispatch' ? Waybill : COMMAND_BODIES[type];
  return body.superRefine(makesSense);
}
