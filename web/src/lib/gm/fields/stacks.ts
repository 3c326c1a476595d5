import type { Stack } from '$lib/api/types';

/** From ids, each as often as it is wanted, and back. */
export const stacksOf = (ids: string[]): Required<Stack>[] =>
  [...new Set(ids)].map((item) => ({ item, count: ids.filter((id) => id === item).length }));

export const idsOf = (stacks: Stack[]): string[] =>
  stacks.flatMap(({ item, count = 1 }) => Array<string>(count).fill(item));
