<script lang="ts">
  import { multiples, percent, roundStep, seriesColour, seriesDashes, type Series } from './plot';

  interface Props {
    /** What the chart shows, for screen readers and the table's caption. */
    label: string;
    /** What runs along the bottom: "Total", "Rounds". */
    across: string;
    /** Up to four, with a few hundred points each at most. Values start from 0. */
    series: readonly Series[];
    /** Bars stand side by side. */
    kind?: 'bars' | 'lines';
    /** Writes a value. By default it is a chance from 0 to 1. */
    format?: (y: number) => string;
    /** Writes a place along the bottom, in the legend and the table. */
    place?: (x: number) => string;
    height?: number;
  }

  let { label, across, series, kind = 'bars', format = percent, place = String, height = 260 }: Props = $props();

  const [LEFT, RIGHT, TOP, BOTTOM] = [44, 12, 10, 26];

  let width = $state(0);
  let pointer = $state<number>();
  let tabled = $state(false);

  const values = $derived(series.map(({ points }) => new Map(points.map(({ x, y }) => [x, y]))));
  const xs = $derived([...new Set(values.flatMap((each) => [...each.keys()]))].sort((a, b) => a - b));
  /** The room that one place takes, in the units of x. */
  const slot = $derived(xs.length > 1 ? Math.min(...xs.slice(1).map((x, index) => x - (xs[index] ?? x))) : 1);
  const low = $derived((xs[0] ?? 0) - slot / 2);
  const high = $derived((xs.at(-1) ?? 0) + slot / 2);
  const tallest = $derived(Math.max(0, ...values.flatMap((each) => [...each.values()])) || 1);
  const rise = $derived(roundStep(tallest, 5));
  const ceiling = $derived(Math.ceil(tallest / rise - 1e-9) * rise);

  const unit = $derived(Math.max(width - LEFT - RIGHT, 1) / (high - low));
  const toX = (x: number) => LEFT + (x - low) * unit;
  const toY = (y: number) => height - BOTTOM - (y / ceiling) * (height - BOTTOM - TOP);
  const bar = $derived(Math.max(Math.min(slot * unit * 0.8, 64) / series.length, 1));
  const labelWidth = $derived(14 + 8 * Math.max(String(xs[0]).length, String(xs.at(-1)).length));
  const ticks = $derived(multiples(Math.max(roundStep(high - low, (width - LEFT) / labelWidth), 1), low, high));

  const picked = $derived.by(() => {
    const at = pointer;
    if (at === undefined) return undefined;
    return xs.toSorted((a, b) => Math.abs(toX(a) - at) - Math.abs(toX(b) - at))[0];
  });

  function point(event: PointerEvent & { currentTarget: Element }) {
    pointer = event.clientX - event.currentTarget.getBoundingClientRect().left;
  }

  function valueAt(index: number, x: number) {
    const y = values[index]?.get(x);
    return y === undefined ? '–' : format(y);
  }
</script>

<figure bind:clientWidth={width}>
  <div class="legend row small" aria-hidden="true">
    {#each series as { name }, index (index)}
      <span class="key" style:color={seriesColour(index)}>
        <svg width="22" height="10">
          {#if kind === 'bars'}
            <rect width="22" height="10" rx="2" />
          {:else}
            <path class="line" d="M0 5H22" stroke-dasharray={seriesDashes(index)} />
          {/if}
        </svg>
        <span class="name">{name}</span>
        <b>{picked === undefined ? '' : valueAt(index, picked)}</b>
      </span>
    {/each}
  </div>

  <svg
    class="plot"
    {height}
    role="img"
    aria-label={label}
    onpointerdown={point}
    onpointermove={point}
    onpointerleave={(event) => event.pointerType === 'mouse' && (pointer = undefined)}
  >
    {#if width > 0}
      {#if picked !== undefined}
        {const band = $derived(Math.max(slot * unit, 2))}
        <rect class="band" x={toX(picked) - band / 2} y={TOP} width={band} height={height - TOP - BOTTOM} />
      {/if}
      {#each multiples(rise, 0, ceiling) as y (y)}
        <path class={y === 0 ? 'axis' : 'rule'} d="M{LEFT} {toY(y)}H{width - RIGHT}" />
        <text x={LEFT - 6} y={toY(y) + 4} text-anchor="end">{format(y)}</text>
      {/each}
      {#each ticks as x (x)}
        <text x={toX(x)} y={height - 8} text-anchor="middle">{x}</text>
      {/each}
      {#each series as { points }, index (index)}
        <g style:color={seriesColour(index)}>
          {#if kind === 'bars'}
            {#each points as { x, y } (x)}
              <rect x={toX(x) + (index - series.length / 2) * bar} y={toY(y)} width={bar} height={toY(0) - toY(y)} />
            {/each}
          {:else}
            <polyline
              class="line"
              points={points.map(({ x, y }) => `${toX(x)},${toY(y)}`).join(' ')}
              stroke-dasharray={seriesDashes(index)}
            />
            {#each points.filter(({ x }) => slot * unit > 10 || x === picked) as { x, y } (x)}
              <circle cx={toX(x)} cy={toY(y)} r={x === picked ? 4.5 : 2.75} />
            {/each}
          {/if}
        </g>
      {/each}
    {/if}
  </svg>
  <p class="across label" aria-hidden="true">{across}{picked === undefined ? '' : `: ${place(picked)}`}</p>

  <details bind:open={tabled} class="small no-print">
    <summary>Show as a table</summary>
    {#if tabled}
      <table>
        <caption class="sr-only">{label}</caption>
        <thead>
          <tr>
            <th scope="col">{across}</th>
            {#each series as { name }, index (index)}<th scope="col" class="number">{name}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each xs as x (x)}
            <tr>
              <th scope="row">{place(x)}</th>
              {#each series.keys() as index (index)}<td class="number">{valueAt(index, x)}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
  </details>
</figure>

<style>
  figure {
    min-width: 0;
    margin: 0;
  }

  .legend {
    gap: 0 var(--space-3);
    margin-bottom: var(--space-2);
  }

  .key {
    display: inline-flex;
    align-items: center;
    gap: var(--space-2);
    max-width: 100%;
  }

  .key svg {
    flex: none;
  }

  .name {
    overflow: hidden;
    color: var(--ink);
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  /* Room is kept for the value, so that pointing moves nothing. */
  .key b {
    min-width: 3.25em;
    color: var(--ink);
  }

  svg,
  g {
    fill: currentColor;
  }

  .plot {
    display: block;
    width: 100%;
    touch-action: pan-y;
    user-select: none;
  }

  text {
    fill: var(--muted);
    font-size: var(--text-xs);
  }

  .band {
    fill: var(--sunken);
  }

  .rule {
    stroke: var(--rule);
  }

  .axis {
    stroke: var(--edge);
  }

  .line {
    fill: none;
    stroke: currentColor;
    stroke-width: 2.25;
    stroke-linejoin: round;
  }

  .across {
    text-align: center;
  }

  thead th {
    overflow-wrap: anywhere;
  }
</style>
