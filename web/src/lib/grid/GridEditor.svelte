<!-- The grid in the GM's hands: tokens go anywhere for free, and ground is painted by dragging. -->
<script lang="ts">
  import type { GridView, Ground, Square } from '$lib/api/types';
  import { tools } from '$lib/gm/tools.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Board from './Board.svelte';
  import { among, same, type Shade } from './squares';

  let { grid }: { grid: GridView } = $props();

  const BRUSHES: [Ground | undefined, string][] = [
    [undefined, 'Tokens'],
    ['difficult', 'Difficult'],
    ['blocked', 'Blocked'],
    ['open', 'Clear'],
  ];

  const room = useRoom();
  let brush = $state<Ground>();
  let lifted = $state<string>();
  /** Painted here, and not yet confirmed by the table. */
  let wet = $state.raw<Square[]>([]);
  let stroke: Square[] = [];

  const held = $derived(room.card(lifted));
  const heldAt = $derived(grid.tokens.find(({ who }) => who === lifted)?.at);
  const aside = $derived(
    room.table.cards.filter(({ id, presence }) => presence === 'present' && !grid.tokens.some(({ who }) => who === id)),
  );
  const shown = $derived.by(() => {
    const isWet = among(wet);
    const having = (ground: Ground, dry: Square[]) =>
      ground === brush ? [...dry, ...wet] : dry.filter((at) => !isWet(at));
    return { ...grid, difficult: having('difficult', grid.difficult), blocked: having('blocked', grid.blocked) };
  });
  const hint = $derived.by(() => {
    if (brush) return 'Drag over the squares.';
    return held ? `Pick a square for ${held.name}.` : 'Pick a token, then its new square.';
  });

  const shade = (at: Square): Shade | undefined =>
    same(at, heldAt) ? { look: 'chosen', words: 'picked up' } : undefined;

  function paint(at: Square) {
    if (stroke.some((other) => same(at, other))) return;
    stroke.push(at);
    wet = [...wet, at];
  }

  async function dry() {
    const squares = stroke;
    stroke = [];
    if (brush && squares.length > 0) await room.send({ do: 'paint_ground', squares, ground: brush });
    wet = wet.filter((at) => !squares.includes(at));
  }

  /** Picking a square again takes up the next token on it, if several share it. */
  function pick(at: Square) {
    const here = grid.tokens.filter((token) => same(token.at, at)).map(({ who }) => who);
    const taken = here.some((who) => room.card(who)?.life === 'standing');
    if (held && !taken && !same(at, heldAt)) void place(at);
    else lifted = here[here.indexOf(lifted ?? '') + 1];
  }

  async function place(at: Square | null) {
    const who = lifted;
    lifted = undefined;
    if (who) await room.send({ do: 'place', who, at });
  }
</script>

<div class="row small tools" role="group" aria-label="What to edit">
  {#each BRUSHES as [ground, label] (label)}
    <button aria-pressed={brush === ground} onclick={() => ([brush, lifted] = [ground, undefined])}>{label}</button>
  {/each}
  <button class="quiet" onclick={() => tools.open('grid')}>Size and picture…</button>
</div>
<Board grid={shown} {shade} {hint} onpick={pick} onstroke={brush && paint} onlift={dry}>
  {#if heldAt}<button onclick={() => place(null)}>Take off the grid</button>{/if}
</Board>
{#if !brush && aside.length > 0}
  <div class="row small tools" role="group" aria-label="Not on the grid">
    <span class="label">Not on the grid</span>
    {#each aside as { id, name } (id)}
      <button aria-pressed={id === lifted} onclick={() => (lifted = id === lifted ? undefined : id)}>{name}</button>
    {/each}
  </div>
{/if}

<style>
  .tools {
    gap: var(--space-1);
    padding: 0 var(--space-2) var(--space-2);
  }

  .tools button {
    padding-inline: var(--space-3);
  }

  .label {
    margin-right: var(--space-2);
  }
</style>
