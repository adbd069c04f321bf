import type { Logger } from 'pino';
import type { Desk } from '../../cases/desk.ts';
import type { Environment } from '../../domain/settings.ts';
import { type Behaviour, loadBehaviour } from '../../policies/behaviour.ts';
import { type Catalogue, loadCatalogue } from '../../policies/catalogue.ts';
import { loadKnowledge } from '../../policies/knowledge.ts';
import type { Policy } from '../../policies/policy.ts';
import { sandboxStock } from '../../providers/sandbox/stock.ts';
import type { StockSource } from '../../providers/shop/stock.ts';
import { ASSISTANT_VARIABLES } from '../assistant/phrases.ts';
import { embedderFrom } from '../knowledge/embeddings.ts';
import { createKnowledge, type Knowledge } from '../knowledge/search.ts';
import type { Model } from '../model.ts';
import { CHAT_VARIABLES } from './phrases.ts';

/** What the support agent loads once for each process. */
export interface Support {
  behaviour: Behaviour;
  knowledge: Knowledge;
  /** Searching it calls an embedding endpoint. */
  searchesOutside: boolean;
  chat: Catalogue<typeof CHAT_VARIABLES>;
  staff: Catalogue<typeof ASSISTANT_VARIABLES>;
}

export function loadSupport(from: {
  policy: Policy;
  policyDirectory: string;
  environment: Environment;
  log: Logger;
}): Support {
  const { policy, policyDirectory, environment, log } = from;
  const embedder = embedderFrom(environment);
  return {
    behaviour: loadBehaviour(policyDirectory),
    knowledge: createKnowledge(loadKnowledge(policy, policyDirectory), {
      embedder,
      onEmbeddingFailure: () => log.warn('The embedding endpoint failed; search is lexical for a minute'),
    }),
    searchesOutside: embedder !== undefined,
    chat: loadCatalogue(policyDirectory, 'chat', CHAT_VARIABLES),
    staff: loadCatalogue(policyDirectory, 'assistant', ASSISTANT_VARIABLES),
  };
}

export function stockOf({ db, providers }: Desk): StockSource | undefined {
  const demo = providers.sandboxed.includes('orders') && providers.sandboxed.includes('payments');
  return providers.stock ?? (demo ? sandboxStock(db) : undefined);
}

declare module '../../cases/desk.ts' {
  interface Desk {
    support: Support;
    model?: Model;
  }
}
