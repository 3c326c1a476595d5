<script lang="ts">
  import type { Card, Command } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { exportCharacter } from '$lib/transfer/files';
  import { Menu, type MenuItem } from '$lib/ui';
  import { tools, type Tool } from './tools.svelte';

  /** Shows nothing to a player. */
  let { card }: { card: Card } = $props();

  const room = useRoom();

  const items = $derived.by(() => {
    const who = card.id;
    const opens = (label: string, tool: Tool): MenuItem => ({ label, onselect: () => tools.open(tool, who) });
    const sends = (label: string, command: Command, danger = false): MenuItem => ({
      label,
      danger,
      onselect: () => void room.send(command),
    });
    const { fight } = room.table;
    const [standing, hero] = [card.life === 'standing', card.role === 'hero'];
    const waitsOutside = fight && !fight.order.includes(who) && card.side !== 'bystanders';
    return [
      !standing && opens('Revive…', 'revive'),
      card.life === 'fallen' && !fight && sends('Confirm the death', { do: 'confirm_death', who }, true),
      card.veil?.hidden &&
        sends('Reveal to the players', { do: 'set_veil', who, veil: { ...card.veil, hidden: false } }),
      waitsOutside && standing && card.presence === 'present' && sends('Join the fight', { do: 'join_fight', who }),
      opens('Wound…', 'wound'),
      opens('Heal…', 'heal'),
      opens('Add an effect…', 'effect'),
      opens('Ask for a roll…', 'ask'),
      opens('Improvise…', 'improvise'),
      hero && opens('Award…', 'award'),
      opens('Change gold…', 'gold'),
      !hero && opens('Hide or reveal…', 'veil'),
      opens('Player and presence…', 'player'),
      opens('Side and companion…', 'side'),
      opens('Rename…', 'rename'),
      !fight?.order.includes(who) && { label: 'Export', onselect: () => void exportCharacter(room.id, who, card.name) },
      sends('Remove from the table', { do: 'remove', who }, true),
    ].filter((item) => !!item);
  });
</script>

{#if room.isGm}<Menu label="Actions for {card.name}" {items} />{/if}
