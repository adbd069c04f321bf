import type { Call } from '../../domain/conversation-turn.ts';
import type { Skill } from '../../policies/skills.ts';
import type { MessageRow } from '../../store/conversations-messages.ts';
import type { CommandUnion, Prompt } from '../understand/model.ts';
import type { ActiveTurn, Toolbox } from './active-turn.ts';

/** A message with its situation loaded, ready to be understood either way. */
export interface Reader {
  prompt: Pick<Prompt, 'instructions' | 'situation' | 'keep'>;
  skills: readonly Skill[];
  /** With no model, or one that failed or said nothing usable. */
  byRules(): Call[];
  /** A model's commands with their references checked against the chat's last messages. It may have given none. */
  check(calls: Call[], recent: readonly MessageRow[]): Call[];
}

/** What differs between a customer's chat and the staff assistant. The loop is the same. */
export interface Role {
  tools: Toolbox;
  commands: CommandUnion<{ command: string }>;
  read(active: ActiveTurn): Promise<Reader>;
  /** Why a model's reply may not be sent; empty if it may. */
  objections(active: ActiveTurn, reply: string): Promise<string[]>;
  /** After a tool's second failure. */
  failed(active: ActiveTurn, call: Call): Promise<void>;
  /** Adds what every reply ends with. */
  wrapUp(active: ActiveTurn): Promise<void>;
}
