<!-- A page's history or, with no title, the recent changes. -->
<script lang="ts">
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Empty } from '$lib/ui';
  import History from '@lucide/svelte/icons/history';
  import { pageUrl, wikiUrl } from './addresses';
  import { fetchRevisions } from './requests';
  import { pagefuls, watch } from './watch.svelte';
  import { counted, when } from './words';

  let { of }: { of?: string } = $props();

  const room = useRoom();
  let wanted = $state(1);
  const list = watch(room, () => {
    const count = wanted;
    return () => pagefuls(count, (skip) => fetchRevisions(room, of, skip).then((it) => [it.revisions, it.more]));
  });
</script>

<Refusal failure={list.failure} />
{#if list.value?.all.length}
  <ol class="list" aria-label="Versions">
    {#each list.value.all as { title, number, at, author, comment, minor, size, secret }, index (index)}
      <li class="row nowrap">
        <div class="grow">
          <p class="row tight">
            {#if !of}<a href={pageUrl(room, title)}><b>{title}</b></a>{/if}
            {#if comment}<span>{comment}</span>{:else if of}<span class="muted">No comment</span>{/if}
            {#if minor}<span class="badge">Minor</span>{/if}
            {#if secret}<span class="badge warn">Not shown to players</span>{/if}
          </p>
          <p class="small muted">
            {[when(at), author, size == null ? 'Its text is unknown' : counted(size, 'byte')]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </div>
        {#if size != null}
          <a class="button quiet" href={wikiUrl(room, '/history', { page: title, version: number })}>
            Version {number}
          </a>
        {/if}
      </li>
    {/each}
  </ol>
  {#if list.value.more}<p><button onclick={() => wanted++}>Show older ones</button></p>{/if}
{:else if list.value}
  <Empty icon={History} title="No changes yet" text="Every version of every page is kept, and can be restored." />
{/if}

<style>
  ol {
    max-width: 48rem;
  }
</style>
