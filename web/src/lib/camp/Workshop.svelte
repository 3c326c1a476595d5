<!-- Identifying, mending, improving and making things. -->
<script lang="ts">
  import type { Shopper } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import EntryRow from '$lib/sheet/EntryRow.svelte';
  import { Empty, Popover } from '$lib/ui';
  import Hammer from '@lucide/svelte/icons/hammer';

  let { shopper }: { shopper?: Shopper | null } = $props();
</script>

{#if shopper}
  <div class="grid halves">
    <section class="card stack tight" aria-label="Gear">
      <h2>Gear</h2>
      <div>
        {#each shopper.workbench as { entry, offers, count, slot } (entry.id)}
          <EntryRow {entry} {offers} {count} badge={slot} />
        {:else}
          <p class="muted">Whatever can be identified, mended or improved is listed here.</p>
        {/each}
      </div>
    </section>
    <section class="card stack tight" aria-label="Recipes">
      <h2>Recipes</h2>
      <ul class="list">
        {#each shopper.recipes as { makes, offer }, index (`${index} ${offer.label}`)}
          <li class="stack tight">
            <div class="row spread nowrap">
              <div class="grow">
                <Popover title={makes.name} class="inline">
                  {#snippet trigger()}<b>{offer.label}</b>{/snippet}
                  <p class="flavour">{offer.text}</p>
                  <EntryDetails entry={makes} />
                </Popover>
                <p class="small muted">{offer.facts.join(' · ')}</p>
                {#if offer.barred}<p class="small muted">{offer.barred}</p>{/if}
              </div>
              {#if !offer.barred}<OfferButton offer={{ ...offer, label: `Make ${makes.name}` }} compact />{/if}
            </div>
          </li>
        {:else}
          <li class="muted">The packs have no recipes.</li>
        {/each}
      </ul>
    </section>
  </div>
{:else}
  <Empty icon={Hammer} title="Nobody at the bench" text="A hero can identify, mend, improve and make things here." />
{/if}

<style>
  .halves {
    --column: 24rem;
    align-items: start;
  }
</style>
