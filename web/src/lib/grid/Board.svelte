<!-- The grid itself: ground, shading and tokens, with a line under it that says what is on a square. -->
<script lang="ts">
  import type { GridView, Square } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { untrack, type Snippet } from 'svelte';
  import BoardSquare from './BoardSquare.svelte';
  import { among, crossed, nameOf, same, type Shade } from './squares';
  import Tokens from './Tokens.svelte';

  interface Props {
    grid: GridView;
    shade?: (at: Square) => Shade | undefined;
    /** Outlined: picked, and not yet confirmed. */
    picked?: Square;
    /** The creature to keep in view. */
    follow?: string | null;
    /** Under the mouse or the keyboard's focus, or last tapped. */
    pointed?: Square;
    /** `sure` is false for a finger, which may have missed a small square. */
    onpick?: (at: Square, sure: boolean) => void;
    /** Makes a drag paint, and not scroll. It is told each square that is crossed, and then `onlift` is called. */
    onstroke?: (at: Square) => void;
    onlift?: () => void;
    /** Shown under the grid while no square is pointed at. */
    hint?: string;
    /** Buttons under the grid. */
    children?: Snippet;
  }

  let {
    grid,
    shade,
    picked,
    follow,
    pointed = $bindable(),
    onpick,
    onstroke,
    onlift,
    hint,
    children,
  }: Props = $props();

  /** In pixels. */
  const SMALLEST_SQUARE = 20;
  const TOUCH_SQUARE = 44;
  const LARGEST_SQUARE = 60;
  const STEPS: Record<string, [number, number]> = {
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    Home: [-Infinity, 0],
    End: [Infinity, 0],
  };

  const room = useRoom();
  const { width, height } = $derived(grid);
  const [difficult, blocked] = $derived([among(grid.difficult), among(grid.blocked)]);
  const followed = $derived(grid.tokens.find(({ who }) => who === follow)?.at);
  const followedName = $derived(followed && nameOf(followed));

  let roomAcross = $state(0);
  let windowHeight = $state(0);
  let zoomed = $state(false);
  let board = $state<HTMLElement>();
  let focused = $state.raw<Square>();
  let stroke: Square | undefined;
  let byFinger = false;

  const roomDown = $derived(windowHeight * 0.56);
  const fitted = $derived(Math.floor(Math.min(roomAcross / width, roomDown / height, LARGEST_SQUARE)));
  const side = $derived(Math.max(fitted, zoomed ? TOUCH_SQUARE : SMALLEST_SQUARE));
  const inside = ({ x, y }: Square) => ({
    x: Math.min(Math.max(x, 0), width - 1),
    y: Math.min(Math.max(y, 0), height - 1),
  });
  const tabStop = $derived(inside(focused ?? followed ?? { x: 0, y: 0 }));

  const standing = $derived.by(() => {
    const words: Record<string, string[]> = {};
    for (const { who, at } of grid.tokens) {
      const card = room.card(who);
      if (card) (words[nameOf(at)] ??= []).push(`${card.name} (${card.health.word.toLowerCase()})`);
    }
    return words;
  });

  const groundAt = (at: Square) => (blocked(at) ? 'blocked' : difficult(at) ? 'difficult' : undefined);

  function wordsFor(at: Square): string {
    const ground = groundAt(at);
    const words = [nameOf(at), ...(standing[nameOf(at)] ?? []), ground && `${ground} ground`, shade?.(at)?.words];
    return words.filter(Boolean).join(', ');
  }

  function squareUnder({ clientX, clientY }: MouseEvent): Square {
    const { left = 0, top = 0 } = board?.getBoundingClientRect() ?? {};
    return inside({ x: Math.floor((clientX - left) / side), y: Math.floor((clientY - top) / side) });
  }

  function onpointerdown(event: PointerEvent) {
    byFinger = event.pointerType !== 'mouse';
    if (!onstroke || event.button !== 0) return;
    board?.setPointerCapture(event.pointerId);
    stroke = squareUnder(event);
    onstroke(stroke);
  }

  function onpointermove(event: PointerEvent) {
    const at = squareUnder(event);
    if (event.pointerType === 'mouse' && !same(at, pointed)) pointed = at;
    if (!stroke) return;
    for (const each of crossed(stroke, at)) onstroke?.(each);
    stroke = at;
  }

  function lift() {
    stroke = undefined;
    onlift?.();
  }

  function press(at: Square, sure: boolean) {
    pointed = at;
    if (!onstroke) return onpick?.(at, sure);
    onstroke(at);
    lift();
  }

  function onkeydown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step) {
      const { x, y } = inside({ x: tabStop.x + step[0], y: tabStop.y + step[1] });
      (board?.children[y]?.children[x] as HTMLElement | undefined)?.focus();
    } else if (event.key === 'Enter' || event.key === ' ') {
      if (!event.repeat) press(tabStop, true);
    } else return;
    event.preventDefault();
  }

  /** Only when that token moves or the scale changes: other news must not scroll the grid. */
  function keepInView(frame: HTMLElement) {
    void followedName;
    const at = untrack(() => picked ?? followed);
    if (at) frame.scrollTo((at.x + 0.5) * side - frame.clientWidth / 2, (at.y + 0.5) * side - frame.clientHeight / 2);
  }
