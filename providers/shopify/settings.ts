import { z } from 'zod';
import { type Environment, readSettings } from '../../domain/settings.ts';
import { BaseUrl, Token } from '../settings.ts';

const Settings = z
  .object({
    SHOPIFY_STORE: z
      .string()
      .trim()
      .toLowerCase()
      .transform((store) => store.replace(/^https:\/\/|\/$/g, ''))
      .pipe(z.string().regex(/^[a-z\d][a-z\d-]*\.myshopify\.com$/, 'expected a domain such as my-shop.myshopify.com')),
    SHOPIFY_CLIENT_ID: Token.optional(),
    SHOPIFY_CLIENT_SECRET: Token.optional(),
    SHOPIFY_ACCESS_TOKEN: Token.optional(),
    SHOPIFY_WEBHOOK_SECRET: Token.optional(),
    SHOPIFY_BASE_URL: BaseUrl.optional(),
  })
  .refine((given) => given.SHOPIFY_ACCESS_TOKEN ?? (given.SHOPIFY_CLIENT_ID && given.SHOPIFY_CLIENT_SECRET), {
    error: 'SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET are required, or else SHOPIFY_ACCESS_TOKEN',
  });
export type ShopifySettings = z.infer<typeof Settings>;

/** By name, since Shopify's own tools leave other settings that begin with SHOPIFY_. */
export function shopifySettings(environment: Environment): ShopifySettings | undefined {
  const isSet = Object.keys(Settings.shape).some((name) => environment[name]?.trim());
  return isSet ? readSettings(Settings, environment) : undefined;
}
