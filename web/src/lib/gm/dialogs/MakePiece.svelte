<script lang="ts">
  import type { PieceOrder } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import NamedField from '../fields/NamedField.svelte';
  import PieceFields from '../fields/PieceFields.svelte';
  import CommandDialog from './CommandDialog.svelte';

  const room = useRoom();
  let piece = $state<PieceOrder>({ item: '' });
  let who = $state<string | null>();
</script>

<CommandDialog
  title="A special item"
  action="Give it"
  why={piece.item ? null : 'Choose an item'}
  commands={() => [{ do: 'make_piece', piece, who }]}
>
  <PieceFields bind:piece />
  <NamedField label="Who gets it" options={room.table.cards} none="The party" bind:value={who} />
</CommandDialog>
