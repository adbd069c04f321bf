import { ArrowUp } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { t } from '../wording/language.ts';
import { Button } from './controls.tsx';
import { MAX_TEXT } from './forms.tsx';

export function Bubble({ own, caption, text }: { own?: boolean; caption?: string; text: string }): ReactNode {
  return (
    <div className={own ? 'bubble own' : 'bubble'}>
      {caption && <small>{caption}</small>}
      <p className="words">{text}</p>
    </div>
  );
}

const NEAR_END_PX = 80;

/** Follows the newest message, unless the reader has scrolled back. A change of `jump` brings them to the end. */
export function Scroller({ label, jump, children }: { label: string; jump?: unknown; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `jump` is there to start this afresh
  useLayoutEffect(() => {
    const element = box.current;
    if (!element?.firstElementChild) return undefined;
    let following = true;
    let top = element.scrollTop;
    const note = (): void => {
      const nearEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
      following = nearEnd || (following && element.scrollTop >= top);
      top = element.scrollTop;
    };
    const observer = new ResizeObserver(() => following && element.scrollTo({ top: element.scrollHeight }));
    observer.observe(element);
    observer.observe(element.firstElementChild);
    element.addEventListener('scroll', note);
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', note);
    };
  }, [jump]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={box} className="scroller" role="log" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

interface ComposerProps {
  label: string;
  busy: boolean;
  /** An action's `send`. If it fails, the text is put back, and the caller shows why. */
  send: (text: string) => Promise<boolean>;
}

export function Composer({ label, busy, send }: ComposerProps): ReactNode {
  const [text, setText] = useState('');
  const submit = (): void => {
    if (busy || !text.trim()) return;
    setText('');
    void send(text.trim()).then((sent) => sent || setText((since) => (since ? `${text}\n${since}` : text)));
  };
  return (
    <div className="composer">
      <textarea
        rows={1}
        aria-label={label}
        placeholder={label}
        maxLength={MAX_TEXT}
        enterKeyHint="send"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          // Enter also picks a candidate in a Chinese input method, which Safari reports only as key 229.
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || event.keyCode === 229) return;
          event.preventDefault();
          submit();
        }}
      />
      <Button
        look="primary"
        icon={ArrowUp}
        aria-label={t('发送', 'Send')}
        disabled={busy || !text.trim()}
        // Keeps the focus in the field, and so a phone's keyboard open.
        onMouseDown={(event) => event.preventDefault()}
        onClick={submit}
      />
    </div>
  );
}

export function Typing({ doing }: { doing?: string }): ReactNode {
  return (
    <p className="typing">
      <i />
      <i />
      <i />
      <span className={doing ? undefined : 'unseen'}>{doing || t('正在回复', 'Replying')}</span>
    </p>
  );
}
