<script lang="ts">
  import type { Chance, Examples, Report } from '$lib/api/types';
  import { percent } from '$lib/ui';
  import BookOpen from '@lucide/svelte/icons/book-open';
  import { FIGHTS, type Forecast } from './forecast';
  import Gauge from './Gauge.svelte';
  import Replay from './Replay.svelte';
  import { amount, chanceRange, counted, meanRange, TONES } from './words';

  /** The verdict on one of a forecast's fights, and how far the forecast has come. */
  let { forecast, report }: { forecast: Forecast; report: Report | undefined } = $props();

  const ENDINGS: [keyof Examples, string][] = [
    ['victory', 'Read a victory'],
    ['wipe', 'Read a wipe'],
    ['stopped', 'Read a stalemate'],
  ];

  const played = $derived(forecast.stale ? 0 : (forecast.reports[0]?.fights ?? 0));
  const matchup = $derived(forecast.matchup());
  let replayed = $state<number>();
</script>

{#snippet odds(label: string, of: Chance, tone: string)}
  <div>
    <dt>{label}</dt>
    <dd>
      <span class="figure">{percent(of.chance)}</span>
      <Gauge share={of.chance} low={of.low} high={of.high} {tone} />
      <small class="muted">{chanceRange(of)}</small>
    </dd>
  </div>
{/snippet}

<section class="card featured stack" aria-label="Verdict" aria-busy={forecast.stale}>
  {#if report}
    <div class="stack tight">
      <h2 style:color="var(--{forecast.stale ? 'muted' : TONES[report.verdict.danger]})">{report.verdict.title}</h2>
      <p class="serif verdict">{report.verdict.text}</p>
    </div>
    {#if report.fights > 0}
      <dl>
        {@render odds('Victory', report.victory, 'good')}
        {@render odds('A hero falls', report.someone_falls, 'amber')}
        {@render odds('Wipe', report.wipe, 'danger')}
        {#if report.stopped.count > 0}{@render odds('Round limit', report.stopped, 'muted')}{/if}
        <div>
          <dt>Health lost</dt>
          <dd>
            <span class="figure">{amount(report.health_lost.mean, 0)}</span>
            <span class="muted">of {amount(report.most_health)}</span>
            <Gauge share={report.health_lost.mean / report.most_health} />
            <small class="muted">{meanRange(report.health_lost, 0)}</small>
          </dd>
        </div>
      </dl>
      <div class="row tight">
        {#each ENDINGS as [ending, words] (ending)}
          {const fight = $derived(report.examples[ending])}
          {#if fight}<button class="small" onclick={() => (replayed = fight)}><BookOpen /> {words}</button>{/if}
        {/each}
      </div>
    {/if}
  {:else if forecast.running}
    <p class="flavour">The first fights are being played…</p>
  {/if}
  {#if forecast.failure && !forecast.running}<p class="callout warn" role="alert">{forecast.failure.message}</p>{/if}

  <div class="row nowrap small run">
    <div class="grow muted">
      {#if forecast.running}
        {amount(played)} of {amount(FIGHTS)} fights
        <progress aria-label="Fights played" max={FIGHTS} value={played}></progress>
      {:else if played > 0}
        From {counted(played, 'fight')}. The ranges are 95% confidence intervals.
      {:else}
        No fights were played.
      {/if}
    </div>
    {#if forecast.running || played < FIGHTS}
      <button class="quiet" onclick={() => (forecast.running ? forecast.stop() : forecast.again())}>
        {forecast.running ? 'Stop' : 'Run it again'}
      </button>
    {/if}
  </div>
  <p class="sr-only" role="status">{forecast.stale ? '' : report?.verdict.title}</p>
</section>

{#if replayed && matchup}<Replay {matchup} first={replayed} onclose={() => (replayed = undefined)} />{/if}

<style>
  h2 {
    font-size: var(--text-xxl);
  }

  .verdict {
    font-size: var(--text-l);
    line-height: 1.3;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr));
    gap: var(--space-3) var(--space-5);
  }

  .run {
    min-height: calc(var(--touch) + var(--space-2) + 1px);
    margin-bottom: calc(-1 * var(--space-2));
    padding-top: var(--space-2);
    border-top: var(--hairline);
  }

  progress {
    display: block;
    width: 100%;
    height: 0.75rem;
  }
</style>
