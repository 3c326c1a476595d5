<script lang="ts">
  import type { Report } from '$lib/api/types';
  import { Chart } from '$lib/ui';
  import DamageDealt from './DamageDealt.svelte';
  import HeroCosts from './HeroCosts.svelte';
  import { amount, lengthOf, meanRange } from './words';

  let { report }: { report: Report } = $props();

  const { rounds } = $derived(report);
  const points = $derived(rounds.shares.map((y, before) => ({ x: before + 1, y })));
</script>

<section class="stack tight">
  <h2 class="ruled">What it costs the heroes</h2>
  <HeroCosts heroes={report.heroes} />
</section>

<section class="stack tight">
  <h2 class="ruled">How long it lasts</h2>
  <p>
    <b>{amount(rounds.average.mean)} rounds</b> on average
    <span class="muted">({meanRange(rounds.average, 2)})</span>. Four fights in five take {lengthOf(report)}.
  </p>
  <Chart label="How long the fights lasted" across="Rounds" series={[{ name: 'Fights', points }]} height={180} />
</section>

<section class="stack tight">
  <h2 class="ruled">Damage in an average fight</h2>
  <DamageDealt sources={report.damage} />
  <details class="small">
    <summary>How often each action is used</summary>
    <table>
      <thead><tr><th scope="col">Action</th><th scope="col" class="number">Uses a fight</th></tr></thead>
      <tbody>
        {#each report.uses as { action, name, per_fight } (action)}
          <tr><th scope="row">{name}</th><td class="number">{amount(per_fight, 2)}</td></tr>
        {/each}
      </tbody>
    </table>
  </details>
</section>

<section class="stack tight">
  <h2 class="ruled">Not modelled</h2>
  {#if report.unmodelled.length > 0}
    <p class="muted">These are left to the table, so they play no part in the figures above.</p>
    <ul class="list small">
      {#each report.unmodelled as { name, note }, place (place)}<li><b>{name}.</b> {note}</li>{/each}
    </ul>
  {:else}
    <p class="muted">None of these creatures has a rule that is left to the table.</p>
  {/if}
</section>
