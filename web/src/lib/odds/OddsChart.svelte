<script lang="ts">
  import type { DiceOdds } from '$lib/api/types';
  import { Chart, percent, Tabs, type Tab } from '$lib/ui';
  import { curves, read, type Reading } from './curves';

  let { rolls }: { rolls: DiceOdds[] } = $props();

  const READINGS: Tab<Reading>[] = [
    { value: 'chance', label: 'Exactly' },
    { value: 'at_least', label: 'At least' },
    { value: 'at_most', label: 'At most' },
  ];
  /** Past this many, bars are too thin to tell apart. */
  const MOST_BARS = 64;

  const id = $props.id();
  let reading = $state<Reading>('chance');
  let total = $state<number | null>(null);
  let windowHeight = $state(0);

  const words = $derived(READINGS.find(({ value }) => value === reading)?.label ?? '');
  const { series, width, trimmed } = $derived(curves(rolls, reading));
  const ranges = $derived(reading === 'chance' && width > 1);
  const fewBars = $derived(rolls.length === 1 || series.flatMap(({ points }) => points).length <= MOST_BARS);
</script>

<svelte:window bind:innerHeight={windowHeight} />

<Tabs label="Chance of rolling" tabs={READINGS} bind:value={reading}>
  <div class="stack tight">
    <Chart
      label="The chance of rolling {words.toLowerCase()} each total"
      across="Total"
      {series}
      kind={reading === 'chance' && fewBars ? 'bars' : 'lines'}
      place={(x) => (ranges ? `${x} to ${x + width - 1}` : String(x))}
      height={Math.min(Math.max(windowHeight * 0.36, 220), 420)}
    />
    {#if ranges || trimmed}
      <p class="small muted">
        {#if ranges}Each point covers {width} totals.{/if}
        {#if trimmed}The rarest totals, under 0.05% at either end, are left out of the chart.{/if}
      </p>
    {/if}
    <div class="lookup row">
      <label for={id}>{words}</label>
      <input {id} type="number" step="1" placeholder="Total" bind:value={total} />
      <ul class="row" aria-live="polite">
        {#if total !== null}
          {#each rolls as odds, index (index)}
            <li><span class="muted">{odds.expression}:</span> <b>{percent(read(odds, reading, total))}</b></li>
          {/each}
        {/if}
      </ul>
    </div>
  </div>
</Tabs>

<style>
  .lookup {
    padding-top: var(--space-3);
    border-top: var(--hairline);
    overflow-wrap: anywhere;
  }

  label {
    font-weight: 600;
  }

  input {
    width: 6rem;
  }
</style>
