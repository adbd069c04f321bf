import { AsyncLocalStorage } from 'node:async_hooks';
import {
  AliasNode,
  type DeleteQueryNode,
  IdentifierNode,
  JoinNode,
  type KyselyPlugin,
  type OperationNode,
  OperationNodeTransformer,
  ParensNode,
  type RawBuilder,
  type SelectQueryNode,
  sql,
  TableNode,
  type UpdateQueryNode,
  WhereNode,
} from 'kysely';

const scope = new AsyncLocalStorage<string | undefined>();

/** Does `work`, and all that it starts, as the guest of an order. With no order, as nobody's guest. */
export function asGuestOf<T>(orderId: string | null | undefined, work: () => T): T {
  return scope.run(orderId ?? undefined, work);
}

/** The one order that the work under way may see, if it is for a guest. */
export function guestOrderId(): string | undefined {
  return scope.getStore();
}

type Sql = RawBuilder<unknown>;

const guestsChats = (order: string): Sql => sql`(select id from conversations where guest_order_id = ${order})`;
const guestsRefunds = (order: string): Sql => sql`(select refund_id from guest_refunds where order_id = ${order})`;

/** Which rows a guest has of each table that holds more of a customer than one order. */
export const VISIBLE: Readonly<Record<string, (row: Sql, order: string) => Sql>> = {
  orders: (row, order) => sql`${row}.id = ${order}`,
  order_changes: (row, order) => sql`${row}.order_id = ${order}`,
  credits: (row, order) => sql`${row}.order_id = ${order}`,
  conversations: (row, order) => sql`${row}.guest_order_id = ${order}`,
  refunds: (row, order) => sql`${row}.order_id = ${order} or ${row}.id in ${guestsRefunds(order)}`,
  // Before its order was named, a refund may have listed the customer's others.
  refund_messages: (row, order) => sql`
    ${row}.created_at >= coalesce(
      (select (state #>> '{intake,askedAt}')::timestamptz from refunds as its where its.id = ${row}.refund_id
        and not exists (select from guest_refunds where refund_id = its.id and opened and order_id = ${order})),
      '-infinity')`,
  conversation_messages: (row, order) => sql`
    ${row}.refund_id is null or ${row}.refund_id in ${guestsRefunds(order)}
    or ${row}.refund_id in (select id from refunds where order_id = ${order})`,
  // A chat's own tickets are about whatever was said in it.
  tickets: (row, order) => sql`
    (${row}.order_id = ${order} and ${row}.kind not in ('handover', 'chat_failure'))
    or (coalesce(${row}.order_id, ${order}) = ${order}
      and (${row}.conversation_id in ${guestsChats(order)} or ${row}.refund_id in ${guestsRefunds(order)}))`,
  memory_consents: () => sql`false`,
  memory_notes: () => sql`false`,
};

class Narrowing extends OperationNodeTransformer {
  constructor(private readonly order: string) {
    super();
  }

  private conditionOn(source: OperationNode): OperationNode | undefined {
    const [table, alias] = AliasNode.is(source) ? [source.node, source.alias] : [source];
    if (!TableNode.is(table)) return undefined;
    const { name } = table.table.identifier;
    const visible = VISIBLE[name]?.(sql.id(alias && IdentifierNode.is(alias) ? alias.name : name), this.order);
    return visible && ParensNode.create(visible.toOperationNode());
  }

  private narrowed<T extends { where?: WhereNode; joins?: readonly JoinNode[] }>(
    node: T,
    sources: readonly OperationNode[] = [],
  ): T {
    let where = node.where && WhereNode.create(ParensNode.create(node.where.where));
    for (const condition of sources.flatMap((source) => this.conditionOn(source) ?? []))
      where = where ? WhereNode.cloneWithOperation(where, 'And', condition) : WhereNode.create(condition);
    const joins = node.joins?.map((join) => {
      const condition = this.conditionOn(join.table);
      return condition ? JoinNode.cloneWithOn(join, condition) : join;
    });
    return { ...node, where, joins };
  }

  protected override transformSelectQuery(node: SelectQueryNode): SelectQueryNode {
    return this.narrowed(super.transformSelectQuery(node), node.from?.froms);
  }

  protected override transformUpdateQuery(node: UpdateQueryNode): UpdateQueryNode {
    return this.narrowed(super.transformUpdateQuery(node), node.table && [node.table]);
  }

  protected override transformDeleteQuery(node: DeleteQueryNode): DeleteQueryNode {
    return this.narrowed(super.transformDeleteQuery(node), node.from.froms);
  }
}

/** Adds the guest's order to every built query, so that no route or tool can forget it. Raw SQL is left as it is. */
export const GUEST_ROWS: KyselyPlugin = {
  transformQuery({ node }) {
    const order = guestOrderId();
    return order === undefined ? node : new Narrowing(order).transformNode(node);
  },
  transformResult: async ({ result }) => result,
};
