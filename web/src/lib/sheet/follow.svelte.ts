import { ApiFailure } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';
import { untrack } from 'svelte';

/**
 * Fetches something now and again for each new Room, for as long as the calling component lives. One request runs at
 * a time, and the last answer stays on screen until the next has come.
 */
export function follow<Value>(room: LiveRoom, fetch: () => Promise<Value>) {
  let value = $state.raw<Value>();
  let failure = $state.raw<ApiFailure>();
  let stale = false;
  let fetching = false;

  async function refresh() {
    stale = true;
    if (fetching) return;
    fetching = true;
    while (stale) {
      stale = false;
      try {
        value = await fetch();
        failure = undefined;
      } catch (thrown) {
        if (!(thrown instanceof ApiFailure)) throw thrown;
        failure = thrown;
        // What the viewer may no longer see leaves the screen.
        if (!thrown.unanswered) value = undefined;
      }
    }
    fetching = false;
  }

  $effect(() => {
    void room.room;
    untrack(refresh);
  });

  return {
    get value() {
      return value;
    },
    get failure() {
      return failure;
    },
    refresh,
  };
}
