<script lang="ts">
  import type { Pool } from '$lib/api/types';
  import Pips from './Pips.svelte';

  let { pools }: { pools: Pool[] } = $props();
</script>

<ul class="row">
  {#each pools as pool, index (index)}
    <li class={{ spent: pool.most > 0 && pool.left === 0 }}>
      {pool.name}
      {#if pool.most > 0}<Pips {pool} square />{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: var(--space-1);
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 0.2em var(--space-2);
    border: 1px solid var(--edge);
    border-radius: 4px;
    background: var(--paper);
    font-weight: 600;
  }

  .spent {
    border-style: dashed;
    background: none;
    color: var(--muted);
  }
</style>
