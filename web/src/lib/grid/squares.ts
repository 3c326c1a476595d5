import type { Patch, Square } from '$lib/api/types';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export const columnName = (x: number) =>
  LETTERS.charAt(Math.floor(x / LETTERS.length) - 1) + LETTERS.charAt(x % LETTERS.length);

/** "F4", as one would call it across the table. It is also a square's key. */
export const nameOf = ({ x, y }: Square) => `${columnName(x)}${y + 1}`;

export const same = (one?: Square | null, other?: Square | null) =>
  !!one && !!other && one.x === other.x && one.y === other.y;

export const within = ({ x, y }: Square, { top_left, bottom_right }: Patch) =>
  x >= top_left.x && x <= bottom_right.x && y >= top_left.y && y <= bottom_right.y;

/** A quick test for being one of these squares. */
export function among(squares: Square[]): (at: Square) => boolean {
  const names = new Set(squares.map(nameOf));
  return (at) => names.has(nameOf(at));
}

/** The squares that a straight drag crosses, without its first. */
export function crossed(from: Square, to: Square): Square[] {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (start: number, end: number, step: number) => Math.round(start + ((end - start) * (step + 1)) / length);
  return Array.from({ length }, (_, step) => ({ x: along(from.x, to.x, step), y: along(from.y, to.y, step) }));
}

/** How one square is shaded. */
export interface Shade {
  look: 'walk' | 'provokes' | 'range' | 'area' | 'target' | 'chosen';
  /** What the shading means, for those who do not see it. */
  words: string;
  /** Written in the square. */
  figure?: number;
}
