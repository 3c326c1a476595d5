import { ApiFailure } from '$lib/api/client';
import type { WikiImported } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';

const BROKEN = 'The link to the table broke. Import the file again: only what is missing will be added.';

/** Not by `fetch`, which cannot tell how much of a file has gone. Rejects with an `ApiFailure`. */
export function importFile(room: LiveRoom, file: File, secret: boolean, onsent: (bytes: number) => void) {
  return new Promise<WikiImported>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', `/api/campaigns/${room.id}/wiki/import?secret=${secret}`);
    request.setRequestHeader('Content-Type', 'application/xml');
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded }) => onsent(loaded);
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response);
      else reject(new ApiFailure(request.response?.message ?? BROKEN, request.status));
    };
    request.send(file);
  });
}
