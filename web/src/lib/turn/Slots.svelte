<!-- What a creature may still do this round: each slot, how it stands, and until when. -->
<script lang="ts">
  import type { Card, SlotState } from '$lib/api/types';
  import type { LucideIcon } from '@lucide/svelte';
  import Ban from '@lucide/svelte/icons/ban';
  import Check from '@lucide/svelte/icons/check';
  import Circle from '@lucide/svelte/icons/circle';
  import Contrast from '@lucide/svelte/icons/contrast';
  import Repeat from '@lucide/svelte/icons/repeat';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';

  /** `brief` is for a list: a badge for each slot that is not simply open. */
  let { card, brief = false }: { card: Card; brief?: boolean } = $props();

  const STATES: Record<SlotState, [words: string, icon: LucideIcon]> = {
    open: ['Open', Circle],
    begun: ['Begun', Contrast],
    used: ['Used', Check],
    traded: ['Traded', Repeat],
    excluded: ['Excluded', Ban],
    prepared: ['Prepared', ShieldCheck],
  };

  const slots = $derived(card.facts.slots.filter(({ state }) => !brief || state !== 'open'));
</script>

{#if slots.length > 0}
  <ul class={brief ? 'row brief' : 'tiles'} aria-label="{card.name}’s actions">
    {#each slots as { name, state, detail, until } (name)}
      {const [words, Icon] = $derived(STATES[state])}
      {#if brief}
        <li class={state} title={[detail, until].filter(Boolean).join('. ')}><Icon /> {name} {words.toLowerCase()}</li>
      {:else}
        <li class={state}>
          <p class="row spread nowrap"><b>{name}</b> <span class="state"><Icon /> {words}</span></p>
          {#if detail}<p>{detail}</p>{/if}
          {#if until}<p class="until">{until}</p>{/if}
        </li>
      {/if}
    {/each}
  </ul>
{/if}

<style>
  .tiles {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-1);
    padding: 0;
    list-style: none;
  }

  li {
    --tone: var(--muted);
    --wash: var(--sunken);
    min-width: 0;
    padding: 0.35rem var(--space-2);
    border-radius: var(--radius);
    background: var(--wash);
    color: var(--tone);
    font-size: 0.8125rem;
    line-height: 1.25;
  }

  .tiles li {
    box-shadow: inset 3px 0 0 var(--tone);
    padding-left: var(--space-3);
  }

  .tiles .row {
    gap: var(--space-1);
  }

  b {
    font-size: var(--text-s);
  }

  .state {
    font-weight: 600;
    white-space: nowrap;
  }

  .until {
    font-style: italic;
  }

  .open {
    --tone: var(--accent);
    --wash: var(--accent-wash);
  }

  .begun {
    --tone: var(--warn);
    --wash: var(--warn-wash);
  }

  .excluded {
    --tone: var(--danger);
    --wash: var(--danger-wash);
  }

  .prepared {
    --tone: var(--good);
    --wash: var(--good-wash);
  }

  .brief {
    gap: var(--space-1);
    margin-top: var(--space-1);
  }

  .brief li {
    padding-block: 0.1rem;
  }
</style>
