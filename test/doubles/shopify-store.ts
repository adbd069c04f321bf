import { GraphQLError } from 'graphql';

const DAY_MS = 86_400_000;
export const numberOf = (id) => id.split('/').at(-1);
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const cents = (decimal) => Math.round(Number(decimal) * 100);
const refusal = (field, message, code) => ({ userErrors: [{ field, message, code }] });

/** The shop's own currency is another, so that reading the wrong half shows. */
const bag = (amount) => ({ presentmentMoney: { amount: String(amount) }, shopMoney: { amount: String(amount * 7) } });

const connection =
  (all) =>
  ({ first, after }) => {
    const [from, nodes] = [Number(after ?? 0), all()];
    const pageInfo = { hasNextPage: from + first < nodes.length, endCursor: String(from + first) };
    return { nodes: nodes.slice(from, from + first), pageInfo };
  };

/** The values that a search gives for one field. */
const termsOf = (query, field) =>
  [...query.matchAll(new RegExp(`(?:^| )${field}:(?:"((?:\\\\.|[^"\\\\])*)"|(\\S+))`, 'g'))].map(
    ([, text, bare]) => bare ?? text.replace(/\\(.)/g, '$1'),
  );

/** A Shopify store's records, in the shapes of the Admin API. Amounts are decimals, as there. */
export class Store {
  orders = [];
  variants = [];
  drafts = [];
  disputes = [];
  customers = [];
  scopes = [
    ...['write_orders', 'read_all_orders', 'read_customers', 'write_products', 'read_locations', 'write_draft_orders'],
    ...['write_merchant_managed_fulfillment_orders', 'read_shopify_payments_disputes'],
  ];
  /** The status that a new refund's transaction gets. */
  refundsAre = 'SUCCESS';
  /** While on, a search does not yet find a new draft. */
  searchLags = false;
  keys = new Map();
  #count = 1000;

  id(type) {
    return `gid://shopify/${type}/${++this.#count}`;
  }

  addCustomer(fields = {}) {
    const customer = { id: this.id('Customer'), locale: 'en', tags: [], ...fields };
    this.customers.push(customer);
    return customer;
  }

  addVariant({ sku, title = 'Cap', size = 'M', price = 20, stock = 5, local, product }) {
    const variant = {
      id: this.id('ProductVariant'),
      sku,
      price: String(price),
      inventoryQuantity: stock,
      availableForSale: () => variant.inventoryQuantity > 0,
      selectedOptions: [{ name: 'Size', value: size }],
      product: product ?? { id: this.id('Product'), title, status: 'ACTIVE', hasOnlyDefaultVariant: false },
      contextualPricing: ({ context }) => ({
        price: local?.[context.country] ?? { amount: String(price), currencyCode: 'USD' },
      }),
    };
    this.variants.push(variant);
    return variant;
  }

