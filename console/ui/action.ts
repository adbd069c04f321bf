import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { announce } from './unheard.tsx';

/** Long enough for the screen to be drawn again from what was just read. */
const REDRAW_MS = 300;

export interface Action<Input = void, Output = unknown> {
  /** It does nothing while the last call is under way. It resolves to whether this call was carried out. */
  send: (input: Input) => Promise<boolean>;
  isPending: boolean;
  error: Error | null;
  /** Of the last call. */
  input: Input | undefined;
  output: Output | undefined;
  submittedAt: number;
  reset: () => void;
}

/**
 * The one way that a page changes anything. The screen is read again afterwards, also after a refusal, which often means
 * that it was stale. If that takes away the form, its failure is shown over the page instead of going with it.
 */
export function useAction<Input = void, Output = unknown>(
  change: (input: Input) => Promise<Output>,
  onDone?: (output: Output) => void,
): Action<Input, Output> {
  const client = useQueryClient();
  const underWay = useRef(false);
  const shown = useRef(true);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);
  const refresh = (): Promise<void> => client.invalidateQueries({ predicate: (query) => !query.meta?.fixed });
  const { mutateAsync, variables, data, isPending, error, submittedAt, reset } = useMutation({
    mutationFn: (input: Input) => change(input),
    onSuccess: async (output) => {
      await refresh();
      onDone?.(output);
    },
    onError: (failure) => void refresh().then(() => setTimeout(() => shown.current || announce(failure), REDRAW_MS)),
  });
  const send = async (input: Input): Promise<boolean> => {
    if (underWay.current) return false;
    underWay.current = true;
    announce(undefined);
    const done = await mutateAsync(input).then(
      () => true,
      () => false,
    );
    underWay.current = false;
    return done;
  };
  return { send, isPending, error, input: variables, output: data, submittedAt, reset };
}
