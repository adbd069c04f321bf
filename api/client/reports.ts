import type { Locale } from '../../domain/fields.ts';
import type { RefundSummary } from '../../store/views/queues.ts';
import type {
  CaseSearch,
  ChatFigure,
  ChatSummary,
  Overview,
  PayoutEntry,
  PayoutSearch,
  Period,
  RefundSearch,
} from '../../store/views/reports.ts';
import type { Simulation, SimulationProgress } from '../../store/views/simulation.ts';
import { eventsOf } from './events.ts';
import { type Page, type Paging, RefundDeskError, type Transport } from './transport.ts';

export type * from '../../store/views/reports.ts';
export type * from '../../store/views/simulation.ts';

export interface SimulationRequest extends Period {
  /** The text of a policy.yaml. */
  policy: string;
}

export interface SimulationOptions {
  onProgress?: (progress: SimulationProgress) => void;
  signal?: AbortSignal;
}

export class Reports {
  constructor(private readonly http: Transport) {}

  /** Default: the last 30 days. At most 366. */
  overview(query: Period = {}): Promise<Overview> {
    return this.http.json('GET', '/v1/reports/overview', { query });
  }

  /** Newest first. The period is that of opening. */
  search(query: RefundSearch & Paging = {}): Promise<Page<RefundSummary>> {
    return this.http.json('GET', '/v1/reports/refunds', { query });
  }

  /** All that a search finds. A signed-in page can also link to this path. */
  async csv(query: RefundSearch & { locale?: Locale } = {}): Promise<Blob> {
    return (await this.http.fetch('GET', '/v1/reports/refunds.csv', { query })).blob();
  }

  /** Money paid, oldest first. The period is that of payment. */
  payouts(query: PayoutSearch & Paging = {}): Promise<Page<PayoutEntry>> {
    return this.http.json('GET', '/v1/reports/payouts', { query });
  }

  async payoutsCsv(query: PayoutSearch & { locale?: Locale } = {}): Promise<Blob> {
    return (await this.http.fetch('GET', '/v1/reports/payouts.csv', { query })).blob();
  }

  /** The refunds behind a figure of the overview. */
  cases(query: CaseSearch & Paging): Promise<Page<RefundSummary>> {
    return this.http.json('GET', '/v1/reports/cases', { query });
  }

  /** The chats behind a figure of the overview. */
  chats(query: Period & { figure?: ChatFigure; text?: string } & Paging = {}): Promise<Page<ChatSummary>> {
    return this.http.json('GET', '/v1/reports/chats', { query });
  }
}

export class Simulations {
  constructor(private readonly http: Transport) {}

  /** The text of the policy.yaml in force, to start from. */
  policy(): Promise<{ policy: string }> {
    return this.http.json('GET', '/v1/simulations/policy');
  }

  /** Quotes past requests again under another policy. It changes nothing. */
  async run(body: SimulationRequest, { onProgress, signal }: SimulationOptions = {}): Promise<Simulation> {
    // Always as events: a long run that said nothing would be cut off by a proxy.
    const sending = { body, signal, headers: { accept: 'text/event-stream' } };
    for await (const { event, data } of eventsOf(await this.http.fetch('POST', '/v1/simulations', sending))) {
      if (event === 'progress') onProgress?.(JSON.parse(data));
      if (event === 'done') return JSON.parse(data);
    }
    throw new RefundDeskError({
      status: 503,
      code: 'not_ready',
      detail: 'The simulation did not finish; run it again',
    });
  }
}
