<script lang="ts">
  import type { Mode, Place, Road } from '$lib/api/types';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { untrack } from 'svelte';
  import { MODES } from './modes';

  let { from, road, places, onclose }: { from: Place; road?: Road; places: Place[]; onclose: () => void } = $props();

  const room = useRoom();
  const old = untrack(() => road?.order);
  let to = $state<string | null | undefined>(untrack(() => (old?.from === from.id ? old.to : old?.from)));
  let table = $state(old?.table);
  let ways = $state(
    (Object.keys(MODES) as Mode[]).map((mode) => {
      const way = old?.ways.find((it) => it.mode === mode);
      return { mode, days: way?.days ?? null, fare: way?.fare ?? null };
    }),
  );
  const taken = $derived(ways.flatMap(({ days, ...way }) => (days === null ? [] : [{ ...way, days }])));
</script>

<CommandDialog
  title="A road from {from.name}"
  description="Give the days for each way that it can be taken. A fare buys a seat and meals for a party with no mounts or vehicle."
  verb="Save"
  why={taken.length > 0 ? null : 'Give the days for at least one way'}
  command={{ do: 'set_road', road: { id: road?.id, from: from.id, to: to ?? '', ways: taken, table } }}
  other={road && { verb: 'Remove it', command: { do: 'remove_road', road: road.id } }}
  {onclose}
>
  <NamedField label="To" options={places.filter(({ id }) => id !== from.id)} bind:value={to} />
  <NamedField
    label="What may happen each day"
    options={room.catalog.entries.filter(({ kind }) => kind === 'encounter_table')}
    none="Nothing"
    bind:value={table}
  />
  <div class="ways">
    {#each ways as way (way.mode)}
      <NumberField label="Days {MODES[way.mode].toLowerCase()}" max={365} bind:value={way.days} />
      <NumberField label="Fare {MODES[way.mode].toLowerCase()}" bind:value={way.fare} />
    {/each}
  </div>
</CommandDialog>

<style>
  .ways {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-2) var(--space-3);
  }
</style>
