<!-- The GM's places, with their rooms and roads, and the adventures that the packs have. -->
<script lang="ts">
  import { api, unwrap } from '$lib/api/client';
  import PlaceForm from '$lib/camp/PlaceForm.svelte';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { follow } from '$lib/sheet/follow.svelte';
  import { Empty } from '$lib/ui';
  import Map from '@lucide/svelte/icons/map';
  import Plus from '@lucide/svelte/icons/plus';
  import PlaceCard from './PlaceCard.svelte';

  const room = useRoom();
  const camp = follow(room, () => unwrap(api.GET('/api/campaigns/{campaign}/camp', { params: room.params })));
  const plans = $derived(camp.value?.plans);
  const regions = $derived([...new Set(plans?.places.flatMap((it) => it.region ?? []))]);
  let adding = $state(false);
</script>

<PageTitle title="Places" />

{#snippet add()}<button class="primary" onclick={() => (adding = true)}><Plus /> New place</button>{/snippet}

<div class="page stack">
  <div class="row spread">
    <div>
      <h1>Places</h1>
      <p class="flavour">Players see each one when they get there, and a room when they step into it.</p>
    </div>
    <div class="row">
      <a class="button" href="/c/{room.id}/prepare">Encounters</a>
      <a class="button" href="/c/{room.id}/journal">Quests and people</a>
      {#if plans?.places.length}{@render add()}{/if}
    </div>
  </div>
  {#if plans}
    {#if plans.adventures.length > 0}
      <ul class="grid" aria-label="Adventures">
        {#each plans.adventures as offer (offer.label)}<li><OfferButton {offer} /></li>{/each}
      </ul>
    {/if}
    <div class="grid places">
      {#each plans.places as place (place.id)}
        <PlaceCard {place} {plans} {regions} isHere={place.id === camp.value?.place?.id} />
      {:else}
        <Empty icon={Map} title="No places yet" text="Towns have shops and beds. A cave or a tower has rooms.">
          {@render add()}
        </Empty>
      {/each}
    </div>
  {:else if camp.failure}
    <p class="callout danger" role="alert">{camp.failure.message}</p>
  {/if}
</div>

{#if adding}<PlaceForm {regions} onclose={() => (adding = false)} />{/if}

<style>
  .places {
    --column: 26rem;
    align-items: start;
  }
</style>
