import { goto } from '$app/navigation';
import type { Command, EntryCard } from '$lib/api/types';
import { choresOf } from '$lib/gm/chores';
import { libraryPages } from '$lib/library/pages';
import type { LiveRoom } from '$lib/room/room.svelte';
import { pagesOf } from '$lib/shell/pages';
import { theme } from '$lib/ui/theme.svelte';

/** Choosing one runs something, shows an entry or rolls. */
export type Result = { name: string; caption: string } & (
  { run: () => void } | { entry: EntryCard } | { roll: Command }
);

/** Whether it is dice notation is the server's to say. This only decides whether to offer the roll. */
export function rollsFor(query: string, room: LiveRoom): Result[] {
  const dice = query.trim().replace(/^(\/r(oll)?|roll)\s+/i, '');
  if (!/(^|[^\p{L}])d(\d|%|f\b)/iu.test(dice)) return [];
  const open: Result = { name: `Roll ${dice}`, caption: 'Dice', roll: { do: 'roll', dice } };
  const secret: Result = { name: `Roll ${dice} in secret`, caption: 'Dice', roll: { do: 'roll', dice, secret: true } };
  const run = () => void goto(`/c/${room.id}/odds?dice=${encodeURIComponent(dice)}`);
  return [open, ...(room.isGm ? [secret] : []), { name: `Odds of ${dice}`, caption: 'Dice', run }];
}

/** Everything that changes as the game goes on, or differs by viewer. */
export function tableResults(room: LiveRoom): Result[] {
  const { undo, redo, real_dice, cards } = room.table;
  const front = `/c/${room.id}`;
  const link = (name: string, caption: string, href: string): Result => ({ name, caption, run: () => void goto(href) });
  const command = (name: string, run: () => void): Result => ({ name, caption: 'Command', run });
  const [hero] = room.heroes;
  const tests = (who: string) =>
    room.catalog.tests.map(({ id, name }): Result => ({
      name: `Roll ${name}`,
      caption: 'Dice',
      roll: { do: 'check', who, test: id },
    }));
  return [
    ...pagesOf(room).map(({ label, href }) => link(label, 'Page', href)),
    ...libraryPages(room).map(({ label, href }) => link(label, 'Library', href)),
    ...cards.map(({ id, name, facts, has_sheet }) =>
      link(name, facts.summary || 'Character', has_sheet ? `${front}/sheet/${id}` : `${front}/party`),
    ),
    ...(room.isGm ? choresOf(room).filter(({ why }) => !why) : []).map((it) => command(it.label, it.onselect)),
    ...(undo ? [command(`Undo: ${undo.title}`, () => void room.undo(undo))] : []),
    ...(redo ? [command(`Redo: ${redo.title}`, () => void room.redo(redo))] : []),
    command(real_dice ? 'Stop using real dice' : 'Use real dice', () => void room.setRealDice(!real_dice)),
    command(`Switch to the ${theme.other} theme`, theme.toggle),
    link('Home', 'Page', '/'),
    ...(hero ? tests(hero.id) : []),
  ];
}
