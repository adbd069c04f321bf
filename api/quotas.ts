import type { FastifyRequest } from 'fastify';
import { requireRoomForText } from '../cases/quotas.ts';
import type { Database } from '../store/database.ts';
import type { Owner } from '../store/quotas.ts';
import type { App } from './app.ts';
import type { ApiSettings } from './auth/settings.ts';

function ownerOf({ caller, routeOptions: { url = '' }, params, body }: FastifyRequest): Owner {
  if (caller.kind === 'customer') return { customerId: caller.id };
  const { id = '' } = params as { id?: string };
  if (url.startsWith('/v1/refunds/')) return { refundId: id };
  if (url.startsWith('/v1/conversations/')) return { conversationId: id };
  return { customerId: (body as { customerId?: string } | undefined)?.customerId ?? id };
}

/** Counts whatever a customer can send, or a backend can send for them. Staff can still act for one who is over. */
export function limitStorage(app: App, db: Database, settings: ApiSettings): void {
  app.addHook('preHandler', async (request) => {
    const { access = 'public' } = request.routeOptions.config;
    const counts = request.method === 'POST' && access !== 'public' && access.includes('customer');
    if (!counts || request.caller.kind === 'staff') return;
    const text = request.routeOptions.schema?.body ? JSON.stringify(request.body) : '';
    await requireRoomForText(db, ownerOf(request), text, settings);
  });
}
