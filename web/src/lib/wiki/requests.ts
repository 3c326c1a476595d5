import { api, unwrap } from '$lib/api/client';
import type { WikiListKind } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';

export const WIKI = '/api/campaigns/{campaign}/wiki';

const asking = <Query>(room: LiveRoom, query: Query) => ({
  params: { ...room.params, query: { ...query, as: room.viewAs } },
});

export function fetchPage(room: LiveRoom, title: string, redirect: boolean) {
  return unwrap(api.GET(`${WIKI}/page`, asking(room, { title, redirect })));
}

export function fetchList(room: LiveRoom, kind: WikiListKind, of: string, skip = 0) {
  return unwrap(api.GET(`${WIKI}/list`, asking(room, { kind, of, skip })));
}

export function fetchRevisions(room: LiveRoom, title: string | undefined, skip: number) {
  return unwrap(api.GET(`${WIKI}/revisions`, asking(room, { title, skip })));
}

export function fetchVersion(room: LiveRoom, title: string, number: number, against?: number) {
  return unwrap(api.GET(`${WIKI}/revision`, asking(room, { title, number, against })));
}

export function fetchPreview(room: LiveRoom, title: string, text: string) {
  return unwrap(api.POST(`${WIKI}/preview`, { params: room.params, body: { title, text } }));
}

export function exportUrl(room: LiveRoom, as = room.viewAs): string {
  return `/api/campaigns/${room.id}/wiki/export${as ? `?as=${as}` : ''}`;
}
