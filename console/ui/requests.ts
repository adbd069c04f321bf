import { QueryClient } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { type RefundDesk, RefundDeskError } from '../../api/client.ts';
import { deskFor } from './sending.ts';

/** How often a screen that others can change is read again. A hidden tab does not ask. */
export const LIVE = { refetchInterval: 3000 } as const;

export const DeskContext = createContext(deskFor());

export function useDesk(): RefundDesk {
  return useContext(DeskContext);
}

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && !(error instanceof RefundDeskError && error.status < 500),
    },
    // Offline, a decision must fail at once, not wait in the browser and go out later.
    mutations: { networkMode: 'always' },
  },
});

/** Calls back whenever a read or a change is refused for its credentials. Returns the way to stop. */
export function onUnauthenticated(listener: () => void): () => void {
  const hear = (error: unknown): void => {
    if (error instanceof RefundDeskError && error.status === 401) listener();
  };
  const stops = [
    queries
      .getQueryCache()
      .subscribe((event) => event.type === 'updated' && event.action.type === 'error' && hear(event.action.error)),
    queries
      .getMutationCache()
      .subscribe((event) => event.type === 'updated' && event.action.type === 'error' && hear(event.action.error)),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

/** So that the next person at this browser sees nothing of the last one's. */
export function forgetAllBut(...kept: string[]): void {
  queries.removeQueries({ predicate: ({ queryKey }) => !kept.includes(String(queryKey[0])) });
}
