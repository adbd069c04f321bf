import { sql } from 'kysely';
import { Claim, lostClaim } from '../domain/claim.ts';
import type { Order, Payment } from '../domain/order.ts';
import type { CouponAction } from '../domain/quote.ts';
import type { Database, Json } from './database.ts';
import { toStored } from './stored.ts';

declare module './database.ts' {
  interface Tables {
    claims: { refundId: string; orderId: string; shipping: number; claim: Json<unknown> };
    claimedUnits: { refundId: string; orderId: string; lineId: string; units: string };
    couponActions: CouponAction & { orderId: string; refundId: string };
    paymentTotals: { orderId: string; paymentId: string; refundable: number; refunded: number };
  }
}

interface Holder {
  refundId: string;
  orderId: string;
}

/** A chargeback that was lost is a claim too: money that its payment and the units no longer have. */
export async function claimsOn(db: Database, orderId: string): Promise<(Claim & { refundId: string })[]> {
  const { rows } = await sql<{ refundId: string; claim: unknown; paymentId: string | null; amount: number }>`
    select refund_id, claim, null as payment_id, 0 as amount from claims where order_id = ${orderId}
    union all
    select 'chargeback:' || id, null, payment_id, amount from chargebacks where order_id = ${orderId} and state = 'lost'
    order by refund_id`.execute(db);
  return rows.map(({ refundId, claim, paymentId, amount }) => ({
    refundId,
    ...(paymentId === null ? Claim.parse(claim) : lostClaim({ paymentId, amount })),
  }));
}

/** What a customer's claims on their other orders in this currency have used of the allowances. */
export async function allowancesOf(db: Database, order: Order, since: Date): Promise<Claim['allowances']> {
  const rows = await db
    .selectFrom('claims')
    .innerJoin('refunds', 'refunds.id', 'claims.refundId')
    .select('claims.claim')
    .where('refunds.customerId', '=', order.customerId)
    .where('refunds.currency', '=', order.currency)
    .where('refunds.createdAt', '>', since)
    .where('claims.orderId', '<>', order.id)
    .execute();
  return rows.flatMap(({ claim }) => Claim.parse(claim).allowances);
}

export async function takeClaim(tx: Database, holder: Holder, claim: Claim): Promise<void> {
  await tx
    .insertInto('claims')
    .values({ ...holder, shipping: claim.shipping, claim: toStored(Claim, claim) })
    .execute();
  await insertUnits(tx, holder, claim);
}

async function insertUnits(tx: Database, holder: Holder, claim: Claim): Promise<void> {
  const units = (claim.keptAs && claim.done ? [] : claim.units).map(({ lineId, from, to }) => ({
    ...holder,
    lineId,
    units: `[${from},${to})`,
  }));
  if (units.length > 0) await tx.insertInto('claimedUnits').values(units).execute();
}

/** For a claim that has been revised to other units, or has let go of those that the customer keeps. */
export async function retakeUnits(tx: Database, holder: Holder, claim: Claim): Promise<void> {
  await tx.deleteFrom('claimedUnits').where('refundId', '=', holder.refundId).execute();
  await insertUnits(tx, holder, claim);
}

/** It throws if the refund holds no claim. */
export async function reviseClaim(tx: Database, refundId: string, claim: Claim): Promise<void> {
  await tx
    .updateTable('claims')
    .set({ shipping: claim.shipping, claim: toStored(Claim, claim) })
    .where('refundId', '=', refundId)
    .returning('refundId')
    .executeTakeFirstOrThrow();
}

export async function releaseClaim(tx: Database, refundId: string): Promise<void> {
  await tx.deleteFrom('claims').where('refundId', '=', refundId).execute();
}

/** Returns those of the actions that had not happened yet. */
export async function bookCouponActions(
  tx: Database,
  holder: Holder,
  actions: readonly CouponAction[],
): Promise<CouponAction[]> {
  if (actions.length === 0) return [];
  return tx
    .insertInto('couponActions')
    .values(actions.map((action) => ({ ...holder, ...action })))
    .onConflict((conflict) => conflict.doNothing())
    .returning(['discountId', 'action'])
    .execute();
}

export async function unbookRestore(tx: Database, orderId: string, discountId: string): Promise<void> {
  await tx
    .deleteFrom('couponActions')
    .where((eb) => eb.and({ orderId, discountId, action: 'restore' }))
    .execute();
}

export async function unbookFromPayment(
  tx: Database,
  { orderId, paymentId, amount }: { orderId: string; paymentId: string; amount: number },
): Promise<void> {
  await tx
    .updateTable('paymentTotals')
    .set((eb) => ({ refunded: eb('refunded', '-', amount) }))
    .where((eb) => eb.and({ orderId, paymentId }))
    .execute();
}

export async function bookAgainstPayment(
  tx: Database,
  orderId: string,
  payment: Payment,
  amount: number,
): Promise<void> {
  const refundable = sql<number>`${payment.amount - (payment.refundedElsewhere ?? 0)}::bigint - (
    select coalesce(sum(amount), 0) from chargebacks
    where order_id = ${orderId} and payment_id = ${payment.id} and state = 'lost')`;
  await tx
    .insertInto('paymentTotals')
    .values({ orderId, paymentId: payment.id, refundable, refunded: amount })
    .onConflict((conflict) =>
      conflict
        .columns(['orderId', 'paymentId'])
        .doUpdateSet({ refundable, refunded: sql`payment_totals.refunded + ${amount}` }),
    )
    .execute();
}
