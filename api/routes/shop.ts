import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { demoCustomers } from '../../admin/accounts/demo.ts';
import { guestContacts } from '../../admin/accounts/guests.ts';
import { mintCustomerToken } from '../../admin/accounts/keys.ts';
import type { Desk } from '../../cases/desk.ts';
import { CustomerToken } from '../../domain/account.ts';
import { Id } from '../../domain/fields.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import { Reason } from '../../domain/request.ts';
import type { Policy } from '../../policies/policy.ts';
import { DemoCustomer, Shop } from '../../store/views/shop.ts';
import { type App, listed } from '../app.ts';
import { isLocal } from '../auth/local.ts';

const DEMO_TOKEN_SECONDS = 12 * 3600;

function offersOf({ compensation, priceProtection, exchange, reship }: Policy): Shop['offers'] {
  const has: Record<Shop['offers'][number], unknown> = {
    refund: true,
    compensation,
    exchange,
    reship,
    price_drop: priceProtection,
    late_delivery: Object.values(compensation?.lateDelivery ?? {}).some((amount) => amount > 0),
  };
  return Shop.shape.offers.element.options.filter((offer) => has[offer]);
}

export function shopRoutes(app: App, desk: Desk): void {
  const config = { access: 'public' } as const;
  const onOffer = async (request: FastifyRequest): Promise<DemoCustomer[]> =>
    isLocal(request) ? demoCustomers(desk) : [];

  app.get(
    '/v1/shop',
    { config, schema: { summary: 'What a page needs to know of the shop', response: { 200: Shop } } },
    async (request) => ({
      ...desk.policy.shop,
      offers: offersOf(desk.policy),
      merchantFaults: Reason.options.filter((reason) => desk.policy.reasons[reason].fault === 'merchant'),
      sandbox: desk.providers.sandboxed,
      guestContacts: guestContacts(desk),
      demo: (await onOffer(request)).length > 0,
    }),
  );

  if (!desk.providers.sandboxed.includes('payments')) return;

  app.get(
    '/v1/demo/customers',
    { config, schema: { summary: 'In a local demo only: its customers', response: { 200: listed(DemoCustomer) } } },
    async (request) => {
      const items = await onOffer(request);
      if (items.length === 0) throw new Problem('not_found', 'Only a demo on this machine offers demo customers');
      return { items };
    },
  );

  app.post(
    '/v1/demo/customer-tokens',
    {
      config,
      schema: {
        summary: "In a local demo only: a demo customer's token",
        body: z.strictObject({ customerId: Id }),
        response: { 200: CustomerToken },
      },
    },
    async (request) => {
      const { customerId } = request.body;
      if (!(await onOffer(request)).some(({ id }) => id === customerId)) throw notFound('demo customer', customerId);
      return mintCustomerToken(desk.db, customerId, DEMO_TOKEN_SECONDS);
    },
  );
}
