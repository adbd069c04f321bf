import type { Refund } from '../../api/client.ts';
import { sumBy } from '../../domain/money.ts';
import type { PayoutRow } from '../../store/payouts.ts';
import type { Cluster } from '../cluster.ts';
import { entriesOf, type Outside } from './people.ts';
import { type Case, DIFFERENCE, type Request } from './plan.ts';
import type { Entry, Shop } from './shop.ts';

type Fail = (what: string) => void;

const isGateway = (payout: PayoutRow) => ['wechat', 'alipay', 'stripe', 'shopify'].includes(payout.provider);
const isCompleted = ({ refund }: Request) => refund?.status === 'completed';
const keepsUnits = ({ story, asks }: Request) => story === 'compensation' || asks.remedy !== undefined;
const total = (entries: Entry[]) => sumBy(entries, ({ amount }) => amount);

function balanceUsedBy(request: Request): number {
  return request.story === 'exchange_dearer' && isCompleted(request) ? DIFFERENCE : 0;
}

function owedTo({ owed, after, verdict, counterAmount = 0 }: Request): number {
  if (after && isCompleted(after)) return owed - after.owed + balanceUsedBy(after);
  return verdict === 'counter' ? counterAmount : owed;
}

/** What one request may have been paid, worked out from the plan and from what its people sent: not from the product. */
function checkRequest(request: Request, refund: Refund, entries: Entry[], fail: Fail): void {
  const { order, story, sent, acknowledged, balances } = request;
  const owed = owedTo(request);
  const own = entries.filter(({ key }) => key.startsWith(`${refund.id}-`));
  const balancesBack = total(own.filter(({ payment }) => balances.has(payment)));
  const paid = total(own) - balancesBack;
  request.faults.forEach(fail);
  if (acknowledged.some(({ id }) => id !== refund.id)) fail('one idempotency key opened two refunds');
  if (!['completed', 'refused', 'rejected', 'withdrawn'].includes(refund.status))
    fail(`it is stuck in ${refund.status}: ${JSON.stringify([refund.attention, refund.payouts])}`);
  for (const { action, status } of acknowledged) {
    if (['completed', 'rejected', 'withdrawn'].includes(status) && status !== refund.status)
      fail(`${action} was answered ${status}, and it is now ${refund.status}`);
  }
  if (refund.status === 'withdrawn' && !sent.has('withdraw')) fail('it was withdrawn by nobody');
  if (refund.status === 'rejected' && !sent.has('reject')) fail('it was rejected by nobody');

  if (paid > owed) fail(`it was overpaid: the gateways paid ${paid} for ${owed}`);
  else if (paid !== (refund.status === 'completed' ? owed : 0))
    fail(`it is ${refund.status} for ${owed}, and the gateways paid ${paid}`);
  if (balances.size * DIFFERENCE - balancesBack !== balanceUsedBy(request))
    fail(`it is ${refund.status}, and ${balancesBack} went back of ${balances.size} balances`);
  if (paid === 0 && refund.status !== 'completed') return;
  if (!request.confirmedTotals.has(owed)) fail('it was paid without confirmation of that amount');
  if (request.verdict && !sent.has('approve') && !sent.has('counter')) fail('it was paid without approval');
  const returns = order.status === 'delivered' && story !== 'compensation' && story !== 'reship';
  if (returns && !sent.has('receipt')) fail('it was paid before the goods came back');
  if (story.startsWith('chargeback') && !sent.has('chargeback ended')) fail('it was paid while a chargeback was open');
}

function checkOrder({ order, requests }: Case, entries: Entry[], fail: Fail): void {
  const elsewhere = requests.some(({ story }) => story === 'edited' || story === 'chargeback_lost') ? DIFFERENCE : 0;
  for (const [index, payment] of order.payments.entries()) {
    const returned = total(entries.filter((entry) => entry.payment === payment.reference)) + (index ? 0 : elsewhere);
    if (returned > payment.amount) fail(`payment ${payment.id} gave back ${returned} of ${payment.amount}`);
  }
  const units = sumBy(requests, (request) => (isCompleted(request) && !keepsUnits(request) ? request.quantity : 0));
  if (units > order.lines[0].quantity) fail(`${units} units were refunded`);
  if (
    requests.length === 1 &&
    requests.some(({ refund, waitsIn }) => (refund?.status === 'refused') !== (waitsIn === 'refused'))
  )
    fail(`its only request is ${requests[0]?.refund?.status}`);
}

