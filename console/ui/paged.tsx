import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '../../api/client.ts';
import { t } from '../wording/language.ts';
import { Button } from './controls.tsx';
import { LIVE } from './requests.ts';
import { Loaded } from './states.tsx';

interface PagedProps<T> {
  queryKey: readonly unknown[];
  read: (cursor: string | undefined) => Promise<Page<T>>;
  live?: boolean;
  empty: ReactNode;
  children: (items: T[]) => ReactNode;
}

export function Paged<T>({ queryKey, read, live, empty, children }: PagedProps<T>): ReactNode {
  const query = useInfiniteQuery({
    ...(live && LIVE),
    queryKey,
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
  return (
    <Loaded query={query}>
      {(items) => (
        <>
          {items.length === 0 ? empty : children(items)}
          {query.hasNextPage && (
            <Button look="quiet" className="wide" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
              {t('加载更多', 'Show more')}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}
