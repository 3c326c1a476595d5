import type { Build, BuildOption, BuildStep } from '$lib/api/types';

/** Gives an option one of its step's numbers, or with 0 takes its number back. */
export interface Dealt {
  step: string;
  option: string;
  value: number;
}

/** The step's numbers that no option has yet. */
export function undealt({ deal, options }: BuildStep): number[] {
  return options.reduce((left, { value }) => left.filter((_, index) => index !== left.indexOf(value)), deal);
}

/** Who would have to give this number up, for `option` to have it. */
export function holderOf(step: BuildStep, option: BuildOption, value: number): BuildOption | undefined {
  if (value === 0 || value === option.value || undealt(step).includes(value)) return undefined;
  return step.options.find((other) => other.value === value);
}

/** Whoever gives the number up gets the option's old one in exchange. */
export function afterDeal(build: Build, step: BuildStep, option: BuildOption, value: number): Build {
  const holder = holderOf(step, option, value);
  const valueOf = (each: BuildOption) => (each === option ? value : each === holder ? option.value : each.value);
  const dealt = step.options.filter(valueOf).map((each) => [each.entry.id, valueOf(each)]);
  return { ...build, [step.id]: Object.fromEntries(dealt) };
}
