import multipart from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import type { Desk } from '../../cases/desk.ts';
import { photoFor } from '../../cases/intake/photo.ts';
import { Id } from '../../domain/fields.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import { findEvidence } from '../../store/evidence.ts';
import { STAFF, SUPPORT } from '../access.ts';
import { type App, ById } from '../app.ts';
import type { ApiSettings } from '../auth/settings.ts';
import { tooLarge } from '../problems.ts';
import { command, REFUND_ANSWER, visibleRefund } from './refund-answers.ts';

const MAX_IMAGE_BYTES = 10 * 1024 * 1024;

async function uploadedBytes(request: FastifyRequest): Promise<Buffer> {
  if (!request.isMultipart()) return Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
  const read = async (): Promise<{ bytes: Buffer; truncated?: boolean }> => {
    const part = await request.file({ throwFileSizeLimit: false });
    return { bytes: (await part?.toBuffer()) ?? Buffer.alloc(0), truncated: part?.file.truncated };
  };
  const { bytes, truncated } = await read().catch(() => {
    throw new Problem('invalid_request', 'The multipart body cannot be read');
  });
  // The parser's own check misses a limit that falls between two chunks.
  if (truncated) throw tooLarge('An image', MAX_IMAGE_BYTES);
  return bytes;
}

export async function evidenceRoutes(app: App, desk: Desk, settings: ApiSettings): Promise<void> {
  await app.register(multipart, { limits: { fileSize: MAX_IMAGE_BYTES, fields: 10 } });
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  app.post(
    '/v1/refunds/:id/evidence',
    {
      config: { access: [...SUPPORT, 'customer', 'warehouse'] },
      bodyLimit: MAX_IMAGE_BYTES,
      schema: {
        summary: 'Add a photo of at most 10 MiB, as the body or as a multipart file',
        params: ById,
        response: REFUND_ANSWER,
      },
    },
    async (request, reply) => {
      const refund = await visibleRefund(desk, request, request.params.id);
      const bytes = await uploadedBytes(request);
      const quotas = request.caller.kind === 'staff' ? undefined : settings;
      return command(desk, reply, refund, await photoFor(refund, bytes, quotas));
    },
  );

  app.get(
    '/v1/refunds/:id/evidence/:evidenceId',
    {
      config: { access: ['backend', 'customer', ...STAFF] },
      schema: { summary: 'Read a photo', params: ById.extend({ evidenceId: Id }) },
    },
    async (request, reply) => {
      const { id, evidenceId } = request.params;
      const image = await findEvidence(desk.db, (await visibleRefund(desk, request, id)).id, evidenceId);
      if (!image) throw notFound('image', evidenceId);
      const headers = {
        'x-content-type-options': 'nosniff',
        'content-security-policy': 'sandbox',
        'cache-control': 'private, no-store',
      };
      return reply.type(image.contentType).headers(headers).send(image.bytes);
    },
  );
}
