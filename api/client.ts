import type { Identity } from '../domain/account.ts';
import type { Shop } from '../store/views/shop.ts';
import { Channels } from './client/channels.ts';
import { Connections } from './client/connections.ts';
import { Conversations } from './client/conversations.ts';
import { Guests } from './client/guests.ts';
import { OrderChanges } from './client/order-changes.ts';
import { Queues, Returns } from './client/queues.ts';
import { Refunds } from './client/refunds.ts';
import { Reports, Simulations } from './client/reports.ts';
import { Customers, Demo, Orders, Products, Sandbox } from './client/shop.ts';
import { Keys, Sessions, Staff } from './client/staff.ts';
import { Tickets } from './client/tickets.ts';
import { type ClientOptions, createTransport, type Transport } from './client/transport.ts';

export type { ApiKey, CustomerToken, Erasure, Identity, NewApiKey, Session, StaffAccount } from '../domain/account.ts';
export type { ChannelLink, ChannelName } from '../domain/channel.ts';
export type { CommandBody, Decision, Receipt } from '../domain/command.ts';
export { decimalPlaces } from '../domain/currency.ts';
export type { Customer } from '../domain/customer.ts';
export type { Locale } from '../domain/fields.ts';
export type { GuestContact, GuestToken } from '../domain/guest.ts';
export { formatMoney, symbolOf } from '../domain/money-text.ts';
export type { Order, OrderInput, OrderLine, OrderStatus, PaymentMethod, Shipment } from '../domain/order.ts';
export type { ChangeKind, ChangeRequest, ChangeResult, NewAddress, OrderChange } from '../domain/order-change.ts';
export type { PickupRequest } from '../domain/parcel.ts';
export type { Payout, PayoutMethod, PayoutState } from '../domain/payout.ts';
export type { Product } from '../domain/product.ts';
export type { Quote, RefundKind, RefusalCode, ReviewCode } from '../domain/quote.ts';
export type { AuditEvent, RefundAction, RefundView as Refund, ThreadMessage } from '../domain/refund-view.ts';
export type { Condition, LineCount, Question, Reason, RefundRequest } from '../domain/request.ts';
export type { Role, StaffMember } from '../domain/staff.ts';
export type { AttentionCause, RefundStatus } from '../domain/status.ts';
export type { RefundTicketKind, Ticket, TicketRequest } from '../domain/ticket.ts';
export { closedBy } from '../domain/ticket-causes.ts';
export type {
  AttentionGroup,
  DecisionBar,
  DueDispatch,
  ExpectedReturn,
  ManualPayout,
  QueueCounts,
  QueuedFreightClaim,
  QueuedReview,
  RefundSummary,
  RetryOutcome,
  Review,
  ReviewQueue,
  StrayParcel,
} from '../store/views/queues.ts';
export type { CustomerOrder, CustomerTicket, DemoCustomer, Shop, TicketNote } from '../store/views/shop.ts';
export type * from './client/connections.ts';
export type * from './client/conversations.ts';
export type * from './client/reports.ts';
export {
  type ClientOptions,
  IN_MINOR_UNITS,
  type Page,
  type ProblemDetails,
  RefundDeskError,
  type Transport,
} from './client/transport.ts';

/** The HTTP API with types. It needs only `fetch`, so it runs in Node and in a browser. */
export class RefundDesk {
  readonly http: Transport;
  readonly refunds: Refunds;
  readonly conversations: Conversations;
  readonly connections: Connections;
  readonly orders: Orders;
  readonly orderChanges: OrderChanges;
  readonly products: Products;
  readonly customers: Customers;
  readonly channels: Channels;
  readonly guests: Guests;
  readonly staff: Staff;
  readonly tickets: Tickets;
  readonly session: Sessions;
  readonly keys: Keys;
  readonly queues: Queues;
  readonly returns: Returns;
  readonly reports: Reports;
  readonly simulations: Simulations;
  readonly demo: Demo;
  readonly sandbox: Sandbox;

  /** Every request passes through `around`, if it is given. */
  constructor(options: ClientOptions, around = (http: Transport): Transport => http) {
    this.http = around(createTransport(options));
    this.refunds = new Refunds(this.http);
    this.conversations = new Conversations(this.http);
    this.connections = new Connections(this.http);
    this.orders = new Orders(this.http);
    this.orderChanges = new OrderChanges(this.http);
    this.products = new Products(this.http);
    this.customers = new Customers(this.http);
    this.channels = new Channels(this.http);
    this.guests = new Guests(this.http);
    this.staff = new Staff(this.http);
    this.tickets = new Tickets(this.http);
    this.session = new Sessions(this.http);
    this.keys = new Keys(this.http);
    this.queues = new Queues(this.http);
    this.returns = new Returns(this.http);
    this.reports = new Reports(this.http);
    this.simulations = new Simulations(this.http);
    this.demo = new Demo(this.http);
    this.sandbox = new Sandbox(this.http);
  }

  /** It needs no credentials. */
  shop(): Promise<Shop> {
    return this.http.json('GET', '/v1/shop');
  }

  /** Whose credentials these are; for a customer's token, `id` is the customer's. */
  me(): Promise<Identity> {
    return this.http.json('GET', '/v1/me');
  }
}
