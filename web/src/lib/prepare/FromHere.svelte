<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { percent } from '$lib/ui/plot';
  import { glance } from './simulator.svelte';
  import { margin, TONES } from './words';

  const simulator = glance(useRoom(), () => ({}));
  const [report] = $derived(simulator.reports);
</script>

<!-- Its size is fixed, so that a new figure moves nothing under the GM's hand. -->
<p aria-busy={simulator.stale} title={simulator.failure?.message}>
  <span class="label">Victory from here</span>
  <span class="chance">
    {#if report}
      <b style:color="var(--{simulator.stale ? 'muted' : TONES[report.verdict.danger]})">
        {percent(report.victory.chance, 0)}
      </b>
      <small class="muted">{margin(report.victory)}</small>
    {:else}
      <span class="muted">{simulator.failure ? 'Unknown' : '…'}</span>
    {/if}
  </span>
</p>

<style>
  p {
    display: grid;
    padding-left: var(--space-3);
    border-left: var(--hairline);
    line-height: 1.15;
    white-space: nowrap;
  }

  .chance {
    height: 1.375rem;
    font-size: var(--text-l);
  }
</style>
