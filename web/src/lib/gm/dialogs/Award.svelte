<script lang="ts">
  import type { Card, Command, SpoilsView } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Stepper } from '$lib/ui';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import EntryFinder from '../fields/EntryFinder.svelte';
  import NamedField from '../fields/NamedField.svelte';
  import NumberField from '../fields/NumberField.svelte';
  import WhoField from '../fields/WhoField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  /** With `spoils`, it settles the reward proposed after a fight. */
  let { card, spoils }: { card?: Card; spoils?: SpoilsView } = $props();

  const room = useRoom();
  const heroes = $derived(room.table.cards.filter((it) => it.role === 'hero' && it.presence !== 'retired'));
  const proposed = untrack(() => spoils);

  let who = $state(
    untrack(() => (card ? [card] : heroes.filter((it) => it.presence === 'present')).map((it) => it.id)),
  );
  let experience = $state(proposed?.experience ?? null);
  let levels = $state<number | null>(null);
  let gold = $state(proposed?.gold ?? null);
  let items = $state(proposed?.items.map(({ item, count = 1 }) => ({ item, count })) ?? []);
  let carrier = $state(untrack(() => who[0]));

  const nameOf = (item: string) =>
    room.catalog.entries.find(({ kind, id }) => kind === 'item' && id === item)?.name ?? 'An unknown item';

  function add(item: string) {
    const stack = items.find((each) => each.item === item);
    if (stack) stack.count++;
    else items.push({ item, count: 1 });
  }

  function commands(): Command[] {
    const amounts = { experience: experience ?? 0, levels: levels ?? 0, gold: gold ?? 0 };
    return [{ do: 'award', who, ...amounts, items, carrier, spoils: !!proposed }];
  }
</script>

<CommandDialog
  title={proposed ? 'The spoils' : 'Award'}
  description="{room.catalog.uses_experience ? 'Experience and gold are' : 'Gold is'} split evenly."
  action="Give it"
  why={who.length === 0 ? 'Choose who' : null}
  {commands}
>
  <div class="grid">
    {#if room.catalog.uses_experience}<NumberField label="Experience" bind:value={experience} />{/if}
    <NumberField label="Gold" bind:value={gold} />
    <NumberField label="Levels each" max={room.catalog.top_level} bind:value={levels} />
  </div>
  <WhoField label="Who" among={heroes} bind:chosen={who} />
  <EntryFinder label="Add an item" kind="item" brief onpick={({ id }) => add(id)} />
  {#if items.length > 0}
    <ul class="stack tight">
      {#each items as stack, index (stack.item)}
        {const name = $derived(nameOf(stack.item))}
        <li class="row tight nowrap">
          <span class="grow">{name}</span>
          <Stepper label="number of {name}" min={1} bind:value={stack.count} />
          <button type="button" class="quiet icon" aria-label="Leave out {name}" onclick={() => items.splice(index, 1)}>
            <X />
          </button>
        </li>
      {/each}
    </ul>
    <NamedField label="The items go to" options={heroes} bind:value={carrier} />
  {/if}
</CommandDialog>

<style>
  .grid {
    --column: 6rem;
  }
</style>
