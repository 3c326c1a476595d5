<script lang="ts">
  import type { Card } from '$lib/api/types';
  import ExplainedNumber from '$lib/room/ExplainedNumber.svelte';

  let { card }: { card: Card } = $props();
</script>

{#if card.facts.glance.length > 0}
  <dl>
    {#each card.facts.glance as { label, value, signed }, index (index)}
      <div>
        <dt>{label}</dt>
        <dd><ExplainedNumber {label} {value} {signed} /></dd>
      </div>
    {/each}
  </dl>
{/if}

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: var(--space-1) var(--space-3);
    max-width: 28rem;
  }

  div {
    display: flex;
    flex-direction: column-reverse;
    align-items: center;
  }

  dt {
    font-size: 0.8125rem;
    font-weight: 400;
    letter-spacing: 0;
    text-transform: none;
  }

  dd {
    font-weight: 650;
    line-height: 1.2;
  }
</style>
