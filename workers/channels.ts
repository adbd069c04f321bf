import { fetchMessages, pruneSenders } from '../admin/connections/channels.ts';
import { serveSessions } from '../agent/channels/serve.ts';
import type { Desk } from '../cases/desk.ts';
import { repeat } from './chores.ts';
import type { WorkerPart } from './part.ts';

const ROUND_MS = 400;
const HOUR_MS = 3_600_000;

export function channelPart(desk: Desk): WorkerPart {
  return {
    activities: {},
    chores: (stop) =>
      desk.channels.flatMap((channel) => [
        repeat(desk, `round of ${channel.name}`, ROUND_MS, stop, async () => {
          // In this order, so that what a customer wrote meanwhile is not taken for an answer to what is yet to be sent.
          await fetchMessages(desk, channel);
          await serveSessions(desk, channel);
        }),
        repeat(desk, 'pruning of senders', HOUR_MS, stop, () => pruneSenders(desk)),
      ]),
  };
}
