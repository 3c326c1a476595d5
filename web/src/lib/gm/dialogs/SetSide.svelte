<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { untrack } from 'svelte';
  import NamedField from '../fields/NamedField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import { SIDES } from '../fields/sides';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card: Card } = $props();

  const room = useRoom();
  let side = $state(untrack(() => card.side));
  let leader = $state(untrack(() => card.leader));
  const leaders = $derived(room.table.cards.filter((it) => it.side === side && !it.leader && it.id !== card.id));
</script>

<CommandDialog
  title="{card.name}’s side"
  action="Save"
  commands={() => [{ do: 'set_side', who: card.id, side, leader }]}
>
  <OneOf label="Side" options={SIDES} bind:value={() => side, (next) => ([side, leader] = [next ?? side, null])} />
  {#if card.role !== 'hero'}
    <NamedField
      label="Companion of"
      hint="A companion acts right after its owner, and their player runs it."
      options={leaders}
      none="Nobody"
      bind:value={leader}
    />
  {/if}
</CommandDialog>
