<script lang="ts">
  import type { Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import LogPanel from './LogPanel.svelte';

  /** A page with the log beside it where there is room. Its content is told whether there is. */
  let { children }: { children: Snippet<[boolean]> } = $props();

  const roomy = new MediaQuery('min-width: 62rem');
</script>

<div class={['desk', { roomy: roomy.current }]}>
  <div class="stack content">{@render children(roomy.current)}</div>
  {#if roomy.current}<div class="side"><LogPanel /></div>{/if}
</div>

<style>
  .desk {
    --margin: var(--space-4);
    max-width: 104rem;
    margin-inline: auto;
    padding: var(--margin);
  }

  .content {
    container-type: inline-size;
  }

  .roomy {
    --margin: var(--space-5);
    display: grid;
    grid-template-columns: minmax(0, 1fr) clamp(21rem, 26vw, 27rem);
    align-items: start;
    gap: var(--margin);
  }

  .side {
    position: sticky;
    top: calc(var(--header) + var(--margin));
    height: calc(100dvh - var(--header) - 2 * var(--margin));
  }
</style>
