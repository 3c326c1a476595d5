import type { LiveRoom } from '$lib/room/room.svelte';

/** An edit that has not been saved, and the text that it began with. */
export interface Draft {
  text: string;
  base: string;
  /** A new page is to be the GM's alone. */
  secret: boolean;
}

/** Keeps a draft in this browser, so that a closed tab or a followed link loses no typing. */
export function draftOf(room: LiveRoom, title: string) {
  const key = ['wiki', room.id, room.room.me.seat ?? 'host', title].join(' ');
  return {
    read: () => JSON.parse(localStorage.getItem(key) ?? 'null') as Draft | null,
    drop: () => localStorage.removeItem(key),
    /** False if the browser has no room for it. */
    keep(draft: Draft): boolean {
      try {
        localStorage.setItem(key, JSON.stringify(draft));
        return true;
      } catch {
        return false;
      }
    },
  };
}
