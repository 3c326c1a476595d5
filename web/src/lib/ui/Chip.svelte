<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';

  interface Props {
    name: string;
    tone?: 'helpful' | 'harmful' | 'neutral';
    /** Rounds left, or a span of time in words. */
    rounds?: number | string | null;
    /** Still running, but a stronger effect of its kind counts instead. */
    outweighed?: boolean;
  }

  let { name, tone = 'neutral', rounds, outweighed = false }: Props = $props();
</script>

<span class={['chip', tone, { outweighed }]}>
  {#if tone === 'helpful'}<ArrowUp />{:else if tone === 'harmful'}<ArrowDown />{/if}
  <span class="name">{name}</span>
  {#if tone !== 'neutral'}<span class="sr-only">({tone})</span>{/if}
  {#if outweighed}<span class="sr-only">(outweighed)</span>{/if}
  {#if typeof rounds === 'number'}
    <span class="left" title="Rounds left">
      {rounds}<span class="sr-only">&nbsp;{rounds === 1 ? 'round' : 'rounds'} left</span>
    </span>
  {:else if rounds}
    <span class="left">{rounds}</span>
  {/if}
</span>

<style>
  .chip {
    position: relative;
    display: inline-flex;
    align-items: center;
    gap: 0.3em;
    min-height: 1.75rem;
    padding-inline: 0.65em;
    border: 1px solid color-mix(in srgb, currentColor 35%, transparent);
    border-radius: 0.875rem;
    background: var(--accent-wash);
    color: var(--accent);
    font-size: 0.875rem;
    font-weight: 600;
    line-height: 1.2;
  }

  .helpful {
    background: var(--good-wash);
    color: var(--good);
  }

  .harmful {
    background: var(--danger-wash);
    color: var(--danger);
  }

  .outweighed {
    border: 1px dashed var(--edge);
    background: none;
    color: var(--muted);
  }

  .outweighed .name {
    text-decoration: line-through;
  }

  .left {
    margin-left: 0.15em;
    padding-left: 0.5em;
    border-left: 1px solid color-mix(in srgb, currentColor 35%, transparent);
    white-space: nowrap;
  }
</style>
