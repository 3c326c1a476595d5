<script lang="ts">
  import type { Line } from '$lib/api/types';
  import Dice from './Dice.svelte';
  import ExplainedNumber from './ExplainedNumber.svelte';

  let { lines }: { lines: Line[] } = $props();
</script>

{#each lines as line, index (index)}
  <div class={['line', `tone-${line.tone}`]}>
    <p>
      {#if line.tone === 'note'}<span class="badge warn">For the table</span>{/if}
      {line.text}
    </p>
    {#if line.figures.length > 0}
      <div class="row figures">
        {#each line.figures as { label, value }, index (index)}
          <span class="result">
            <span class="muted" aria-hidden="true">{label}</span>
            {#if value.dice.length > 0}<Dice dice={value.dice} size={34} most={8} />{/if}
            <b><ExplainedNumber {label} {value} /></b>
          </span>
        {/each}
      </div>
    {/if}
  </div>
{/each}

<style>
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: var(--space-3);
    padding-block: 2px;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }

  .figures {
    gap: var(--space-1) var(--space-2);
    margin-block: 2px;
    color: var(--ink);
  }

  .result {
    display: inline-flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 1.875rem;
    padding: 1px var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: 0.875rem;
  }

  b {
    font-size: var(--text-l);
    white-space: nowrap;
  }

  .tone-heading p {
    flex: 1 1 100%;
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding-block: var(--space-1);
    color: var(--accent);
    font: 600 var(--text-l) / 1.2 var(--serif);
    font-variant-numeric: lining-nums;
  }

  .tone-heading p::after {
    content: '';
    flex: 1;
    height: 4px;
    border-block: var(--hairline);
  }

  .tone-quiet {
    color: var(--muted);
    font-size: var(--text-s);
  }

  .tone-harm,
  .tone-critical {
    color: var(--danger);
  }

  .tone-critical p {
    font-weight: 700;
  }

  .tone-help {
    color: var(--good);
  }

  .tone-ruling {
    color: var(--warn);
  }
</style>
