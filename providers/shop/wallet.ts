import { readReply } from '../http.ts';
import type { PayoutRoute } from '../payments/port.ts';
import type { Wallet } from '../wallet/port.ts';
import { NAME, type ShopClient } from './client.ts';
import { WALLET_ROUTES, WalletResult } from './contract.ts';

export function walletRoute(client: ShopClient, kind: keyof Wallet): PayoutRoute {
  const { path, body } = WALLET_ROUTES[kind];
  const pathOf = (key: string): string => `${path}/${encodeURIComponent(key)}`;
  return {
    name: NAME,
    source: NAME,
    minimumGapMs: 0,
    probe: client.probe,

    async create(payout) {
      // Each route's schema keeps only its own fields.
      const fields = body.parse({ ...payout, discountId: payout.paymentId });
      const reply = await client.send('PUT', pathOf(payout.key), fields);
      // Not final, since an earlier request with this key may have got through.
      if (reply.status === 401 || reply.status === 403) {
        return { outcome: 'declined', code: `http_${reply.status}`, final: false };
      }
      return readReply(NAME, reply, WalletResult);
    },

    query: async ({ key }) => (await client.find(pathOf(key), WalletResult)) ?? { outcome: 'not_found' },
  };
}
