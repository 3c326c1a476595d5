<script lang="ts">
  import type { Variant } from '$lib/api/types';
  import { useRoom } from './room.svelte';

  interface Props {
    variants: Variant[];
    /** With one chosen they are a row of switches; otherwise each is a card that acts at once. */
    chosen?: Variant;
    onpick: (variant: Variant) => void;
  }

  let { variants, chosen, onpick }: Props = $props();

  const room = useRoom();
  const open = $derived(variants.filter((variant) => !variant.barred));
  const barred = $derived(variants.filter((variant) => variant.barred));
</script>

<div class="stack tight" role="group" aria-label="Ways to do it">
  {#if chosen}
    <div class="row small ways">
      {#each variants.filter((it) => !it.barred || it === chosen) as variant (variant.label)}
        <button aria-pressed={variant === chosen} onclick={() => onpick(variant)}>{variant.label}</button>
      {/each}
    </div>
    <p class="small facts" role="status">{chosen.facts.join(' · ')}</p>
  {:else}
    {#each open as variant (variant.label)}
      <button class="choice" onclick={() => onpick(variant)}>
        <b>{variant.label}</b>
        {#if variant.facts.length > 0}<small class="facts">{variant.facts.join(' · ')}</small>{/if}
      </button>
    {/each}
  {/if}
  {#if barred.length > 0}
    <details class="small">
      <summary>Not possible now ({barred.length})</summary>
      <ul class="stack tight">
        {#each barred as variant (variant.label)}
          <li>
            <b>{variant.label}.</b> <span class="muted">{variant.barred}</span>
            {#if room.isGm}<button class="inline" onclick={() => onpick(variant)}>Do it anyway</button>{/if}
          </li>
        {/each}
      </ul>
    </details>
  {/if}
</div>

<style>
  .ways {
    gap: var(--space-1);
  }

  .ways button {
    padding-inline: var(--space-3);
  }

  .facts {
    color: var(--accent);
    font-weight: 600;
    line-height: 1.25;
  }

  details:not([open]) {
    margin-bottom: calc(-1 * var(--space-3));
  }
</style>
