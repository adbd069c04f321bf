import { z } from 'zod';
import { Id, Instant, text } from './fields.ts';
import { Shipment } from './order.ts';

export const ChangeKind = z.enum(['change_address', 'hold', 'release_hold', 'intercept']);
export type ChangeKind = z.infer<typeof ChangeKind>;

/** What is left out of the three stays as it is. */
export const NewAddress = z
  .strictObject({
    name: text(100).optional(),
    phone: text(40).optional(),
    address: text(300).optional().describe('All of it, or the street alone if the fields below are given'),
    city: text(100).optional(),
    province: text(100).optional().describe('For Shopify its code, such as OR'),
    postalCode: text(20).optional(),
    country: z
      .string()
      .regex(/^[A-Z]{2}$/, 'expected a code such as US')
      .optional(),
  })
  .refine(
    ({ name, phone, address, ...parts }) => address ?? ((name ?? phone) && !Object.values(parts).some(Boolean)),
    'needs an address, or else only a name or a phone',
  );
export type NewAddress = z.infer<typeof NewAddress>;

export const ChangeRequest = z
  .strictObject({
    customerId: Id,
    orderId: Id,
    kind: ChangeKind,
    to: NewAddress.optional().describe('For change_address'),
    trackingNumber: Shipment.shape.trackingNumber.optional().describe('For intercept. Default: every parcel under way'),
  })
  .refine(({ kind, to }) => (kind === 'change_address') === (to !== undefined), {
    path: ['to'],
    error: 'is needed for change_address, and only for that',
  })
  .refine(({ kind, trackingNumber }) => kind === 'intercept' || !trackingNumber, {
    path: ['trackingNumber'],
    error: 'is only for intercept',
  });
export type ChangeRequest = z.infer<typeof ChangeRequest>;

/** What the shop is asked. */
export const ShopChange = z.object({
  key: z.string().describe('The same key takes effect once, and gets the same answer again'),
  orderId: Id,
  kind: ChangeKind,
  to: NewAddress.optional(),
  shipments: z.array(Shipment).optional().describe('The parcels to call back; empty if the order names no waybill'),
});
export type ShopChange = z.infer<typeof ShopChange>;

/** `ask_staff`: no system has done it, so a person must. */
export const ChangeAnswer = z.enum(['done', 'too_late', 'ask_staff']);
export type ChangeAnswer = z.infer<typeof ChangeAnswer>;

export const ChangeResult = z.enum(['done', 'too_late', 'declined']);
export type ChangeResult = z.infer<typeof ChangeResult>;

export const OrderChange = ShopChange.omit({ key: true }).extend({
  id: z.string(),
  customerId: Id,
  state: z.enum(['requested', 'with_staff', ...ChangeResult.options, 'superseded']),
  ticketId: z.string().nullable(),
  reply: z.string().describe('What to tell the customer'),
  createdAt: Instant,
  updatedAt: Instant,
});
export type OrderChange = z.infer<typeof OrderChange>;
