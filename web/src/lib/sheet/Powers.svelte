<script lang="ts">
  import type { EntryCard, Offer, Sheet } from '$lib/api/types';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import EntryRow from './EntryRow.svelte';
  import { grouped } from './grouped';

  let { sheet }: { sheet: Sheet } = $props();

  const uses = ({ command }: Offer, entry: EntryCard) => command.do === 'act' && command.action === entry.id;

  // What belongs to no entry of the sheet gets a button of its own, if it can be done now.
  const others = $derived.by(() => {
    const entries = [...sheet.facts.lists.flatMap((list) => list.entries), ...sheet.facts.gear.map((it) => it.entry)];
    return sheet.offers.filter((offer) => !offer.barred && !entries.some((entry) => uses(offer, entry)));
  });
</script>

<div class="stack">
  {#each sheet.facts.lists as list (list.title)}
    <section aria-label={list.title}>
      <h2 class="ruled">{list.title}</h2>
      {#each list.entries as entry (`${entry.kind} ${entry.id}`)}
        {const offers = $derived(sheet.offers.filter((offer) => uses(offer, entry)))}
        <EntryRow {entry} {offers} badge={offers.some((offer) => !offer.barred) ? 'Ready' : null} />
      {:else}
        <p class="flavour">{list.empty}</p>
      {/each}
    </section>
  {/each}
  {#each grouped(others) as { title, items } (title)}
    <section class="stack tight" aria-label={title}>
      <h2 class="ruled">{title}</h2>
      <div class="grid tight">
        {#each items as offer (JSON.stringify(offer.command))}<OfferButton {offer} />{/each}
      </div>
    </section>
  {/each}
</div>

<style>
  h2 {
    font-size: var(--text-l);
  }

  .flavour {
    margin-top: var(--space-2);
  }
</style>
