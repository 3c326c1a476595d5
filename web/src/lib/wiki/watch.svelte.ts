import { ApiFailure } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';

/**
 * Keeps the answer to a request that `ask` makes, for as long as the calling component lives. It asks again when the
 * wiki may have changed, and `pause` milliseconds after anything that `ask` read has. The last answer stays meanwhile.
 */
export function watch<Value>(room: LiveRoom, ask: () => (() => Promise<Value>) | undefined, pause = 0) {
  let value = $state.raw<Value>();
  let failure = $state.raw<ApiFailure>();
  const stamp = $derived(`${room.room.stamp} ${room.linked}`);

  $effect(() => {
    void stamp;
    const request = ask();
    if (!request) {
      value = failure = undefined;
      return;
    }
    let isWanted = true;
    const timer = setTimeout(async () => {
      try {
        const answer = await request();
        if (isWanted) [value, failure] = [answer, undefined];
      } catch (thrown) {
        if (!(thrown instanceof ApiFailure)) throw thrown;
        if (isWanted) failure = thrown;
        if (isWanted && !thrown.unanswered) value = undefined;
      }
    }, pause);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  });

  return {
    get value() {
      return value;
    },
    get failure() {
      return failure;
    },
  };
}

/** So many pagefuls of a list, from its start. */
export async function pagefuls<Item>(count: number, next: (skip: number) => Promise<[items: Item[], more: boolean]>) {
  const all: Item[] = [];
  let more = true;
  for (let taken = 0; more && taken < count; taken++) {
    const [items, remain] = await next(all.length);
    all.push(...items);
    more = remain;
  }
  return { all, more };
}