  #line(order, { price = 20, quantity = 1, tax = 0, discount = 0, ...rest }) {
    const line = {
      id: this.id('LineItem'),
      name: 'Cap',
      quantity,
      refundableQuantity: quantity,
      unfulfilledQuantity: () => sum(order.unsent(line), (item) => item.remainingQuantity),
      requiresShipping: true,
      product: { productType: '' },
      originalUnitPriceSet: bag(price),
      taxLines: [{ priceSet: bag(tax) }],
      discountAllocations: [{ allocatedAmountSet: bag(discount) }],
      due: cents(price) * quantity - cents(discount) + (order.taxesIncluded ? 0 : cents(tax)),
      ...rest,
    };
    return line;
  }

  #consign(order, items) {
    const consignment = {
      id: this.id('FulfillmentOrder'),
      items: items.map(([lineItem, remainingQuantity]) => ({
        id: this.id('FulfillmentOrderLineItem'),
        lineItem,
        remainingQuantity,
      })),
      status: () =>
        consignment.items.every((item) => item.remainingQuantity === 0)
          ? 'CLOSED'
          : consignment.fulfillmentHolds.length > 0
            ? 'ON_HOLD'
            : 'OPEN',
      requestStatus: 'UNSUBMITTED',
      assignedLocation: { location: { id: 'gid://shopify/Location/1' } },
      fulfillmentHolds: [],
      lineItems: connection(() => consignment.items),
    };
    order.consignments.push(consignment);
    return consignment;
  }

  #transact(order, { amount, ...fields }) {
    const defaults = { kind: 'SALE', status: 'SUCCESS', gateway: 'shopify_payments', manualPaymentGateway: false };
    const transaction = { id: this.id('OrderTransaction'), ...defaults, amount, amountSet: bag(amount), ...fields };
    order.transactions.push(transaction);
    return transaction;
  }

  /** Unshipped, and paid in full by Shopify Payments unless `payments` says otherwise. */
  addOrder({ lines = [{}], shipping = 0, shippingTax = 0, tip = 0, payments = [{}], daysAgo = 2, ...fields } = {}) {
    const order = {
      id: this.id('Order'),
      name: `#${this.#count}`,
      processedAt: new Date(Date.now() - daysAgo * DAY_MS).toISOString(),
      customer: 'customer' in fields ? fields.customer : this.addCustomer(),
      shippingAddress: {
        firstName: 'Ada',
        lastName: 'Quill',
        address1: '1 Old Road',
        city: 'Salem',
        countryCodeV2: 'US',
      },
      presentmentCurrencyCode: 'USD',
      taxesIncluded: false,
      dutiesIncluded: false,
      risk: { recommendation: 'ACCEPT' },
      totalTipReceivedSet: bag(tip),
      ...{ tags: [], customAttributes: [], consignments: [], fulfillments: [], transactions: [], refunds: [] },
      disputes: () => this.disputes.filter((dispute) => dispute.order === order),
      unsent: (line) => order.consignments.flatMap(({ items }) => items).filter((item) => item.lineItem === line),
      lineItems: connection(() => order.lines),
      fulfillmentOrders: connection(() => order.consignments),
      shippingLines: connection(() => [
        { discountedPriceSet: bag(shipping), taxLines: [{ priceSet: bag(shippingTax) }] },
      ]),
      ...fields,
    };
    const tips = tip ? [{ name: 'Tip', price: tip, product: null, requiresShipping: false }] : [];
    order.lines = [...lines, ...tips].map((line) => this.#line(order, line));
    this.#consign(
      order,
      order.lines.slice(0, lines.length).map((line) => [line, line.quantity]),
    );
    const total =
      (sum(order.lines, ({ due }) => due) + cents(shipping) + (order.taxesIncluded ? 0 : cents(shippingTax))) / 100;
    order.totalPriceSet = bag(total);
    for (const payment of payments) this.#transact(order, { amount: total, ...payment });
    this.orders.push(order);
    return order;
  }

  /** Sends whatever of these lines is not on hold, and of each at most `most` units. */
  ship(
    order,
    { lines = order.lines, most = Number.POSITIVE_INFINITY, number = `1Z${this.#count}`, daysAgo = 1, ...fields } = {},
  ) {
    const open = order.consignments.filter((one) => one.status() === 'OPEN').flatMap(({ items }) => items);
    const items = open.filter((item) => item.remainingQuantity > 0 && lines.includes(item.lineItem));
    const sent = items.map(({ lineItem, remainingQuantity }) => ({
      lineItem,
      quantity: Math.min(most, remainingQuantity),
    }));
    for (const item of items) item.remainingQuantity -= Math.min(most, item.remainingQuantity);
    const createdAt = new Date(Date.now() - daysAgo * DAY_MS).toISOString();
    const parcel = {
      id: this.id('Fulfillment'),
      status: 'SUCCESS',
      createdAt,
      trackingInfo: [{ company: 'UPS', number }],
    };
    order.fulfillments.push({ ...parcel, fulfillmentLineItems: connection(() => sent), ...fields });
    return sent;
  }

  addDispute(order, amount, status = 'NEEDS_RESPONSE') {
    const money = { amount: String(amount), currencyCode: order.presentmentCurrencyCode };
    const dispute = { id: this.id('ShopifyPaymentsDispute'), order, status, amount: money };
    this.disputes.push(dispute);
    return dispute;
  }

  /** As from Shopify's admin. */
  refundByHand(order, amount, note) {
    const transactions = [{ parentId: order.transactions[0].id, gateway: order.transactions[0].gateway, amount }];
    return this.#refund({ orderId: order.id, currency: order.presentmentCurrencyCode, note, transactions }).refund;
  }

  /** As an edit does, or a refund in the admin before it has left. */
  removeLine(order, line) {
    line.refundableQuantity = 0;
    for (const item of order.unsent(line)) item.remainingQuantity = 0;
  }

  /** Its transaction has no parent. */
  refundAsCredit(order, amount) {
    const money = [this.#transact(order, { kind: 'REFUND', gateway: 'shopify_store_credit', amount })];
    const pages = { transactions: connection(() => money), refundLineItems: connection(() => []) };
    order.refunds.push({ id: this.id('Refund'), money, ...pages });
  }

  #refund(input) {
    const { orderId, currency, note, transactions, refundLineItems = [] } = input;
    const order = this.#visible().find(({ id }) => id === orderId);
    if (currency !== order.presentmentCurrencyCode)
      return refusal(['currency'], 'Currency must be the presentment currency');
    for (const { parentId, gateway, amount } of transactions) {
      const parent = order.transactions.find(({ id }) => id === parentId);
      const earlier = order.transactions.filter((one) => one.parentTransaction === parent && one.status !== 'FAILURE');
      if (
        parent?.gateway !== gateway ||
        sum([...earlier, { amount }], (one) => cents(one.amount)) > cents(parent.amount)
      )
        return refusal(['transactions'], `Cannot refund ${amount}`);
    }
    const lineOf = ({ lineItemId }) => order.lines.find(({ id }) => id === lineItemId);
    if (
      refundLineItems.some(
        (item) =>
          item.quantity > lineOf(item).refundableQuantity || (item.restockType === 'CANCEL' && !item.locationId),
      )
    )
      return refusal(['refundLineItems', '0'], 'Cannot refund these items');
    for (const item of refundLineItems) {
      lineOf(item).refundableQuantity -= item.quantity;
      // Nothing says which fulfilment order loses them, so here it is the first, on hold or not.
      let left = item.restockType === 'CANCEL' ? item.quantity : 0;
      for (const unsent of order.unsent(lineOf(item))) {
        const units = Math.min(left, unsent.remainingQuantity);
        unsent.remainingQuantity -= units;
        left -= units;
      }
    }
    const money = transactions.map(({ parentId, amount }) => {
      const parentTransaction = order.transactions.find(({ id }) => id === parentId);
      return this.#transact(order, { kind: 'REFUND', status: this.refundsAre, amount, parentTransaction });
    });
    const pages = { transactions: connection(() => money), refundLineItems: connection(() => refundLineItems) };
    order.refunds.push({ id: this.id('Refund'), note, input, money, ...pages });
    return { refund: order.refunds.at(-1), userErrors: [] };
  }

  #refundOnce({ input }, _, { fieldNodes: [field], variableValues }) {
    const directive = field.directives.find(({ name }) => name.value === 'idempotent');
    if (!directive) throw new GraphQLError('The @idempotent directive is required');
    const key = variableValues[directive.arguments[0].value.name.value];
    const earlier = this.keys.get(key);
    if (earlier && earlier.input !== JSON.stringify(input))
      throw new GraphQLError('Other parameters', { extensions: { code: 'IDEMPOTENCY_KEY_PARAMETER_MISMATCH' } });
    if (!earlier) this.keys.set(key, { input: JSON.stringify(input), result: this.#refund(input) });
    return this.keys.get(key).result;
  }

  #hold({ id, fulfillmentHold: { handle, fulfillmentOrderLineItems: some } }) {
    const order = this.orders.find(({ consignments }) => consignments.some((one) => one.id === id));
    let held = order.consignments.find((one) => one.id === id);
    if (held.fulfillmentHolds.some((hold) => hold.handle === handle))
      return refusal([], 'In use', 'DUPLICATE_FULFILLMENT_HOLD_HANDLE');
    if (some.length > 0 && held.status() === 'ON_HOLD')
      return refusal([], 'On hold', 'FULFILLMENT_ORDER_NOT_SPLITTABLE');
    const split = some.map(({ id: itemId, quantity }) => {
      const item = held.items.find((one) => one.id === itemId);
      item.remainingQuantity -= quantity;
      return [item.lineItem, quantity];
    });
    if (split.length > 0) held = this.#consign(order, split);
    held.fulfillmentHolds.push({ id: this.id('FulfillmentHold'), handle, heldByRequestingApp: true });
    return { userErrors: [] };
  }

  #moveStock({ lineItems }, sign) {
    for (const { variantId, quantity } of lineItems)
      this.variants.find(({ id }) => id === variantId).inventoryQuantity += sign * quantity;
  }

  #onOpenDraft(id, change) {
    const draft = this.drafts.find((one) => one.id === id);
    if (draft?.status !== 'OPEN') return refusal(['id'], 'The draft order is not open');
    change(draft);
    return { draftOrder: draft, userErrors: [] };
  }

  #visible() {
    const since = this.scopes.includes('read_all_orders') ? 0 : Date.now() - 60 * DAY_MS;
    return this.orders.filter(({ processedAt }) => Date.parse(processedAt) > since);
  }

  /** Like Shopify's, these searches find more than was named. */
  #search(query) {
    const [name] = termsOf(query, 'name');
    const [customer] = termsOf(query, 'customer_id');
    return this.#visible()
      .filter((order) =>
        customer ? order.customer?.id.endsWith(`/${customer}`) : order.name.includes(name.replace('#', '')),
      )
      .sort((a, b) => b.processedAt.localeCompare(a.processedAt));
  }

  #searchVariants(query) {
    const words = query.match(/\S+(?=\*)/g);
    return this.variants.filter(({ sku, product }) =>
      words
        ? words.every((word) => `${sku} ${product.title}`.toLowerCase().includes(word))
        : termsOf(query, 'sku').some((term) => sku.startsWith(term)) ||
          termsOf(query, 'product_id').includes(numberOf(product.id)),
    );
  }

  /** The resolvers of the queries and mutations. */
  get root() {
    const byId =
      (all) =>
      ({ id }) =>
        all().find((one) => one.id === id);
    const consignment = byId(() => this.orders.flatMap(({ consignments }) => consignments));
    const tagged = (query) =>
      this.drafts.filter(({ tags }) => !this.searchLags && tags.includes(termsOf(query, 'tag')[0]));
    return {
      shop: { currencyCode: 'USD' },
      currentAppInstallation: () => ({ accessScopes: this.scopes.map((handle) => ({ handle })) }),
      order: byId(() => this.#visible()),
      customer: byId(() => this.customers),
      dispute: byId(() => this.disputes),
      draftOrder: byId(() => this.drafts),
      fulfillment: byId(() => this.orders.flatMap(({ fulfillments }) => fulfillments)),
      fulfillmentOrder: consignment,
      orders: (page) => connection(() => (page.query ? this.#search(page.query) : this.#visible()))(page),
      productVariants: (page) => connection(() => this.#searchVariants(page.query))(page),
      draftOrders: (page) => connection(() => tagged(page.query))(page),

      refundCreate: (...call) => this.#refundOnce(...call),
      fulfillmentOrderHold: (input) => this.#hold(input),
      fulfillmentOrderReleaseHold: ({ id, holdIds }) => {
        const held = consignment({ id });
        held.fulfillmentHolds = held.fulfillmentHolds.filter(
          (hold) => holdIds.length > 0 && !holdIds.includes(hold.id),
        );
        return { userErrors: [] };
      },
      orderUpdate: ({ input: { id, shippingAddress } }) => {
        byId(() => this.orders)({ id }).shippingAddress = {
          ...shippingAddress,
          countryCodeV2: shippingAddress.countryCode,
        };
        return { userErrors: [] };
      },
      draftOrderCreate: ({ input }) => {
        this.drafts.push({ ...input, id: this.id('DraftOrder'), status: 'OPEN' });
        return this.#onOpenDraft(
          this.drafts.at(-1).id,
          (draft) => input.reserveInventoryUntil && this.#moveStock(draft, -1),
        );
      },
      draftOrderUpdate: ({ id, input }) =>
        this.#onOpenDraft(id, (draft) => {
          this.#moveStock(draft, 1);
          this.#moveStock(Object.assign(draft, input), -1);
        }),
      draftOrderDelete: ({ input: { id } }) =>
        this.#onOpenDraft(id, (draft) => {
          this.#moveStock(draft, 1);
          this.drafts = this.drafts.filter((one) => one !== draft);
        }),
      draftOrderComplete: ({ id }) =>
        this.#onOpenDraft(id, (draft) => {
          const { lineItems, tags, customAttributes, purchasingEntity } = draft;
          const customer = this.customers.find(({ id }) => id === purchasingEntity?.customerId);
          const lines = lineItems.map(({ quantity }) => ({ quantity, price: 0 }));
          draft.order = this.addOrder({ lines, tags, customAttributes, customer, payments: [] });
          draft.status = 'COMPLETED';
        }),
    };
  }
}
