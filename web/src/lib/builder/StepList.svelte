<script lang="ts">
  import type { BuildStep } from '$lib/api/types';
  import Check from '@lucide/svelte/icons/check';
  import { chosenWords, leftWords } from './step-words';
  import { LAST_STEP, type Workbench } from './workbench.svelte';

  interface Props {
    bench: Workbench;
    lastTitle: string;
    ongo: (step: string) => void;
  }

  let { bench, lastTitle, ongo }: Props = $props();

  function standing(step: BuildStep): { look: 'open' | 'wrong' | 'done'; note: string } {
    const chosen = chosenWords(step);
    const problems = bench.problemsAt(step).length;
    // A choice not yet made is no mistake.
    if (!chosen && (step.kind === 'one' || problems > 0)) {
      return { look: 'open', note: step.options.length > 0 ? 'To choose' : '' };
    }
    if (problems > 0) return { look: 'wrong', note: problems === 1 ? '1 problem' : `${problems} problems` };
    if (step.budget?.left) return { look: 'open', note: leftWords(step.budget.left) };
    if (!chosen) return { look: 'open', note: '' };
    return { look: 'done', note: step.budget ? 'All spent' : chosen };
  }

  const items = $derived([
    ...bench.view.steps.map((step) => ({ id: step.id, title: step.title, ...standing(step) })),
    { id: LAST_STEP, title: lastTitle, look: 'open', note: bench.name },
  ]);
  const current = $derived(bench.step?.id ?? LAST_STEP);

  function keepCurrentInView(list: HTMLElement) {
    const button = list.querySelector<HTMLElement>(`[data-step="${CSS.escape(current)}"]`);
    if (button) list.scrollLeft = button.offsetLeft - (list.clientWidth - button.offsetWidth) / 2;
  }
</script>

<nav aria-label="Steps">
  <ol {@attach keepCurrentInView}>
    {#each items as item, index (item.id)}
      <li>
        <button
          class={item.look}
          data-step={item.id}
          aria-current={item.id === current ? 'step' : undefined}
          onclick={() => ongo(item.id)}
        >
          <span class="seal" aria-hidden="true">
            {#if item.look === 'done'}<Check />{:else if item.look === 'wrong'}!{:else}{index + 1}{/if}
          </span>
          <span class="words">{item.title} <small>{item.note}</small></span>
        </button>
      </li>
    {/each}
  </ol>
</nav>

<style>
  ol {
    position: relative;
    display: flex;
    padding: 0;
    overflow-x: auto;
    box-shadow: inset 0 -1px 0 var(--rule);
    list-style: none;
    scrollbar-width: none;
  }

  li {
    flex: 1 0 auto;
  }

  button {
    --fill: transparent;
    justify-content: flex-start;
    width: 100%;
    height: 3.5rem;
    padding-inline: var(--space-3);
    border: 0;
    border-radius: var(--radius) var(--radius) 0 0;
    text-align: left;
    outline-offset: -2px;
  }

  [aria-current] {
    --tone: var(--accent);
    --fill: var(--accent-wash);
    box-shadow: inset 0 -2px 0 var(--accent);
  }

  .seal {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.625rem;
    height: 1.625rem;
    border: 1px solid var(--edge);
    border-radius: 50%;
    font-size: 0.8125rem;
  }

  :is(.done, .wrong) .seal {
    border: 0;
    background: var(--accent);
    color: var(--on-accent);
  }

  .wrong .seal {
    background: var(--danger);
  }

  .seal :global(svg) {
    stroke-width: 3;
  }

  small {
    display: block;
    max-width: 7.5rem;
    overflow: hidden;
    color: var(--muted);
    font-size: 0.8125rem;
    font-weight: 400;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .wrong small {
    color: var(--danger);
    font-weight: 600;
  }
</style>
