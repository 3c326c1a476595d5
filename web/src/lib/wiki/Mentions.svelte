<!-- The way back from a part of the game to the pages that tell of it. -->
<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { pageUrl, wikiUrl } from './addresses';
  import { fetchList } from './requests';
  import { watch } from './watch.svelte';

  let { kind, name }: { kind: 'Character' | 'Quest' | 'Place'; name: string } = $props();

  const MOST_SHOWN = 4;

  const room = useRoom();
  const subject = $derived(`${kind}:${name}`);
  const found = watch(room, () => fetchList.bind(null, room, 'mentions', subject));
  const pages = $derived(found.value?.entries ?? []);
</script>

{#if pages.length > 0}
  <p class="row tight small">
    <span class="label">In the wiki</span>
    {#each pages.slice(0, MOST_SHOWN) as { title } (title)}<a href={pageUrl(room, title)}>{title}</a>{/each}
    {#if pages.length > MOST_SHOWN}<a href={wikiUrl(room, '/list', { kind: 'mentions', of: subject })}>More…</a>{/if}
  </p>
{/if}
