import type { Locale } from '../../domain/fields.ts';
import { mask } from '../../domain/mask.ts';
import type { Section } from '../../policies/knowledge.ts';
import type { Audience } from '../../policies/skills.ts';
import type { Embedder } from './embeddings.ts';
import { lexicalSearch } from './lexical.ts';
import { semanticSearch } from './semantic.ts';

/** The constant of reciprocal rank fusion. */
const FUSION = 60;

export type Hit = Omit<Section, 'keywords'>;

export interface Asker {
  audience: Audience;
  locale: Locale;
  limit?: number;
}

export interface Knowledge {
  /** Best first; empty when nothing is about the question. */
  search(question: string, asker: Asker): Promise<Hit[]>;
}

export interface KnowledgeOptions {
  embedder?: Embedder;
  onEmbeddingFailure?: (error: unknown) => void;
}

function fused(rankings: readonly Section[][]): Section[] {
  const scores = new Map<Section, number>();
  for (const ranking of rankings) {
    for (const [rank, section] of ranking.entries())
      scores.set(section, (scores.get(section) ?? 0) + 1 / (FUSION + rank));
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([section]) => section);
}

/** The same for zh/invoices.md, en/invoices.md and invoices.en.md. */
function pageOf({ source }: Section): string {
  return source.replace(/(?<=^|[/.])(?:zh|en)[/.]/, '');
}

export function createKnowledge(
  sections: readonly Section[],
  { embedder, onEmbeddingFailure = () => {} }: KnowledgeOptions = {},
): Knowledge {
  const isPublic = (section: Section): boolean => section.audience === 'customer';
  const lexical = { customer: lexicalSearch(sections.filter(isPublic)), staff: lexicalSearch(sections) };
  const semantic = embedder && semanticSearch(sections, embedder, onEmbeddingFailure);
  return {
    async search(question, { audience, locale, limit = 3 }) {
      const similar = ((await semantic?.(mask(question))) ?? []).filter(
        (section) => audience === 'staff' || isPublic(section),
      );
      const rankings = [lexical[audience](question), similar];
      const own = fused(rankings.map((ranking) => ranking.filter((section) => section.locale === locale)));
      // A shop may have written a page in one language only.
      const isUntranslated = (found: Section): boolean =>
        !sections.some((section) => section.locale === locale && pageOf(section) === pageOf(found));
      return (own.length > 0 ? own : fused(rankings).filter(isUntranslated))
        .slice(0, limit)
        .map(({ keywords: _, ...hit }) => hit);
    },
  };
}
