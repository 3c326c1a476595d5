import { api, asFile, unwrap } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';

const PATH = '/api/campaigns/{campaign}/backdrop';

export function saveBackdrop(room: LiveRoom, picture: Blob) {
  return unwrap(api.PUT(PATH, { params: room.params, ...asFile(picture) }));
}

export function removeBackdrop(room: LiveRoom) {
  return unwrap(api.DELETE(PATH, { params: room.params }));
}
