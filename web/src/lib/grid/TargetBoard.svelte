<!-- An offer's reach on the grid, where its targets can be picked too. -->
<script lang="ts">
  import type { Candidate, GridView, Offer, Square } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Board from './Board.svelte';
  import { reachOf, userOf } from './reach';
  import { same, type Shade } from './squares';

  interface Props {
    grid: GridView;
    offer: Offer;
    candidates: Candidate[];
    picks: string[];
    ontap: (who: string) => void;
  }

  let { grid, offer, candidates, picks, ontap }: Props = $props();

  const room = useRoom();
  const reaches = $derived(reachOf(offer, room.table));
  const targets = $derived(
    candidates
      .flatMap(({ id }) => grid.tokens.find(({ who }) => who === id) ?? [])
      // On a shared square, the token on top is the one on its feet.
      .toSorted(
        (a, b) => Number(room.card(b.who)?.life === 'standing') - Number(room.card(a.who)?.life === 'standing'),
      ),
  );
  const targetAt = (at: Square) => targets.find((token) => same(token.at, at))?.who;

  function shade(at: Square): Shade | undefined {
    const who = targetAt(at);
    if (who) return picks.includes(who) ? { look: 'chosen', words: 'chosen' } : { look: 'target', words: 'a target' };
    return reaches(at) ? { look: 'range', words: 'in range' } : undefined;
  }

  function pick(at: Square) {
    const who = targetAt(at);
    if (who) ontap(who);
  }
</script>

<Board {grid} {shade} follow={userOf(offer)} hint="Pick from the grid or the list." onpick={pick} />
