<script lang="ts">
  import type { HeroReport } from '$lib/api/types';
  import { percent } from '$lib/ui';
  import Gauge from './Gauge.svelte';
  import { amount, chanceRange, meanRange, worthTelling } from './words';

  let { heroes }: { heroes: HeroReport[] } = $props();
</script>

<ul class="list">
  {#each heroes as { id, name, falls, dies, health_lost: lost, most_health: most, spent } (id)}
    {const costs = $derived(spent.filter(worthTelling))}
    <li>
      <h3>{name}</h3>
      <div class="small">
        <p class="row spread tight">
          <span>
            Falls <b>{percent(falls.chance)}</b>{#if dies.count > 0}, dies <b>{percent(dies.chance)}</b>{/if}
          </span>
          <span class="muted range">{chanceRange(falls)}</span>
        </p>
        <Gauge share={falls.chance} low={falls.low} high={falls.high} tone="amber" />
      </div>
      <div class="small">
        <p class="row spread tight">
          <span>Loses <b>{amount(lost.mean, 0)}</b> of {most} health</span>
          <span class="muted range">{meanRange(lost, 1)}</span>
        </p>
        <Gauge share={lost.mean / most} low={lost.low / most} high={lost.high / most} />
      </div>
      {#if costs.length > 0}
        <p class="small muted spent">Spends {costs.map((it) => `${it.name} × ${amount(it.per_fight)}`).join(' · ')}</p>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    container-type: inline-size;
  }

  li {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0 var(--space-4);
  }

  h3,
  .spent {
    grid-column: 1 / -1;
  }

  .row {
    flex-direction: column;
    align-items: start;
    gap: 0;
  }

  .range {
    font-size: 0.8125rem;
  }

  @container (min-width: 42rem) {
    li {
      grid-template-columns: 9.5rem 1fr 1fr;
      column-gap: var(--space-5);
    }

    h3 {
      grid-area: 1 / 1 / 3;
    }

    .spent {
      grid-column-start: 2;
    }

    .row {
      flex-direction: row;
      align-items: baseline;
    }
  }
</style>
