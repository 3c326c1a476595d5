<script lang="ts">
  import type { Pool } from '$lib/api/types';
  import { meterOf } from './meter';

  let { pools }: { pools: Pool[] } = $props();

  /** In degrees. Neighbours differ widely, however many there are. */
  const GOLDEN_ANGLE = 137.5;
  const MOST_NOTCHES = 20;
</script>

<div class="bars">
  {#each pools as pool, index (index)}
    <div {...meterOf(pool)} class={{ hued: pools.length > 1 }} style:--hue={250 + index * GOLDEN_ANGLE}>
      <span class="row spread nowrap">
        <span>{pool.name}</span> <span class="count"><b>{pool.left}</b> / {pool.most}</span>
      </span>
      <span class="track" style:--notches={pool.most <= MOST_NOTCHES ? pool.most : 1}>
        <span style:width="{(100 * pool.left) / Math.max(pool.most, 1)}%"></span>
      </span>
    </div>
  {/each}
</div>

<style>
  .bars {
    --tone: var(--accent);
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(7.25rem, 1fr));
    gap: var(--space-1) var(--space-3);
  }

  .hued {
    --tone: light-dark(oklch(0.55 0.14 var(--hue)), oklch(0.76 0.12 var(--hue)));
  }

  .row {
    gap: var(--space-1);
  }

  .count {
    color: var(--muted);
    white-space: nowrap;
  }

  b {
    color: var(--ink);
  }

  .track,
  .track span {
    display: block;
    height: 0.4rem;
  }

  .track {
    background: var(--rule);
    mask-image: repeating-linear-gradient(
      to right,
      #000 0 calc(100% / var(--notches) - 2px),
      transparent 0 calc(100% / var(--notches))
    );
  }

  .track span {
    background: var(--tone);
    transition: width 400ms ease-out;
  }

  /* On paper the notches are left pale, for a pencil. */
  @media print {
    .bars {
      grid-template-columns: repeat(auto-fill, 12rem);
    }

    .track,
    .track span {
      height: 0.9rem;
      background: color-mix(in srgb, var(--tone) 22%, white);
    }
  }
</style>
