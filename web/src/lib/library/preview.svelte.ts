import { api, ApiFailure, settle } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';
import type { Change, Preview } from './types';

const QUIET_MILLISECONDS = 200;

/** A failed request is one more reason why the change cannot be made. */
export async function fetchPreview(room: LiveRoom, body: Change): Promise<Preview> {
  const answer = await settle(api.POST('/api/campaigns/{campaign}/library/previews', { params: room.params, body }));
  if (!(answer instanceof ApiFailure)) return answer;
  return {
    slips: [{ place: '', field: '', message: answer.message }],
    lines: [],
    subject: null,
    entries: [],
    characters: [],
  };
}

/** What a change would do, asked after each pause in the typing and whenever the packs change. One request runs at a time. */
export function followPreview(room: LiveRoom, change: () => Change | undefined) {
  let value = $state.raw<Preview>();
  let stale = $state(true);
  let running = Promise.resolve();
  const news = $derived(`${room.room.catalog_stamp} ${room.linked}`);

  $effect(() => {
    void news;
    const body = change();
    let wanted = true;
    const ask = async () => {
      const answer = wanted && body ? await fetchPreview(room, body) : undefined;
      if (wanted) [value, stale] = [answer, false];
    };
    stale = true;
    const timer = setTimeout(() => (running = running.then(ask)), QUIET_MILLISECONDS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  });

  return {
    get value() {
      return value;
    },
    /** The value is that of an earlier change. */
    get stale() {
      return stale;
    },
  };
}
