<script lang="ts">
  import type { Offer, Prompt } from '$lib/api/types';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import PlacePicture from './PlacePicture.svelte';

  let { prompt, withButtons = true }: { prompt: Prompt; withButtons?: boolean } = $props();

  const { kind, caption, title, text, notes, facts, place, offers } = $derived(prompt);
  const groups = $derived([...new Set(offers.map(({ group }) => group))]);
  const keyOf = (offer: Offer) => `${offer.label} ${offers.filter((it) => it.label === offer.label).indexOf(offer)}`;
</script>

<section class={['card stack tight', kind, { featured: kind === 'guide' }]} aria-label={title}>
  <div>
    {#if caption}<p class="label">{caption}</p>{/if}
    <h2>{title}</h2>
  </div>
  <PlacePicture {place} name={title} />
  <div class="columns">
    {#if text || facts.length > 0 || (withButtons && offers.length > 0)}
      <div class="stack tight">
        {#if text && kind === 'guide'}
          <blockquote class="serif lines"><span class="label">Read aloud</span>{text}</blockquote>
        {:else if text}
          <p class="flavour lines">{text}</p>
        {/if}
        {#if facts.length > 0}
          <ul class="small">
            {#each facts as fact, index (index)}<li>{fact}</li>{/each}
          </ul>
        {/if}
        {#each withButtons ? groups : [] as group (group)}
          <div class="row tight buttons">
            {#each offers.filter((it) => it.group === group) as offer (keyOf(offer))}<OfferButton
                {offer}
                compact
              />{/each}
          </div>
        {/each}
      </div>
    {/if}
    {#if notes}<p class="callout warn small lines"><b>For you alone:</b> {notes}</p>{/if}
  </div>
</section>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-3);
  }

  .columns:not(:has(*)) {
    display: none;
  }

  blockquote {
    margin: 0;
    padding-left: var(--space-3);
    border-left: 3px solid var(--accent);
  }

  blockquote .label {
    display: block;
  }

  .danger {
    border-left: 4px solid var(--amber);
  }

  ul {
    padding-left: 1.1em;
  }

  .buttons {
    align-items: start;
  }

  .buttons + .buttons {
    padding-top: var(--space-2);
    border-top: var(--hairline);
  }
</style>