async function checkReplacement({ order, wanted, requests: [request] }: Case, shop: Shop, fail: Fail): Promise<number> {
  if (!request?.asks.remedy) return 0;
  const { states, taken } = await shop.replacements(order, wanted?.sku ?? order.lines[0].sku);
  const released = states.filter((state) => state === 'released').length;
  if (states.includes('reserved')) fail('its replacement is still reserved');
  if (released !== Number(isCompleted(request)))
    fail(`it is ${request.refund?.status}, and ${released} replacements were released`);
  if (taken !== released) fail(`${taken} units left the shelves for ${released} replacements`);
  return released;
}

function checkLedger(payouts: PayoutRow[], entries: Entry[], fail: Fail): void {
  const rows = new Map(
    payouts
      .filter((payout) => isGateway(payout) && payout.state === 'paid')
      .map((payout) => [`${payout.id}-${payout.attempt}`, payout]),
  );
  for (const { key, amount } of entries) {
    if (rows.get(key)?.amount !== amount)
      fail(`the gateway paid ${amount} under key ${key}, which the ledger does not show or shows once only`);
    rows.delete(key);
  }
  for (const key of rows.keys()) fail(`the ledger shows ${key} as paid, and no gateway does`);
}

/** Every broken promise, judged from the gateways' and the shop's own books. */
export async function check({ client, db, temporalClient }: Cluster, outside: Outside) {
  const { cases, shop, channel } = outside;
  const failures: string[] = [];
  const failing = (subject: string) => (what: string) => failures.push(`${subject}: ${what}`);
  const entries = entriesOf(outside);
  const requests = cases.flatMap((one) => one.requests);
  const statuses: Record<string, number> = {};
  const completed: Record<string, number> = {};
  for (const request of requests) {
    if (!request.refund) throw new Error(`Request ${request.key} was never opened`);
    const refund = await client.refunds.get(request.refund.id);
    const fail = failing(`${refund.id} (${request.story})`);
    request.refund = refund;
    statuses[refund.status] = (statuses[refund.status] ?? 0) + 1;
    if (isCompleted(request)) completed[request.story] = (completed[request.story] ?? 0) + 1;
    checkRequest(request, refund, entries, fail);
    if (request.story !== 'channel') continue;
    const { written, heard } = await channel.count(request, client);
    if (heard !== written) fail(`its customer wrote ${written} messages, and ${heard} are on record`);
  }
  let replacements = 0;
  for (const one of cases) {
    checkOrder(one, entries, failing(one.order.id));
    replacements += await checkReplacement(one, shop, failing(one.order.id));
  }
  checkLedger(await db.selectFrom('payouts').selectAll().execute(), entries, failing('ledger'));

  const stored = await db.selectFrom('refunds').select(['id', 'live', 'status', 'runId', 'nextAlarmAt']).execute();
  if (stored.length !== requests.length) failing('ledger')(`${requests.length} requests left ${stored.length} refunds`);
  for (const row of stored.filter(({ live }) => live))
    failing(row.id)(`it still has work to do: ${JSON.stringify(row)}`);
  for (const { refundId, type } of await db
    .selectFrom('commands')
    .selectAll()
    .where('handledAt', 'is', null)
    .execute()) {
    failing(refundId)(`an acknowledged ${type} was never handled`);
  }
  for await (const { workflowId } of temporalClient.workflow.list({
    query: `WorkflowType = 'refund' AND ExecutionStatus = 'Running'`,
  })) {
    failing(workflowId)('its workflow is still running');
  }

  const paidInAdvance = requests.filter(({ sent }) => sent.has('paid in advance')).length;
  return { failures, statuses, completed, paidInAdvance, replacements, payouts: entries.length, paid: total(entries) };
}
