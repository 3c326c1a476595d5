<script lang="ts">
  import type { Card, Command } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { untrack } from 'svelte';
  import NamedField from '../fields/NamedField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card: Card } = $props();

  const room = useRoom();
  const players = $derived(room.room.seats.filter((seat) => seat.role === 'player'));
  const seated = (seat: string | null | undefined) => players.find(({ id }) => id === seat)?.id;

  let presence = $state(untrack(() => card.presence));
  let player = $state(untrack(() => seated(card.player)));
  let standIn = $state(untrack(() => seated(card.stand_in)));

  function commands(): Command[] {
    const commands: Command[] = [];
    if (presence !== card.presence) commands.push({ do: 'set_presence', who: card.id, presence });
    if (player !== (card.player ?? undefined) || standIn !== (card.stand_in ?? undefined)) {
      commands.push({ do: 'assign', who: card.id, player, stand_in: standIn });
    }
    return commands;
  }
</script>

<CommandDialog title="Who plays {card.name}" action="Save" {commands}>
  <OneOf
    label="Presence"
    options={[
      ['present', 'Present'],
      ['away', 'Away'],
      ['retired', 'Retired'],
    ]}
    bind:value={presence}
  />
  {#if presence !== 'present'}<p class="small muted">They take no turns, are no target and get no rewards.</p>{/if}
  <NamedField label="Belongs to" options={players} none="The GM" bind:value={player} />
  <NamedField
    label="Played for now by"
    hint="For a night when their player cannot come. You can always act for them yourself."
    options={players.filter(({ id }) => id !== player)}
    none="Nobody else"
    bind:value={standIn}
  />
</CommandDialog>
