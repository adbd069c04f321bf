import { type ComponentProps, type ReactNode, useId, useRef } from 'react';
import { symbolOf } from '../../api/client.ts';
import { type Phrase, t } from '../wording/language.ts';
import { decimal, parseMoney } from '../wording/money.ts';
import { Objection } from '../wording/problems.ts';
import { useAction } from './action.ts';
import { Button } from './controls.tsx';
import { Failure } from './states.tsx';

export const MAX_TEXT = 4000;

/** What a form holds under a name. All but a password is trimmed. */
export type Entries = (name: string) => string;

function entryOf(data: FormData, name: string): string {
  const value = String(data.get(name) ?? '');
  return name.startsWith('password') ? value : value.trim();
}

/** A browser takes spaces for an answer, so they are cleared for it to ask again. */
function isFilledIn(form: HTMLFormElement): boolean {
  const required = form.querySelectorAll<HTMLInputElement>('textarea[required], input[required]:not([type=password])');
  for (const field of required) if (/^[\s\p{Default_Ignorable_Code_Point}]+$/u.test(field.value)) field.value = '';
  return form.reportValidity();
}

interface FormProps<Output> {
  submit: string;
  look?: 'primary' | 'danger' | 'plain';
  send: (entries: Entries) => Promise<Output>;
  onDone?: (output: Output) => void;
  /** With no field to type in, the button takes the focus. */
  focusSubmit?: boolean;
  children?: ReactNode;
}

/** Sends once at a time, says why if it is refused, and keeps what was typed. Ctrl+Enter sends from a text area. */
export function Form<Output>({
  submit,
  look = 'primary',
  send,
  onDone,
  focusSubmit,
  children,
}: FormProps<Output>): ReactNode {
  const action = useAction(async (data: FormData) => send((name) => entryOf(data, name)), onDone);
  const typedAt = useRef(Number.NEGATIVE_INFINITY);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (isFilledIn(event.currentTarget)) void action.send(new FormData(event.currentTarget));
      }}
      onKeyDown={(event) => {
        // A key that is held down, or a code that a scanner types at the button, is nobody's decision.
        const atButton = event.target instanceof HTMLButtonElement;
        if (atButton && /^\S$/.test(event.key)) typedAt.current = event.timeStamp;
        const stray = event.repeat || event.timeStamp - typedAt.current < 300;
        if (atButton && stray && event.key === 'Enter') event.preventDefault();
        else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
      }}
    >
      {children}
      <Failure error={action.error} />
      <Button type="submit" look={look} className="wide" busy={action.isPending} data-first={focusSubmit}>
        {submit}
      </Button>
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: string;
}

function Field({
  label,
  hint,
  children,
}: Labelled & { children: (ids: { id: string; 'aria-describedby'?: string }) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <input required {...ids} {...rest} />}
    </Field>
  );
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <textarea required rows={3} maxLength={MAX_TEXT} {...ids} {...rest} />}
    </Field>
  );
}

type Options = readonly (readonly [value: string, name: string])[];

export function optionsOf(names: Readonly<Record<string, Phrase>>): Options {
  return Object.entries(names).map(([value, name]) => [value, t(...name)]);
}

export function Select({
  label,
  hint,
  options,
  ...rest
}: Labelled & ComponentProps<'select'> & { options: Options }): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => (
        <select {...ids} {...rest}>
          {options.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Choices({
  label,
  name,
  options,
  chosen,
  required = true,
  onChoose,
}: {
  onChoose?: (value: string) => void;
  label: string;
  name: string;
  options: Options;
  chosen?: string | null;
  required?: boolean;
}): ReactNode {
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="choices">
        {options.map(([value, text]) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              value={value}
              required={required}
              defaultChecked={value === chosen}
              onChange={() => onChoose?.(value)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Check({ label, ...rest }: { label: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...rest} />
      {label}
    </label>
  );
}

export function MoneyInput({
  label,
  currency,
  ...rest
}: Labelled & ComponentProps<'input'> & { currency: string }): ReactNode {
  const symbol = symbolOf(currency).trim();
  return (
    <Input
      label={t(`${label}（${symbol}）`, `${label} (${symbol})`)}
      inputMode="decimal"
      autoComplete="off"
      {...rest}
    />
  );
}

export function amountFrom(typed: string, currency: string, least = 1): number {
  const amount = parseMoney(typed, currency);
  if (amount !== undefined && amount >= least) return amount;
  const example = decimal(1250, currency);
  throw new Objection(t(`请输入有效金额，例如 ${example}。`, `Enter an amount such as ${example}.`));
}
