import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Choice, ConversationStatus, CustomerTicket, Refund, ThreadMessage } from '../../api/client.ts';
import { type Action, useAction } from '../ui/action.ts';
import { LIVE, useDesk } from '../ui/requests.ts';
import { newKey } from '../ui/sending.ts';
import { useTranscript } from '../ui/transcript.ts';
import { locale, onLocaleChange } from '../wording/language.ts';
import { DAY_MS } from '../wording/time.ts';
import { type FeedItem, feedOf, isOver } from './feed.ts';

export interface Chat {
  id: string | null | undefined;
  feed: { data: FeedItem[] | undefined; error: Error | null; refetch: () => unknown };
  refunds: Refund[];
  tickets: { data: CustomerTicket[] | undefined; error: Error | null; refetch: () => unknown };
  status: ConversationStatus;
  /** What the agent is doing: empty if it has not said, undefined if it is not at work. */
  progress: string | undefined;
  /** A message on its way, until the transcript has it. */
  outgoing: string | undefined;
  /** What the agent last offered, until anything more is said or staff take over. */
  choices: Choice[];
  send: Action<string>;
  askForPerson: Action;
  /** Why the chat could not follow the page into another language. */
  languageError: Error | null;
  /** The conversation's id, once there is one. */
  started: () => Promise<string>;
}

/** The customer's latest conversation. One is started with the first message, not by opening the page. */
export function useChat(customerId: string): Chat {
  const desk = useDesk();
  const client = useQueryClient();
  const latest = useQuery({
    queryKey: ['conversation'],
    queryFn: async () => (await desk.conversations.list({ limit: 1 })).items[0]?.id ?? null,
    // Staff start one when they write to a customer who has none.
    refetchInterval: ({ state }) => (state.data ? false : 10_000),
    staleTime: Number.POSITIVE_INFINITY,
    meta: { fixed: true },
  });
  const id = latest.data;
  const transcript = useTranscript(id);
  const messages = transcript.data?.items ?? [];
  const refunds = useQuery({ ...LIVE, queryKey: ['refunds'], queryFn: () => desk.refunds.list({ limit: 20 }) });
  const tickets = useQuery({
    queryKey: ['tickets', messages.findLast(({ ticketId }) => ticketId)?.id],
    queryFn: async () => (await desk.customers.tickets(customerId)).items,
    placeholderData: keepPreviousData,
    refetchInterval: 10_000,
  });

  const all = refunds.data?.items ?? [];
  const shown = all
    .filter(
      (refund) =>
        !isOver(refund) ||
        Date.now() - Date.parse(refund.updatedAt) < 7 * DAY_MS ||
        messages.some(({ refundId }) => refundId === refund.id),
    )
    .reverse();
  const apart = shown.filter(({ conversationId }) => !id || conversationId !== id);
  const threads = useQuery({
    queryKey: ['threads', apart.map((refund) => [refund.id, refund.version])],
    queryFn: async () => {
      const read = (refund: Refund): Promise<[string, ThreadMessage[]]> =>
        client.fetchQuery({
          queryKey: ['thread', refund.id, refund.version],
          queryFn: async (): Promise<[string, ThreadMessage[]]> => [
            refund.id,
            (await desk.refunds.thread(refund.id)).items,
          ],
          staleTime: Number.POSITIVE_INFINITY,
          meta: { fixed: true },
        });
      return Object.fromEntries(await Promise.all(apart.map(read)));
    },
    placeholderData: keepPreviousData,
  });

  const started = async (): Promise<string> => {
    if (id) return id;
    const created = await desk.conversations.create({ locale: locale() });
    client.setQueryData(['transcript', created.id], { items: [], more: false, status: 'agent', answering: false });
    await client.cancelQueries({ queryKey: ['conversation'] });
    client.setQueryData(['conversation'], created.id);
    return created.id;
  };
  const [progress, setProgress] = useState('');
  const [sent, setSent] = useState<{ text: string; after: number }>();
  // Sending the same words again after a failure keeps the key, since the first try may have arrived.
  const attempt = useRef<{ text: string; key: string }>(undefined);
  const send = useAction(
    async (text: string) => {
      if (attempt.current?.text !== text) attempt.current = { text, key: newKey() };
      const idempotencyKey = attempt.current.key;
      setProgress('');
      setSent({ text, after: messages.at(-1)?.id ?? 0 });
      return desk.conversations.send(await started(), text, { idempotencyKey, onProgress: setProgress });
    },
    () => {
      attempt.current = undefined;
    },
  );
  const askForPerson = useAction(async () => desk.conversations.askForPerson(await started()));
  const language = useAction(async () => {
    if (!id && all.length === 0) return;
    const chatId = await started();
    // The switch may be pressed again meanwhile.
    for (let told = ''; told !== locale(); ) told = (await desk.conversations.setLanguage(chatId, locale())).locale;
  });
  useEffect(() => onLocaleChange(() => void language.send()));

  const arrived = messages.some((message) => message.author === 'customer' && message.id > (sent?.after ?? 0));
  const ready = id !== undefined && transcript.data && refunds.data;
  const status = transcript.data?.status ?? 'agent';
  const working = status !== 'staff' && (send.isPending || transcript.data?.answering);
  return {
    id,
    feed: {
      data: ready
        ? feedOf({
            transcript: messages,
            refunds: shown.map((refund) => ({ refund, thread: threads.data?.[refund.id] ?? [] })),
          })
        : undefined,
      error: latest.error ?? transcript.error ?? refunds.error,
      refetch: () => client.invalidateQueries(),
    },
    refunds: all,
    tickets,
    status,
    progress: working ? (send.isPending ? progress : '') : undefined,
    outgoing: send.isPending && !arrived ? sent?.text : undefined,
    choices: working || status === 'staff' ? [] : (messages.at(-1)?.choices ?? []),
    send,
    askForPerson,
    languageError: language.error,
    started,
  };
}
