<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import AddCreatures from './dialogs/AddCreatures.svelte';
  import AddEffect from './dialogs/AddEffect.svelte';
  import AskForRoll from './dialogs/AskForRoll.svelte';
  import Award from './dialogs/Award.svelte';
  import ChangeGold from './dialogs/ChangeGold.svelte';
  import EndFight from './dialogs/EndFight.svelte';
  import Expose from './dialogs/Expose.svelte';
  import GridSettings from './dialogs/GridSettings.svelte';
  import Invite from './dialogs/Invite.svelte';
  import LayTrap from './dialogs/LayTrap.svelte';
  import MakeNpc from './dialogs/MakeNpc.svelte';
  import MakePiece from './dialogs/MakePiece.svelte';
  import PassTime from './dialogs/PassTime.svelte';
  import Rename from './dialogs/Rename.svelte';
  import Rest from './dialogs/Rest.svelte';
  import Revive from './dialogs/Revive.svelte';
  import Ruling from './dialogs/Ruling.svelte';
  import SeeAs from './dialogs/SeeAs.svelte';
  import SetPlayer from './dialogs/SetPlayer.svelte';
  import SetSide from './dialogs/SetSide.svelte';
  import SetVeil from './dialogs/SetVeil.svelte';
  import Shortcuts from './dialogs/Shortcuts.svelte';
  import StartFight from './dialogs/StartFight.svelte';
  import WoundOrHeal from './dialogs/WoundOrHeal.svelte';
  import { tools } from './tools.svelte';

  const room = useRoom();
  const tool = $derived(tools.current?.tool);
  const card = $derived(room.card(tools.current?.about));
  const question = $derived(room.table.questions.find(({ id }) => id === tools.current?.about));
  const { spoils, grid } = $derived(room.table);
</script>

{#key tools.current}
  {#if tool === 'ask'}<AskForRoll {card} />
  {:else if tool === 'award'}<Award {card} />
  {:else if tool === 'spoils' && spoils}<Award {spoils} />
  {:else if tool === 'creatures'}<AddCreatures />
  {:else if tool === 'effect'}<AddEffect {card} />
  {:else if tool === 'end-fight'}<EndFight />
  {:else if tool === 'wound' || tool === 'heal'}<WoundOrHeal {card} does={tool} />
  {:else if tool === 'grid' && grid}<GridSettings {grid} />
  {:else if tool === 'invite'}<Invite />
  {:else if tool === 'new-item' || tool === 'new-creature'}
    {#await import('$lib/library/EntryDialog.svelte') then dialog}
      <dialog.default subject={{ section: tool === 'new-item' ? 'item' : 'creature' }} onclose={tools.close} />
    {/await}
  {:else if tool === 'npc'}<MakeNpc />
  {:else if tool === 'piece'}<MakePiece />
  {:else if tool === 'trap'}<LayTrap />
  {:else if tool === 'disease'}<Expose {card} />
  {:else if tool === 'rest'}<Rest />
  {:else if tool === 'ruling' && question}<Ruling {question} />
  {:else if tool === 'see-as'}<SeeAs />
  {:else if tool === 'shortcuts'}<Shortcuts />
  {:else if tool === 'start-fight'}<StartFight />
  {:else if tool === 'time'}<PassTime />
  {:else if card}
    {#if tool === 'gold'}<ChangeGold {card} />
    {:else if tool === 'improvise'}<Ruling {card} />
    {:else if tool === 'player'}<SetPlayer {card} />
    {:else if tool === 'rename'}<Rename {card} />
    {:else if tool === 'revive'}<Revive {card} />
    {:else if tool === 'side'}<SetSide {card} />
    {:else if tool === 'veil'}<SetVeil {card} />
    {/if}
  {/if}
{/key}