</script>

<svelte:window bind:innerHeight={windowHeight} />

<div class="whole" bind:clientWidth={roomAcross}>
  <div class="frame" style:max-height="{Math.ceil(roomDown)}px" {@attach keepInView}>
    <div
      class={['field', { pictured: room.backdropUrl }]}
      style:--side="{side}px"
      style:width="{width * side}px"
      style:background-image={room.backdropUrl && `url("${room.backdropUrl}")`}
    >
      <div
        class={['squares', { painting: onstroke }]}
        role="grid"
        aria-label="The grid"
        tabindex="-1"
        bind:this={board}
        {onkeydown}
        {onpointerdown}
        {onpointermove}
        onlostpointercapture={({ target }) => target === board && lift()}
        onpointerleave={({ pointerType }) => pointerType === 'mouse' && (pointed = undefined)}
      >
        {#each { length: height }, y (y)}
          <div role="row">
            {#each { length: width }, x (x)}
              {const at = { x, y }}
              <BoardSquare
                {at}
                words={wordsFor(at)}
                ground={groundAt(at)}
                shade={shade?.(at)}
                picked={same(at, picked)}
                tabStop={same(at, tabStop)}
                roomy={side >= 30}
                onfocus={() => (focused = pointed = at)}
                onclick={() => press(at, !byFinger)}
              />
            {/each}
          </div>
        {/each}
      </div>
      <Tokens tokens={grid.tokens} {side} />
    </div>
  </div>
  <div class="row tight nowrap caption">
    <p class={['grow', { muted: !pointed && !picked }]}>
      {const told = $derived(picked ?? pointed)}
      {told ? wordsFor(told) : (hint ?? 'A square is 5 ft.')}
    </p>
    {@render children?.()}
    {#if fitted < TOUCH_SQUARE}
      <button
        type="button"
        class="quiet icon"
        aria-label={zoomed ? 'Zoom out' : 'Zoom in'}
        onclick={() => (zoomed = !zoomed)}
      >
        {#if zoomed}<ZoomOut />{:else}<ZoomIn />{/if}
      </button>
    {/if}
  </div>
</div>

<style>
  .whole {
    min-width: 0;
  }

  .frame {
    width: fit-content;
    max-width: 100%;
    margin-inline: auto;
    overflow: auto;
    border-radius: 3px;
    outline: 1px solid var(--edge);
    scrollbar-width: thin;
  }

  .field {
    --line: color-mix(in srgb, var(--edge) 32%, transparent);
    position: relative;
    isolation: isolate;
    overflow: hidden;
    background: light-dark(#f1e7d0, #171922) 0 0 / 100% 100%;
    user-select: none;
    -webkit-user-select: none;
  }

  .pictured {
    --line: color-mix(in srgb, var(--ink) 30%, transparent);
  }

  /* Any picture is toned toward the page, so that shading and figures can be read on it. */
  .pictured .squares {
    background: color-mix(in srgb, var(--paper) 30%, transparent);
  }

  .squares {
    outline: none;
    touch-action: manipulation;
    -webkit-tap-highlight-color: transparent;
  }

  .painting {
    cursor: crosshair;
    touch-action: none;
  }

  [role='row'] {
    display: flex;
  }

  .caption {
    min-height: 3.25rem;
    padding-inline: var(--caption-inset, 0);
    font-size: var(--text-s);
    line-height: 1.2;
  }

  .caption > :global(button) {
    flex: none;
  }
</style>
