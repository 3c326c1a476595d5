<script lang="ts">
  import type { WikiListKind } from '$lib/api/types';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import type { Snippet } from 'svelte';
  import { pageUrl, withoutPrefix } from './addresses';
  import { fetchList } from './requests';
  import Runs from './Runs.svelte';
  import { pagefuls, watch } from './watch.svelte';
  import { counted } from './words';

  /** `children` is shown while the list is empty. */
  let { kind, of = '', children }: { kind: WikiListKind; of?: string; children: Snippet } = $props();

  const room = useRoom();
  let wanted = $state(1);
  const asked = $derived(JSON.stringify([kind, of, wanted]));
  const list = watch(room, () => {
    void asked;
    return () =>
      pagefuls(wanted, (skip) => fetchList(room, kind, of, skip).then(({ entries, more }) => [entries, more]));
  });
  const noun = $derived(kind === 'wanted' ? 'link' : 'page');
</script>

<Refusal failure={list.failure} />
{#if list.value?.all.length}
  <ul class={kind === 'search' ? 'list' : 'grid'}>
    {#each list.value.all as { title, secret, redirect, count, excerpt }, index (index)}
      <li>
        <p class="row tight">
          <a href={pageUrl(room, title)}>{kind === 'categories' ? withoutPrefix(title) : title}</a>
          {#if secret}<span class="badge warn">Secret</span>{/if}
          {#if redirect}<small class="muted">→ {redirect}</small>{/if}
          {#if count > 0}<small class="muted">{counted(count, noun)}</small>{/if}
        </p>
        {#if !redirect && excerpt.length > 0}<p class="small muted"><Runs runs={excerpt} /></p>{/if}
      </li>
    {/each}
  </ul>
  {#if list.value.more}<p><button onclick={() => wanted++}>Show more</button></p>{/if}
{:else if list.value}
  {@render children()}
{/if}

<style>
  .grid {
    gap: 0 var(--space-4);
  }

  .row {
    row-gap: 0;
  }

  a {
    min-height: var(--touch);
    align-content: center;
  }

  .list a {
    font: 600 var(--text-l) var(--serif);
  }
</style>
