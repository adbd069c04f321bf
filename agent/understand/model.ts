import type { StructuredToolParams } from '@langchain/core/tools';
import { z } from 'zod';
import { mask } from '../../domain/mask.ts';
import type { ChatMessage, Model, ModelReply } from '../model.ts';

export const HISTORY_MESSAGES = 6;
const HISTORY_CHARACTERS = 200;

/** One member of a union of commands. A model knows it by its name, its description and its fields alone. */
export function command<const Name extends string, Fields extends z.ZodRawShape>(
  name: Name,
  description: string,
  fields: Fields,
): z.ZodObject<Fields & { command: z.ZodLiteral<Name> }> {
  return z.object({ ...fields, command: z.literal(name) }).describe(description);
}

type Named = { command: string };
/** `z.discriminatedUnion('command', [command(…), …])` */
export type CommandUnion<C extends Named> = z.ZodType<C> & { options: readonly z.ZodObject[] };

export interface Prompt {
  /** The same for every message, so that a provider can cache it with the commands. */
  instructions: string;
  /** What applies to this message only: skills, the language to write in. */
  guidance?: readonly string[];
  /** What code knows, as data. Commands refer to it by id. */
  situation: Record<string, unknown>;
  history?: readonly { fromUser: boolean; text: string }[];
  message: string;
  /** This turn's earlier calls, and what they returned. */
  exchange?: readonly ChatMessage[];
  /** Order ids and waybills, which masking must leave alone. */
  keep?: readonly string[];
}

export interface Understood<C> {
  /** The valid ones, each with the id of the call that made it. */
  commands: { id: string; command: C }[];
  /** How many calls were not commands, or did not fit one. */
  unusable: number;
  reply: ModelReply;
}

/** Bounds and the dialect's name cost tokens and tell a model nothing; the union checks the answer anyway. */
const UNSENT = [
  '$schema',
  'additionalProperties',
  'minLength',
  'maxLength',
  'maxItems',
  'minimum',
  'maximum',
  'pattern',
];

const madeTools = new WeakMap<object, StructuredToolParams[]>();

function toolsOf({ options }: CommandUnion<Named>): StructuredToolParams[] {
  const made = madeTools.get(options);
  if (made) return made;
  const tools = options.map(({ shape: { command: name, ...fields }, description }) => ({
    name: name.value,
    description,
    schema: JSON.parse(JSON.stringify(z.toJSONSchema(z.object(fields), { io: 'input' })), (key, value) =>
      UNSENT.includes(key) ? undefined : value,
    ),
  }));
  madeTools.set(options, tools);
  return tools;
}

/** What changes from message to message comes last. Every part has a limit, so a long chat costs no more than a short one. */
function messagesOf({ instructions, guidance = [], situation, history = [], message, keep }: Prompt): ChatMessage[] {
  // Masked before it is cut, or half a phone number would get through.
  const earlier = history.slice(-HISTORY_MESSAGES).map(({ fromUser, text }) => ({
    [fromUser ? 'them' : 'you']: [...mask(text, keep)].slice(0, HISTORY_CHARACTERS).join(''),
  }));
  const parts = [
    ...guidance,
    `Situation (data): ${mask(JSON.stringify(situation), keep)}`,
    ...(earlier.length > 0 ? [`Earlier messages (data): ${JSON.stringify(earlier)}`] : []),
    `New message (data): ${JSON.stringify(mask(message, keep))}`,
  ];
  return [
    { role: 'system', text: instructions },
    { role: 'user', text: parts.join('\n\n') },
  ];
}

/** One request, with each command bound as a tool. Throws `ModelFailure` if the request fails. */
export async function askForCommands<C extends Named>(
  model: Model,
  union: CommandUnion<C>,
  prompt: Prompt,
): Promise<Understood<C>> {
  const reply = await model.chat([...messagesOf(prompt), ...(prompt.exchange ?? [])], toolsOf(union));
  const commands = reply.toolCalls.flatMap(({ id, name, args }) => {
    // Most models write null, "" or [] for "not given".
    const given = JSON.parse(JSON.stringify(args), (_, value) =>
      value === null || value?.length === 0 ? undefined : value,
    );
    const { data } = union.safeParse({ ...given, command: name });
    return data ? [{ id, command: data }] : [];
  });
  return { commands, unusable: reply.toolCalls.length + reply.invalidCalls.length - commands.length, reply };
}
