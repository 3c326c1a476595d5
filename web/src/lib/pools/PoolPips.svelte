<script lang="ts">
  import type { Pool } from '$lib/api/types';
  import Pips from './Pips.svelte';

  let { pools }: { pools: Pool[] } = $props();
</script>

<div class="ladder">
  {#each pools as pool, index (index)}
    <span aria-hidden="true">{pool.name}</span>
    <Pips {pool} />
    <span class="muted" aria-hidden="true"><b>{pool.left}</b> / {pool.most}</span>
  {/each}
</div>

<style>
  .ladder {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: center;
    max-width: 22rem;
    gap: 1px var(--space-2);
  }

  b {
    color: var(--ink);
  }
</style>
