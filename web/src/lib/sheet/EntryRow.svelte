<!-- An ability, spell or item, with its rules and the buttons that use it. -->
<script lang="ts">
  import type { EntryCard, Offer } from '$lib/api/types';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import EntryText from './EntryText.svelte';

  interface Props {
    entry: EntryCard;
    offers: Offer[];
    count?: number;
    badge?: string | null;
  }

  let { entry, offers, count = 1, badge }: Props = $props();
</script>

<details>
  <summary>
    <span class="grow">
      <span class="name">{entry.name}{count > 1 ? ` ×${count}` : ''}</span>
      <small class="muted">{[entry.caption, ...entry.facts].filter(Boolean).join(' · ')}</small>
    </span>
    {#if badge}<span class="badge">{badge}</span>{/if}
  </summary>
  <div class="stack tight">
    <EntryText entry={{ ...entry, facts: [] }} />
    {#if offers.length > 0}
      <div class="row">
        {#each offers as offer (JSON.stringify(offer.command))}<OfferButton {offer} compact />{/each}
      </div>
    {/if}
  </div>
</details>

<style>
  details {
    border-top: 0;
    border-bottom: var(--hairline);
  }

  summary {
    padding: var(--space-2) 0 var(--space-2) var(--space-1);
    line-height: 1.25;
  }

  .name {
    font: 600 1.1875rem / 1.2 var(--serif);
  }

  small {
    display: block;
    font-size: 0.875rem;
    font-weight: 400;
  }

  .stack {
    padding-left: var(--space-5);
  }

  .row {
    align-items: flex-start;
  }
</style>
