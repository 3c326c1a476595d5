import type { ApiFailure } from '$lib/api/client';
import type { Command } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';

/** Adds a hero, and gives the id that the server chose for them. */
export async function recruit(
  room: LiveRoom,
  hero: Omit<Extract<Command, { do: 'add_hero' }>, 'do'>,
  waive = false,
): Promise<{ failure: ApiFailure | null; id?: string }> {
  const before = new Set(room.table.cards.map((card) => card.id));
  const failure = await room.attempt({ do: 'add_hero', ...hero }, { waive });
  // Another player's hero may have arrived at the same moment.
  const isNew = room.table.cards.filter((card) => !before.has(card.id) && card.role === 'hero');
  return { failure, id: isNew.find((card) => (card.player ?? null) === (room.isGm ? null : room.room.me.seat))?.id };
}
