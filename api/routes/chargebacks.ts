import { chargebacksOf, putChargeback } from '../../cases/chargebacks/record.ts';
import type { Desk } from '../../cases/desk.ts';
import { Chargeback, ChargebackDetails } from '../../domain/chargeback.ts';
import { Id } from '../../domain/fields.ts';
import { ADMINS, actorOf, SUPPORT } from '../access.ts';
import { type App, ById, listed } from '../app.ts';
import { visibleOrder } from './orders.ts';

export function chargebackRoutes(app: App, desk: Desk): void {
  app.put(
    '/v1/orders/:id/disputes/:disputeId',
    {
      config: { access: ADMINS },
      schema: {
        summary: 'Say where a chargeback stands',
        description: 'While one is open, nothing is paid or released on its order. Repeating it is harmless.',
        params: ById.extend({ disputeId: Id }),
        body: ChargebackDetails,
        response: { 200: Chargeback },
      },
    },
    async (request) => {
      const { id, disputeId } = request.params;
      const order = await visibleOrder(desk, request, id);
      return putChargeback(desk, order, { ...request.body, id: disputeId }, actorOf(request));
    },
  );

  app.get(
    '/v1/orders/:id/disputes',
    {
      config: { access: SUPPORT },
      schema: { summary: "An order's chargebacks", params: ById, response: { 200: listed(Chargeback) } },
    },
    async (request) => ({ items: await chargebacksOf(desk, await visibleOrder(desk, request, request.params.id)) }),
  );
}
