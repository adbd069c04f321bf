import { useEffect } from 'react';

/** A scanner's keys come closer together than this, and so does the second Enter that some send. */
const BETWEEN_KEYS_MS = 400;
const NEW_CODE_AFTER_MS = 3000;

const typed = { code: '', at: 0, endedAt: 0 };

/**
 * A scanner types a code and presses Enter, wherever the focus is. Outside a field, that is a scan and nothing else: it
 * never presses a button, and is not lost if a dialog closes halfway through it.
 */
export function useScanner(onScan: (code: string) => void): void {
  useEffect(() => {
    const hear = (event: KeyboardEvent): void => {
      const { key, timeStamp: now, target } = event;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const inField = target instanceof Element && target.matches('input, textarea, select');
      const ends = key === 'Enter' || key === 'Tab';
      if (key === 'Escape' || (inField && now - typed.at > BETWEEN_KEYS_MS)) typed.code = '';
      if (ends && typed.code) {
        event.preventDefault();
        onScan(typed.code.trim());
        typed.code = '';
        typed.endedAt = now;
      } else if (key === 'Enter') {
        // In a dialog's field, a scanned code must not send the form either.
        const sendsForm = target instanceof Element && target.matches('dialog input');
        if (sendsForm || now - typed.endedAt < BETWEEN_KEYS_MS) event.preventDefault();
      } else if (key.length === 1 && (typed.code || (!inField && key !== ' '))) {
        event.preventDefault();
        typed.code = (now - typed.at > NEW_CODE_AFTER_MS ? '' : typed.code) + key;
        typed.at = now;
      }
    };
    const forget = (): void => {
      typed.code = '';
    };
    addEventListener('keydown', hear, true);
    addEventListener('pointerdown', forget, true);
    return () => {
      removeEventListener('keydown', hear, true);
      removeEventListener('pointerdown', forget, true);
    };
  });
}
