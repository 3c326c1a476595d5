import { api, ApiFailure, settle } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';
import { toasts } from '$lib/ui';
import { untrack } from 'svelte';
import type { Change, LibraryView } from './types';

/** The GM's Library. It is fetched again whenever the packs change, and the last one stays on screen meanwhile. */
class Library {
  view = $state.raw<LibraryView>();
  failure = $state.raw<ApiFailure>();
  #stamp?: string;

  constructor(readonly room: LiveRoom) {}

  async refresh(): Promise<void> {
    const stamp = this.room.room.catalog_stamp;
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    const answer = await settle(api.GET('/api/campaigns/{campaign}/library', { params: this.room.params }));
    if (stamp !== this.#stamp) return;
    if (answer instanceof ApiFailure) [this.failure, this.#stamp] = [answer, undefined];
    else [this.view, this.failure] = [answer, undefined];
  }
}

const libraries = new WeakMap<LiveRoom, Library>();

/** Kept up to date for as long as the calling component lives. For a player it stays empty. */
export function followLibrary(room: LiveRoom): Library {
  const library = libraries.get(room) ?? new Library(room);
  libraries.set(room, library);
  const news = $derived(room.isGm && room.linked && room.room.catalog_stamp);
  $effect(() => {
    if (news) untrack(() => library.refresh());
  });
  return library;
}

/** Makes a change, and offers to undo it. */
export async function applyChange(room: LiveRoom, change: Change, said: string): Promise<ApiFailure | null> {
  const before = room.table.undo?.id;
  const failure = await room.changePacks(change);
  const { undo } = room.table;
  if (!failure && undo && undo.id !== before) toasts.notice(said, { label: 'Undo', onclick: () => room.undo(undo) });
  return failure;
}

export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
