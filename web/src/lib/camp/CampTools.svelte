<!-- The GM's hand in the camp. -->
<script lang="ts">
  import type { CampPlans, Place } from '$lib/api/types';
  import ListField from '$lib/gm/fields/ListField.svelte';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { Menu, type MenuItem } from '$lib/ui';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { stacksOf } from '$lib/gm/fields/stacks';
  import PlaceForm from './PlaceForm.svelte';

  let { plans, place }: { plans: CampPlans; place?: Place | null } = $props();

  const room = useRoom();
  let open = $state<'new' | 'change' | 'event' | 'loot'>();
  let event = $state<string | null>();
  let region = $state<string | null>();
  let days = $state<number | null>(null);
  let gold = $state<number | null>(null);
  let loot = $state.raw<string[]>([]);

  const regions = $derived([...new Set(plans.places.flatMap((it) => it.region ?? []))]);
  const chosenEvent = $derived(plans.events.find(({ kind }) => kind === event));
  const goTo = (to: string | null) => () => void room.send({ do: 'go_to', place: to });
  const destinations: MenuItem[] = $derived([
    ...plans.places.filter(({ id }) => id !== place?.id).map(({ id, name }) => ({ label: name, onselect: goTo(id) })),
    ...(place ? [{ label: 'The road', onselect: goTo(null) }] : []),
    { label: 'A new place…', onselect: () => (open = 'new') },
  ]);
  const shops = $derived(
    plans.shops.map(({ id: kind, name }) => ({
      label: name,
      onselect: () => void room.send({ do: 'open_shop', kind }),
    })),
  );

  function onclose() {
    [open, gold, loot] = [undefined, null, []];
  }
</script>

<div class="row tight small" role="group" aria-label="The GM’s tools">
  <Menu label="Go to" items={destinations}>{#snippet trigger()}Go to <ChevronDown />{/snippet}</Menu>
  {#if place}
    <button onclick={() => (open = 'change')}>Change this place</button>
    <Menu label="Open a shop" items={shops}>{#snippet trigger()}Open a shop <ChevronDown />{/snippet}</Menu>
  {/if}
  <button onclick={() => (open = 'event')}>Economic event</button>
  <button onclick={() => (open = 'loot')}>Leave loot</button>
  {#if typeof place?.lodging === 'number'}
    {const price = $derived(place.lodging)}
    <button onclick={() => room.send({ do: 'rest', price })}>Stay the night</button>
  {/if}
</div>

{#if open === 'new' || open === 'change'}
  <PlaceForm place={open === 'change' ? place : undefined} {regions} go={open === 'new'} {onclose} />
{:else if open === 'event'}
  <CommandDialog
    title="An economic event"
    verb="Begin it"
    command={{ do: 'begin_event', kind: event ?? '', region, days }}
    {onclose}
  >
    <NamedField
      label="What happens"
      hint={chosenEvent?.facts.join(' · ')}
      options={plans.events.map(({ kind, name }) => ({ id: kind, name }))}
      bind:value={event}
    />
    <NamedField
      label="Where"
      options={regions.map((name) => ({ id: name, name }))}
      none="Everywhere"
      bind:value={region}
    />
    <NumberField label="For how many days" hint="Leave it empty for its usual length." min={1} bind:value={days} />
  </CommandDialog>
{:else if open === 'loot'}
  <CommandDialog
    title="Leave loot"
    description="It goes to the party, for the players to share out."
    verb="Leave it"
    command={{ do: 'change_goods', gold: gold ?? 0, items: stacksOf(loot) }}
    {onclose}
  >
    <NumberField label="Gold" hint="A minus takes gold from the purse." min={-room.table.purse} bind:value={gold} />
    <ListField label="Add an item" kind="item" bind:ids={loot} />
  </CommandDialog>
{/if}
