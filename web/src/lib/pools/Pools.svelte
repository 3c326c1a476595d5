<!-- A creature's pools under their headings, each drawn its own way. -->
<script lang="ts">
  import type { Pool } from '$lib/api/types';
  import { grouped } from '$lib/sheet/grouped';
  import PoolBars from './PoolBars.svelte';
  import PoolPips from './PoolPips.svelte';
  import PoolTiles from './PoolTiles.svelte';

  interface Props {
    pools: Pool[];
    /** Says when each comes back. */
    explained?: boolean;
  }

  let { pools, explained = false }: Props = $props();

  const LOOKS = [
    ['bar', PoolBars],
    ['pips', PoolPips],
    ['tile', PoolTiles],
  ] as const;
</script>

{#each grouped(pools) as { title, items } (title)}
  {const details = $derived(explained ? [...new Set(items.map(({ detail }) => detail))] : [])}
  {const named = $derived(items.length === 1 && items[0]?.name === title)}
  <div class="pools" role="group" aria-label={title || 'Uses'}>
    {#if title && !named}<p class="label">{title}</p>{/if}
    {#each LOOKS as [look, Look] (look)}
      {const those = $derived(items.filter((pool) => pool.look === look))}
      {#if those.length > 0}<Look pools={those} />{/if}
    {/each}
    {#if details.length === 1 && details[0]}
      <p class="muted back">{details[0]}</p>
    {:else if details.length > 1}
      {#each items.filter(({ detail }) => detail) as { name, detail }, index (index)}
        <p class="muted back">{name}: {detail}</p>
      {/each}
    {/if}
  </div>
{/each}

<style>
  .pools {
    display: grid;
    gap: 3px;
    font-size: 0.875rem;
    line-height: 1.25;
    print-color-adjust: exact;
  }

  .back {
    font-size: 0.8125rem;
  }
</style>
