<script lang="ts">
  import type { Report } from '$lib/api/types';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import type { Snippet } from 'svelte';
  import { useBook } from './book.svelte';
  import Gist from './Gist.svelte';

  /** A page with what the GM sets on one side, and what comes of it on the other. */
  interface Props {
    title: string;
    /** Stays in sight on a narrow screen, where the outcome is below the settings. */
    gist?: Report;
    head: Snippet;
    settings: Snippet;
    children: Snippet;
  }

  let { title, gist, head, settings, children }: Props = $props();

  const book = useBook();
</script>

<PageTitle {title} />

<div class="page stack">
  <div>
    <a class="button quiet small back" href={book.href}><ChevronLeft /> All encounters</a>
    <div class="row spread">{@render head()}</div>
  </div>
  <div class="halves">
    <div class="stack settings">
      <div class="gist">
        {#if gist}<Gist report={gist} />{/if}
      </div>
      {@render settings()}
    </div>
    <div class="stack outcome">{@render children()}</div>
  </div>
</div>

<style>
  .page {
    max-width: 84rem;
    padding-top: var(--space-2);
  }

  .back {
    margin-left: calc(-1 * var(--space-4));
  }

  .halves {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-5) var(--space-6);
  }

  .settings,
  .outcome {
    gap: var(--space-5);
  }

  .gist {
    position: sticky;
    top: var(--header);
    z-index: 1;
    align-content: center;
    min-height: 2.5rem;
    margin-bottom: calc(-1 * var(--space-2));
    border-block: var(--hairline);
    background: var(--paper);
  }

  .gist:not(:has(*)) {
    display: none;
  }

  @media (min-width: 62rem) {
    .halves {
      grid-template-columns: 25rem minmax(0, 1fr);
    }

    .gist {
      display: none;
    }
  }
</style>
