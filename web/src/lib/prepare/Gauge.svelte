<script lang="ts">
  /** A picture of a share from 0 to 1 that is written out beside it, with a whisker for its interval. */
  interface Props {
    share: number;
    low?: number;
    high?: number;
    /** One of the colours of the theme. */
    tone?: string;
  }

  let { share, low, high, tone = 'accent' }: Props = $props();

  const along = (part: number) => `${100 * Math.min(Math.max(part, 0), 1)}%`;
</script>

<div class="track" aria-hidden="true">
  <div class="fill" style:width={along(share)} style:background="var(--{tone})"></div>
  {#if low !== undefined && high !== undefined && high - low > 0.01}
    <div class="whisker" style:left={along(low)} style:right={along(1 - high)}></div>
  {/if}
</div>

<style>
  .track {
    position: relative;
    height: 0.5rem;
    margin-block: var(--space-1);
    border-radius: 2px;
    background: var(--sunken);
    box-shadow: inset 0 0 0 1px var(--rule);
  }

  .fill {
    height: 100%;
    border-radius: inherit;
    transition: width var(--quick);
  }

  .whisker {
    position: absolute;
    inset-block: -3px;
    border-inline: 1px solid var(--ink);
    background: linear-gradient(var(--ink), var(--ink)) center / 100% 1px no-repeat;
  }
</style>
