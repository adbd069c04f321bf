import {
  ArrowLeftRight,
  Ellipsis,
  Headset,
  LogOut,
  MessageSquareText,
  NotebookPen,
  ReceiptText,
  Truck,
  Undo2,
  Users,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ConversationStatus } from '../../api/client.ts';
import { NewRefund } from '../refund/new-refund.tsx';
import { Button, Dialog, Facts } from '../ui/controls.tsx';
import { Bubble, Composer, Scroller, Typing } from '../ui/messages.tsx';
import { LanguageSwitch } from '../ui/mount.tsx';
import { SandboxBanner, useShop, useTitle } from '../ui/shop.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { locale, named, type Phrase, t } from '../wording/language.ts';
import { useChat } from './conversation.ts';
import { Choices, Messages } from './messages.tsx';
import { MemoryNotes, MyRefunds } from './sheets.tsx';
import { MyTickets } from './tickets.tsx';

const ANSWERERS: Record<ConversationStatus, Phrase> = {
  agent: ['智能售后助手', 'Automated assistant'],
  waiting: ['正在等待人工客服', 'Waiting for our team'],
  staff: ['人工客服为您服务', 'Talking to our team'],
};

const SHEETS = {
  request: ['申请售后', 'Help with an order'],
  exchange: ['申请售后', 'Help with an order'],
  change: ['改地址、暂缓发货或拦截', 'Change a delivery'],
  refunds: ['我的退款', 'My refunds'],
  tickets: ['我的工单', 'My tickets'],
  memory: ['助手记住的信息', 'What the assistant remembers'],
  more: ['更多', 'More'],
} as const;

const STARTERS: Phrase[] = [
  ['我的订单到哪了？', 'Where is my order?'],
  ['退货政策是什么？', 'What is your return policy?'],
  ['退款多久能到账？', 'How long does a refund take?'],
];

interface ChatPageProps {
  customerId: string;
  /** The order that the link was for. */
  orderId?: string;
  /** The one order that a guest sees. */
  guestOrderId?: string;
  onLeave: () => void;
}

