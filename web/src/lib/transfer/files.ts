import { api, ApiFailure, asFile, settle, type Answer } from '$lib/api/client';
import { toasts } from '$lib/ui/toasts.svelte';

/** Has the browser save what a request fetches, or shows why not. */
async function save(request: Answer<Blob>, download: string) {
  const file = await settle(request);
  if (file instanceof ApiFailure) return toasts.error(file.message);
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download }).click();
}

export function exportCampaign(campaign: string, name: string) {
  const request = api.GET('/api/campaigns/{campaign}/export', { params: { path: { campaign } }, parseAs: 'blob' });
  return save(request, `${name}.fablehowl`);
}

export function exportCharacter(campaign: string, who: string, name: string) {
  const params = { path: { campaign, who } };
  return save(api.GET('/api/campaigns/{campaign}/creatures/{who}/export', { params, parseAs: 'blob' }), `${name}.json`);
}

export function importCampaign(file: File) {
  return settle(api.POST('/api/import', asFile(file)));
}

export function importCharacter(campaign: string, file: File) {
  return settle(api.POST('/api/campaigns/{campaign}/import', { params: { path: { campaign } }, ...asFile(file) }));
}
