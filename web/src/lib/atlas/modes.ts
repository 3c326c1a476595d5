import type { Mode } from '$lib/api/types';

export const MODES: Record<Mode, string> = {
  foot: 'On foot',
  mounted: 'Mounted',
  wagon: 'By wagon',
  ship: 'By ship',
  air: 'By air',
  magic: 'By magic',
};
