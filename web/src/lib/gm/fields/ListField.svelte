<!-- Several entries of the catalog, each perhaps more than once. -->
<script lang="ts">
  import type { EntryKind } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import X from '@lucide/svelte/icons/x';
  import EntryFinder from './EntryFinder.svelte';

  let { label, kind, ids = $bindable() }: { label: string; kind: EntryKind; ids: string[] } = $props();

  const room = useRoom();
  const nameOf = (id: string) => room.catalog.entries.find((it) => it.kind === kind && it.id === id)?.name ?? id;
</script>

<div class="stack tight">
  <EntryFinder {label} {kind} brief onpick={({ id }) => (ids = [...ids, id])} />
  {#if ids.length > 0}
    <div class="row tight small">
      {#each new Set(ids) as id (id)}
        {const count = $derived(ids.filter((each) => each === id).length)}
        <button
          type="button"
          aria-label="One less {nameOf(id)}"
          onclick={() => (ids = ids.toSpliced(ids.lastIndexOf(id), 1))}
        >
          {nameOf(id)}{count > 1 ? ` × ${count}` : ''}
          <X />
        </button>
      {/each}
    </div>
  {/if}
</div>
