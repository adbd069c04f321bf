import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { refundsAsCsv } from '../../admin/reports/export.ts';
import { casesOf, overviewOf } from '../../admin/reports/overview.ts';
import { payoutPages, payoutsAsCsv } from '../../admin/reports/payouts.ts';
import { boundedPeriod, spanOf } from '../../admin/reports/period.ts';
import type { Desk } from '../../cases/desk.ts';
import { Day, Id, Locale, text } from '../../domain/fields.ts';
import { Currency } from '../../domain/money.ts';
import { Payout } from '../../domain/payout.ts';
import { Reason } from '../../domain/request.ts';
import { RefundStatus } from '../../domain/status.ts';
import { appendAudit } from '../../store/audit.ts';
import { chatsBehind } from '../../store/reports-chats.ts';
import { type SearchFilter, searchRefunds } from '../../store/search.ts';
import { RefundSummary } from '../../store/views/queues.ts';
import {
  CaseFigure,
  ChatFigure,
  ChatSummary,
  Overview,
  PayoutEntry,
  type RefundSearch,
  Remedy,
  Tender,
} from '../../store/views/reports.ts';
import { actorOf, SUPPORT } from '../access.ts';
import { type App, filter, Paging, paged } from '../app.ts';

export const Period = z.object({
  from: filter(Day).describe("A day in the shop's time zone"),
  to: filter(Day).describe('The last day, which is included'),
});
const Search = Period.extend({
  q: filter(Id).describe('A refund, order or customer id, or a waybill'),
  status: filter(RefundStatus),
});
const Slice = Period.extend({
  currency: filter(Currency),
  reason: filter(Reason),
  remedy: filter(Remedy),
  product: filter(text(500)).describe('A SKU, or the name of a product that has none'),
});
const PayoutSearch = Slice.extend({
  tender: filter(Tender),
  method: filter(Payout.shape.method),
  purpose: filter(Payout.shape.purpose),
});

const EXPORT = { config: { access: ['backend', 'supervisor', 'admin'] }, exposeHeadRoute: false } as const;

export function reportRoutes(app: App, desk: Desk): void {
  const config = { access: SUPPORT };
  const { shop } = desk.policy;
  const filterOf = ({ q, status, from, to }: RefundSearch): SearchFilter => ({
    q,
    status,
    opened: spanOf({ from, to }, shop.timeZone),
  });
  const sendCsv = async (
    reply: FastifyReply,
    name: string,
    csv: AsyncGenerator<string>,
    data: Record<string, unknown>,
  ): Promise<FastifyReply> => {
    await appendAudit(desk.db, [{ refundId: null, actor: actorOf(reply.request), event: `${name}_exported`, data }]);
    return reply
      .type('text/csv; charset=utf-8')
      .header('content-disposition', `attachment; filename="${name}.csv"`)
      .send(Readable.from(csv, { objectMode: false }));
  };

  app.get(
    '/v1/reports/overview',
    {
      config,
      schema: {
        summary: "A period's figures; default: the last 30 days",
        querystring: Period,
        response: { 200: Overview },
      },
    },
    ({ query }) => overviewOf(desk, query),
  );

  app.get(
    '/v1/reports/refunds',
    {
      config,
      schema: {
        summary: 'Search refunds, newest first',
        querystring: Search.extend(Paging.shape),
        response: { 200: paged(RefundSummary) },
      },
    },
    ({ query }) => searchRefunds(desk.db, { ...filterOf(query), limit: query.limit, cursor: query.cursor }),
  );

  app.get(
    '/v1/reports/refunds.csv',
    {
      ...EXPORT,
      schema: {
        summary: 'All that a search finds, as CSV for Excel',
        querystring: Search.extend({ locale: filter(Locale) }),
      },
    },
    ({ query }, reply) => {
      const { locale = shop.locale, q, ...codes } = query;
      const csv = refundsAsCsv(desk, filterOf(query), locale);
      return sendCsv(reply, 'refunds', csv, { ...codes, searched: q !== undefined });
    },
  );

  app.get(
    '/v1/reports/payouts',
    {
      config,
      schema: {
        summary: "Money paid, by the day it was paid in the shop's time zone, oldest first",
        querystring: PayoutSearch.extend(Paging.shape),
        response: { 200: paged(PayoutEntry) },
      },
    },
    async ({ query: { limit, cursor, ...search } }) => (await payoutPages(desk, search))({ limit, cursor }),
  );

  app.get(
    '/v1/reports/payouts.csv',
    {
      ...EXPORT,
      schema: {
        summary: 'The same rows as CSV for Excel',
        querystring: PayoutSearch.extend({
          locale: filter(Locale).describe("Headings and values in words. Default: the API's names and codes"),
        }),
      },
    },
    async ({ query: { locale, ...search } }, reply) =>
      sendCsv(reply, 'payouts', await payoutsAsCsv(desk, search, locale), { from: search.from, to: search.to }),
  );

  app.get(
    '/v1/reports/cases',
    {
      config,
      schema: {
        summary: 'The refunds behind a figure of the overview, newest first',
        querystring: Slice.extend({ figure: CaseFigure.default('settled'), ...Paging.shape }),
        response: { 200: paged(RefundSummary) },
      },
    },
    ({ query }) => casesOf(desk, query),
  );

  app.get(
    '/v1/reports/chats',
    {
      config,
      schema: {
        summary: 'The chats behind a figure of the overview, newest first',
        querystring: Period.extend({
          figure: ChatFigure.default('all'),
          text: filter(text(400)).describe('With not_understood: one of `chats.commonest`'),
          ...Paging.shape,
        }),
        response: { 200: paged(ChatSummary) },
      },
    },
    ({ query }) => chatsBehind(desk.db, boundedPeriod(query, shop.timeZone).span, query),
  );
}
