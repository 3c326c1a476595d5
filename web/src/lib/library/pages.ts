import type { LiveRoom } from '$lib/room/room.svelte';

/** The parts of the Library that this viewer has. */
export function libraryPages(room: LiveRoom): { label: string; href: string }[] {
  const part = (label: string, path: string) => ({ label, href: `/c/${room.id}/library${path}` });
  const shared = [part('Entries', ''), part('Rules', '/rules'), part('House rules', '/house-rules')];
  const own = [part('Spreadsheets', '/spreadsheets'), part('Packs', '/packs'), part('Changes', '/changes')];
  return room.isGm ? [...shared, ...own] : shared;
}
