import { createHash } from 'node:crypto';
import { fileTypeFromBuffer } from 'file-type';
import { Problem } from '../../domain/problem.ts';
import type { Refund } from '../../domain/refund.ts';
import { insertEvidence } from '../../store/evidence.ts';
import { type Quotas, requireRoomForPhotos } from '../quotas.ts';
import type { Submission } from '../runs/submit.ts';

/** No SVG, which can carry script. */
const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/gif', 'image/heic', 'image/heif', 'image/avif'];

/** Judged by content: a file's name and declared type are the sender's word. */
async function imageTypeOf(bytes: Buffer): Promise<string> {
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (type && IMAGE_TYPES.includes(type.mime)) return type.mime;
  throw new Problem(
    'invalid_image',
    'Send a JPEG, PNG, WebP, GIF, HEIC or AVIF image, as the body or as a multipart file',
  );
}

/** The command that adds a photo to a refund. Staff's uploads have no `quotas`. */
export async function photoFor(refund: Refund, bytes: Buffer, quotas?: Quotas): Promise<Omit<Submission, 'actor'>> {
  const contentType = await imageTypeOf(bytes);
  // Named by its content, so that an upload sent twice is stored once.
  const id = `E${createHash('sha256').update(refund.id).update(bytes).digest('hex').slice(0, 24)}`;
  return {
    command: { type: 'evidence', body: { evidenceId: id } },
    async alongside(tx) {
      await insertEvidence(tx, { id, refundId: refund.id, contentType, bytes });
      if (quotas) await requireRoomForPhotos(tx, refund, quotas);
    },
  };
}
