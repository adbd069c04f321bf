import { X } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { t } from '../wording/language.ts';
import { hasStatus } from '../wording/problems.ts';
import { Button } from './controls.tsx';
import { Failure } from './states.tsx';

let failure: Error | undefined;
const listeners = new Set<() => void>();

/** Shows a failure whose own form has left the screen, until it is closed or the next action is sent. */
export function announce(next: Error | undefined): void {
  // The page for signing in says it better.
  failure = hasStatus(next, 401) ? undefined : next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function Unheard(): ReactNode {
  const error = useSyncExternalStore(subscribe, () => failure);
  if (!error) return null;
  return (
    // As a popover it lies above an open dialog.
    <div className="unheard" popover="manual" ref={(element) => element?.showPopover()}>
      <Failure error={error} />
      <Button look="quiet" icon={X} aria-label={t('知道了', 'Dismiss')} onClick={() => announce(undefined)} />
    </div>
  );
}
