import { z } from 'zod';
import { Instant, text } from './fields.ts';
import { Amount } from './money.ts';

/** What a carrier knows of one waybill. `returning` covers a parcel refused at the door, until it is back. */
export const Parcel = z.object({
  state: z.enum(['no_trace', 'moving', 'signed', 'returning', 'returned']),
  collectedAt: Instant.optional(),
  lastMovedAt: Instant.optional(),
  latestTrace: text(1000).optional(),
  estimatedDelivery: Instant.optional(),
});
export type Parcel = z.infer<typeof Parcel>;

/** Parcels by tracking number. */
export const Parcels = z.record(z.string(), Parcel);
export type Parcels = z.infer<typeof Parcels>;

export const Contact = z.object({ name: text(100), phone: text(40), address: text(300) });
export type Contact = z.infer<typeof Contact>;

const TimeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as 09:00');

export const PickupRequest = Contact.extend({
  date: z.iso.date(),
  from: TimeOfDay,
  to: TimeOfDay,
  agreedFee: Amount.optional().describe("The customer's yes to the refund's `return.pickupFee`"),
}).refine((pickup) => pickup.from < pickup.to, { path: ['to'], error: 'must be later than from' });
export type PickupRequest = z.infer<typeof PickupRequest>;

export const Booking = z.object({
  reference: z.string().describe("The provider's own handle on the booking"),
  carrier: z.string(),
  trackingNumber: z.string().optional().describe('Some carriers assign it only when the courier comes'),
  pickupCode: z.string().optional(),
});
export type Booking = z.infer<typeof Booking>;
