import { Fragment, type ReactNode } from 'react';
import type { Choice, CreditOffer } from '../../api/client.ts';
import { Sum } from '../refund/quote-card.tsx';
import { useAction } from '../ui/action.ts';
import { Button } from '../ui/controls.tsx';
import { Bubble } from '../ui/messages.tsx';
import { useDesk } from '../ui/requests.ts';
import { Failure } from '../ui/states.tsx';
import { named, type Phrase, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { dateAndTime } from '../wording/time.ts';
import type { FeedItem } from './feed.ts';
import { RefundCard } from './refund-card.tsx';

const PAUSE_MS = 10 * 60_000;

const OFFER_STATES: Record<Exclude<CreditOffer['status'], 'offered'>, Phrase> = {
  accepted: ['已接受，正在入账', 'Accepted, and being added'],
  booked: ['已存入账户余额', 'Added to your account'],
  with_staff: ['已接受，客服将为您入账', 'Accepted; our team will add it'],
  lapsed: ['已过期', 'No longer available'],
};

function OfferCard({
  conversationId,
  offer,
  onMoved,
}: {
  conversationId: string;
  offer: CreditOffer;
  onMoved: () => void;
}): ReactNode {
  const desk = useDesk();
  const accept = useAction(() => desk.conversations.acceptOffer(conversationId, offer.id), onMoved);
  return (
    <div className="card refund-card">
      <Sum look="item" label={t('余额补偿', 'Store credit')} amount={money(offer.amount, offer.currency)} />
      {offer.status === 'offered' ? (
        <Button look="primary" busy={accept.isPending} onClick={() => accept.send()}>
          {t('接受补偿', 'Accept credit')}
        </Button>
      ) : (
        <small>{named(OFFER_STATES, offer.status)}</small>
      )}
      <Failure error={accept.error} />
    </div>
  );
}

export function Choices({ choices, send }: { choices: readonly Choice[]; send: (text: string) => void }): ReactNode {
  if (choices.length === 0) return null;
  return (
    <fieldset className="replies" aria-label={t('快捷回复', 'Suggested replies')}>
      {choices.map(({ label, text }) => (
        <Button key={text} onClick={() => send(text)}>
          {label}
        </Button>
      ))}
    </fieldset>
  );
}

export function Messages({
  feed,
  conversationId,
  onMoved,
}: {
  feed: readonly FeedItem[];
  conversationId?: string | null;
  /** A card's button was used, and what follows from it is at the end. */
  onMoved: () => void;
}): ReactNode {
  let before = 0;
  return feed.map((item, index) => {
    if ('refund' in item)
      return <RefundCard key={item.key} refund={item.refund} after={feed[index - 1]?.key} onMoved={onMoved} />;
    const paused = Date.parse(item.createdAt) - before > PAUSE_MS;
    before = Date.parse(item.createdAt);
    return (
      <Fragment key={item.key}>
        {paused && (
          <time className="aside-line" dateTime={item.createdAt}>
            {dateAndTime(item.createdAt)}
          </time>
        )}
        {item.author === 'system' ? (
          <p className="aside-line">{item.text}</p>
        ) : (
          <Bubble
            own={item.author === 'customer'}
            caption={item.author === 'staff' ? t('人工客服', 'Our team') : undefined}
            text={item.text}
          />
        )}
        {item.offer && conversationId && (
          <OfferCard conversationId={conversationId} offer={item.offer} onMoved={onMoved} />
        )}
      </Fragment>
    );
  });
}
