import { useInfiniteQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { ask } from "./client";
import type { Call, Query } from "./client";
import type { Page } from "./types";

export const LARGEST_PAGE = 10_000;
/** For a request that goes through a whole table or list. */
export const SCAN_PATIENCE_MS = 120_000;

export async function askAll<T>(path: string, query: Query = {}): Promise<T[]> {
  const items: T[] = [];
  for (let after: string | null | undefined; after !== null;) {
    const page: Page<T> = await ask(path, { query: { ...query, after, limit: LARGEST_PAGE } });
    items.push(...page.items);
    after = page.next;
  }
  return items;
}

interface Options<T> {
  refreshMs?: number;
  patienceMs?: number;
  /** The list is read again when this changes. */
  edition?: string;
  read?: (path: string, call: Call) => Promise<Page<T>>;
}

export type List<T> = ReturnType<typeof useList<T>>;

/** A list that is read page by page, as its reader asks for more. */
export function useList<T>(
  path: string,
  query: Query,
  { refreshMs, patienceMs, edition, read = ask }: Options<T> = {},
) {
  const result = useInfiniteQuery({
    queryKey: ["list", path, query, edition],
    queryFn: ({ pageParam, signal }) =>
      read(path, { query: { ...query, after: pageParam }, signal, patienceMs }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    refetchInterval: refreshMs,
    // Comparing and keeping long lists costs more than reading them again.
    structuralSharing: refreshMs !== undefined,
    gcTime: 0,
  });
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = result;
  const items = useMemo(() => data?.pages.flatMap((page) => page.items), [data]);
  const more = useMemo(
    () => (hasNextPage && !isFetching && !error ? () => void fetchNextPage() : undefined),
    [hasNextPage, isFetching, error, fetchNextPage],
  );
  return { data: items, error, refetch, hasMore: hasNextPage, more };
}
