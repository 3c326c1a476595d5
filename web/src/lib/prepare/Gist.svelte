<script lang="ts">
  import type { Report } from '$lib/api/types';
  import { percent } from '$lib/ui/plot';
  import { lengthOf, margin, TONES } from './words';

  /** A report in one line. */
  let { report }: { report: Report } = $props();
</script>

<p class="row tight small">
  <span class={['badge', TONES[report.verdict.danger]]}>{report.verdict.title}</span>
  {#if report.fights > 0}
    <span>Victory <b>{percent(report.victory.chance, 0)}</b> <span class="muted">{margin(report.victory)}</span></span>
    <span class="muted">· {lengthOf(report)}</span>
  {/if}
</p>

<style>
  p {
    row-gap: 0;
  }
</style>
