<script lang="ts">
  import type { DiceOdds } from '$lib/api/types';
  import { Button, Empty, seriesColour } from '$lib/ui';
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Plus from '@lucide/svelte/icons/plus';
  import { untrack } from 'svelte';
  import OddsChart from './OddsChart.svelte';
  import RollField from './RollField.svelte';

  /** The dice to begin with, if any. */
  let { given }: { given: string[] } = $props();

  const MOST_ROLLS = 4;
  const EXAMPLES: [string, string[]][] = [
    ['Two dice or one?', ['2d6', '1d12']],
    ['Advantage', ['d20', 'd20 adv', 'd20 dis']],
    ['Rolling scores', ['3d6', '4d6kh3']],
    ['Exploding dice', ['3d6', '3d6!']],
    ['Counting successes', ['5d10>=7', '8d10>=7']],
  ];

  class Roll {
    dice = $state('');
    odds = $state.raw<DiceOdds>();

    constructor(dice: string) {
      this.dice = dice;
    }
  }

  const rollsOf = (notation: string[]) => notation.slice(0, MOST_ROLLS).map((dice) => new Roll(dice));

  let rolls = $state.raw(untrack(() => rollsOf(given.length > 0 ? given : ['2d6', '1d12'])));
  const charted = $derived(rolls.filter(({ odds }) => odds));
</script>

<div class="page odds">
  <header>
    <h1>Odds</h1>
    <p class="muted">Exact chances, for up to four rolls at once.</p>
  </header>

  <section class="stack tight" aria-label="Rolls">
    {#each rolls as roll, index (roll)}
      <RollField
        label="Roll {index + 1}"
        bind:dice={roll.dice}
        odds={roll.odds}
        colour={roll.odds && seriesColour(charted.indexOf(roll))}
        onodds={(odds) => (roll.odds = odds)}
        onremove={rolls.length > 1 ? () => (rolls = rolls.toSpliced(index, 1)) : undefined}
      />
    {/each}
    <div>
      <Button
        why={rolls.length < MOST_ROLLS ? null : 'Remove one to add another'}
        onclick={() => (rolls = [...rolls, new Roll('')])}
      >
        <Plus /> Compare another
      </Button>
    </div>
  </section>

  <section class="card chart" aria-label="Chart">
    {#if charted.length > 0}
      <OddsChart rolls={charted.flatMap(({ odds }) => odds ?? [])} />
    {:else}
      <Empty icon={ChartColumn} title="No roll to chart" text="Type some dice, such as 3d6 + 2, or try an example." />
    {/if}
  </section>

  <section class="stack tight" aria-labelledby="examples">
    <h2 id="examples" class="label ruled">Try</h2>
    <div class="row tight small">
      {#each EXAMPLES as [name, notation] (name)}
        <button onclick={() => (rolls = rollsOf(notation))}>{name}</button>
      {/each}
    </div>
    <p class="small muted">
      Keep or drop with <code>kh3</code> and <code>dl1</code>, reroll with <code>ro1</code>, explode with
      <code>!</code>, or add <code>adv</code>, <code>dis</code>, <code>opt</code> or <code>pess</code>.
    </p>
  </section>
</div>

<style>
  .odds {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4) var(--space-6);
  }

  @media (min-width: 60rem) {
    .odds {
      grid-template: auto auto 1fr / 21rem minmax(0, 1fr);
      align-items: start;
      max-width: 84rem;
    }

    .chart {
      grid-area: 1 / 2 / 4 / 3;
    }
  }
</style>
