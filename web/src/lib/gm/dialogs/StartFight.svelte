<script lang="ts">
  import type { Command, Side } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Switch } from '$lib/ui';
  import MoveButtons from '../fields/MoveButtons.svelte';
  import NamedField from '../fields/NamedField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import WhoField from '../fields/WhoField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  const room = useRoom();

  // Companions follow their leaders in.
  const able = room.table.cards.filter((it) => it.presence === 'present' && it.life === 'standing');
  const lineUp = (side: Side) =>
    able.filter((it) => it.side === side && !able.some(({ id }) => id === it.leader)).map(({ id }) => id);

  let sides = $state([
    { title: 'The party', order: lineUp('party') },
    { title: 'Foes', order: lineUp('foes') },
  ]);
  let left = $state<Record<string, boolean>>({});
  let opening = $state<'open' | Side>('open');
  let opener = $state<string>();
  let sneakers = $state<string[]>([]);
  let practice = $state(false);

  const fighters = $derived(
    sides.flatMap(({ order }) => order).flatMap((id) => (left[id] ? [] : (room.card(id) ?? []))),
  );
  const stealthy = $derived(fighters.filter((card) => card.side === opening));
  const sneaking = $derived(stealthy.filter(({ id }) => sneakers.includes(id)));
  const why = $derived.by(() => {
    if (!fighters.some((card) => card.side === 'party')) return 'It needs someone from the party';
    if (!fighters.some((card) => card.side === 'foes')) return 'It needs foes';
    return opening !== 'open' && sneaking.length === 0 ? 'Choose who sneaks' : null;
  });

  function open(how: 'open' | Side | undefined) {
    opening = how ?? 'open';
    sneakers = stealthy.map(({ id }) => id);
  }

  const commands = (): Command[] => [
    {
      do: 'start_fight',
      fighters: fighters.map(({ id }) => id),
      opener: opening === 'open' ? fighters.find(({ id }) => id === opener)?.id : null,
      sneakers: sneaking.map(({ id }) => id),
      practice,
    },
  ];
</script>

<CommandDialog title="Set up the fight" wide action="Start the fight" {why} {commands}>
  {#if room.catalog.uses_opener}
    <OneOf
      label="How it opens"
      options={[
        ['open', 'Face to face'],
        ['party', 'The party sneaks up'],
        ['foes', 'The foes sneak up'],
      ]}
      bind:value={() => opening, open}
    />
    {#if opening === 'open'}
      <NamedField label="Who attacks first" options={fighters} none="The first in the party" bind:value={opener} />
    {:else}
      <WhoField label="Who sneaks" among={stealthy} bind:chosen={sneakers} />
    {/if}
  {/if}
  <div class="grid">
    {#each sides as side (side.title)}
      <fieldset>
        <legend>{side.title}{room.catalog.uses_opener ? ', in order' : ''}</legend>
        {#each side.order.flatMap((id) => room.card(id) ?? []) as card (card.id)}
          <div class="row nowrap fighter">
            <label class="grow">
              <input type="checkbox" bind:checked={() => !left[card.id], (takesPart) => (left[card.id] = !takesPart)} />
              {card.name}
              {#if card.veil?.hidden}<span class="badge warn">Hidden</span>{/if}
            </label>
            {#if room.catalog.uses_opener}
              <MoveButtons {card} order={side.order} onmove={(order) => (side.order = order)} />
            {/if}
          </div>
        {:else}
          <p class="muted">Nobody yet. Add them at the table first.</p>
        {/each}
      </fieldset>
    {/each}
  </div>
  <Switch label="Practice" hint="It leaves no wounds, loot or penalties." bind:checked={practice} />
</CommandDialog>

<style>
  .grid {
    --column: 18rem;
    column-gap: var(--space-6);
  }

  .fighter {
    border-top: var(--hairline);
  }
</style>
