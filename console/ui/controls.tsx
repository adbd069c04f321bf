import { LoaderCircle, type LucideIcon, X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useId, useRef } from 'react';
import { createPortal } from 'react-dom';
import { t } from '../wording/language.ts';
import { useBackToClose } from './back.ts';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({
  look = 'plain',
  icon,
  busy,
  disabled,
  className = '',
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={`button ${look} ${children ? '' : 'icon-only'} ${className}`}
      disabled={disabled || busy}
      // The second half of a double click would land on whatever has taken this button's place.
      onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {Icon && <Icon aria-hidden className={busy ? 'spin' : undefined} />}
      {children}
    </button>
  );
}

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Card({
  title,
  aside,
  flush,
  children,
}: {
  title?: string;
  aside?: ReactNode;
  flush?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={flush ? 'card flush' : 'card'}>
      {title && (
        <header className="spread">
          <h2>{title}</h2>
          {aside}
        </header>
      )}
      {children}
    </section>
  );
}

/** Labelled values. A row with no value is left out. */
export function Facts({ rows }: { rows: readonly (readonly [string, ReactNode])[] }): ReactNode {
  return (
    <dl className="facts">
      {rows
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** Open for as long as it is rendered. On a phone it is a sheet from the bottom. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useBackToClose(onClose);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('[data-first]')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  // A dialog stops being modal when it is moved, as a card in the chat is by a new message.
  return createPortal(
    <dialog ref={dialog} aria-labelledby={heading} onClose={(event) => event.target === dialog.current && onClose()}>
      <header className="spread">
        <h2 id={heading}>{title}</h2>
        <Button look="quiet" icon={X} aria-label={t('关闭', 'Close')} onClick={onClose} />
      </header>
      <div className="stack">{children}</div>
    </dialog>,
    document.body,
  );
}

interface TabsProps<T> {
  label: string;
  options: readonly (readonly [T, string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T extends string | number>({ label, options, value, onChange }: TabsProps<T>): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}
