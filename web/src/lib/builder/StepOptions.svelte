<!-- The options of one step. Mount it anew for each step. -->
<script lang="ts">
  import type { BuildOption, BuildStep } from '$lib/api/types';
  import { grouped } from '$lib/sheet/grouped';
  import OptionCard from './OptionCard.svelte';
  import PointsRow from './PointsRow.svelte';
  import type { Workbench } from './workbench.svelte';

  let { bench, step }: { bench: Workbench; step: BuildStep } = $props();

  // An option that was once in view stays there: spending the last point must not pull the list from under the reader.
  const seen: Record<string, true> = {};

  const { inView, folded } = $derived.by(() => {
    for (const { entry, value, barred } of step.options) {
      if (step.kind === 'points' || value > 0 || !barred) seen[entry.id] = true;
    }
    return {
      inView: step.options.filter(({ entry }) => seen[entry.id]),
      folded: step.options.filter(({ entry }) => !seen[entry.id]),
    };
  });

  let unfolded = $state(false);
</script>

{#snippet list(options: BuildOption[])}
  {#each grouped(options) as group (group.title)}
    {#if group.title}<h3 class="ruled">{group.title}</h3>{/if}
    <ul class="grid">
      {#each group.items as option (option.entry.id)}
        <li>
          {#if step.kind === 'points'}<PointsRow {bench} {step} {option} />{:else}<OptionCard
              {bench}
              {step}
              {option}
            />{/if}
        </li>
      {/each}
    </ul>
  {/each}
{/snippet}

{#if step.options.length === 0}<p class="flavour card">{step.empty}</p>{/if}
{@render list(inView)}
{#if folded.length > 0}
  <details bind:open={unfolded}>
    <summary>{folded.length}{inView.length > 0 ? ' more' : ''} that you cannot take now</summary>
    {#if unfolded}<div class="stack">{@render list(folded)}</div>{/if}
  </details>
{/if}

<style>
  .grid {
    --column: 18rem;
    gap: var(--space-3);
  }
</style>
