import type { Order } from '../domain/order.ts';
import { Problem } from '../domain/problem.ts';
import type { Product } from '../domain/product.ts';
import { COMPENSATION_REASONS, type LineCount, type QuoteRequest, type RemedyName } from '../domain/request.ts';
import type { Policy } from './policy.ts';

type Request = Partial<QuoteRequest>;

export function namesASum({ amount, covers }: Request): boolean {
  return amount !== undefined || covers !== undefined;
}

function onlyCompensates({ reason }: Request): boolean {
  return COMPENSATION_REASONS.some((each) => each === reason);
}

/** The remedy that a request names, or that its other fields imply. What has not shipped has not spoiled. */
export function remedyAskedFor(request: Request, order?: Order): RemedyName {
  if (request.remedy) return request.remedy;
  if (request.lines?.some(({ forSku }) => forSku !== undefined)) return 'exchange';
  const spoiled = request.reason === 'spoiled' && order?.status !== 'pending';
  const compensates = spoiled || onlyCompensates(request) || request.share !== undefined || namesASum(request);
  return compensates ? 'compensation' : 'refund';
}

interface Nonsense {
  field: keyof QuoteRequest;
  why: string;
}

/** The first field of a request, which may lack its reason yet, that makes no sense beside the others. */
function nonsenseIn(policy: Policy, request: Request): Nonsense | undefined {
  const { reason, share, amount, covers, lines } = request;
  const remedy = remedyAskedFor(request);
  const compensates = remedy === 'compensation';
  const noFault = reason !== undefined && policy.reasons[reason].fault !== 'merchant';
  const ownReason = noFault && !onlyCompensates(request);
  const tests: [boolean, Nonsense['field'], string][] = [
    [share !== undefined && !compensates, 'share', 'is only for a compensation'],
    [amount !== undefined && !compensates, 'amount', 'is only for a compensation'],
    [covers !== undefined && !compensates, 'covers', 'is only for a compensation'],
    [remedy !== 'exchange' && Boolean(lines?.some(({ forSku }) => forSku)), 'lines', 'forSku is only for an exchange'],
    [share !== undefined && namesASum(request), 'share', 'cannot be given with amount or covers'],
    [share !== undefined && noFault, 'share', "needs a reason that is the merchant's fault"],
    [covers !== undefined && reason === 'price_drop', 'covers', 'cannot be given with price_drop'],
    [covers !== undefined && lines !== undefined, 'covers', 'cannot be given with lines'],
    [amount !== undefined && reason === 'price_drop', 'amount', "of a price drop follows from today's price"],
    [amount !== undefined && !covers && ownReason, 'amount', 'needs a merchant fault, late_delivery or goodwill'],
    [reason === 'goodwill' && compensates && !namesASum(request), 'reason', 'goodwill needs an amount, or covers'],
    [onlyCompensates(request) && !compensates, 'remedy', `must be compensation for ${reason}`],
    [compensates && ownReason && !covers, 'remedy', `${reason} gives no compensation; ask for a refund or an exchange`],
    [remedy === 'reship' && noFault, 'remedy', "a reship needs a reason that is the merchant's fault"],
    [
      remedy === 'exchange' && (reason === 'not_received' || reason === 'missing_item'),
      'remedy',
      'goods that never came cannot be exchanged; ask for a reship',
    ],
  ];
  const [, field, why = ''] = tests.find(([applies]) => applies) ?? [];
  return field && { field, why };
}

function refuse(field: string, why: string): never {
  throw new Problem('invalid_request', `${field}: ${why}`, { errors: [{ field, message: why }] });
}

export function requireSense(policy: Policy, request: Request): void {
  const nonsense = nonsenseIn(policy, request);
  if (nonsense) refuse(nonsense.field, nonsense.why);
}

/** A request that has been amended, less what the amendment has made senseless. */
export function sensible<R extends Request>(policy: Policy, request: R): R {
  const field = nonsenseIn(policy, request)?.field;
  if (!field) return request;
  if (field === 'remedy' && !request.remedy && remedyAskedFor(request) !== 'exchange')
    return sensible(policy, { ...request, reason: undefined });
  const losesSkus = field === 'lines' || (field === 'remedy' && !request.remedy);
  const lines = request.lines?.map(({ forSku: _, ...line }) => line);
  return sensible(policy, { ...request, ...(losesSkus ? { lines } : { [field]: undefined }) });
}

export function requireKnownLines(order: Order, lines: readonly LineCount[] = []): void {
  lines.forEach(({ lineId }, index) => {
    if (!order.lines.some((line) => line.id === lineId)) {
      throw new Problem('unknown_line', `lines[${index}].lineId: order ${order.id} has no line "${lineId}"`);
    }
  });
}

export function requireSameCurrency(order: Order, { lines = [] }: Request, products: readonly Product[] = []): void {
  lines.forEach(({ forSku }, index) => {
    const offered = products.filter(({ sku }) => sku === forSku);
    if (offered[0] && !offered.some(({ currency }) => currency === order.currency))
      refuse(`lines[${index}].forSku`, `is priced in ${offered[0].currency}, and the order in ${order.currency}`);
  });
}

/** A request that nobody will be asked to complete. */
export function requireWhole(policy: Policy, order: Order, request: QuoteRequest, products?: readonly Product[]): void {
  requireSense(policy, request);
  requireSameCurrency(order, request, products);
  if (remedyAskedFor(request) === 'exchange' && !request.lines?.every(({ forSku }) => forSku))
    refuse('lines', 'an exchange needs lines, each with its forSku');
}