export function ChatPage({ customerId, orderId, guestOrderId, onLeave }: ChatPageProps): ReactNode {
  const shop = useShop();
  const chat = useChat(customerId);
  const [sheet, setSheet] = useState<keyof typeof SHEETS | undefined>(orderId ? 'request' : undefined);
  const [linkedOrder, setLinkedOrder] = useState(orderId);
  const [actedAt, setActedAt] = useState(0);
  const toEnd = (): void => setActedAt(Date.now());
  const name = shop.name[locale()];
  useTitle(t('售后客服', 'Help with your order'));
  const close = (): void => {
    setSheet(undefined);
    setLinkedOrder(undefined);
  };
  return (
    <main className="chat">
      <header>
        <span className="emblem" aria-hidden>
          {[...name][0]}
        </span>
        <div className="grow">
          <h1 className="clip">{name}</h1>
          <small className={`answerer ${chat.status}`} role="status">
            {named(ANSWERERS, chat.status)}
          </small>
        </div>
        <LanguageSwitch />
        <Button look="quiet" icon={Ellipsis} aria-label={t(...SHEETS.more)} onClick={() => setSheet('more')} />
      </header>
      <SandboxBanner />
      <Scroller
        label={t('对话', 'Conversation')}
        jump={`${chat.send.submittedAt} ${chat.askForPerson.submittedAt} ${actedAt}`}
      >
        <Loaded query={{ ...chat.feed, error: chat.feed.data ? null : chat.feed.error }}>
          {(feed) => (
            <>
              <Bubble
                text={t(
                  `您好，我是${name}的售后助手。退款退货、查物流、问政策，都可以直接告诉我。`,
                  `Hello, I am ${name}’s assistant. I can help with refunds, returns, deliveries and our policies.`,
                )}
              />
              {guestOrderId && (
                <Bubble
                  text={t(`本次对话仅涉及订单 ${guestOrderId}。`, `This chat is about order ${guestOrderId} only.`)}
                />
              )}
              {feed.length === 0 && !chat.send.isPending && (
                <Choices
                  choices={STARTERS.map((starter) => ({ label: t(...starter), text: t(...starter) }))}
                  send={chat.send.send}
                />
              )}
              <Messages feed={feed} conversationId={chat.id} onMoved={toEnd} />
              <Choices choices={chat.choices} send={chat.send.send} />
            </>
          )}
        </Loaded>
        {chat.outgoing && <Bubble own text={chat.outgoing} />}
        {chat.progress !== undefined && <Typing doing={chat.progress} />}
      </Scroller>
      <footer>
        <Failure
          error={
            chat.send.error ?? chat.askForPerson.error ?? chat.languageError ?? (chat.feed.data && chat.feed.error)
          }
        />
        <div className="shortcuts">
          <Button icon={Undo2} onClick={() => setSheet('request')}>
            {t('申请退款', 'Refund')}
          </Button>
          {shop.offers.includes('exchange') && (
            <Button icon={ArrowLeftRight} onClick={() => setSheet('exchange')}>
              {t('换货', 'Exchange')}
            </Button>
          )}
          <Button icon={ReceiptText} onClick={() => setSheet('refunds')}>
            {t(...SHEETS.refunds)}
          </Button>
          {Boolean(chat.tickets.data?.length) && (
            <Button icon={MessageSquareText} onClick={() => setSheet('tickets')}>
              {t('工单', 'Tickets')}
            </Button>
          )}
          {chat.status === 'agent' && (
            <Button
              icon={Headset}
              busy={chat.askForPerson.isPending}
              disabled={!chat.feed.data}
              onClick={() => chat.askForPerson.send()}
            >
              {t('转人工', 'Talk to us')}
            </Button>
          )}
        </div>
        <Composer
          label={t('输入消息', 'Type a message')}
          busy={chat.send.isPending || !chat.feed.data}
          send={chat.send.send}
        />
      </footer>
      {sheet && (
        <Dialog key={sheet} title={named(SHEETS, sheet)} onClose={close}>
          {(sheet === 'request' || sheet === 'exchange' || sheet === 'change') && (
            <NewRefund
              customerId={customerId}
              orderId={linkedOrder ?? guestOrderId}
              first={sheet === 'request' ? undefined : sheet}
              conversation={chat.started}
              onDone={() => {
                toEnd();
                close();
              }}
            />
          )}
          {sheet === 'refunds' && (
            <Loaded query={chat.feed}>{() => <MyRefunds refunds={chat.refunds} onMoved={toEnd} />}</Loaded>
          )}
          {sheet === 'tickets' && (
            <Loaded query={chat.tickets}>{(items) => <MyTickets customerId={customerId} tickets={items} />}</Loaded>
          )}
          {sheet === 'memory' && <MemoryNotes customerId={customerId} />}
          {sheet === 'more' && (
            <>
              <ul className="picks">
                <li>
                  <button type="button" onClick={() => setSheet('change')}>
                    <Truck aria-hidden />
                    {t(...SHEETS.change)}
                  </button>
                </li>
                <li>
                  <button type="button" onClick={() => setSheet('tickets')}>
                    <MessageSquareText aria-hidden />
                    {t(...SHEETS.tickets)}
                  </button>
                </li>
                <li>
                  {guestOrderId ? (
                    <button type="button" onClick={onLeave}>
                      <LogOut aria-hidden />
                      {t('退出，或换个订单', 'Leave, or ask about another order')}
                    </button>
                  ) : (
                    <button type="button" onClick={() => setSheet('memory')}>
                      <NotebookPen aria-hidden />
                      {t(...SHEETS.memory)}
                    </button>
                  )}
                </li>
                {shop.demo && !guestOrderId && (
                  <li>
                    <button type="button" onClick={onLeave}>
                      <Users aria-hidden />
                      {t('切换演示客户', 'Switch demo customer')}
                    </button>
                  </li>
                )}
              </ul>
              <Facts rows={[[t('人工服务时间', 'Our team’s hours'), shop.serviceHours[locale()]]]} />
            </>
          )}
        </Dialog>
      )}
    </main>
  );
}
