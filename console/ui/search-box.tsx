import { Search } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { t } from '../wording/language.ts';
import { Button } from './controls.tsx';

interface SearchBoxProps {
  label: string;
  /** What is in the box, which may not have been searched for yet. */
  value: string;
  focused?: boolean;
  ref?: Ref<HTMLInputElement>;
  onType: (text: string) => void;
  onSearch: (q: string) => void;
}

/** Enter searches and selects the text, so that a barcode scanner can read the next parcel straight away. */
export function SearchBox({ label, value, focused, ref, onType, onSearch }: SearchBoxProps): ReactNode {
  return (
    <form
      className="search-box"
      onSubmit={(event) => {
        event.preventDefault();
        event.currentTarget.querySelector('input')?.select();
        onSearch(value.trim());
      }}
    >
      <input
        ref={ref}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        maxLength={128}
        // biome-ignore lint/a11y/noAutofocus: only where searching is the whole task, and a scanner types into it
        autoFocus={focused}
        data-first={focused}
        onChange={({ target }) => {
          onType(target.value);
          if (target.value === '') onSearch('');
        }}
      />
      <Button type="submit" icon={Search}>
        {t('查找', 'Search')}
      </Button>
    </form>
  );
}
