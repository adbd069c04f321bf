import { useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CustomerOrder, Product } from '../../api/client.ts';
import { Button } from '../ui/controls.tsx';
import { Select } from '../ui/forms.tsx';
import { useDesk } from '../ui/requests.ts';
import { Failure, Loaded } from '../ui/states.tsx';
import { t } from '../wording/language.ts';
import { money } from '../wording/money.ts';

type Line = CustomerOrder['lines'][number];

function withOptions({ name, options = {} }: Pick<Product, 'name' | 'options'>): string {
  const chosen = typeof options === 'string' ? options : Object.values(options).join('/');
  return chosen ? `${name} (${chosen})` : name;
}

interface ProductsProps {
  order: CustomerOrder;
  name: string;
  heldSku?: string;
  quantity: number;
  first?: string;
}

/** The variants of what is held, and any other product that a search finds. */
function ProductPick({ order, name, heldSku, quantity, first }: ProductsProps): ReactNode {
  const { products } = useDesk();
  const [typed, setTyped] = useState('');
  const [q, setQ] = useState('');
  const [chosen, setChosen] = useState<Product>();
  const own = useQuery({ queryKey: ['products', order.id], queryFn: () => products.forOrder(order.id) });
  const found = useQuery({
    queryKey: ['products', order.id, q],
    queryFn: () => products.forOrder(order.id, q),
    enabled: q !== '',
  });
  const matches = found.data?.items.filter(({ currency }) => currency === order.currency);
  const search = t('换其他商品：输入名称', 'Or find another product');
  return (
    <fieldset className="field products">
      <legend>{t('换成', 'Exchange it for')}</legend>
      <Loaded query={own}>
        {({ items }) => {
          const productId = items.find(({ sku }) => sku === heldSku)?.productId;
          const variants = items.filter((each) => each.productId === productId && each.currency === order.currency);
          const shown = new Map(
            [...variants, ...(matches ?? []), ...(chosen ? [chosen] : [])].map((each) => [each.sku, each]),
          );
          return [...shown.values()].map((product) => {
            const { sku, price, currency, stock } = product;
            const left = stock === 0 ? t('缺货', 'Out of stock') : t(`库存 ${stock}`, `${stock} in stock`);
            return (
              <label key={sku} className="check">
                <input
                  type="radio"
                  name={name}
                  value={sku}
                  disabled={stock < quantity}
                  checked={sku === (chosen?.sku ?? first)}
                  onChange={() => setChosen(product)}
                />
                <span className="grow">
                  {withOptions(product)}
                  <small>{sku === heldSku ? `${t('与原商品相同', 'The same again')} · ${left}` : left}</small>
                </span>
                <span className="amount muted">{money(price, currency)}</span>
              </label>
            );
          });
        }}
      </Loaded>
      <div className="search-box">
        <input
          type="search"
          aria-label={search}
          placeholder={search}
          maxLength={128}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            // It would send the form around it.
            event.preventDefault();
            setQ(typed.trim());
          }}
        />
        <Button
          icon={Search}
          busy={found.isLoading}
          aria-label={t('查找商品', 'Find products')}
          onClick={() => setQ(typed.trim())}
        />
      </div>
      {matches?.length === 0 && <small role="status">{t('没有找到这款商品。', 'No product matches.')}</small>}
      <Failure error={found.error} />
    </fieldset>
  );
}

/** What a line's free units are now: the goods that were bought, and what they have been exchanged for. */
function heldIn(line: Line): { sku?: string; name: string; free: number }[] {
  const others = line.replacements.filter(({ sku }) => sku !== line.sku);
  const free = others.reduce((rest, each) => rest - each.free, line.free);
  return [...(free > 0 ? [{ sku: line.sku, name: withOptions(line), free }] : []), ...others];
}

interface LinePickProps {
  order: CustomerOrder;
  line: Line;
  /** What was asked of this line, in a request that is being changed. */
  before?: { quantity: number; forSku?: string; heldSku?: string };
  picked: boolean;
  exchanged: boolean;
  onToggle: () => void;
}

export function LinePick({ order, line, before, picked, exchanged, onToggle }: LinePickProps): ReactNode {
  const kinds = heldIn(line);
  const [heldSku, setHeldSku] = useState(before?.heldSku);
  const [count, setCount] = useState(before && String(before.quantity));
  const { sku, name, free } = kinds.find((kind) => kind.sku === heldSku) ?? kinds[0] ?? line;
  const quantity = count ?? String(free);
  const price = sku === line.sku ? money(line.unitPrice, order.currency) : t('换货所得', 'From an exchange');
  return (
    <>
      <div className="line-pick">
        <label className="check grow">
          <input type="checkbox" disabled={free === 0} checked={picked} onChange={onToggle} />
          <span className="grow">{name}</span>
          <span className="amount muted">{free > 0 ? price : t('已申请售后', 'Already claimed')}</span>
        </label>
        {free > 1 && (
          <input
            type="number"
            name={`count-${line.id}`}
            aria-label={t(`${line.name}的数量`, `Quantity of ${line.name}`)}
            required
            min={1}
            max={free}
            disabled={!picked}
            value={quantity}
            onChange={({ target }) => setCount(target.value)}
          />
        )}
      </div>
      {picked && kinds.length > 1 && (
        <Select
          label={t('其中一部分换过货，这次是哪一种？', 'Some were exchanged. Which are meant?')}
          name={`held-${line.id}`}
          value={sku ?? ''}
          options={kinds.map((kind) => [kind.sku ?? '', `${kind.name} × ${kind.free}`])}
          onChange={({ target }) => setHeldSku(target.value)}
        />
      )}
      {picked && exchanged && (
        <ProductPick
          order={order}
          name={`for-${line.id}`}
          heldSku={sku}
          quantity={Math.min(Number(quantity) || 1, free)}
          first={before?.forSku}
        />
      )}
    </>
  );
}
