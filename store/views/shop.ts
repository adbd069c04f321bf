import { z } from 'zod';
import { Instant, Locale } from '../../domain/fields.ts';
import { GuestContact } from '../../domain/guest.ts';
import { OrderFields, OrderLine, PaymentMethod } from '../../domain/order.ts';
import { Reason, RemedyName } from '../../domain/request.ts';

const Bilingual = z.object({ zh: z.string(), en: z.string() });

export const Shop = z.object({
  name: Bilingual,
  locale: Locale,
  timeZone: z.string(),
  currency: z.string(),
  serviceHours: Bilingual,
  offers: z
    .array(z.enum([...RemedyName.options, 'price_drop', 'late_delivery']))
    .describe('The remedies that the policy has, and the two compensations that have settings of their own'),
  merchantFaults: z.array(Reason).describe('The reasons for which a share or a reship can be asked'),
  sandbox: z.array(z.string()).describe('The parts that only pretend'),
  guestContacts: z.array(GuestContact).describe("How a guest's code can be sent; empty if guests cannot come in"),
  demo: z.boolean().describe('Whether this caller may use the picker of demo customers'),
});
export type Shop = z.infer<typeof Shop>;

export const DemoCustomer = z.object({ id: z.string(), name: z.string(), locale: Locale });
export type DemoCustomer = z.infer<typeof DemoCustomer>;

const CustomerLine = OrderLine.extend({
  free: z.int().describe('Units that no confirmed refund holds'),
  stage: z.enum(['pending', 'shipped', 'delivered']).describe("Where it is, by its own status or else the order's"),
  replacements: z
    .array(z.object({ sku: z.string(), name: z.string(), free: z.int() }))
    .describe('Those of the free units that have been exchanged or sent again'),
});

/** An order as its customer may see it. Parsing an order with it drops the flags and the gateways' references. */
export const CustomerOrder = OrderFields.omit({ flags: true, refundable: true }).extend({
  lines: z.array(CustomerLine),
  payments: z.array(z.object({ id: z.string(), method: PaymentMethod, amount: z.int(), points: z.int().optional() })),
});
export type CustomerOrder = z.infer<typeof CustomerOrder>;

export const TicketNote = z.object({
  id: z.int(),
  kind: z
    .enum(['note', 'reply', 'answer'])
    .describe("A note is for staff; a reply is shown to the customer; an answer is the customer's"),
  author: z.string().describe('Such as staff:sup-1'),
  text: z.string(),
  createdAt: Instant,
});
export type TicketNote = z.infer<typeof TicketNote>;

const TicketWords = TicketNote.pick({ id: true, text: true, createdAt: true });

export const CustomerTicket = z.object({
  id: z.string(),
  kind: z.string(),
  status: z.enum(['open', 'resolved']),
  orderId: z.string().nullable(),
  refundId: z.string().nullable(),
  replies: z.array(TicketWords).describe('From staff'),
  answers: z.array(TicketWords).describe('From the customer'),
  outcome: z.string().nullable().describe('The reply that came with its resolution, or since'),
  createdAt: Instant,
  resolvedAt: Instant.nullable(),
});
export type CustomerTicket = z.infer<typeof CustomerTicket>;
