<!-- Lays an offer's area on the grid, and shows whom it would catch. -->
<script lang="ts">
  import type { Aiming, GridView, Offer, Square } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { listed } from '$lib/room/words';
  import { Button, Dialog } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import Board from './Board.svelte';
  import { reachOf, userOf } from './reach';
  import { among, same, type Shade } from './squares';

  interface Props {
    grid: GridView;
    offer: Offer;
    aiming: Aiming;
    onpick: (at: Square) => void;
    onclose: () => void;
    /** Goes above the grid. */
    children: Snippet;
  }

  let { grid, offer, aiming, onpick, onclose, children }: Props = $props();

  const room = useRoom();
  const reaches = $derived(reachOf(offer, room.table));
  const footprints = $derived(
    aiming.kind === 'fixed' ? aiming.footprints.map(({ at, covers }) => ({ at, covers: among(covers) })) : [],
  );
  const only = $derived(footprints.length === 1 ? footprints[0]?.at : undefined);

  let tapped = $state.raw<Square>();
  let pointed = $state.raw<Square>();
  const picked = $derived(only ?? (tapped && aimFor(tapped)));
  const laid = $derived(picked ?? (pointed && aimFor(pointed)));

  /** A cone or line is picked by any square of it. Where two overlap, the one that points more nearly there wins. */
  function aimFor(square: Square): Square | undefined {
    if (aiming.kind === 'spot') return reaches(square) ? square : undefined;
    const user = grid.tokens.find(({ who }) => who === userOf(offer))?.at ?? square;
    const bearing = ({ x, y }: Square) => Math.atan2(y - user.y, x - user.x);
    const nearness = (at: Square) => Math.cos(bearing(at) - bearing(square));
    const fitting = footprints.filter(({ at, covers }) => same(at, square) || covers(square));
    return fitting.toSorted((a, b) => nearness(b.at) - nearness(a.at))[0]?.at;
  }

  function covered(square: Square): boolean {
    if (!laid) return false;
    if (aiming.kind === 'fixed') return footprints.some(({ at, covers }) => same(at, laid) && covers(square));
    return Math.max(Math.abs(square.x - laid.x), Math.abs(square.y - laid.y)) <= aiming.spread;
  }

  function shade(at: Square): Shade | undefined {
    if (covered(at)) return { look: 'area', words: 'in the area' };
    return aimFor(at) && { look: 'range', words: 'in range' };
  }

  const caught = $derived(
    grid.tokens
      .filter(({ at }) => covered(at))
      .flatMap(({ who }) => room.card(who) ?? [])
      .filter(({ life }) => life !== 'dead'),
  );
  const request = $derived(
    only ? 'This is what it covers.' : aiming.kind === 'spot' ? 'Pick a square.' : 'Pick a direction.',
  );

  function pick(at: Square) {
    if (picked && same(at, tapped)) onpick(picked);
    else if (aimFor(at)) tapped = at;
  }
</script>

<Dialog open wide title={offer.label} description={request} {onclose}>
  {@render children()}
  <Board {grid} {shade} picked={only ? undefined : tapped} follow={userOf(offer)} bind:pointed onpick={pick} />
  {#snippet footer()}
    <p class="grow small" role="status">
      {#if laid}<b>In the area:</b> {listed(caught.map(({ name }) => name)) || 'nobody'}{/if}
    </p>
    <Button class="primary" why={picked ? null : 'Aim it first'} onclick={() => picked && onpick(picked)}>
      Confirm
    </Button>
  {/snippet}
</Dialog>

<style>
  p {
    align-self: center;
    line-height: 1.25;
  }
</style>
