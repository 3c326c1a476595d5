<script lang="ts">
  import { page } from '$app/state';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import type { Snippet } from 'svelte';
  import { libraryPages } from './pages';

  let { children }: { children: Snippet } = $props();

  const room = useRoom();
  const pages = $derived(libraryPages(room));
  const current = $derived(pages.find(({ href }) => href === page.url.pathname));
</script>

<PageTitle title={current?.label ?? 'Library'} />

<div class="page stack">
  <h1>Library</h1>
  <nav class="tabs" aria-label="Parts of the Library">
    {#each pages as each (each.href)}
      <a href={each.href} aria-current={each === current ? 'page' : undefined}>{each.label}</a>
    {/each}
  </nav>
  {@render children()}
</div>

<style>
  nav {
    flex-wrap: wrap;
  }
</style>
