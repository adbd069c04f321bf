import { z } from 'zod';
import { type Environment, readSettings } from '../../domain/settings.ts';
import type { WholeCurrencies } from '../../domain/shop-units.ts';
import type { OrderSource } from '../orders/port.ts';
import { BaseUrl, Token } from '../settings.ts';
import type { Wallet } from '../wallet/port.ts';
import { NAME, queryOf, type ShopClient, shopClient } from './client.ts';
import { StockList } from './contract.ts';
import { Extra, shopOrders } from './orders.ts';
import { MAX_STOCK_ITEMS, type StockSource } from './stock.ts';
import { walletRoute } from './wallet.ts';

export interface Shop {
  orders: OrderSource;
  wallet: Wallet;
  stock: StockSource;
}

const WalletKind = z.enum(['points', 'coupon', 'store_credit']);

function someOf<T extends string>(options: readonly T[]): z.ZodType<T[], string> {
  return z
    .string()
    .trim()
    .transform((list) => (list === 'none' ? [] : list === 'all' ? [...options] : list.split(/\s*,\s*/)))
    .pipe(z.array(z.enum(options, `expected none, or some of ${options.join(',')}`)));
}

const Settings = z.object({
  SHOP_URL: BaseUrl,
  SHOP_API_KEY: Token,
  SHOP_WALLET: someOf(WalletKind.options).default(WalletKind.options),
  SHOP_SERVES: someOf(Extra.options).default([]),
});

function shopStock(client: ShopClient): StockSource {
  return {
    name: NAME,
    probe: client.probe,
    async findStock(query) {
      return (await client.get(`/stock?${queryOf(query)}`, StockList)).items.slice(0, MAX_STOCK_ITEMS);
    },
  };
}

export function shopFrom(environment: Environment, store: OrderSource, whole?: WholeCurrencies): Shop | undefined {
  // By name, since a host may well have other settings that begin with SHOP_.
  if (!Object.keys(Settings.shape).some((name) => environment[name]?.trim())) return undefined;
  const settings = readSettings(Settings, environment);
  const client = shopClient(settings.SHOP_URL, settings.SHOP_API_KEY, whole);
  return {
    orders: shopOrders(client, settings.SHOP_SERVES, store),
    wallet: Object.fromEntries(settings.SHOP_WALLET.map((kind) => [kind, walletRoute(client, kind)])),
    stock: shopStock(client),
  };
}
