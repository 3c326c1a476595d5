<script lang="ts">
  import type { Pool } from '$lib/api/types';
  import { meterOf } from './meter';

  let { pool, square = false }: { pool: Pool; square?: boolean } = $props();
</script>

<span {...meterOf(pool)} class={['pips', { square }]}>
  {#each { length: pool.most }, index (index)}<span class={{ full: index < pool.left }}></span>{/each}
</span>

<style>
  .pips {
    display: inline-flex;
    flex-wrap: wrap;
    gap: 3px;
  }

  .pips span {
    width: 0.8em;
    height: 0.8em;
    border: 1.5px solid var(--accent);
    border-radius: 50%;
    transition: background-color 400ms;
  }

  .square span {
    border-radius: 2px;
  }

  /* On paper they are left empty, for a pencil. */
  @media screen {
    .full {
      background: var(--accent);
    }
  }
</style>
