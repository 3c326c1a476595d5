<script lang="ts">
  import type { Offer } from '$lib/api/types';
  import OfferButton from '$lib/room/OfferButton.svelte';

  interface Props {
    offers: Offer[];
    /** The number keys press the first nine. */
    keys?: boolean;
  }

  let { offers, keys = false }: Props = $props();

  const open = $derived(offers.filter((offer) => !offer.barred));
  const barred = $derived(offers.filter((offer) => offer.barred));
  const groups = $derived(
    [...new Set(open.map(({ group }) => group))].map((title) => ({
      title,
      members: open.filter(({ group }) => group === title),
    })),
  );
  const numbered = $derived(keys ? groups.flatMap(({ members }) => members).slice(0, 9) : []);

  /** Stays the same across updates, so that one does not close or re-aim a half-chosen action. */
  function keyOf(offer: Offer): string {
    const same = offers.filter((other) => JSON.stringify(other.command) === JSON.stringify(offer.command));
    return JSON.stringify([offer.command, same.indexOf(offer)]);
  }
</script>

{#snippet grid(members: Offer[])}
  <ul class="grid tight">
    {#each members as offer (keyOf(offer))}
      {const number = $derived(numbered.indexOf(offer) + 1)}
      <li><OfferButton {offer} shortcut={number ? String(number) : undefined} /></li>
    {/each}
  </ul>
{/snippet}

<div class="groups">
  {#each groups as { title, members } (title)}
    <div class="stack tight" style:--members={members.length}>
      <h3 class="label">{title}</h3>
      {@render grid(members)}
    </div>
  {/each}
</div>

{#if barred.length > 0}
  <details>
    <summary class="small">Not possible now ({barred.length})</summary>
    {@render grid(barred)}
  </details>
{/if}

<style>
  .grid {
    --column: 15rem;
  }

  /* Short groups share a row. */
  .groups {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3) var(--space-2);
  }

  .groups > * {
    flex: var(--members) 1 calc(var(--members) * 15.5rem);
    min-width: 0;
  }

  details:not([open]) {
    margin-bottom: calc(-1 * var(--space-3));
  }
</style>
