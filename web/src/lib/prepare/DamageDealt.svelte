<script lang="ts">
  import type { DamageSource, Side } from '$lib/api/types';
  import Gauge from './Gauge.svelte';
  import { amount, worthTelling } from './words';

  let { sources }: { sources: DamageSource[] } = $props();

  const SIDES: [Side | null, string, string][] = [
    ['party', 'By the party', 'series-1'],
    ['foes', 'By the foes', 'series-2'],
    [null, 'By nobody in the fight', 'muted'],
  ];

  function dealersOf(side: Side | null) {
    const own = sources.filter((source) => source.side === side);
    const dealers = [...new Set(own.map(({ creature }) => creature))].map((name) => {
      const blows = own.filter(({ creature }) => creature === name);
      return {
        name,
        blows: blows.filter(worthTelling),
        total: blows.reduce((sum, { per_fight }) => sum + per_fight, 0),
      };
    });
    return dealers.sort((a, b) => b.total - a.total);
  }

  const sides = $derived(SIDES.map(([side, title, tone]) => ({ title, tone, dealers: dealersOf(side) })));
  const greatest = $derived(Math.max(...sides.flatMap(({ dealers }) => dealers.map(({ total }) => total))));
</script>

<div class="grid">
  {#each sides.filter(({ dealers }) => dealers.length > 0) as { title, tone, dealers } (title)}
    <div class="stack tight">
      <h3 class="label">{title}</h3>
      <ul class="stack tight">
        {#each dealers as { name, blows, total } (name)}
          <li>
            <p class="row spread nowrap"><span>{name ?? 'Lingering effects'}</span><b>{amount(total, 0)}</b></p>
            <Gauge share={total / greatest} {tone} />
            <p class="small muted">{blows.map((it) => `${it.action} ${amount(it.per_fight)}`).join(' · ')}</p>
          </li>
        {/each}
      </ul>
    </div>
  {:else}
    <p class="muted">Nobody lands a blow.</p>
  {/each}
</div>

<style>
  .grid {
    --column: 18rem;
    gap: var(--space-5) var(--space-6);
  }
</style>
