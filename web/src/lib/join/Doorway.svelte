<!-- The frame of the pages that someone sees before they have a seat. -->
<script lang="ts">
  import Mark from '$lib/ui/Mark.svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** The small line above the title. */
    kicker?: string;
    game?: string;
    children?: Snippet;
  }

  let { title, kicker = 'fablehowl', game, children }: Props = $props();
</script>

<svelte:head><title>{title} · fablehowl</title></svelte:head>

<main data-game={game}>
  <div class="door stack">
    <header>
      <Mark size={72} />
      <p class="label">{kicker}</p>
      <h1>{title}</h1>
    </header>
    {@render children?.()}
  </div>
</main>

<style>
  main {
    min-height: 100dvh;
    padding: clamp(var(--space-5), 9vh, 8rem) var(--space-4) var(--space-6);
    background: radial-gradient(40rem 26rem at 50% 0, var(--accent-wash), transparent);
  }

  .door {
    gap: var(--space-5);
    max-width: 26rem;
    margin-inline: auto;
  }

  header {
    display: grid;
    justify-items: center;
    gap: var(--space-2);
    text-align: center;
    overflow-wrap: anywhere;
  }

  .label {
    margin-top: var(--space-2);
  }
</style>
