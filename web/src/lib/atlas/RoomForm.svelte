<script lang="ts">
  import type { PieceOrder, Place, RoomOrder, SiteRoom, Start } from '$lib/api/types';
  import ListField from '$lib/gm/fields/ListField.svelte';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import OneOf from '$lib/gm/fields/OneOf.svelte';
  import PieceFields from '$lib/gm/fields/PieceFields.svelte';
  import { idsOf, stacksOf } from '$lib/gm/fields/stacks';
  import Difficulty from '$lib/prepare/Difficulty.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { Field, Switch } from '$lib/ui';
  import { untrack } from 'svelte';

  /** `rooms` are all of the place's. */
  let { place, old, rooms, onclose }: { place: Place; old?: SiteRoom; rooms: SiteRoom[]; onclose: () => void } =
    $props();

  const STARTS: [Start, string][] = [
    ['party_first', 'The party'],
    ['foes_first', 'The foes'],
    ['party_sneaks', 'The party sneaks up'],
    ['foes_sneak', 'The foes lie in wait'],
  ];

  const room = useRoom();
  const was = untrack(() => old?.order);
  const others = $derived(rooms.filter(({ id }) => id !== old?.id));
  let draft = $state({
    name: was?.name ?? '',
    text: was?.text ?? '',
    notes: was?.notes ?? '',
    exits: was?.exits ?? untrack(() => rooms.slice(-1).map(({ id }) => id)),
    traps: was?.traps ?? [],
    start: was?.start ?? 'party_first',
  });
  let creatures = $state(idsOf(was?.foes?.map(({ creature, count }) => ({ item: creature, count })) ?? []));
  let hasChest = $state(!!was?.chest);
  let gold = $state<number | null>(was?.chest?.gold ?? null);
  let items = $state(idsOf(was?.chest?.items ?? []));
  let pieces = $state<PieceOrder[]>(was?.chest?.pieces ?? []);
  let map = $state(was?.map?.join('\n') ?? '');

  const foes = $derived(
    stacksOf(creatures).map(({ item: creature, count }) => ({
      ...was?.foes?.find((it) => it.creature === creature),
      creature,
      count,
    })),
  );
  const order: RoomOrder = $derived({
    ...draft,
    id: old?.id,
    place: place.id,
    foes,
    chest: hasChest ? { gold: gold ?? 0, items: stacksOf(items), pieces: pieces.filter(({ item }) => item) } : null,
    map: map.split('\n').filter((row) => row.trim()),
  });
</script>

<CommandDialog
  title={old ? `Change ${old.order.name}` : `A room of ${place.name}`}
  description={old?.revealed
    ? 'The party has been here, so its traps and foes have had their turn.'
    : others.length === 0
      ? 'The first room is the way in.'
      : undefined}
  wide
  verb="Save"
  command={{ do: 'set_room', room: order }}
  other={old && { verb: 'Remove it', command: { do: 'remove_room', room: old.id } }}
  {onclose}
>
  <Field label="Name"><input required autocomplete="off" bind:value={draft.name} /></Field>
  <Field label="What the players see"><textarea bind:value={draft.text}></textarea></Field>
  <Field label="Notes for you alone"><textarea bind:value={draft.notes}></textarea></Field>
  {#if others.length > 0}
    <fieldset>
      <legend>It leads to</legend>
      <div class="row small">
        {#each others as { id, order: other } (id)}
          {const isTheirs = $derived(!!old && !!other.exits?.includes(old.id))}
          <button
            type="button"
            aria-pressed={isTheirs || draft.exits.includes(id)}
            disabled={isTheirs}
            title={isTheirs ? `Change this in ${other.name}` : undefined}
            onclick={() =>
              (draft.exits = draft.exits.includes(id) ? draft.exits.filter((it) => it !== id) : [...draft.exits, id])}
          >
            {other.name}
          </button>
        {/each}
      </div>
    </fieldset>
  {/if}
  <ListField label="Add a trap" kind="trap" bind:ids={draft.traps} />
  <ListField label="Add a foe" kind="creature" bind:ids={creatures} />
  {#if foes.length > 0}
    {#if room.catalog.uses_opener}<OneOf label="Who begins" options={STARTS} bind:value={draft.start} />{/if}
    <Difficulty matchup={{ encounters: [{ foes, start: draft.start }] }} />
  {/if}
  {#if room.table.grid}
    <Field label="Its map" hint="A line for each row, 5 to 40 each way: . is open, ~ difficult and # blocked.">
      <textarea class="map" rows="6" spellcheck="false" bind:value={map}></textarea>
    </Field>
  {/if}
  <Switch label="It has a chest" bind:checked={hasChest} />
  {#if hasChest}
    <NumberField label="Gold" bind:value={gold} />
    <ListField label="Add an item" kind="item" bind:ids={items} />
    {#each pieces as piece, index (piece)}
      <fieldset class="card stack tight">
        <PieceFields bind:piece={() => piece, (changed) => (pieces[index] = changed)} />
        <button type="button" onclick={() => pieces.splice(index, 1)}>Leave this item out</button>
      </fieldset>
    {/each}
    <button type="button" onclick={() => pieces.push({ item: '' })}>Add a special item</button>
  {/if}
</CommandDialog>

<style>
  .map {
    font-family: monospace;
    white-space: pre;
  }
</style>
