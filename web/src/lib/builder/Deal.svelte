<!-- A step whose numbers are dealt out, one to each option. -->
<script lang="ts">
  import type { BuildOption, BuildStep } from '$lib/api/types';
  import { holderOf, undealt } from './deal';
  import type { Workbench } from './workbench.svelte';

  let { bench, step }: { bench: Workbench; step: BuildStep } = $props();

  const id = $props.id();
  const left = $derived(undealt(step));

  function wordsFor(value: number, option: BuildOption): string {
    const holder = holderOf(step, option, value);
    return holder ? `${value}, from ${holder.entry.name}` : String(value);
  }
</script>

<p class="row tight" role="status">
  <span class="label">{left.length > 0 ? 'Left to place' : 'All placed. Pick a number again to swap two.'}</span>
  {#each left as value, index (index)}<b class="figure tile">{value}</b>{/each}
</p>
<ul class="grid">
  {#each step.options as option (option.entry.id)}
    {const { id: key, name, caption, text } = $derived(option.entry)}
    <li class="card">
      <div class="row nowrap">
        <div class="grow">
          <label class="serif" for="{id}-{key}">{name}</label>
          <p class="label">{option.value_label || caption}</p>
        </div>
        <select
          id="{id}-{key}"
          bind:value={() => option.value, (value) => bench.deal({ step: step.id, option: key, value })}
        >
          <option value={0}>None</option>
          {#each new Set(step.deal) as value (value)}<option {value}>{wordsFor(value, option)}</option>{/each}
        </select>
      </div>
      {#if text}<p class="muted small">{text}</p>{/if}
      {#each bench.problemsAt(step, option) as { message }, index (index)}<p class="small problem">{message}</p>{/each}
    </li>
  {/each}
</ul>

<style>
  [role='status'] {
    min-height: 2.5rem;
  }

  .tile {
    min-width: 2.25rem;
    padding-block: var(--space-1);
    border-radius: var(--radius);
    background: var(--accent-wash);
    box-shadow: inset 0 0 0 1px var(--accent);
    color: var(--accent);
    font-size: var(--text-l);
    text-align: center;
  }

  .grid {
    --column: 18rem;
    gap: var(--space-3);
  }

  .card {
    padding: var(--space-3) var(--space-4);
  }

  label {
    font-size: var(--text-l);
    font-weight: 600;
    line-height: 1.2;
  }

  select {
    width: 6.25rem;
    font-size: var(--text-l);
    font-weight: 600;
  }

  .problem {
    color: var(--danger);
    font-weight: 600;
  }
</style>
