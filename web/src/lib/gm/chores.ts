import { goto } from '$app/navigation';
import type { LiveRoom } from '$lib/room/room.svelte';
import type { MenuItem } from '$lib/ui';
import { tools, type Tool } from './tools.svelte';

export interface Chore extends MenuItem {
  tool?: Tool;
}

/** What the GM can do at the table as a whole, for the toolbar's menu and for search. */
export function choresOf(room: LiveRoom): Chore[] {
  const opens = (label: string, tool: Tool, why?: string): Chore => ({
    label,
    tool,
    why,
    onselect: () => tools.open(tool),
  });
  const fighting = room.table.fight ? 'The fight has to end first' : undefined;
  return [
    room.table.fight ? opens('End the fight…', 'end-fight') : opens('Set up a fight…', 'start-fight'),
    opens('Add creatures…', 'creatures'),
    opens('Ask for a roll…', 'ask'),
    opens('Wound…', 'wound'),
    opens('Heal…', 'heal'),
    opens('Add an effect…', 'effect'),
    opens('Award…', 'award'),
    opens('Rest…', 'rest', fighting),
    opens('Pass time…', 'time', fighting),
    opens('Make an NPC…', 'npc'),
    opens('Invent an item…', 'new-item'),
    opens('Invent a creature…', 'new-creature'),
    opens('Lay a trap…', 'trap'),
    opens('Expose to a disease…', 'disease'),
    opens('Give a special item…', 'piece'),
    { label: 'Add a hero with no phone', onselect: () => void goto(`/c/${room.id}/pick`) },
    { label: 'Import a character', onselect: () => void goto(`/c/${room.id}/pick`) },
    opens('Invite players…', 'invite'),
    opens('See it as a player does…', 'see-as'),
    { label: 'Open the shared screen', onselect: () => void window.open(`/c/${room.id}/screen`) },
    opens('Keyboard shortcuts', 'shortcuts'),
  ];
}
