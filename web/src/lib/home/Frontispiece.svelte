<script lang="ts">
  import { Mark, ThemeToggle } from '$lib/ui';
  import type { Snippet } from 'svelte';

  /** The frame of the pages outside any campaign. */
  let { children }: { children: Snippet } = $props();
</script>

<svelte:head><title>fablehowl</title></svelte:head>

<main class="page stack loose">
  <header>
    <div class="theme"><ThemeToggle /></div>
    <Mark size={64} />
    <h1>fablehowl</h1>
    <p class="flavour">You tell the story. It does the arithmetic.</p>
  </header>
  {@render children()}
</main>

<style>
  main {
    max-width: 60rem;
  }

  header {
    position: relative;
    display: grid;
    justify-items: center;
    gap: var(--space-1);
    text-align: center;
  }

  .theme {
    position: absolute;
    inset: 0 0 auto auto;
  }
</style>
