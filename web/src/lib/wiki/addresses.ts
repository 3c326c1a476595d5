import type { LiveRoom } from '$lib/room/room.svelte';

export const MAIN_PAGE = 'Main Page';

type Screen = '' | '/edit' | '/history' | '/list' | '/changes' | '/import';

/** Titles go in the query, since they can hold slashes. */
export function wikiUrl(room: LiveRoom, screen: Screen, query: Record<string, string | number> = {}): string {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)])).toString();
  return `/c/${room.id}/wiki${screen}${search && '?'}${search}`;
}

export const pageUrl = (room: LiveRoom, page: string) => wikiUrl(room, '', { page });

export const withoutPrefix = (title: string) => title.slice(title.indexOf(':') + 1).trim();
