import { api, unwrap } from '$lib/api/client';
import type { Card, CircleView, EntryCard, Place, QuestView } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';
import { fold } from '$lib/search/match';
import { follow } from '$lib/sheet/follow.svelte';
import { createContext } from 'svelte';

/** A part of the game that a page can link to, as `[[Kind:Name]]`. */
export type Subject = { title: string; name: string } & (
  { card: Card } | { circle: CircleView } | { quest: QuestView } | { place: Place } | { entry: EntryCard }
);

export const isOfTheGame = (title: string) => /^(character|quest|place|library)\s*:/i.test(title);

const keyOf = (title: string) =>
  fold(title)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** They come from this viewer's own views of the game, so a link to something hidden is like a link to nothing. */
export function gatherSubjects(room: LiveRoom) {
  const params = { ...room.params, query: { as: room.viewAs } };
  const world = follow(room, async () => {
    const [journal, camp] = await Promise.all([
      unwrap(api.GET('/api/campaigns/{campaign}/journal', { params })),
      room.isGm ? unwrap(api.GET('/api/campaigns/{campaign}/camp', { params })) : undefined,
    ]);
    return { ...journal, places: camp?.plans?.places ?? journal.places };
  });
  const named = (kind: string, name: string) => ({ title: `${kind}:${name}`, name });
  const indexOf = (all: Subject[]) => Object.fromEntries(all.map((it) => [keyOf(it.title), it]).reverse());
  const library = $derived<Subject[]>(
    room.catalog.entries.map((entry) => ({ ...named('Library', entry.name), entry })),
  );
  const inPlay = $derived<Subject[]>([
    ...room.table.cards.map((card) => ({ ...named('Character', card.name), card })),
    ...(world.value?.circles ?? []).map((circle) => ({ ...named('Character', circle.name), circle })),
    ...(world.value?.quests ?? []).map((quest) => ({ ...named('Quest', quest.title), quest })),
    ...(world.value?.places ?? []).map((place) => ({ ...named('Place', place.name), place })),
  ]);
  const libraryIndex = $derived(indexOf(library));
  const inPlayIndex = $derived(indexOf(inPlay));

  return {
    get all() {
      return [...inPlay, ...library];
    },
    /** Whatever the case, accents and punctuation. */
    find(title: string): Subject | undefined {
      return isOfTheGame(title) ? (inPlayIndex[keyOf(title)] ?? libraryIndex[keyOf(title)]) : undefined;
    },
  };
}

export const [useSubjects, setSubjects] = createContext<ReturnType<typeof gatherSubjects>>();
