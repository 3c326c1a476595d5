<script lang="ts">
  import { dieShape } from './die-shapes';

  interface Props {
    sides: number | 'fate';
    /** -1, 0 or 1 on a Fate die. Without a face, the die shows its own name. */
    face?: number | null;
    dropped?: boolean;
    /** Thrown by hand: drawn solid, where the program's dice are drawn in outline. */
    real?: boolean;
    tone?: 'good' | 'danger';
    /** In pixels. */
    size?: number;
  }

  let { sides, face, dropped = false, real = false, tone, size = 40 }: Props = $props();

  const shape = $derived(dieShape(sides));
  const name = $derived(sides === 'fate' ? 'dF' : `d${sides}`);
  const shown = $derived.by(() => {
    if (face == null) return name;
    if (sides !== 'fate') return String(face);
    return face > 0 ? '+' : face < 0 ? '−' : '';
  });
  const spoken = $derived(
    [
      (sides === 'fate' ? 'Fate die' : name) + (face == null ? '' : `: ${face}`),
      dropped && 'dropped',
      real && 'real die',
    ]
      .filter(Boolean)
      .join(', '),
  );
</script>

<svg
  viewBox="0 0 100 100"
  width={size}
  height={size}
  role="img"
  aria-label={spoken}
  class={{ dropped, real }}
  style:--tone={dropped ? 'var(--muted)' : `var(--${tone ?? 'accent'})`}
>
  <title>{spoken}</title>
  <path class="outline" d={shape.outline} />
  <path class="face" d={shape.face} />
  <path class="edges" d={shape.edges} />
  <text x="50" y={shape.y} dy="0.33em" font-size={shape.size * Math.min(1, 2.3 / shown.length)}>{shown}</text>
  {#if dropped}<path class="strike" d="M8 90 92 10" />{/if}
</svg>

<style>
  svg {
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .outline {
    fill: color-mix(in srgb, var(--tone) 17%, var(--surface));
    stroke: var(--tone);
    stroke-width: 3.5;
  }

  .face,
  .edges {
    fill: none;
    stroke: color-mix(in srgb, var(--tone) 55%, var(--surface));
    stroke-width: 1.75;
  }

  .face {
    fill: var(--surface);
  }

  text {
    fill: var(--ink);
    font-family: var(--sans);
    font-style: normal;
    font-weight: 700;
    letter-spacing: -0.03em;
    text-anchor: middle;
  }

  .real :is(.outline, .face) {
    fill: var(--tone);
  }

  .real text {
    fill: var(--on-accent);
  }

  .dropped {
    opacity: 0.75;
  }

  .strike {
    stroke: var(--danger);
    stroke-width: 2.5;
  }
</style>
