import { findDispatches, findReturns, reportStrayParcel } from '../../admin/queues/returns.ts';
import type { Desk } from '../../cases/desk.ts';
import { Id } from '../../domain/fields.ts';
import { Ticket } from '../../domain/ticket.ts';
import { DueDispatch, ExpectedReturn, StrayParcel } from '../../store/views/queues.ts';
import { actorOf, STAFF } from '../access.ts';
import { type App, filter, Paging, paged } from '../app.ts';
import { visibleRefund } from './refund-answers.ts';

export function returnRoutes(app: App, desk: Desk): void {
  app.get(
    '/v1/returns',
    {
      config: { access: ['backend', ...STAFF] },
      schema: {
        summary: 'Find a return; without `q`, list those that are awaited',
        querystring: Paging.extend({
          q: filter(Id).describe("Any part of a waybill, order or refund id, or a phone's last four or more digits"),
        }),
        response: { 200: paged(ExpectedReturn) },
      },
    },
    ({ query }) => findReturns(desk, query),
  );

  app.get(
    '/v1/dispatches',
    {
      config: { access: ['backend', ...STAFF] },
      schema: {
        summary: 'The replacements that wait to be dispatched, oldest first',
        querystring: Paging.extend({
          q: filter(Id).describe("Any part of an order or refund id, or of the return's waybill"),
        }),
        response: { 200: paged(DueDispatch) },
      },
    },
    ({ query }) => findDispatches(desk, query),
  );

  app.post(
    '/v1/returns/stray-parcels',
    {
      config: { access: ['backend', 'warehouse', 'admin'] },
      schema: { summary: 'Open a ticket for a late or unknown parcel', body: StrayParcel, response: { 200: Ticket } },
    },
    async (request) => {
      const { refundId } = request.body;
      const refund = refundId === undefined ? undefined : await visibleRefund(desk, request, refundId);
      return reportStrayParcel(desk, request.body, refund, actorOf(request));
    },
  );
}
