<script lang="ts">
  import { api, ApiFailure, asFile, settle } from '$lib/api/client';
  import type { CampPlans, Place, Road, SiteRoom } from '$lib/api/types';
  import PlaceForm from '$lib/camp/PlaceForm.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { backdropFrom, unreadable } from '$lib/sheet/pictures';
  import { Menu, toasts, type MenuItem } from '$lib/ui';
  import Mentions from '$lib/wiki/Mentions.svelte';
  import PlacePicture from '$lib/world/PlacePicture.svelte';
  import Plus from '@lucide/svelte/icons/plus';
  import { MODES } from './modes';
  import RoadForm from './RoadForm.svelte';
  import RoomForm from './RoomForm.svelte';

  let { place, plans, regions, isHere }: { place: Place; plans: CampPlans; regions: string[]; isHere: boolean } =
    $props();

  const PICTURE = '/api/campaigns/{campaign}/places/{place}/picture';

  const room = useRoom();
  const params = $derived({ path: { campaign: room.id, place: place.id } });
  const rooms = $derived(plans.rooms.filter(({ order }) => order.place === place.id));
  const roads = $derived(plans.roads.filter(({ order }) => [order.from, order.to].includes(place.id)));
  const shops = $derived(plans.open_shops.filter((shop) => shop.place === place.id));
  let open = $state.raw<{ place: true } | { room?: SiteRoom } | { road?: Road; isRoad: true }>();
  let picker = $state<HTMLInputElement>();

  const chores: MenuItem[] = $derived([
    { label: 'Change it…', onselect: () => (open = { place: true }) },
    { label: 'Choose a picture…', onselect: () => picker?.click() },
    ...(room.placePictureUrl(place.id)
      ? [{ label: 'Remove the picture', onselect: () => void tell(api.DELETE(PICTURE, { params })) }]
      : []),
    ...(isHere
      ? []
      : [{ label: 'Put the party here', onselect: () => void room.send({ do: 'go_to', place: place.id }) }]),
  ]);
  const shopKinds = $derived(
    plans.shops.map(({ id: kind, name }) => ({
      label: name,
      onselect: () => void room.send({ do: 'open_shop', kind, place: place.id }),
    })),
  );

  async function tell(request: Parameters<typeof settle>[0]) {
    const answer = await settle(request);
    if (answer instanceof ApiFailure) toasts.error(answer.message);
  }

  async function upload(input: HTMLInputElement) {
    const [file] = input.files ?? [];
    if (!file) return;
    const picture = await backdropFrom(file).catch(() => void toasts.error(unreadable(file)));
    input.value = '';
    if (picture) await tell(api.PUT(PICTURE, { params, ...asFile(picture) }));
  }

  const farEnd = ({ order }: Road) =>
    plans.places.find(({ id }) => id === (order.from === place.id ? order.to : order.from));

  function contents({ order, revealed, looted }: SiteRoom): string {
    const foes = order.foes?.reduce((sum, { count }) => sum + count, 0);
    const parts = [
      foes && `Foes: ${foes}`,
      order.traps?.length && 'Trapped',
      order.chest && !looted && 'A chest',
      revealed && 'Seen',
    ];
    return parts.filter(Boolean).join(' · ');
  }

  const onclose = () => (open = undefined);
</script>

<section class={['card stack tight', { featured: isHere }]} aria-label={place.name}>
  <div class="row nowrap">
    <div class="grow">
      <p class="label">{[place.region, isHere && 'The party is here'].filter(Boolean).join(' · ')}</p>
      <h2>{place.name}</h2>
    </div>
    <Menu label="Actions for {place.name}" items={chores} />
  </div>
  <input
    hidden
    type="file"
    accept="image/*"
    bind:this={picker}
    onchange={({ currentTarget }) => upload(currentTarget)}
  />
  <PlacePicture place={place.id} name={place.name} />
  {#if place.text}<p class="flavour lines">{place.text}</p>{/if}
  <Mentions kind="Place" name={place.name} />
  {#if shops.length > 0}<p class="small"><b>Shops:</b> {shops.map(({ name }) => name).join(', ')}</p>{/if}
  <ul class="list">
    {#each rooms as each (each.id)}
      <li>
        <button class="quiet wide" onclick={() => (open = { room: each })}>
          {each.order.name} <small class="muted">{contents(each)}</small>
        </button>
      </li>
    {/each}
    {#each roads as road (road.id)}
      <li>
        <button class="quiet wide" onclick={() => (open = { road, isRoad: true })}>
          To {farEnd(road)?.name}
          <small class="muted">
            {road.order.ways.map(({ mode, days }) => `${MODES[mode]}: ${days} d`).join(' · ')}
          </small>
        </button>
      </li>
    {/each}
  </ul>
  <div class="row tight small">
    <button onclick={() => (open = {})}><Plus /> Room</button>
    {#if plans.places.length > 1}<button onclick={() => (open = { isRoad: true })}><Plus /> Road</button>{/if}
    <Menu label="Shop" items={shopKinds}>{#snippet trigger()}<Plus /> Shop{/snippet}</Menu>
  </div>
</section>

{#if open && 'place' in open}
  <PlaceForm {place} {regions} {onclose} />
{:else if open && 'isRoad' in open}
  <RoadForm from={place} road={open.road} places={plans.places} {onclose} />
{:else if open}
  <RoomForm {place} old={open.room} {rooms} {onclose} />
{/if}

<style>
  .wide {
    --tone: var(--ink);
    justify-content: space-between;
    text-align: left;
  }

  .list li {
    padding-block: 0;
  }

  small {
    font-weight: 400;
    text-align: right;
  }
</style>
