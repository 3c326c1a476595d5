export interface Point {
  /** A whole number. */
  x: number;
  y: number;
}

export interface Series {
  name: string;
  /** From left to right. */
  points: readonly Point[];
}

/** Rounding never makes the possible look impossible, nor the likely certain. */
export function percent(chance: number, decimals = 1): string {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? '0%' : '100%';
  const [rounded, least] = [Number((chance * 100).toFixed(decimals)), 10 ** -decimals];
  if (rounded === 0) return `<${least.toFixed(decimals)}%`;
  return rounded === 100 ? `>${(100 - least).toFixed(decimals)}%` : `${rounded}%`;
}

/** The least of 1, 2 and 5 times a power of ten that crosses `span` in at most `steps` steps. */
export function roundStep(span: number, steps: number): number {
  const least = span / Math.max(steps, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
}

/** The multiples of `step` from `low` to `high`. */
export function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

export const seriesColour = (index: number) => `var(--series-${(index % 4) + 1})`;

/** Lines differ in more than colour. */
export const seriesDashes = (index: number) => ['none', '7 4', '2 4', '9 4 2 4'][index % 4];
