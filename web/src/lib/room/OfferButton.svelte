<script lang="ts">
  import type { Command, Offer } from '$lib/api/types';
  import OfferDialog from './OfferDialog.svelte';
  import { useRoom } from './room.svelte';

  interface Props {
    offer: Offer;
    /** A plain button with the label alone, in place of a card with the text and facts. */
    compact?: boolean;
    /** The key that presses it. The page that names one listens for it. */
    shortcut?: string;
  }

  let { offer, compact = false, shortcut }: Props = $props();

  const id = $props.id();
  const room = useRoom();
  let aiming = $state<{ waive: boolean }>();
  let busy = $state(false);

  function begin(waive: boolean) {
    if (busy) return;
    if (offer.targeting || offer.aiming || offer.variants.length > 1) aiming = { waive };
    else void run(offer.command, waive);
  }

  async function run(command: Command, waive: boolean) {
    aiming = undefined;
    busy = true;
    await room.send(command, { waive });
    busy = false;
  }
</script>

<div class={['offer', { compact }]}>
  <div class={['button', { choice: !compact }]}>
    <span class="row spread nowrap">
      <b id="{id}-label">{offer.label}</b>
      {#if shortcut}<kbd class="laptop-only" aria-hidden="true">{shortcut}</kbd>{/if}
    </span>
    {#if !compact}
      <span id="{id}-facts" class="about">
        {#each offer.odds as odds (odds)}<span class="odds">{odds}</span>{/each}
        {#if offer.facts.length > 0}<span class="facts">{offer.facts.join(' · ')}</span>{/if}
        {#if offer.text && !offer.barred}<span class="muted">{offer.text}</span>{/if}
      </span>
    {/if}
    <button
      class="cover"
      aria-disabled={offer.barred ? true : undefined}
      aria-busy={busy}
      aria-labelledby="{id}-label"
      aria-describedby="{id}-facts {id}-why"
      aria-keyshortcuts={shortcut}
      onclick={() => offer.barred || begin(false)}
    ></button>
  </div>
  {#if offer.barred}
    <p class="small muted no-print">
      <span id="{id}-why">{offer.barred}</span>
      {#if room.isGm}<button class="inline" onclick={() => begin(true)}>Do it anyway</button>{/if}
    </p>
  {/if}
</div>

{#if aiming}
  <OfferDialog
    {offer}
    onsend={(command, barred) => run(command, barred || !!aiming?.waive)}
    onclose={() => (aiming = undefined)}
  />
{/if}

<style>
  .offer {
    display: grid;
    grid-template-rows: 1fr;
    height: 100%;
  }

  .compact {
    display: inline-grid;
    justify-items: start;
    height: auto;
  }

  .choice {
    gap: 0;
    padding: var(--space-2) var(--space-3);
  }

  .choice b {
    font: 600 var(--text-l) / 1.25 var(--serif);
    font-variant-numeric: lining-nums;
  }

  .about {
    display: grid;
    font-size: 0.875rem;
  }

  .odds,
  .choice:not(:has([aria-disabled], .odds)) .facts {
    color: var(--accent);
    font-weight: 600;
  }

  p {
    margin-top: var(--space-1);
    line-height: 1.25;
  }

  [aria-busy='true'] {
    cursor: progress;
  }
</style>
