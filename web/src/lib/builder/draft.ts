import { api, unwrap } from '$lib/api/client';
import type { Draft } from '$lib/api/types';

const PATH = '/api/campaigns/{campaign}/drafts/{draft}';

/** This seat's saved work on a new hero or, given `who`, on that hero's level-up. */
export function draftOf(campaign: string, who?: string) {
  const params = { path: { campaign, draft: who ?? 'new' } };
  return {
    load: () => unwrap(api.GET(PATH, { params })),
    save: (body: Draft) => unwrap(api.PUT(PATH, { params, body })),
    discard: () => unwrap(api.DELETE(PATH, { params })),
  };
}
