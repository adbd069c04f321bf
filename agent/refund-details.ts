import type { Desk } from '../cases/desk.ts';
import type { Amendment } from '../domain/command.ts';
import type { Order } from '../domain/order.ts';
import type { Refund } from '../domain/refund.ts';
import { type LineCount, REASONS_ABOUT_GOODS, type Reason, type RemedyName } from '../domain/request.ts';
import { remedyAskedFor, sensible } from '../policies/requests.ts';
import type { Arguments } from './commands.ts';
import { withVariants } from './remedy-details.ts';

/** Nobody can return more than they bought: "three peaches are bad", of one box, is that box. */
export function linesIn(order: Order, items: Arguments['items']): LineCount[] | undefined {
  const lines = order.lines.flatMap(({ id, quantity: bought }) => {
    const item = items?.find(({ lineId }) => lineId === id);
    return item ? [{ lineId: id, quantity: Math.min(item.quantity ?? bought, bought) }] : [];
  });
  return lines.length > 0 ? lines : undefined;
}

export function isAboutGoods(reason: Reason | undefined): boolean {
  return reason === undefined || REASONS_ABOUT_GOODS.some((each) => each === reason);
}

/** Whoever asks for a refund, and does not just answer a question, gives up the other remedy that they had asked for. */
function remedyOf({ policy }: Desk, given: Arguments, amended: Refund | undefined): RemedyName | undefined {
  if (given.remedy) return given.remedy;
  if (given.reason === 'spoiled' && !policy.compensation) return 'refund';
  const request = amended?.state.request ?? {};
  const was = remedyAskedFor(request);
  const isForAFault = was === 'compensation' && isAboutGoods(request.reason);
  return was === 'refund' || isForAFault || given.refundId || given.amends ? undefined : 'refund';
}

/**
 * What a command tells a case, new or `amended`, and what it leaves for the case to ask. Whatever the words are, there
 * is no `amount` or `covers` in it.
 */
export async function amendmentOf(
  desk: Desk,
  given: Arguments & { words: string },
  order: Order | undefined,
  amended: Refund | undefined,
): Promise<Amendment> {
  const { condition, share, amongOrders } = given;
  const before = amended?.state.request;
  const remedy = remedyOf(desk, given, amended);
  // A fall in price is no reason for anything but its own remedy.
  const leavesReason = (remedy === 'refund' || remedy === 'exchange') && !isAboutGoods(before?.reason);
  const reason = given.reason ?? (leavesReason ? 'changed_mind' : undefined);
  const why = reason ?? before?.reason;
  const named = order && linesIn(order, given.items);
  const chosen = named ?? (amended?.orderId === order?.id ? before?.lines : undefined);
  // "It's broken" about an order of several things does not say which.
  const aboutOne = why !== undefined && why !== 'changed_mind' && why !== 'not_received' && isAboutGoods(why);
  const unnamed = order && aboutOne && !chosen && order.status !== 'pending' && order.lines.length > 1;
  const listed = amended?.state.intake.itemsUnclear ? amended.state.intake.listedLines : undefined;
  const amongLines =
    named || !isAboutGoods(why) ? undefined : (given.amongLines ?? (unnamed ? (listed ?? []) : undefined));
  const swaps = order && (remedy ?? remedyAskedFor(before ?? {})) === 'exchange';
  const lines = swaps ? await withVariants(desk, order, { lines: named, reason }, given, amended) : named;
  // An answer about something else does not settle which goods are meant.
  const staysOpen = swaps && !named;
  return {
    details: sensible(desk.policy, { orderId: order?.id ?? given.orderId, lines, reason, condition, remedy, share }),
    askShare: given.askShare,
    amongOrders: order ? undefined : amongOrders,
    amongLines: amongLines ?? (staysOpen ? listed : undefined),
  };
}
