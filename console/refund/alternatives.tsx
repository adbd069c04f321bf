import type { ReactNode } from 'react';
import type { Refund } from '../../api/client.ts';
import { useAction } from '../ui/action.ts';
import { Button } from '../ui/controls.tsx';
import { useDesk } from '../ui/requests.ts';
import { useShop } from '../ui/shop.tsx';
import { Failure } from '../ui/states.tsx';
import { t } from '../wording/language.ts';
import { NEVER_CAME } from './asks.ts';

/** For a replacement that cannot be had: the variants in stock, or a refund. Each is quoted before it is confirmed. */
export function Alternatives({ refund }: { refund: Refund }): ReactNode {
  const { id, customerId, orderId, quote, reason, requestedLines } = refund;
  const { refunds, customers } = useDesk();
  const { offers } = useShop();
  const choose = useAction(async (variant: { lineId: string; sku: string } | undefined) => {
    if (!variant)
      return refunds.amend(id, { remedy: 'refund', lines: requestedLines?.map(({ forSku: _, ...line }) => line) });
    const asked =
      requestedLines ??
      (await customers.order(customerId, orderId ?? '')).lines
        .filter(({ free }) => free > 0)
        .map((line) => ({ lineId: line.id, quantity: line.free }));
    const lines = asked.map((line) => (line.lineId === variant.lineId ? { ...line, forSku: variant.sku } : line));
    return refunds.amend(id, { remedy: 'exchange', lines });
  });
  const short = quote?.excluded.filter(({ inStock }) => inStock) ?? [];
  if (short.length === 0) return null;
  const exchangeable = offers.includes('exchange') && !NEVER_CAME.some((each) => each === reason);
  const variants = short.flatMap(({ lineId, inStock = [] }) => inStock.map((variant) => ({ lineId, ...variant })));
  return (
    <>
      {exchangeable &&
        variants.map(({ lineId, sku, name }) => (
          <Button
            key={`${lineId} ${sku}`}
            className="wide"
            disabled={choose.isPending}
            onClick={() => choose.send({ lineId, sku })}
          >
            {t(`换成 ${name}`, `Take ${name} instead`)}
          </Button>
        ))}
      <Button className="wide" disabled={choose.isPending} onClick={() => choose.send(undefined)}>
        {t('改为退款', 'Ask for a refund instead')}
      </Button>
      <Failure error={choose.error} />
    </>
  );
}
