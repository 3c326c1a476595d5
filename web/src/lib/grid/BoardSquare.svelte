<script lang="ts">
  import type { Square } from '$lib/api/types';
  import { columnName, type Shade } from './squares';

  interface Props {
    at: Square;
    words: string;
    ground?: 'difficult' | 'blocked';
    shade?: Shade;
    picked: boolean;
    tabStop: boolean;
    /** Large enough to name its row or column. */
    roomy: boolean;
    onfocus: () => void;
    onclick: () => void;
  }

  let { at, words, ground, shade, picked, tabStop, roomy, onfocus, onclick }: Props = $props();

  const edge = $derived(`${at.y === 0 ? columnName(at.x) : ''}${at.x === 0 ? at.y + 1 : ''}`);
</script>

<!-- svelte-ignore a11y_click_events_have_key_events (the board takes the keys for all its squares) -->
<div
  role="gridcell"
  class={[ground, shade?.look, { shaded: shade }]}
  tabindex={tabStop ? 0 : -1}
  aria-label={words}
  aria-selected={picked || undefined}
  data-edge={(roomy && edge) || undefined}
  data-figure={shade?.figure}
  {onfocus}
  {onclick}
></div>

<style>
  div {
    position: relative;
    flex: none;
    width: var(--side);
    height: var(--side);
    box-shadow: inset -1px -1px 0 var(--line);
    outline-offset: -2px;
  }

  [data-edge]::before {
    content: attr(data-edge);
    position: absolute;
    inset: 1px auto auto 3px;
    color: var(--muted);
    font-size: 0.625rem;
    line-height: 1.1;
  }

  .difficult {
    --tuft: light-dark(#8a7440, #8f8660);
    background-image:
      radial-gradient(circle at 25% 25%, var(--tuft) 0 1px, transparent 1.6px),
      radial-gradient(circle at 75% 75%, var(--tuft) 0 1px, transparent 1.6px);
    background-color: color-mix(in srgb, var(--tuft) 22%, transparent);
    background-size: 33.34% 33.34%;
  }

  .blocked {
    --stone: light-dark(#5d5243, #555869);
    background: repeating-linear-gradient(135deg, transparent 0 4px, rgb(0 0 0 / 0.22) 4px 5.5px) var(--stone);
    box-shadow: none;
  }

  .blocked::before {
    display: none;
  }

  .shaded {
    --tone: var(--accent);
    --depth: 20%;
    cursor: pointer;
  }

  .shaded::after {
    content: attr(data-figure);
    position: absolute;
    inset: 0 1px 1px 0;
    display: grid;
    place-items: center;
    background: color-mix(in srgb, var(--tone) var(--depth), transparent);
    color: var(--tone);
    font-size: max(0.625rem, var(--side) * 0.34);
    font-weight: 650;
    line-height: 1;
  }

  .difficult::after {
    text-shadow:
      0 0 2px var(--paper),
      0 0 3px var(--paper),
      0 0 4px var(--paper);
  }

  .walk {
    --tone: var(--shield);
  }

  /* The folded corner tells it from a safe square without colour. */
  .provokes {
    --tone: var(--danger);
  }

  .provokes::after {
    background-image: linear-gradient(225deg, var(--tone) 19%, transparent 20%);
  }

  .range {
    --depth: 16%;
  }

  .area {
    --tone: var(--amber);
    --depth: 50%;
  }

  /* A token hides most of its square, so these reach past it. */
  :is(.target, .chosen)::after {
    inset: -3px -2px -2px -3px;
    z-index: 1;
    border: 2px solid light-dark(#b97800, var(--amber));
    border-radius: 25%;
    background: var(--surface);
  }

  .chosen::after {
    inset: -5px -4px -4px -5px;
    background: light-dark(#b97800, var(--amber));
  }

  @media (hover: hover) {
    .shaded:hover {
      --depth: 42%;
    }
  }

  [aria-selected],
  div:focus-visible {
    z-index: 1;
    outline: 2px solid var(--ink);
  }

  div:focus-visible {
    outline-offset: 1px;
  }

  @media (forced-colors: active) {
    div {
      forced-color-adjust: none;
    }
  }
</style>
