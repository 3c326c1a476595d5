<!-- A new place, or changes to one. -->
<script lang="ts">
  import type { Place } from '$lib/api/types';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { Field, Switch } from '$lib/ui';
  import { untrack } from 'svelte';

  interface Props {
    place?: Place | null;
    regions: string[];
    /** The party goes there too. */
    go?: boolean;
    onclose: () => void;
  }

  let { place, regions, go = false, onclose }: Props = $props();

  const id = $props.id();
  let draft = $state(
    untrack(() => ({ name: '', text: '', notes: '', bank: false, ...place, lodging: place?.lodging ?? null })),
  );
</script>

<CommandDialog
  title={place ? `Change ${place.name}` : 'A new place'}
  verb={go ? 'Go there' : 'Save'}
  command={{ do: 'set_place', place: draft, go }}
  other={place ? { verb: 'Remove it', command: { do: 'remove_place', place: place.id } } : undefined}
  {onclose}
>
  <Field label="Name"><input required autocomplete="off" bind:value={draft.name} /></Field>
  <Field label="What the players see"><textarea bind:value={draft.text}></textarea></Field>
  <Field label="Notes for you alone"><textarea bind:value={draft.notes}></textarea></Field>
  <Field label="Region" hint="An economic event can be kept to one region.">
    <input list={id} autocomplete="off" bind:value={draft.region} />
  </Field>
  <datalist {id}>
    {#each regions as region (region)}<option value={region}></option>{/each}
  </datalist>
  <NumberField label="Price of a bed" hint="Leave it empty where there are none." bind:value={draft.lodging} />
  <Switch label="It has a bank" bind:checked={draft.bank} />
</CommandDialog>
