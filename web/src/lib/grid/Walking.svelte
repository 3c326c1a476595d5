<!-- The grid in play: whoever runs the acting creature, or outside a fight a player, taps a square to go there. -->
<script lang="ts">
  import type { GridView, Square } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Board from './Board.svelte';
  import { among, nameOf, same, type Shade } from './squares';

  let { grid }: { grid: GridView } = $props();

  const room = useRoom();
  const { fight, turn } = $derived(room.table);
  const own = $derived(room.heroes.find(({ id }) => grid.tokens.some(({ who }) => who === id))?.id);
  const walker = $derived(fight ? turn?.who : own);
  const ways = $derived(Object.fromEntries(turn?.movement?.destinations.map((way) => [nameOf(way.at), way]) ?? []));
  const taken = $derived(among([...grid.blocked, ...grid.tokens.map(({ at }) => at)]));
  const canGo = (at: Square) => !!walker && (fight ? nameOf(at) in ways : !taken(at));

  let tapped = $state.raw<{ who?: string; at: Square }>();
  const picked = $derived(tapped && tapped.who === walker && canGo(tapped.at) ? tapped.at : undefined);
  const risky = (at: Square) => !!ways[nameOf(at)]?.provokes;
  let busy = false;

  const hint = $derived.by(() => {
    const all = Object.values(ways);
    if (all.some((way) => way.provokes)) return 'Pick a square. A folded corner may draw an attack.';
    if (all.length === 0 && turn?.movement?.trades.some(({ barred }) => !barred))
      return 'To move, trade an action below.';
    return all.length > 0 || (walker && !fight) ? 'Pick a square to go there.' : undefined;
  });

  function shade(at: Square): Shade | undefined {
    const way = ways[nameOf(at)];
    if (!way) return undefined;
    const words = `${way.feet} ft away${way.provokes ? ', may draw an attack' : ''}`;
    return { look: way.provokes ? 'provokes' : 'walk', words, figure: way.feet };
  }

  function pick(at: Square, sure: boolean) {
    if (canGo(at) && (same(at, picked) || (sure && !risky(at)))) void go(at);
    else tapped = { who: walker, at };
  }

  async function go(to: Square) {
    if (busy || !walker) return;
    busy = true;
    await room.send({ do: 'move', who: walker, to });
    tapped = undefined;
    busy = false;
  }
</script>

<Board {grid} {shade} {picked} {hint} follow={walker ?? fight?.acting} onpick={pick}>
  {#if picked}
    <button class={['primary', { danger: risky(picked) }]} onclick={() => go(picked)}>
      {risky(picked) ? 'Risk it' : 'Go there'}
    </button>
  {/if}
</Board>
<p class="sr-only" role="status">
  {picked && risky(picked) ? `Going to ${nameOf(picked)} may draw an attack. Pick it again to go.` : ''}
</p>
