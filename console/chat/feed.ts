import type { ConversationMessage, Refund, ThreadMessage } from '../../api/client.ts';

export interface Said extends Pick<ConversationMessage, 'author' | 'text' | 'createdAt' | 'refundId' | 'offer'> {
  key: string;
}

export type FeedItem = Said | { key: string; refund: Refund };

export interface Sources {
  transcript: readonly ConversationMessage[];
  /** The refunds that get a card, each with its thread if the transcript does not hold that. */
  refunds: readonly { refund: Refund; thread: readonly ThreadMessage[] }[];
}

export function isOver({ status }: Refund): boolean {
  return ['completed', 'refused', 'rejected', 'withdrawn', 'expired'].includes(status);
}

/** The words before a quote's itemised lines. Its card says the rest better. */
function lead(text: string): string {
  const list = text.indexOf('\n·');
  return list > 0 ? text.slice(0, list) : text;
}

/** All that was said, in order, with each refund's card after the last word about it. */
export function feedOf({ transcript, refunds }: Sources): FeedItem[] {
  const onCards = new Set(refunds.map(({ refund }) => refund.quote?.id));
  const said: Said[] = transcript.map((message) => ({
    ...message,
    key: `chat-${message.id}`,
    text: message.quoteId && onCards.has(message.quoteId) ? lead(message.text) : message.text,
  }));
  for (const { refund, thread } of refunds) {
    for (const { id, author, text, createdAt } of thread) {
      if (transcript.some((known) => known.refundId === refund.id && known.text.includes(text))) continue;
      said.push({
        key: `thread-${id}`,
        author: author === 'desk' ? 'agent' : author,
        text,
        createdAt,
        refundId: refund.id,
        offer: null,
      });
    }
  }
  said.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));

  const feed: FeedItem[] = said;
  for (const { refund } of refunds) {
    const about = (item: FeedItem): item is Said =>
      'text' in item && item.refundId === refund.id && item.author !== 'customer';
    const at = feed.findLastIndex(about);
    const last = feed[at];
    if (last && about(last) && refund.status === 'awaiting_confirmation') last.text = lead(last.text);
    feed.splice(at < 0 ? feed.length : at + 1, 0, { key: refund.id, refund });
  }
  return feed;
}
