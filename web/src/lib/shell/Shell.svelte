<script lang="ts">
  import { tools } from '$lib/gm/tools.svelte';
  import Questions from '$lib/questions/Questions.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Search from '$lib/search/Search.svelte';
  import { onDestroy, type Snippet } from 'svelte';
  import Header from './Header.svelte';
  import { pressShortcut } from './keys';

  let { children }: { children: Snippet } = $props();

  const room = useRoom();
  // Players' phones never load the GM's dialogs.
  const gmDialogs = room.isGm ? import('$lib/gm/GmDialogs.svelte') : undefined;
  let searching = $state(false);

  function onkeydown(event: KeyboardEvent) {
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'k') {
      event.preventDefault();
      searching = !searching;
    } else pressShortcut(event);
  }

  onDestroy(tools.close);
</script>

<svelte:window {onkeydown} />

<div class="shell">
  <Header onsearch={() => (searching = true)} />
  <main>{@render children()}</main>
  <Questions />
</div>

{#if searching}<Search onclose={() => (searching = false)} />{/if}
{#await gmDialogs then dialogs}
  {#if dialogs}<dialogs.default />{/if}
{/await}

<style>
  .shell {
    --header: 3.5rem;
  }
</style>
