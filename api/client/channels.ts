import type { ChannelLink, ChannelName } from '../../domain/channel.ts';
import { path, type Transport } from './transport.ts';

/** For the shop's backend, which knows who a sender is. */
export class Channels {
  constructor(private readonly http: Transport) {}

  link(channel: ChannelName, sender: string, customerId: string): Promise<ChannelLink> {
    return this.http.json('PUT', path`/v1/channels/${channel}/senders/${sender}`, { body: { customerId } });
  }

  sender(channel: ChannelName, sender: string): Promise<ChannelLink> {
    return this.http.json('GET', path`/v1/channels/${channel}/senders/${sender}`);
  }

  unlink(channel: ChannelName, sender: string): Promise<void> {
    return this.http.json('DELETE', path`/v1/channels/${channel}/senders/${sender}`);
  }
}
