import { api, settle } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';

export function fetchDiceOdds(room: LiveRoom, dice: string, signal: AbortSignal) {
  const params = { path: { campaign: room.id } };
  return settle(api.POST('/api/campaigns/{campaign}/odds', { params, body: { dice, chances_only: true }, signal }));
}

export function fetchCheckOdds(room: LiveRoom, who: string, test: string, difficulties: number[], signal: AbortSignal) {
  const request = { params: { path: { campaign: room.id, who } }, body: { test, difficulties }, signal };
  return settle(api.POST('/api/campaigns/{campaign}/creatures/{who}/odds', request));
}
