import { goto } from '$app/navigation';
import type { LiveRoom } from '$lib/room/room.svelte';
import type { Result } from '$lib/search/results';
import { pageUrl } from './addresses';
import { fetchList } from './requests';
import { watch } from './watch.svelte';

const MOST_FOUND = 6;

/** The wiki's part of Ctrl+K. */
export function wikiResults(room: LiveRoom, query: () => string) {
  const answer = watch(
    room,
    () => {
      const words = query().trim();
      return words ? async () => ({ words, ...(await fetchList(room, 'search', words)) }) : undefined;
    },
    150,
  );
  return {
    get found(): Result[] {
      const entries = answer.value?.words === query().trim() ? answer.value.entries.slice(0, MOST_FOUND) : [];
      return entries.map(({ title }) => ({ name: title, caption: 'Wiki', run: () => void goto(pageUrl(room, title)) }));
    },
  };
}
