<!-- An item with something of its own. -->
<script lang="ts">
  import type { PieceOrder } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field } from '$lib/ui';
  import EntryFinder from './EntryFinder.svelte';
  import ListField from './ListField.svelte';
  import NumberField from './NumberField.svelte';

  let { piece = $bindable() }: { piece: PieceOrder } = $props();

  const room = useRoom();
</script>

<EntryFinder label="What it really is" kind="item" chosen={piece.item} onpick={({ id }) => (piece.item = id)} />
{#if room.catalog.uses_workshop}
  <Field label="What it looks like" hint="With this, players have to identify it.">
    <input autocomplete="off" placeholder="A murky potion" bind:value={piece.guise} />
  </Field>
  <Field label="A name of its own"><input autocomplete="off" bind:value={piece.name} /></Field>
  <NumberField label="Upgrades" max={10} bind:value={() => piece.upgrades ?? 0, (it) => (piece.upgrades = it ?? 0)} />
  <ListField
    label="Add a hidden enchantment"
    kind="item"
    bind:ids={() => piece.enchantments ?? [], (ids) => (piece.enchantments = ids)}
  />
  <Field label="Facts to find out" hint="One to a line, the easiest first.">
    <textarea
      value={piece.lore?.join('\n')}
      onchange={({ currentTarget }) => (piece.lore = currentTarget.value.split('\n').filter((line) => line.trim()))}
    ></textarea>
  </Field>
  <NumberField
    label="Difficulty of its first secret"
    hint="Leave it empty for an ordinary one."
    bind:value={() => piece.difficulty ?? null, (it) => (piece.difficulty = it)}
  />
{/if}
<NumberField
  label="Days old"
  hint="For an ingredient that spoils."
  bind:value={() => piece.days_old ?? 0, (it) => (piece.days_old = it ?? 0)}
/>
