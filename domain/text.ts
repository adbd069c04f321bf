/** "…" and "⑽" are worth spelling out. What grows more than that, such as "ﷺ" to 18 letters, says nothing to a rule. */
const MOST_GROWTH = 4;

/** Full-width and other compatibility forms as their plain equivalents (NFKC), at a bounded cost in length. */
export function plainForms(text: string): string {
  return (
    text
      // Normalising sorts a run of marks in quadratic time, and no script needs more than a few.
      .replace(/([\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]+/gu, '$1')
      .replace(/[\u3200-\u33ff\ufdfa\ufdfb]/g, (sign) => (sign.normalize('NFKD').length > MOST_GROWTH ? ' ' : sign))
      .normalize('NFKC')
  );
}

/** Nothing shows: only spaces, controls, and characters of no width. */
export function looksBlank(text: string): boolean {
  return !/[^\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/u.test(text);
}

export function hasWords(text: string): boolean {
  return /(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}]/u.test(text);
}

/** The longest start of a text that takes at most so many bytes of UTF-8. */
export function withinBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}
