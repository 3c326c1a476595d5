<!-- Fetches what an entry's form needs, and opens it. -->
<script lang="ts" module>
  /** With no `id`, a new entry. */
  export interface Subject {
    section: string;
    id?: string;
    copy?: boolean;
  }
</script>

<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Dialog } from '$lib/ui';
  import { untrack } from 'svelte';
  import EntryEditor from './EntryEditor.svelte';
  import { followLibrary } from './library.svelte';
  import type { Fields } from './types';

  let { subject, onclose }: { subject: Subject; onclose: () => void } = $props();

  const room = useRoom();
  const library = followLibrary(room);
  const { section, id, copy } = untrack(() => subject);
  const form = $derived(library.view?.forms.sections.find((each) => each.id === section));

  let written = $state.raw<Fields>();
  let failure = $state.raw<ApiFailure>();
  const start = $derived(id ? written : form?.start);

  async function fetchEntry(entry: string) {
    const params = { path: { campaign: room.id, section, entry } };
    const answer = await settle(api.GET('/api/campaigns/{campaign}/library/entries/{section}/{entry}', { params }));
    if (answer instanceof ApiFailure) failure = answer;
    else written = copy ? { ...answer, id: null, origin: undefined, name: `Copy of ${String(answer.name)}` } : answer;
  }

  if (id) void fetchEntry(id);
</script>

{#if library.view && form && start}
  <EntryEditor forms={library.view.forms} {form} {start} {onclose} />
{:else if failure ?? library.failure}
  <Dialog open title="The Library did not load" {onclose}><Refusal failure={failure ?? library.failure} /></Dialog>
{:else}
  <p class="card flavour waiting" role="status">Opening the form…</p>
{/if}

<style>
  .waiting {
    position: fixed;
    inset: 40% auto auto 50%;
    z-index: var(--z-layer);
    translate: -50%;
  }
</style>
