<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import NumberField from '../fields/NumberField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import CommandDialog from './CommandDialog.svelte';

  const room = useRoom();
  const { rests, graded_rests } = room.catalog;
  let kind = $state(rests[0]?.id);
  let quality = $state<number | null>(100);
  let price = $state<number | null>(0);
  const graded = $derived(graded_rests.some((id) => id === kind));
</script>

<CommandDialog
  title="The party rests"
  action="Rest"
  commands={() => [{ do: 'rest', kind, quality: graded ? quality : null, price: price ?? 0 }]}
>
  {#if rests.length > 1}<OneOf label="Kind" options={rests.map(({ id, name }) => [id, name])} bind:value={kind} />{/if}
  {#if graded}
    <NumberField label="How well, in percent" hint="100 is a safe bed." max={100} required bind:value={quality} />
  {/if}
  <NumberField label="Price" hint="Gold from each hero." bind:value={price} />
</CommandDialog>
