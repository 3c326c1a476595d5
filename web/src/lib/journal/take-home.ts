import { api, unwrap } from '$lib/api/client';
import type { JournalView } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';
import { fetchSheet } from '$lib/sheet/requests';
import { mount, unmount } from 'svelte';
import styles from './keepsake.css?inline';
import Keepsake from './Keepsake.svelte';

async function dataUrlOf(url: string): Promise<string> {
  const reader = new FileReader();
  const read = new Promise((resolve) => (reader.onloadend = resolve));
  reader.readAsDataURL(await (await fetch(url)).blob());
  await read;
  return reader.result as string;
}

/** Saves one HTML file that needs nothing else: a hero's sheet, what they can choose next, and the players' journal. */
export async function takeHome(room: LiveRoom, who: string) {
  // A GM may make the file for a player with no phone, and it must hold no more than that player's would.
  const as = room.isGm ? 'anyone' : room.viewAs;
  const url = room.portraitUrl(who);
  const [page, builder, journal, portrait] = await Promise.all([
    fetchSheet(room, who, as),
    unwrap(api.POST('/api/campaigns/{campaign}/builder', { params: room.params, body: { who } })),
    unwrap<JournalView>(api.GET('/api/campaigns/{campaign}/journal', { params: { ...room.params, query: { as } } })),
    url && dataUrlOf(url),
  ]);

  const file = document.implementation.createHTMLDocument(page.sheet.card.name);
  file.documentElement.lang = 'en';
  const caption = `${room.room.name} · ${room.table.clock}`;
  const body = mount(Keepsake, { target: file.body, props: { caption, page, builder, journal, portrait } });
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>${styles}</style>`;
  const html = `<!doctype html>${file.documentElement.outerHTML.replace('<head>', () => `<head>${head}`)}`;
  await unmount(body);

  const href = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: `${page.sheet.card.name}.html` }).click();
}
