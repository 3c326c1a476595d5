<!-- An entry's words, in spans so that they can sit inside a button. -->
<script lang="ts">
  import type { EntryCard } from '$lib/api/types';

  let { entry }: { entry: EntryCard } = $props();
</script>

<span class="entry">
  {#if entry.text}<span class="flavour">{entry.text}</span>{/if}
  {#if entry.facts.length > 0}<span class="facts">{entry.facts.join(' · ')}</span>{/if}
  {#each entry.rules as rule, index (index)}<span class="rule">{rule}</span>{/each}
</span>

<style>
  .entry {
    display: grid;
    gap: var(--space-1);
    font-size: var(--text-s);
    line-height: 1.35;
  }

  .flavour {
    font-size: 1rem;
    line-height: 1.3;
  }

  .facts {
    font-weight: 600;
  }

  .rule {
    position: relative;
    padding-left: var(--space-4);
  }

  .rule::before {
    content: '';
    position: absolute;
    top: 0.5em;
    left: 0.2em;
    width: 0.35em;
    height: 0.35em;
    background: var(--accent);
    rotate: 45deg;
  }
</style>
