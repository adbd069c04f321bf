import { type Generated, sql } from 'kysely';
import { Parcel } from '../domain/parcel.ts';
import { type SandboxFault, SandboxLedger, type SandboxTarget } from '../domain/sandbox.ts';
import type { Database, Json } from './database.ts';
import { listReplacements } from './replacements.ts';

export interface SandboxCall {
  orderId: string | null;
  target: SandboxTarget;
  operation: string;
}

export interface EffectKey {
  kind: 'payout' | 'coupon' | 'sms' | 'stop' | 'order_change' | 'pickup' | 'pickup_cancelled' | 'email';
  key: string;
}

declare module './database.ts' {
  interface Tables {
    sandboxEffects: EffectKey & { seq: Generated<number>; orderId: string; body: Json<unknown> };
    sandboxCalls: SandboxCall & { seq: Generated<number>; ok: boolean };
    sandboxFaults: { target: SandboxTarget; mode: SandboxFault['mode']; remaining: number };
    sandboxParcels: { trackingNumber: string; parcel: Json<unknown> };
  }
}

export async function setFault(db: Database, { target, mode, count }: SandboxFault): Promise<void> {
  await db
    .insertInto('sandboxFaults')
    .values({ target, mode, remaining: count })
    .onConflict((conflict) => conflict.column('target').doUpdateSet({ mode, remaining: count }))
    .execute();
}

/** Logs a call and uses up one fault, if any is set, in one statement. Returns how the call is to fail. */
export async function logCall(db: Database, call: SandboxCall): Promise<SandboxFault['mode'] | undefined> {
  const fault = await db
    .with('fault', (query) =>
      query
        .updateTable('sandboxFaults')
        .set((eb) => ({ remaining: eb('remaining', '-', 1) }))
        .where('target', '=', call.target)
        .where('remaining', '>', 0)
        .returning('mode'),
    )
    .with('logged', (query) =>
      query.insertInto('sandboxCalls').values({ ...call, ok: sql`not exists (select from fault)` }),
    )
    .selectFrom('fault')
    .select('mode')
    .executeTakeFirst();
  return fault?.mode;
}

/** Records an effect unless its key has one already, and returns the one that stands. */
export async function recordOnce(db: Database, effect: EffectKey, orderId: string, body: unknown): Promise<unknown> {
  const row = await db
    .insertInto('sandboxEffects')
    .values({ ...effect, orderId, body: JSON.stringify(body) })
    .onConflict((conflict) => conflict.columns(['kind', 'key']).doUpdateSet({ key: effect.key }))
    .returning('body')
    .executeTakeFirstOrThrow();
  return row.body;
}

export async function findEffect(db: Database, effect: EffectKey): Promise<unknown> {
  const row = await db
    .selectFrom('sandboxEffects')
    .select('body')
    .where((eb) => eb.and(effect))
    .executeTakeFirst();
  return row?.body;
}

export async function effectsOf(db: Database, kind: EffectKey['kind'], orderId?: string): Promise<unknown[]> {
  const rows = await db
    .selectFrom('sandboxEffects')
    .select('body')
    .where((eb) => eb.and({ kind, orderId }))
    .orderBy('seq')
    .execute();
  return rows.map((row) => row.body);
}

export async function sandboxLedger(db: Database, orderId?: string): Promise<SandboxLedger> {
  return SandboxLedger.parse({
    payouts: await effectsOf(db, 'payout', orderId),
    coupons: await effectsOf(db, 'coupon', orderId),
    sms: await effectsOf(db, 'sms', orderId),
    replacements: await listReplacements(db, orderId),
    emails: await effectsOf(db, 'email', orderId),
    orderChanges: await effectsOf(db, 'order_change', orderId),
    calls: await db
      .selectFrom('sandboxCalls')
      .selectAll()
      .where((eb) => eb.and({ orderId }))
      .orderBy('seq')
      .execute(),
  });
}

export async function setParcel(db: Database, trackingNumber: string, parcel: Parcel): Promise<void> {
  const row = { trackingNumber: trackingNumber.toUpperCase(), parcel: JSON.stringify(parcel) };
  await db
    .insertInto('sandboxParcels')
    .values(row)
    .onConflict((conflict) => conflict.column('trackingNumber').doUpdateSet(row))
    .execute();
}

export async function findParcel(db: Database, trackingNumber: string): Promise<Parcel | undefined> {
  const row = await db
    .selectFrom('sandboxParcels')
    .select('parcel')
    .where('trackingNumber', '=', trackingNumber.toUpperCase())
    .executeTakeFirst();
  return row && Parcel.parse(row.parcel);
}
