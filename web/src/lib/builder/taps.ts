import type { Build, BuildOption, BuildStep } from '$lib/api/types';

/** Picks or raises an option, or unpicks or lowers it. */
export interface Tap {
  step: string;
  option: string;
  by: 1 | -1;
}

/** `step` and `option` are the server's view of `build`. Nothing but the tapped option changes. */
export function afterTap(build: Build, step: BuildStep, option: BuildOption, by: Tap['by']): Build {
  const { id } = option.entry;
  const chosen = build[step.id] ?? [];
  if (step.kind === 'one') return { ...build, [step.id]: id };
  if (step.kind === 'many') {
    const others = (Array.isArray(chosen) ? chosen : []).filter((other) => other !== id);
    return { ...build, [step.id]: by > 0 ? [...others, id] : others };
  }
  const others = Object.entries(chosen).filter(([other]) => other !== id);
  const value = option.value + by;
  return { ...build, [step.id]: Object.fromEntries(value === 0 ? others : [...others, [id, value]]) };
}

/** The option's value once `taps`, which the server has yet to see, have gone through. */
export function valueAfter(taps: Tap[], step: BuildStep, option: BuildOption): number {
  return taps
    .filter((tap) => tap.step === step.id)
    .reduce((value, tap) => {
      const isThis = tap.option === option.entry.id;
      if (step.kind === 'one') return Number(isThis);
      return isThis ? Math.max(value + tap.by, 0) : value;
    }, option.value);
}
