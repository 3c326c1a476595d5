<script lang="ts">
  import type { WikiRun } from '$lib/api/types';

  let { runs }: { runs: WikiRun[] } = $props();

  const TAGS = { plain: 'span', removed: 'del', added: 'ins', found: 'mark' };
</script>

{#each runs as { mark, text }, index (index)}
  <svelte:element this={TAGS[mark]} class={mark}>{text}</svelte:element>
{/each}

<style>
  .removed {
    background: var(--danger-wash);
    color: var(--danger);
  }

  .added {
    background: var(--good-wash);
    color: var(--good);
  }

  .found {
    background: var(--accent-wash);
    color: var(--ink);
    font-weight: 650;
  }
</style>
