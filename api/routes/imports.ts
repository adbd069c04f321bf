import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import multipart, { type MultipartValue } from '@fastify/multipart';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Desk } from '../../cases/desk.ts';
import { PROBLEM_STATUS, Problem } from '../../domain/problem.ts';
import { checkOrders, importOrders } from '../../imports/import-orders.ts';
import { mappingText, parseMapping } from '../../imports/layouts/mapping.ts';
import { ImportOptions, MAX_IMPORT_BYTES, MAX_IMPORT_FILES, ShippedMapping, TOO_LARGE } from '../../imports/options.ts';
import { ImportRefused } from '../../imports/problems.ts';
import type { ImportRequest } from '../../imports/read.ts';
import type { ImportFile } from '../../imports/scan.ts';
import { type ImportProgress, ImportSummary } from '../../imports/summary.ts';
import { ADMINS, actorOf } from '../access.ts';
import type { App } from '../app.ts';
import { type Emit, sendEvents, wantsEvents } from '../event-stream.ts';

/** For a mapping, and for a form's own boundaries and headers. */
const MAX_EXTRA_BYTES = 256 * 1024;
const MAPPING_TOO_LARGE = 'a mapping is at most 256 KiB';

interface Upload {
  files: ImportFile[];
  mapping?: string;
}

type Incoming = Readable & { truncated?: boolean };

async function* limited(stream: Incoming, allowance: { bytes: number }, limit: string): AsyncGenerator<Buffer> {
  // Destroying the request would reset the connection before the refusal is read.
  for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
    allowance.bytes -= chunk.length;
    if (allowance.bytes < 0) throw new Problem('too_large', limit);
    yield chunk;
  }
  // At its own limit, the form's parser ends a file as if it were whole.
  if (stream.truncated) throw new Problem('too_large', limit);
}

function mappingIn({ fieldname, value, valueTruncated }: MultipartValue): string {
  if (fieldname !== 'mapping')
    throw new Problem('invalid_request', `${fieldname}: send files as files, and options in the query`);
  if (valueTruncated) throw new Problem('too_large', MAPPING_TOO_LARGE);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Saves under names of our own; the sender's names are only for messages. */
async function receive(request: FastifyRequest, folder: string): Promise<Upload> {
  if (Number(request.headers['content-length']) > MAX_IMPORT_BYTES + MAX_EXTRA_BYTES)
    throw new Problem('too_large', TOO_LARGE);
  const upload: Upload = { files: [] };
  const allowance = { bytes: MAX_IMPORT_BYTES };
  const save = async (stream: Incoming, name: string): Promise<void> => {
    if (upload.files.length === MAX_IMPORT_FILES)
      throw new Problem('too_large', `an import has at most ${MAX_IMPORT_FILES} files`);
    const path = join(folder, String(upload.files.length));
    await pipeline(limited(stream, allowance, TOO_LARGE), createWriteStream(path));
    upload.files.push({ path, name: name.slice(0, 200) });
  };
  try {
    if (!request.isMultipart()) await save(request.raw, 'the upload');
    else {
      for await (const part of request.parts()) {
        if (part.type === 'field') upload.mapping = mappingIn(part);
        else if (part.fieldname !== 'mapping') await save(part.file, part.filename || part.fieldname);
        else upload.mapping = await text(limited(part.file, { bytes: MAX_EXTRA_BYTES }, MAPPING_TOO_LARGE));
      }
    }
  } catch (error) {
    const ourDisk = error instanceof Error && 'syscall' in error && error.syscall !== 'read';
    throw error instanceof Problem || ourDisk ? error : new Problem('invalid_request', 'The upload cannot be read');
  }
  if (upload.files.length === 0) throw new Problem('invalid_request', 'Send at least one file');
  return upload;
}

function asProblem(error: unknown): unknown {
  return error instanceof ImportRefused
    ? new Problem('invalid_request', error.message, { problems: error.problems })
    : error;
}

async function streamProgress(
  reply: FastifyReply,
  run: (onProgress: (progress: ImportProgress) => void) => Promise<ImportSummary>,
  send: Emit,
): Promise<void> {
  try {
    send('done', await run((progress) => send('progress', progress)));
  } catch (error) {
    if (!(error instanceof Problem)) reply.log.error({ err: error }, 'An import failed');
    const { code, message, extra } =
      error instanceof Problem ? error : new Problem('internal', 'The import failed; the log has the cause');
    send('problem', { ...extra, status: PROBLEM_STATUS[code], code, detail: message });
  }
}

export async function importRoutes(app: App, desk: Desk): Promise<void> {
  app.removeAllContentTypeParsers();
  // The sizes are counted in `receive`, which can name the limit.
  await app.register(multipart, { limits: { fileSize: MAX_IMPORT_BYTES + 1, fieldSize: MAX_EXTRA_BYTES } });
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  app.post(
    '/v1/imports',
    {
      config: { access: ADMINS },
      schema: {
        summary: 'Import orders from CSV or XLSX, all or none',
        description:
          'Send one file as the body, or several as a multipart form, in which a part named `mapping` is a column ' +
          'mapping. A 400 lists `problems`. With `Accept: text/event-stream` the answer is `progress` events and then ' +
          '`done` or `problem`.',
        querystring: ImportOptions.extend({
          mapping: ShippedMapping.optional().describe('A mapping that comes with Refund Desk'),
          dryRun: z.enum(['true', 'false']).optional().describe('Check the files and store nothing'),
        }),
        response: { 200: ImportSummary },
      },
    },
    async (request, reply) => {
      const { mapping: shipped, dryRun, ...options } = request.query;
      const leaving = new AbortController();
      reply.raw.once('close', () =>
        leaving.abort(new Problem('invalid_request', 'The caller left before the import ended')),
      );
      const folder = await mkdtemp(join(tmpdir(), 'refund-desk-upload-'));
      try {
        const { files, mapping = shipped && mappingText(shipped) } = await receive(request, folder);
        const run = async (onProgress?: ImportRequest['onProgress']): Promise<ImportSummary> => {
          try {
            const job: ImportRequest = {
              files,
              options,
              mapping: mapping === undefined ? undefined : parseMapping(mapping, 'mapping'),
              shopTimeZone: desk.policy.shop.timeZone,
              signal: leaving.signal,
              onProgress,
            };
            return await (dryRun === 'true' ? checkOrders(desk.db, job) : importOrders(desk.db, job, actorOf(request)));
          } catch (error) {
            throw asProblem(error);
          }
        };
        return await (wantsEvents(request) ? sendEvents(reply, (emit) => streamProgress(reply, run, emit)) : run());
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
  );
}
