<script lang="ts">
  import Field from '$lib/ui/Field.svelte';
  import { budgetWords, chosenWords } from './step-words';
  import Traits from './Traits.svelte';
  import type { Workbench } from './workbench.svelte';

  interface Props {
    bench: Workbench;
    ongo: (step: string) => void;
  }

  let { bench, ongo }: Props = $props();

  const steps = $derived(
    bench.view.steps.filter((step) => step.options.length > 0 || bench.problemsAt(step).length > 0),
  );
  const kept = $derived(steps.flatMap(({ budget }) => (budget && budget.left > 0 ? budgetWords(budget) : [])));
</script>

{#if !bench.subject.who}
  <div class="card stack">
    <Field label="Hero's name">
      <input class="name" bind:value={bench.name} oninput={() => bench.autosave.soon()} autocomplete="off" />
    </Field>
    <Field label="Story" hint="Where do they come from, and what do they want? You can write this later.">
      <textarea rows="4" bind:value={bench.story} oninput={() => bench.autosave.soon()}></textarea>
    </Field>
  </div>
{/if}

{#if kept.length > 0}
  <p class="callout"><b>What you have not spent is kept for later.</b> {kept.join('. ')}.</p>
{/if}

<ul class="card list" aria-label="Your choices">
  {#each steps as step (step.id)}
    {const problems = $derived(bench.problemsAt(step))}
    <li class="row nowrap">
      <div class="grow">
        <p class="label">{step.title}</p>
        <p>{chosenWords(step) || 'Nothing chosen'}</p>
        {#each problems as problem, index (index)}<p class="problem small">{problem.message}</p>{/each}
      </div>
      <button
        class={problems.length > 0 ? 'danger' : 'quiet'}
        aria-label="{problems.length > 0 ? 'Fix' : 'Change'} {step.title}"
        onclick={() => ongo(step.id)}
      >
        {problems.length > 0 ? 'Fix' : 'Change'}
      </button>
    </li>
  {/each}
</ul>

<Traits view={bench.view} />

<style>
  .name {
    font: 600 var(--text-l) var(--serif);
  }

  ul.card {
    padding: var(--space-2) var(--space-3) var(--space-2) clamp(var(--space-4), 2vw, var(--space-5));
  }

  .problem {
    color: var(--danger);
    font-weight: 600;
  }
</style>
