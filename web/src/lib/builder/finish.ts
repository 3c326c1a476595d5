import { goto } from '$app/navigation';
import { ApiFailure } from '$lib/api/client';
import type { LiveRoom } from '$lib/room/room.svelte';
import { fetchSheet, saveText } from '$lib/sheet/requests';
import { toasts } from '$lib/ui/toasts.svelte';
import { draftOf } from './draft';
import { recruit } from './recruit';
import type { Workbench } from './workbench.svelte';

/** Sends the build and opens its sheet, or says why not. The draft goes only once the story is safe. */
export async function finish(room: LiveRoom, bench: Workbench, waive: boolean): Promise<string | undefined> {
  await bench.settle();
  if (bench.busy) return bench.trouble;
  const { who, level } = bench.subject;
  const { build } = bench.view;
  const { failure, id } = who
    ? { id: who, failure: await room.attempt({ do: 'level_up', who, build }, { waive }) }
    : await recruit(room, { name: bench.name, build, level }, waive);
  if (failure) return failure.message;

  await bench.close();
  try {
    if (id && bench.story) {
      const { story_revision } = await fetchSheet(room, id);
      await saveText(room, id, 'story', { text: bench.story, revision: story_revision });
    }
    await draftOf(room.id, who).discard();
  } catch (failure) {
    if (!(failure instanceof ApiFailure)) throw failure;
    toasts.error(`${failure.message} The hero is saved, and what you wrote is still in the builder.`);
  }
  await goto(id ? `/c/${room.id}/sheet/${id}` : `/c/${room.id}`, { replaceState: true });
}
