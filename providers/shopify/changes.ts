import { z } from 'zod';
import type { ChangeAnswer, NewAddress, ShopChange } from '../../domain/order-change.ts';
import { type Ask, UserErrors } from './api.ts';
import { consignmentsOf, holdAll, releaseAll } from './fulfilment.ts';
import { requireOrder, type ShopifyOrder } from './order-queries.ts';

/** As Shopify takes one back. */
type Address = Partial<Record<string, string>>;

export const ADDRESS_OPERATIONS = {
  read: {
    text: `query Address($id: ID!) { order(id: $id) { shippingAddress {
      firstName lastName company phone address1 address2 city provinceCode zip countryCode: countryCodeV2 } } }`,
    reply: z.object({ order: z.object({ shippingAddress: z.record(z.string(), z.string()).optional() }) }),
  },
  write: {
    text: 'mutation Readdress($input: OrderInput!) { orderUpdate(input: $input) { userErrors { field message } } }',
    reply: z.object({ orderUpdate: z.object({ userErrors: UserErrors }) }),
  },
};

export async function addressOf(ask: Ask, { id }: ShopifyOrder): Promise<Address | undefined> {
  return (await ask(ADDRESS_OPERATIONS.read, { id })).order.shippingAddress;
}

/** Undefined if it takes a person: to split an address into Shopify's fields, or to judge another country's tax. */
function moved(
  old: Address,
  { name, phone, address, city, province, postalCode, country }: NewAddress,
): Address | undefined {
  if (address && (!city || country !== old.countryCode)) return undefined;
  const words = name?.trim().split(/\s+/);
  return {
    ...old,
    ...(words && { firstName: words.slice(0, -1).join(' '), lastName: words.at(-1) }),
    ...(phone && { phone }),
    ...(address && { company: '', address1: address, address2: '', city, provinceCode: province, zip: postalCode }),
  };
}

/** Each sets a state, so a repeat changes nothing more. Shopify has no way to call a parcel back. */
export async function changeOrder(ask: Ask, { orderId, kind, to = {} }: ShopChange): Promise<ChangeAnswer> {
  if (kind === 'intercept') return 'ask_staff';
  const order = await requireOrder(ask, orderId);
  const consignments = await consignmentsOf(ask, order);
  const unsent = order.lines.some((line) => line.requiresShipping && line.unfulfilledQuantity > 0);
  if (consignments.length === 0) return unsent ? 'ask_staff' : 'too_late';
  if (kind === 'release_hold') return releaseAll(ask, consignments);
  if (consignments.some(({ handedOn }) => handedOn)) return 'ask_staff';
  if (kind === 'hold') return holdAll(ask, consignments);

  const old = await addressOf(ask, order);
  const shippingAddress = old && moved(old, to);
  if (!shippingAddress) return 'ask_staff';
  const { orderUpdate } = await ask(ADDRESS_OPERATIONS.write, { input: { id: order.id, shippingAddress } });
  return orderUpdate.userErrors.length === 0 ? 'done' : 'ask_staff';
}
