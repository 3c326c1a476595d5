<script lang="ts">
  interface Props {
    label: string;
    /** Without both numbers there is no bar, only `text`. */
    value?: number | null;
    max?: number | null;
    shield?: number | null;
    /** What the reader does know, such as "Badly hurt". */
    text?: string | null;
    /** Health changes colour as it falls; anything else keeps the accent. */
    kind?: 'health' | 'resource';
    /** Leaves the label to screen readers and puts the numbers beside the bar. */
    compact?: boolean;
  }

  let { label, value, max, shield, text, kind = 'health', compact = false }: Props = $props();

  const share = (part: number, whole: number) => (whole > 0 ? Math.min(Math.max(part / whole, 0), 1) : 0);

  function colour(left: number) {
    if (kind === 'resource') return 'var(--accent)';
    return left > 0.5 ? 'var(--good)' : left > 0.25 ? 'var(--amber)' : 'var(--danger)';
  }
</script>

<div class={['bar', { compact }]}>
  <span class={compact ? 'sr-only' : 'label'}>{label}</span>
  {#if value != null && max != null}
    <span class="numbers" aria-hidden="true">
      {#if text}<span class="muted">{text} ·</span>{/if}
      <b>{value}</b><span class="muted">&nbsp;/ {max}</span>
      {#if shield}<b class="extra">+{shield}</b>{/if}
    </span>
    <div
      class="track"
      role="meter"
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={max}
      aria-valuenow={Math.min(Math.max(value, 0), max)}
      aria-valuetext={[`${value} of ${max}`, shield && `shield ${shield}`, text].filter(Boolean).join(', ')}
    >
      <div
        class="fill"
        style:width="{share(value, max) * 100}%"
        style:background-color={colour(share(value, max))}
      ></div>
      {#if shield}<div class="shield" style:width="{share(shield, max) * 100}%"></div>{/if}
    </div>
  {:else}
    <span class="flavour">{text ?? 'Unknown'}</span>
  {/if}
</div>

<style>
  .bar {
    position: relative;
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: baseline;
    gap: 2px var(--space-2);
    min-width: 7rem;
  }

  .numbers {
    white-space: nowrap;
  }

  .extra {
    color: var(--shield);
  }

  .track {
    position: relative;
    grid-column: 1 / -1;
    height: 0.625rem;
    overflow: hidden;
    border-radius: 3px;
    background: var(--rule);
    print-color-adjust: exact;
  }

  .fill,
  .shield {
    position: absolute;
    inset: 0 auto 0 0;
    transition: width 400ms ease-out;
  }

  .shield {
    background: repeating-linear-gradient(120deg, var(--shield) 0 4px, var(--surface) 4px 5.5px);
    box-shadow: 2px 0 0 var(--surface);
  }

  .compact {
    align-items: center;
    font-size: var(--text-s);
  }

  .compact .track {
    grid-area: 1 / 1;
    height: 0.5rem;
  }

  .compact .numbers {
    min-width: 3.25rem;
    text-align: right;
  }
</style>
