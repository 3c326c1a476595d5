/** The GM's dialogs. */
export type Tool =
  | 'ask'
  | 'award'
  | 'creatures'
  | 'disease'
  | 'effect'
  | 'end-fight'
  | 'gold'
  | 'grid'
  | 'heal'
  | 'improvise'
  | 'invite'
  | 'new-creature'
  | 'new-item'
  | 'npc'
  | 'piece'
  | 'player'
  | 'rename'
  | 'rest'
  | 'revive'
  | 'ruling'
  | 'see-as'
  | 'shortcuts'
  | 'side'
  | 'spoils'
  | 'start-fight'
  | 'time'
  | 'trap'
  | 'veil'
  | 'wound';

let current = $state.raw<{ tool: Tool; about?: string }>();

/** One dialog is open at a time. The campaign's shell shows it, so it outlives the button that opened it. */
export const tools = {
  get current() {
    return current;
  },
  /** `about` is a creature or, for a ruling, its question. */
  open(tool: Tool, about?: string) {
    current = { tool, about };
  },
  close() {
    current = undefined;
  },
};
