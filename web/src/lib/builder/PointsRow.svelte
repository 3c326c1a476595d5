<script lang="ts">
  import type { BuildOption, BuildStep } from '$lib/api/types';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Workbench } from './workbench.svelte';

  let { bench, step, option }: { bench: Workbench; step: BuildStep; option: BuildOption } = $props();

  const id = $props.id();
  const { name, caption, text } = $derived(option.entry);
  const value = $derived(bench.valueOf(step, option));
  const problems = $derived(bench.problemsAt(step, option));
</script>

<div class={['points', { wrong: problems.length > 0 }]} role="group" aria-label={name}>
  <div class="row nowrap">
    <div class="grow">
      <p class="name">{name}</p>
      <p class="label">{option.value_label || caption}</p>
    </div>
    <div class="dial">
      <button
        class="quiet icon"
        aria-label="Lower {name}"
        aria-disabled={!option.can_lower}
        onclick={() => bench.tap(step, option, -1)}
      >
        <Minus />
      </button>
      <output class="figure" aria-label={name}>{value}</output>
      <button
        class="quiet icon"
        aria-label="Raise {name}"
        aria-describedby={id}
        aria-disabled={!!option.barred && !bench.bending}
        onclick={() => bench.tap(step, option, 1)}
      >
        <Plus />
      </button>
    </div>
  </div>
  {#if text}<p class="muted small">{text}</p>{/if}
  <p {id} class="next">
    {#if option.barred}
      <span class="barred">{option.barred}</span>
    {:else}
      <b>{option.cost}{option.cost && option.changes.length > 0 ? ':' : ''}</b>
      {option.changes.join(' · ')}
    {/if}
  </p>
  {#each problems as problem, index (index)}<p class="problem small">{problem.message}</p>{/each}
</div>

<style>
  .points {
    display: grid;
    align-content: start;
    gap: var(--space-1);
    height: 100%;
    padding: var(--space-3) var(--space-3) var(--space-2) var(--space-4);
    border: var(--hairline);
    border-radius: var(--radius-l);
    background: var(--surface);
  }

  .wrong {
    border-color: var(--danger);
    background: var(--danger-wash);
  }

  .name {
    font: 600 var(--text-l) / 1.2 var(--serif);
  }

  .dial {
    display: flex;
    align-items: center;
    border-radius: var(--radius);
    box-shadow: inset 0 0 0 1px var(--edge);
  }

  output {
    min-width: 2.25rem;
    text-align: center;
  }

  /* Room for two lines is kept, so that the buttons below stay put under a tapping thumb. */
  .next {
    min-height: 2lh;
    font-size: 0.875rem;
    line-height: 1.3;
  }

  .next b {
    color: var(--accent);
  }

  .barred {
    color: var(--warn);
  }

  .problem {
    color: var(--danger);
    font-weight: 600;
  }
</style>
