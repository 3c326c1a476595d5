<!-- Shows its content once the GM's Library has come. -->
<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Empty } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import { followLibrary } from './library.svelte';
  import type { LibraryView } from './types';

  let { children }: { children: Snippet<[LibraryView]> } = $props();

  const room = useRoom();
  const library = followLibrary(room);
</script>

{#if !room.isGm}
  <Empty title="This part is the GM’s" text="You can read every entry, rule and house rule under the other tabs." />
{:else if library.view}
  {@render children(library.view)}
{:else if library.failure}
  <Empty title="The Library did not load" text={library.failure.message}>
    <button class="primary" onclick={() => library.refresh()}>Try again</button>
  </Empty>
{:else}
  <p class="flavour" role="status">Opening the Library…</p>
{/if}
