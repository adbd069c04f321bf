import { useEffect, useRef } from 'react';

/** The sheets that are open, the top one last. */
const open: { current: () => void }[] = [];
/** The address at which history holds a spare entry. */
let spareAt = history.state?.spare ? location.href : undefined;

function addSpare(): void {
  if (!history.state?.spare) history.pushState({ spare: true }, '');
  spareAt = location.href;
}

// A sheet that is closed another way leaves its entry, since going back at once would race with a link that it followed.
addEventListener('popstate', () => {
  if (history.state?.spare) spareAt = location.href;
  if (history.state?.spare || spareAt !== location.href) return;
  spareAt = undefined;
  const top = open.at(-1);
  if (!top) return history.back();
  if (open.length > 1) addSpare();
  top.current();
});

/** While the caller is on screen, the browser's Back calls `close` and stays on the page. */
export function useBackToClose(close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useEffect(() => {
    open.push(latest);
    addSpare();
    return () => void open.splice(open.indexOf(latest), 1);
  }, []);
}
