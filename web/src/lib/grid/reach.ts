import type { Offer, Square, TableView } from '$lib/api/types';
import { among, within } from './squares';

/** Whose offer it is. */
export const userOf = ({ command }: Offer) => (command.do === 'act' ? command.who : undefined);

/** A test for the squares that an offer reaches: those in its range that are not out of sight. */
export function reachOf(offer: Offer, { turn }: TableView): (at: Square) => boolean {
  const unseen = among((turn?.who === userOf(offer) && turn?.movement?.out_of_sight) || []);
  return (at) => !!offer.range && within(at, offer.range) && !unseen(at);
}
