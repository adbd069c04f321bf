import type { Claim } from '../domain/claim.ts';
import type { Command } from '../domain/command.ts';
import { formatMoney } from '../domain/money.ts';
import { Problem } from '../domain/problem.ts';
import type { Refund } from '../domain/refund.ts';
import type { Quoted, RefundState } from '../domain/refund-state.ts';
import type { ActorName } from '../domain/staff.ts';
import { type Alarm, canMove, type RefundStatus, type Step } from '../domain/status.ts';
import type { RefundTicketKind } from '../domain/ticket.ts';
import { policyFor } from '../policies/markets.ts';
import type { RefundPhrases, TicketPhrase, Voice } from '../policies/messages.ts';
import { type Policy, toMs } from '../policies/policy.ts';
import type { Standing } from '../policies/revisions.ts';
import type { AuditEntry } from '../store/audit.ts';
import { claimsOn } from '../store/claims.ts';
import { type Database, lockOrder } from '../store/database.ts';
import type { ThreadEntry } from '../store/thread.ts';
import { openTicket } from '../store/tickets.ts';
import type { Desk } from './desk.ts';

/** A refund, locked in one transaction, with what is to be recorded beside it when that commits. */
export class LockedRefund implements Voice {
  readonly now = new Date();
  readonly trail: AuditEntry[] = [];
  readonly heard: ThreadEntry[] = [];
  readonly said: string[] = [];
  /** Commands for other refunds, whose rows only their own workflows may change. */
  readonly followUps: { refundId: string; command: Command }[] = [];

  constructor(
    readonly desk: Desk,
    readonly tx: Database,
    readonly refund: Refund,
    private rules: Policy,
    readonly actor: ActorName,
  ) {}

  get policy(): Policy {
    return policyFor(this.rules, this.state.quoted?.order);
  }

  get state(): RefundState {
    return this.refund.state;
  }

  get quoted(): Quoted {
    if (!this.state.quoted) throw new Error(`Refund ${this.refund.id} has no quote`);
    return this.state.quoted;
  }

  get locale(): Voice['locale'] {
    return this.state.locale;
  }

  get t(): RefundPhrases {
    return this.desk.messages.refund[this.locale];
  }

  money(amount: number): string {
    return formatMoney(amount, this.quoted.terms.currency);
  }

  wrongState(action: string): Problem {
    return new Problem('wrong_state', `Cannot ${action}: the refund is ${this.refund.status}`);
  }

  /** A status ends with its deadlines. Moving to the present status changes nothing. */
  move(to: RefundStatus): void {
    const from = this.refund.status;
    if (from === to) return;
    if (!canMove(from, to)) throw new Error(`A refund cannot go from ${from} to ${to}`);
    // A payout that is under way is watched whatever becomes of the refund.
    const { payoutCheck } = this.state.alarms;
    this.state.alarms = payoutCheck ? { payoutCheck } : {};
    this.setStatus(to);
  }

  /** Unchecked: for the way into and out of `needs_attention`. */
  setStatus(to: RefundStatus): void {
    this.audit('status_changed', { from: this.refund.status, to, orderId: this.refund.orderId });
    this.refund.status = to;
    this.refund.statusSince = this.now;
  }

  /** From here on the request is judged as of now, under the policy in force. */
  startAfresh(): void {
    this.rules = this.desk.policy;
    this.refund.policyVersion = this.policy.version;
    this.state.intake.askedAt = this.now.toISOString();
  }

  /** Leaves work for the workflow, which does it before anything else. */
  callFor(step: Step | undefined): void {
    this.state.step = step;
  }

  /** What was looked up for a step ends with it. */
  endStep(): void {
    this.state.step = undefined;
    this.state.lookup = undefined;
  }

  setAlarm(name: Alarm, from: Date = this.now): void {
    this.state.alarms[name] = new Date(from.getTime() + toMs(this.policy.deadlines[name])).toISOString();
  }

  audit(event: string, data: AuditEntry['data'] = {}): void {
    this.trail.push({ refundId: this.refund.id, actor: this.actor, event, data });
  }

  hear(text: string): void {
    this.heard.push({ author: 'customer', text });
  }

  /** All that is said in one transaction makes one message, which becomes the refund's `reply`. */
  say(...lines: string[]): void {
    this.said.push(...lines);
  }

  async ticket(
    kind: RefundTicketKind,
    details: Record<string, unknown> = {},
    { urgent = false, phrase, part }: { urgent?: boolean; phrase?: TicketPhrase; part?: string } = {},
  ): Promise<string> {
    const { id: refundId, customerId, orderId, conversationId } = this.refund;
    const about = { refund: refundId, order: orderId ?? this.state.request.orderId ?? '' };
    const summary = this.desk.messages.tickets[this.policy.shop.locale](phrase ?? (kind as TicketPhrase), about);
    const priority = urgent ? 'urgent' : 'normal';
    const links = { refundId, customerId, orderId, conversationId };
    const unit = 'amount' in details && { currency: this.state.quoted?.terms.currency };
    const ticket = await openTicket(
      this.tx,
      {
        kind,
        subjectKey: part ? `${refundId}/${part}` : refundId,
        priority,
        summary,
        details: { ...unit, ...details },
        ...links,
      },
      this.actor,
    );
    return ticket.id;
  }

  /** The order's other claims. Reading them locks the order, so they hold until this transaction ends. */
  async otherClaims(orderId: string): Promise<(Claim & { refundId: string })[]> {
    await lockOrder(this.tx, orderId);
    return (await claimsOn(this.tx, orderId)).filter((claim) => claim.refundId !== this.refund.id);
  }

  async standing(): Promise<Standing> {
    const { order, terms, claim } = this.quoted;
    return { policy: this.policy, order, offer: { terms, claim }, others: await this.otherClaims(order.id) };
  }
}
