// Draws the next move. Most carry a refund on, so that sequences get far; the rest get in its way.
import { countOf, DAY, drawParcels, sameAs, waybillOf } from './orders.ts';
import { keepsUnits } from './remedy-oracle.ts';
import { NEXT_TRACES } from './world.ts';

const MOST_REFUNDS = 4;
const MERCHANT_FAULTS = ['defective', 'defective', 'damaged', 'wrong_item', 'not_as_described', 'missing_item'];
const GATEWAY_FAULTS = [
  ['fails'],
  ['fails', 'fails'],
  ['fails', 'fails'],
  ['pays', 'fails', 'fails'],
  ['commits_and_fails'],
  ['commits_and_goes_down'],
  ['holds'],
  ['holds', 'fails', 'fails'],
  ['declines'],
  ['pays', 'declines'],
  ['declines_for_now'],
];

const SHOP_FAULTS = [
  ['fails'],
  ['fails', 'fails'],
  ['commits_and_fails'],
  ['commits_and_fails', 'fails'],
  ['works', 'fails', 'fails'],
  ['works', 'commits_and_fails', 'fails'],
  ['sells_out'],
];

/** Each sequence has a few kinds of trouble, often, which finds more than all kinds, rarely. */
export function drawHabits(dice) {
  const often = (share) => Number(dice.chance(share));
  const several = often(0.5);
  const remedies = often(0.5);
  const lingers = several && !remedies && often(0.8);
  return {
    remedies,
    shop: remedies && often(0.4),
    chargebacks: often(0.15),
    instant: !lingers && often(remedies ? 0.1 : 0.5),
    length: dice.between(12, 26) + 10 * several,
    gateway: often(0.5),
    money: often(remedies ? 0.2 : 0.4),
    record: often(remedies ? 0.2 : 0.35),
    parcels: often(0.55),
    outages: often(0.15),
    proxies: often(0.3),
    several,
    lingers,
    slow: often(0.3),
  };
}

