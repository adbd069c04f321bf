import type { FastifyRequest } from 'fastify';
import { Problem } from '../domain/problem.ts';
import type { QuoteRequest } from '../domain/request.ts';
import type { ActorName, Role } from '../domain/staff.ts';
import { namesASum } from '../policies/requests.ts';

export type Caller =
  | { kind: 'backend'; id: string; relaysDecisions: boolean }
  | { kind: 'staff'; id: string; role: Role }
  | { kind: 'customer'; id: string; guestOrderId?: string };

/** Who may use a route. A route that does not say does not start. */
export type Access = 'public' | readonly Audience[];

/** `backend` is any key; `relay` is one that may relay decisions. */
type Audience = 'backend' | 'relay' | 'customer' | Role;

export const STAFF = ['agent', 'supervisor', 'warehouse', 'admin'] as const;
/** Those who may act for a customer. */
export const SUPPORT = ['backend', 'agent', 'supervisor', 'admin'] as const;
export const ADMINS = ['backend', 'admin'] as const;
/** Whoever can create a supervisor or a key can have anything approved, so a plain key is not enough. */
export const KEYHOLDERS = ['relay', 'admin'] as const;

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    /** Not set on a public route. */
    caller: Caller;
  }
}

export function isAmong(caller: Caller, audience: readonly Audience[]): boolean {
  if (caller.kind === 'backend' && caller.relaysDecisions && audience.includes('relay')) return true;
  return audience.includes(caller.kind === 'staff' ? caller.role : caller.kind);
}

export function actorOf({ caller }: FastifyRequest): ActorName {
  return `${caller.kind}:${caller.id}`;
}

/** A customer sees only their own things, and another's are as unknown as those that do not exist. */
export function maySee({ caller }: FastifyRequest, customerId: string | null): boolean {
  return caller.kind !== 'customer' || caller.id === customerId;
}

/** A person decides only as themselves; naming a supervisor takes a key that may relay decisions. */
export function requireMayDecideAs({ caller }: FastifyRequest, supervisor: string): void {
  if (caller.kind === 'backend' ? caller.relaysDecisions : caller.kind === 'staff' && caller.id === supervisor) return;
  throw new Problem('forbidden', `supervisor: these credentials cannot decide as "${supervisor}"`);
}

export function requireMayNameSum({ caller }: FastifyRequest, asked: Partial<QuoteRequest>): void {
  if (caller.kind === 'customer' && (namesASum(asked) || asked.reason === 'goodwill'))
    throw new Problem('forbidden', 'Only staff and backends may give an amount, covers or goodwill');
}
