import { z } from 'zod';
import { Customer } from '../../domain/customer.ts';
import { type Ask, gid } from './api.ts';

const optional = z.string().optional();

export const CUSTOMER_QUERIES = {
  customer: {
    text: `query Customer($id: ID!) { found: customer(id: $id) {
      firstName lastName locale tags defaultEmailAddress { emailAddress } defaultPhoneNumber { phoneNumber } } }`,
    reply: z.object({
      found: z
        .object({
          firstName: optional,
          lastName: optional,
          locale: z.string(),
          tags: z.array(z.string()),
          defaultEmailAddress: z.object({ emailAddress: optional }).optional(),
          defaultPhoneNumber: z.object({ phoneNumber: optional }).optional(),
        })
        .transform(({ firstName, lastName, locale, tags, defaultEmailAddress, defaultPhoneNumber }) => ({
          name: [firstName, lastName].join(' ').trim(),
          email: defaultEmailAddress?.emailAddress,
          phone: defaultPhoneNumber?.phoneNumber,
          locale,
          tags: tags.filter((tag) => tag.length <= 64).slice(0, 100),
        }))
        .optional(),
    }),
  },
  buyer: {
    text: 'query Buyer($id: ID!) { found: order(id: $id) { email phone locale: customerLocale } }',
    reply: z.object({ found: z.object({ email: optional, phone: optional, locale: optional }).optional() }),
  },
};

/** The customer, or the order without one, that an id of ours stands for. Undefined for an id from elsewhere. */
export function ownerOf(customerId: string): { customer?: string; order?: string } | undefined {
  return /^shopify(?::(?<customer>[1-9]\d{0,19})|-order:(?<order>[1-9]\d{0,19}))$/.exec(customerId)?.groups;
}

export async function findCustomer(ask: Ask, id: string): Promise<Customer | undefined> {
  const { customer, order } = ownerOf(id) ?? {};
  const { found } = customer
    ? await ask(CUSTOMER_QUERIES.customer, { id: gid('Customer', customer) })
    : order
      ? await ask(CUSTOMER_QUERIES.buyer, { id: gid('Order', order) })
      : {};
  if (!found) return undefined;
  // Of our two languages, whoever shops in a third is likelier to read English.
  const locale = found.locale && (found.locale.startsWith('zh') ? 'zh' : 'en');
  const known = Object.entries({ ...found, locale }).filter(
    ([field, value]) => value && Customer.shape[field as 'name'].safeParse(value).success,
  );
  return Customer.parse({ id, ...Object.fromEntries(known) });
}
