import type { Chance, Danger, Mean, Report, Strength } from '$lib/api/types';
import { percent } from '$lib/ui/plot';

export const AS_WRITTEN: Strength = { health: 100, power: 100 };

/** A tone is the name of both a class and a colour. */
export const TONES: Record<Danger, 'good' | 'accent' | 'warn' | 'danger'> = {
  trivial: 'good',
  easy: 'good',
  fair: 'accent',
  hard: 'warn',
  deadly: 'danger',
  hopeless: 'danger',
  stalemate: 'warn',
  unreached: 'danger',
};

export const amount = (number: number, places = 1) => number.toLocaleString('en-GB', { maximumFractionDigits: places });

/** Leaves out what is so rare that it would be written as 0. */
export const worthTelling = ({ per_fight }: { per_fight: number }) => per_fight >= 0.05;

export const counted = (number: number, noun: string) => `${amount(number)} ${noun}${number === 1 ? '' : 's'}`;

export const chanceRange = ({ low, high }: Chance) => `${percent(low)} to ${percent(high)}`;

/** Rounded outward, so that a narrow interval is not shown as none at all. */
export function meanRange({ low, high }: Mean, places: number): string {
  const scale = 10 ** places;
  return `${amount(Math.floor(low * scale) / scale, places)} to ${amount(Math.ceil(high * scale) / scale, places)}`;
}

/** How far its interval reaches, where that is a point or more: "± 3". */
export function margin({ chance, low, high }: Chance): string {
  const points = Math.round(100 * Math.max(chance - low, high - chance));
  return points > 0 ? `± ${points}` : '';
}

export function lengthOf({ rounds: { short, long } }: Report): string {
  return short === long ? counted(long, 'round') : `${short} to ${long} rounds`;
}
