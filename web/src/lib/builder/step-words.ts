import type { Budget, BuildStep } from '$lib/api/types';
import { undealt } from './deal';

/** "Stat points: 4 left". The unit is a plural, so it cannot follow the number. */
export function budgetWords({ unit, left }: Budget): string {
  return `${unit.charAt(0).toUpperCase()}${unit.slice(1)}: ${leftWords(left)}`;
}

export function leftWords(left: number): string {
  return left < 0 ? `${-left} too many` : `${left} left`;
}

/** What is chosen in a step, by name. Numbers that are only partly dealt are no choice yet. */
export function chosenWords(step: BuildStep): string {
  if (undealt(step).length > 0) return '';
  return step.options
    .filter(({ value }) => value > 0)
    .map(({ entry, value }) => (step.kind === 'points' || step.kind === 'deal' ? `${entry.name} ${value}` : entry.name))
    .join(', ');
}
