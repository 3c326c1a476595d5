import type { Pool } from '$lib/api/types';

/** The attributes that make a drawing of a pool readable without sight. */
export const meterOf = ({ name, left, most }: Pool) => ({
  role: 'meter',
  'aria-label': name,
  'aria-valuemin': 0,
  'aria-valuemax': most,
  'aria-valuenow': left,
  'aria-valuetext': `${left} of ${most}`,
});
