/** The GM's dialogs. */
export type Tool =
  | 'ask'
  | 'award'
  | 'campaign'
  | 'creatures'
  | 'effect'
  | 'end-fight'
  | 'gold'
  | 'heal'
  | 'improvise'
  | 'invite'
  | 'npc'
  | 'player'
  | 'rename'
  | 'rest'
  | 'revive'
  | 'see-as'
  | 'shortcuts'
  | 'side'
  | 'spoils'
  | 'start-fight'
  | 'time'
  | 'veil'
  | 'wound';

let current = $state.raw<{ tool: Tool; who?: string }>();

/** One dialog is open at a time. The campaign's shell shows it, so it outlives the button that opened it. */
export const tools = {
  get current() {
    return current;
  },
  open(tool: Tool, who?: string) {
    current = { tool, who };
  },
  close() {
    current = undefined;
  },
};