export function drawMove(dice, habits, { world, oracle: { files } }) {
  const { order } = world;
  const pick = (pairs) => dice.weighted(pairs)();
  const line = () => sameAs(dice.of(order.lines).id);
  const speaker = () => (habits.proxies && dice.chance(0.6) ? dice.of(['agent-1', 'sup-1']) : 'customer');
  const supervisor = () =>
    dice.of(
      habits.proxies
        ? ['sup-1', 'sup-1', 'sup-1', 'sup-2', 'sup-2', 'sup-2', 'sup-junior', 'sup-left', 'agent-2']
        : ['sup-1', 'sup-2'],
    );
  const wait = (...hours) => ({ do: 'wait', hours: dice.of(hours) });
  const carry = (parcel, to = dice.of(NEXT_TRACES[parcel.state])) => ({ do: 'carry', parcel: parcel.name, to });
  const underWay = (parcels) => parcels.filter((parcel) => parcel && NEXT_TRACES[parcel.state].length > 0);
  const outbound = underWay(order.lines.map((one) => world.parcelUnder(waybillOf(order, one))));
  const justMoved = ({ state, lastMovedAt }) => state === 'moving' && Date.now() - lastMovedAt < 7 * DAY;
  const turning = world.transfers.filter(({ key, state }) => key && state !== 'failed');

  const taken = files
    .filter(({ view }) => !['refused', 'rejected', 'withdrawn', 'expired'].includes(view.status))
    .filter(({ view }) => view.status !== 'completed' || !keepsUnits(view))
    .flatMap(({ view }) => view.quote?.lines ?? []);
  const free = order.lines.filter(({ id, quantity }) => countOf(taken, id) < quantity);
  const closed = order.status === 'cancelled' || order.status === 'refunded';

  function request() {
    const reasons = [
      [habits.lingers ? 0.5 : 3, 'changed_mind'],
      [habits.several ? 7 : 3, dice.of(MERCHANT_FAULTS)],
      [order.status === 'shipped' ? (outbound.some(justMoved) ? 1 : 8) : 0.2, 'not_received'],
    ];
    const wanted = dice.of(free.length > 0 ? free : order.lines);
    const some = habits.several ? dice.chance(0.85) : dice.chance(0.25);
    return {
      reason: dice.weighted(reasons),
      condition: dice.chance(0.85) ? 'unopened' : 'used',
      ...(some && { lines: { [sameAs(wanted.id)]: dice.chance(0.7) ? 1 : wanted.quantity } }),
    };
  }

  /** A sum is named by staff alone. */
  function remedy() {
    const { lines, condition } = request();
    const wanted = dice.of(free.length > 0 ? free : order.lines);
    const fallen = world.stock.products[0].price < world.plan.lines[0].unitPrice;
    const sum = { by: 'agent-1', amount: dice.of([1, 500, 3000, 3000, 6000]) };
    const exchange = {
      reason: dice.of(['wrong_size', 'wrong_size', 'defective']),
      condition,
      lines: { [sameAs(wanted.id)]: dice.of([1, wanted.quantity]) },
      wants: dice.of(['same', 'even', 'dear', 'dear', 'cheap', 'cheap', 'costly', 'costly']),
    };
    return dice.weighted([
      [7, exchange],
      [
        2.5,
        {
          remedy: 'reship',
          reason: dice.of(['damaged', 'missing_item', order.status === 'shipped' ? 'not_received' : 'spoiled']),
          lines,
        },
      ],
      [2, { reason: dice.of(['spoiled', 'damaged']), share: dice.of([10, 50, 100]), lines }],
      [1.5, { reason: dice.of(['goodwill', 'defective']), ...sum, lines }],
      [
        order.shippingFee > 0 && 1,
        { reason: 'late_delivery', covers: 'shipping', ...(dice.chance(0.5) ? sum : { by: sum.by }) },
      ],
      [fallen && 4, { reason: 'price_drop', lines }],
    ]);
  }

  const open = () => ({
    do: 'open',
    refund: 'ABCD'[files.length],
    by: speaker(),
    ...(habits.remedies && dice.chance(0.75) ? remedy() : dice.chance(0.95) && request()),
  });

  function chargeback() {
    const going = [...world.chargebacks.values()].find(({ state }) => state === 'open');
    const state = going ? dice.of(['won', 'lost']) : dice.of(['open', 'open', 'open', 'lost']);
    const [id, payment] = [going?.id ?? `CB${world.chargebacks.size}`, sameAs(dice.of(order.payments).id)];
    return { do: 'chargeback', id, payment, percent: dice.of([10, 50, 100]), state };
  }

  function edit() {
    const payment = dice.of(order.payments);
    const left = payment.amount - (payment.refundedElsewhere ?? 0);
    const unshipped = order.status === 'pending' || order.lines.some((one) => !waybillOf(order, one));
    const ship = () => ({
      edit: 'ship',
      parcels: order.status === 'pending' ? drawParcels(dice, order.lines.length) : order.lines.map(() => 'out3'),
    });
    const travelling = habits.parcels && order.status !== 'delivered';
    return pick([
      [
        0.2 + 4 * habits.money,
        () => ({ edit: 'refundElsewhere', payment: sameAs(payment.id), amount: dice.of([left, left, 1200, 1]) }),
      ],
      [0.1 + habits.money, () => ({ edit: 'close', status: dice.of(['refunded', 'cancelled']) })],
      [
        0.1 + habits.record,
        () => ({ edit: 'flag', flag: dice.of(['suspicious', 'disputed', 'flash_sale', 'not_refundable', null]) }),
      ],
      [
        habits.record,
        () => ({
          edit: 'reprice',
          line: line(),
          change: dice.of([-200, -2000, 500, 500_000]),
          balanced: dice.chance(0.7),
        }),
      ],
      [2 * habits.record, () => ({ edit: 'rename', id: dice.of([line(), sameAs(payment.id)]) })],
      [travelling && unshipped && 3, ship],
      [
        travelling && order.status === 'shipped' && 2,
        () => ({ edit: 'reship', line: line(), parcel: `again${world.parcels.size}` }),
      ],
      [
        travelling && 1.5,
        () => ({ edit: 'markDelivered', ...(order.status === 'shipped' && dice.chance(0.4) && { line: line() }) }),
      ],
    ]);
  }

  /** Everything that can be asked of a refund, by whom it usually is. */
  function commandsFor(file) {
    const { quote, payouts, return: trip } = file.view;
    const to = (type, by, fields) => ({ do: type, refund: file.label, by, ...fields });
    const stale = () => dice.chance(0.05) && { stale: true };
    const others = files.flatMap((other) => (other === file ? [] : [...other.returns.keys()]));
    const unpaid = payouts.filter(({ state }) => state !== 'paid');
    const amount = () => dice.of([1, Math.ceil((quote?.total ?? 0) / 2), quote?.total, (quote?.total ?? 0) + 990]) || 1;
    const short = () =>
      Object.fromEntries((trip?.expected ?? []).map((one) => [sameAs(one.lineId), dice.between(0, one.quantity)]));
    return {
      details: () => to('details', speaker(), request()),
      message: () => to('message', speaker(), { text: dice.of(['确认', '确认', '你好']) }),
      confirm: () => to('confirm', speaker(), stale()),
      evidence: () => to('evidence', 'customer'),
      dispute: () => to('dispute', speaker()),
      withdraw: () => to('withdraw', 'customer'),
      approve: () => to('decision', supervisor(), { verdict: 'approve', ...stale() }),
      reject: () => to('decision', supervisor(), { verdict: 'reject' }),
      counter: () =>
        to('decision', supervisor(), {
          verdict: 'counter',
          amount: amount(),
          requireReturn: dice.of([undefined, undefined, true, false]),
        }),
      pickup: () => to('pickup', 'customer'),
      post: () =>
        to(
          'shipment',
          'customer',
          dice.weighted([
            [6, { parcel: `back${world.parcels.size}`, how: 'posted' }],
            [others.length > 0 && 12, { parcel: dice.of(others)?.name, how: dice.of(['as it is', 'respelt']) }],
            [
              0.5 + 4 * habits.slow,
              { parcel: `dummy${world.parcels.size}`, how: dice.of(['as it is', 'as it is', 'overlong']) },
            ],
            [0.5 + 4 * habits.slow, { parcel: `other${world.parcels.size}`, how: 'of a stranger' }],
            [0.5, { parcel: 'out1', how: 'as it is' }],
          ]),
        ),
      receive: () => to('receipt', 'warehouse', { ok: true }),
      object: () =>
        to('receipt', 'warehouse', { ok: false, note: '不符', ...(dice.chance(0.75) && { lines: short() }) }),
      claimFreight: () => to('freight_claim', speaker(), { amount: dice.of([1200, 2000, 2000, 3500]) }),
      decideFreight: () => to('freight_decision', supervisor(), { verdict: dice.of(['approve', 'approve', 'reject']) }),
      balance: () =>
        to('balance', 'agent-2', {
          method: dice.of(['wechat', 'wechat', 'store_credit', 'manual']),
          ...(dice.chance(0.9) && {
            reference: `paid${dice.between(Math.min(1, file.balances.length), file.balances.length + 1)}`,
          }),
          ...(dice.chance(0.05) && { amount: 1 }),
        }),
      dispatch: () => to('dispatch', 'warehouse', { traces: dice.of([[], ['moving'], ['moving', 'signed']]) }),
      retry: () => to('retry', 'agent-2'),
      vouch: () =>
        to('stop_result', habits.proxies ? dice.of(['agent-1', 'sup-1', 'warehouse']) : 'warehouse', {
          stopped: dice.chance(0.85),
        }),
      payByHand: () =>
        to('manual_payout', 'finance', {
          payout: Math.max(0, payouts.indexOf(dice.of(unpaid))),
          checkedWithGateway: dice.chance(0.6),
        }),
      offerCredit: () => to('offer_credit'),
      acceptCredit: () => to('accept_credit', 'customer'),
    };
  }

  function turn(transfer, to) {
    return { do: 'gateway_turns', transfer: world.transfers.indexOf(transfer), to, silently: dice.chance(0.3) };
  }

  /** What would carry one refund on, or end it. */
  function nextFor(file) {
    const { status, attention, actions, payouts, freightClaim, return: trip, quote } = file.view;
    const can = commandsFor(file);
    const [coming] = underWay([...file.returns.keys()].slice(-1));
    const atDoor = trip?.atDoor && outbound.find(({ state }) => state === 'moving');
    const held = turning.find((transfer) => transfer.file === file && transfer.state === 'pending');
    const creditable = quote?.reasons.some((code) =>
      ['window_passed', 'condition', 'category_excluded', 'not_refundable'].includes(code),
    );
    const patience = 1 + 5 * habits.slow;
    const byStatus = {
      collecting: [
        [9, can.details],
        [0.5, can.message],
        [0.5, () => wait(25)],
      ],
      awaiting_confirmation: [
        [10, can.confirm],
        [quote?.outbound.length > 0 && 1, () => ({ do: 'shop_will', faults: ['sells_out'] })],
        [0.5, can.message],
        [0.4, can.details],
        [0.4, can.dispute],
        [0.2, can.withdraw],
        [0.2, () => wait(25)],
      ],
      awaiting_evidence: [
        [10, can.evidence],
        [0.5, can.withdraw],
        [0.3, () => wait(170)],
      ],
      awaiting_approval: [
        [6, can.approve],
        [2.5, can.counter],
        [1, can.reject],
        [0.4, can.withdraw],
        [0.3, () => wait(49)],
      ],
      awaiting_payment: [
        [10, can.balance],
        [1, can.withdraw],
        [1, () => wait(73)],
      ],
      awaiting_dispatch: [
        [10, can.dispatch],
        [0.5, () => wait(73)],
      ],
      awaiting_return: [
        [trip?.atDoor ? 0.3 : 7 + 7 * habits.instant, can.post],
        [!trip?.atDoor && 1, can.pickup],
        [Boolean(atDoor) && 7, () => carry(atDoor, dice.of(['returning', 'returning', 'signed']))],
        [Boolean(coming) && 6, () => carry(coming)],
        [trip?.atDoor && !atDoor ? 8 : 1, () => wait(7, 7, 7, 170)],
        [1, can.receive],
        [0.7, can.object],
        [0.3 + habits.several, can.withdraw],
      ],
      awaiting_receipt: [
        [habits.slow ? 2 : 5, can.receive],
        [habits.slow ? 1.5 : 3, can.object],
        [Boolean(coming) && 2 * patience, () => carry(coming, coming.state === 'moving' ? 'signed' : undefined)],
        [2 * patience, () => wait(7, 72, 160, 170, 170)],
        [patience / 2, can.post],
      ],
      paying: [[3, () => (file.view.hold ? { do: 'sweep' } : wait(0.1, 2))]],
      needs_attention: {
        stop_unconfirmed: [
          [8, can.vouch],
          [1, can.retry],
        ],
        replacement_failed: [
          [8, can.retry],
          [2, can.withdraw],
          [1, can.dispatch],
        ],
        manual_payout: [
          [8, can.payByHand],
          [1, can.retry],
        ],
        payout_declined: [
          [5, can.retry],
          [4, can.payByHand],
        ],
      }[attention?.cause] ?? [
        [8, can.retry],
        [0.7, can.payByHand],
        [1, () => wait(0.1, 25)],
      ],
      refused: [
        [creditable ? 2 : 0.6, can.dispute],
        [0.5, can.details],
        [creditable && !file.offer && 7, can.offerCredit],
        [Boolean(file.offer?.id) && (payouts.length > 0 ? 0.5 : 5), can.acceptCredit],
      ],
    };
    // The refund that holds the shipping lingers until another is paid, and then ends, so that the shipping passes on.
    if (habits.lingers && quote?.shipping > 0 && file.confirmed !== undefined && actions.includes('withdraw')) {
      const overtaken = files.some((other) => other.view.status === 'completed');
      if (overtaken) return [[6, status === 'awaiting_approval' ? can.reject : can.withdraw]];
      if (free.length > 0 || files.some((other) => other !== file && other.view.deadline)) return [];
    }
    return [
      ...(byStatus[status] ?? []),
      [Boolean(held) && 6, () => turn(held, dice.of(['paid', 'paid', 'failed']))],
      [actions.includes('freight_claim') && 5, can.claimFreight],
      [freightClaim?.state === 'awaiting_approval' && 5, can.decideFreight],
      [file.due > 0 && file.balances.length < 3 && (file.balances.length > 0 ? 0.7 : 3), can.balance],
      [Boolean(file.view.hold) && 5, chargeback],
      [status !== 'needs_attention' && payouts.some(({ state }) => state === 'manual') && 6, can.payByHand],
      [0.25, () => dice.of(Object.values(can))()],
    ];
  }

  const onward = files.flatMap(nextFor).map(([weight = 0, move]) => [Number(weight), move]);
  const busy = onward.reduce((sum, [weight]) => sum + weight, 0) > 4;
  // Trouble is worth most between the customer's yes and the money.
  const exposed = files.some(
    ({ confirmed, offer, view }) => (confirmed !== undefined || offer) && view.status !== 'completed',
  )
    ? 2
    : 0.5;
  const room = free.length > 0 && !closed ? 1 : 0.1;
  const stopsAhead = files.length > 0 && order.status !== 'delivered' && !world.atStop.do;
  return pick([
    [onward.length > 0 && (busy ? 14 : 2), () => pick(onward)],
    [files.length < MOST_REFUNDS && room * (busy ? 0.2 + 3.5 * habits.several : 8), open],
    [files.length > 0 && !busy && 2, () => undefined],
    [exposed * (0.15 + 0.8 * (habits.money + habits.record) + 0.6 * habits.parcels), () => ({ do: 'edit', ...edit() })],
    [outbound.length > 0 && exposed * (0.3 + habits.parcels), () => carry(dice.of(outbound))],
    [
      world.gatewayFaults.length === 0 && 3 * habits.gateway,
      () => ({ do: 'gateway_will', faults: dice.of(GATEWAY_FAULTS) }),
    ],
    [turning.length > 0 && 0.1 + habits.gateway, () => turn(dice.of(turning), 'failed')],
    [
      habits.outages && 2,
      () => ({ do: 'outage', of: dice.of(['shop', 'shop', 'carrier']), calls: dice.of([1, 2, 2]) }),
    ],
    [
      stopsAhead && 0.6,
      () => ({
        do: 'at_stop',
        ...dice.of([{ edit: edit() }, { edit: edit() }, { answer: 'already_shipped' }, { answer: 'ask_staff' }]),
      }),
    ],
    [habits.shop && world.stock.faults.length === 0 && 2, () => ({ do: 'shop_will', faults: dice.of(SHOP_FAULTS) })],
    [
      habits.remedies * 0.7,
      () => ({
        do: 'shelves',
        ...dice.of([{ pricesFall: true }, { pricesFall: true }, { stock: dice.of([0, 1, 6]) }]),
      }),
    ],
    [habits.chargebacks * exposed * 0.8, chargeback],
    [files.length > 1 && 1.5, () => ({ do: 'sweep' })],
    [files.length > 0 && 0.3, () => wait(1, 7, 25, 200)],
  ]);
}
