<script lang="ts">
  import type { BuildOption, BuildStep } from '$lib/api/types';
  import EntryText from '$lib/sheet/EntryText.svelte';
  import Check from '@lucide/svelte/icons/check';
  import Lock from '@lucide/svelte/icons/lock';
  import Changes from './Changes.svelte';
  import type { Workbench } from './workbench.svelte';

  let { bench, step, option }: { bench: Workbench; step: BuildStep; option: BuildOption } = $props();

  const id = $props.id();
  const picked = $derived(bench.valueOf(step, option) > 0);
  const problems = $derived(bench.problemsAt(step, option));
  const barred = $derived(picked ? null : option.barred);
  const settled = $derived(step.kind === 'many' && option.value > 0 && !option.can_lower);
</script>

<div class={['button choice', step.kind, { wrong: problems.length > 0 }]}>
  <span class="head">
    <span class="grow">
      <span id="{id}-name" class="name">{option.entry.name}</span>
      <span class="label">
        {[option.entry.caption, settled ? 'Already yours' : option.cost].filter(Boolean).join(' · ')}
      </span>
    </span>
    <span class={['tick', { picked }]}>
      {#if picked}<Check />{:else if barred}<Lock />{/if}
    </span>
  </span>
  <span id="{id}-about" class="about">
    {#each problems as problem, index (index)}<span class="problem">{problem.message}</span>{/each}
    <EntryText entry={option.entry} />
    {#if barred}<span class="barred">{barred}</span>{:else if !picked}<Changes changes={option.changes} />{/if}
  </span>
  <button
    class="cover"
    aria-pressed={picked}
    aria-disabled={!!barred && !bench.bending}
    aria-labelledby="{id}-name"
    aria-describedby="{id}-about"
    onclick={() => bench.tap(step, option, picked && step.kind === 'many' ? -1 : 1)}
  ></button>
</div>

<style>
  .choice {
    height: 100%;
    border-radius: var(--radius-l);
  }

  .choice:not(:has([aria-pressed='true'], [aria-disabled='true'])) {
    border-color: var(--rule);
    box-shadow: var(--shadow);
  }

  .wrong {
    --fill: var(--danger-wash);
    border-color: var(--danger);
    box-shadow: inset 0 0 0 1px var(--danger);
  }

  .head {
    display: flex;
    gap: var(--space-2);
  }

  .name {
    display: block;
    font: 600 var(--text-l) / 1.2 var(--serif);
  }

  .tick {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.5rem;
    height: 1.5rem;
    border: 1px solid var(--edge);
    border-radius: 5px;
    font-size: 0.8125rem;
  }

  .one .tick {
    border-radius: 50%;
  }

  .tick.picked {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }

  .tick.picked :global(svg) {
    stroke-width: 3;
  }

  .about {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-2);
  }

  .about > :global(:is(.changes, .barred)) {
    margin-top: auto;
  }

  .problem,
  .barred {
    color: var(--danger);
    font-size: var(--text-s);
    font-weight: 600;
  }

  .barred {
    color: var(--warn);
  }
</style>
