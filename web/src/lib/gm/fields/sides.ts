import type { Side } from '$lib/api/types';

export const SIDES: [Side, string][] = [
  ['foes', 'Foes'],
  ['party', 'With the party'],
  ['bystanders', 'Bystanders'],
];
