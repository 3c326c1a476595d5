import { api, asFile, unwrap } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';

export type TextKind = 'story' | 'gm-note';

export interface Revised {
  text: string;
  revision: number;
}

const CREATURE = '/api/campaigns/{campaign}/creatures/{who}';

export function fetchSheet(room: LiveRoom, who: string, as = room.viewAs) {
  return unwrap(api.GET(CREATURE, { params: { path: { campaign: room.id, who }, query: { as } } }));
}

export function fetchTimeline(room: LiveRoom, who: string, before?: string) {
  const params = { path: { campaign: room.id, who }, query: { as: room.viewAs, before } };
  return unwrap(api.GET(`${CREATURE}/timeline`, { params }));
}

/** Refused with 409 if someone else has saved since `body.revision`. */
export function saveText(room: LiveRoom, who: string, kind: TextKind, body: Revised) {
  return unwrap(api.PUT(`${CREATURE}/${kind}`, { params: { path: { campaign: room.id, who } }, body }));
}

export function savePortrait(room: LiveRoom, who: string, picture: Blob) {
  return unwrap(api.PUT(`${CREATURE}/portrait`, { params: { path: { campaign: room.id, who } }, ...asFile(picture) }));
}

export function removePortrait(room: LiveRoom, who: string) {
  return unwrap(api.DELETE(`${CREATURE}/portrait`, { params: { path: { campaign: room.id, who } } }));
}
