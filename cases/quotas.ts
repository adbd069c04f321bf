import { z } from 'zod';
import { Problem } from '../domain/problem.ts';
import type { Refund } from '../domain/refund.ts';
import type { Database } from '../store/database.ts';
import { addStored, type Owner, photoBytesOf } from '../store/quotas.ts';

const MIB = 1024 * 1024;
/** A request leaves rows, replies and audit events beside its own text. */
const BYTES_A_REQUEST = 4096;
const PHOTO_MIB_WITHOUT_ORDER = 30;

export const Quotas = z.object({
  CUSTOMER_PHOTO_MIB: z.coerce.number().int().min(1).default(200),
  CUSTOMER_TEXT_MIB: z.coerce.number().int().min(1).default(20),
});
export type Quotas = z.infer<typeof Quotas>;

export async function requireRoomForText(
  db: Database,
  owner: Owner,
  text: string,
  { CUSTOMER_TEXT_MIB: limit }: Quotas,
): Promise<void> {
  if (!(await addStored(db, owner, BYTES_A_REQUEST + Buffer.byteLength(text), limit * MIB)))
    throw new Problem('too_large', `This customer has used their quota of ${limit} MiB of chats and requests`);
}

/** Call it in the transaction that has just stored a photo. */
export async function requireRoomForPhotos(
  tx: Database,
  { customerId, orderId }: Refund,
  { CUSTOMER_PHOTO_MIB: limit }: Quotas,
): Promise<void> {
  const { all, withoutOrder } = await photoBytesOf(tx, customerId);
  const over = (mib: number, refunds: string): Problem =>
    new Problem('too_large', `A customer has a quota of ${mib} MiB of photos on refunds ${refunds}`);
  if (all > limit * MIB) throw over(limit, 'that have not been paid');
  if (!orderId && withoutOrder > PHOTO_MIB_WITHOUT_ORDER * MIB)
    throw over(PHOTO_MIB_WITHOUT_ORDER, 'that name no order');
}
