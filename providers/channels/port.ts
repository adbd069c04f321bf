import type { ChannelEvent, ChannelName, Outgoing } from '../../domain/channel.ts';
import type { Provider } from '../provider.ts';

/** A sender, at one of the shop's accounts on the channel. */
export interface Address {
  account: string;
  sender: string;
}

export interface Delivery {
  /** The same however often it is delivered. */
  id: string;
  sender: string;
  at: Date;
  event: ChannelEvent;
}

export interface Callback {
  /** What the channel expects as the body of the answer. */
  answer: string;
  /** The account that has something new, and what the channel wants back when that is fetched. */
  news?: { account: string; token?: string };
}

export interface Limits {
  /** How many messages may follow each of the sender's, and for how long. */
  replies: number;
  withinMs: number;
  textBytes: number;
  /** Of a message with choices. */
  menuTextBytes: number;
  choices: number;
}

/** A messaging service on which customers write to the shop. Each call throws ProviderFailure if its outcome is unknown. */
export interface Channel extends Provider {
  readonly name: ChannelName;
  readonly limits: Limits;
  /** Whether a chat that asks for a person goes to the channel's own app, rather than wait in the console. */
  readonly hasOwnStaff: boolean;
  /** Undefined unless the channel signed it. */
  readCallback(query: unknown, body: Buffer): Promise<Callback | undefined>;
  fetch(
    account: string,
    from: { cursor?: string; token?: string },
  ): Promise<{ deliveries: Delivery[]; cursor?: string; more: boolean }>;
  /** A key that was sent before is not sent again. False if the channel takes no more until the sender next writes. */
  send(to: Address, message: Outgoing): Promise<boolean>;
  /** Undefined if the channel no longer has it, or it is too large to take. */
  image(mediaId: string): Promise<Buffer | undefined>;
  /** False if nobody can be asked. */
  transfer(to: Address): Promise<boolean>;
  isWithStaff(to: Address): Promise<boolean>;
}
