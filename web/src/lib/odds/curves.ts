import type { DiceOdds } from '$lib/api/types';
import type { Series } from '$lib/ui';

export type Reading = 'chance' | 'at_least' | 'at_most';

/** With more totals than this, each point stands for a range of them. */
const MOST_POINTS = 120;
/** A chart of more totals than this leaves out the tails that are too thin to see. */
const MOST_UNTRIMMED = 40;
const TAIL = 0.0005;

export interface Curves {
  series: Series[];
  /** How many totals each point stands for. */
  width: number;
  trimmed: boolean;
}

/** What the server's odds say of the totals from `low` to `high`. */
export function read({ outcomes }: DiceOdds, reading: Reading, low: number, high = low): number {
  if (reading === 'at_least') return outcomes.find(({ value }) => value >= low)?.at_least ?? 0;
  if (reading === 'at_most') return outcomes.findLast(({ value }) => value <= low)?.at_most ?? 0;
  return outcomes.reduce((sum, { value, chance }) => (value >= low && value <= high ? sum + chance : sum), 0);
}

function ends(rolls: DiceOdds[], tail: number): [number, number] {
  const lows = rolls.map(({ outcomes }) => outcomes.find(({ at_most }) => at_most >= tail)?.value ?? 0);
  const highs = rolls.map(({ outcomes }) => outcomes.findLast(({ at_least }) => at_least >= tail)?.value ?? 0);
  return [Math.min(...lows), Math.max(...highs)];
}

/** Every roll over the same totals, so that they can be compared. */
export function curves(rolls: DiceOdds[], reading: Reading): Curves {
  const [least, most] = ends(rolls, 0);
  const [low, high] = most - least < MOST_UNTRIMMED ? [least, most] : ends(rolls, TAIL);
  const width = Math.ceil((high - low + 1) / MOST_POINTS);
  const xs = Array.from({ length: Math.floor((high - low) / width) + 1 }, (_, index) => low + index * width);
  const series = rolls.map((odds) => ({
    name: odds.expression,
    points: xs.map((x) => ({ x, y: read(odds, reading, x, x + width - 1) })),
  }));
  return { series, width, trimmed: low > least || high < most };
}
