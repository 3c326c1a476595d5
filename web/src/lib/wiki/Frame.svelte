<!-- What stands around every screen of the wiki: its search and its ways in. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { page } from '$app/state';
  import { useRoom } from '$lib/room/room.svelte';
  import { Menu, type MenuItem } from '$lib/ui';
  import List from '@lucide/svelte/icons/list';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Snippet } from 'svelte';
  import AddPicture from './AddPicture.svelte';
  import { pageUrl, wikiUrl } from './addresses';
  import NewPage from './NewPage.svelte';
  import { gatherSubjects, setSubjects } from './subjects.svelte';

  let { children }: { children: Snippet } = $props();

  const room = useRoom();
  setSubjects(gatherSubjects(room));

  const links = [
    { label: 'Main page', href: wikiUrl(room, '') },
    { label: 'All pages', href: wikiUrl(room, '/list', { kind: 'pages' }) },
    { label: 'Categories', href: wikiUrl(room, '/list', { kind: 'categories' }) },
    { label: 'Recent changes', href: wikiUrl(room, '/changes') },
    { label: 'Wanted pages', href: wikiUrl(room, '/list', { kind: 'wanted' }) },
    { label: room.isGm ? 'Import and export' : 'Export', href: wikiUrl(room, '/import') },
  ];
  let words = $state('');
  let adding = $state<'page' | 'picture'>();
  const picture: MenuItem[] = room.isGm ? [{ label: 'Add a picture…', onselect: () => (adding = 'picture') }] : [];
  const items = [...links.map(({ label, href }) => ({ label, onselect: () => void goto(href) })), ...picture];

  function search(event: Event) {
    event.preventDefault();
    void goto(wikiUrl(room, '/list', { kind: 'search', of: words }));
  }

  const onclose = () => (adding = undefined);
</script>

<div class="page wide frame">
  <div class="side no-print">
    <form role="search" class="grow" onsubmit={search}>
      <input type="search" aria-label="Search the wiki" placeholder="Search the wiki" required bind:value={words} />
    </form>
    {#if !room.viewAs}
      <button aria-label="New page" onclick={() => (adding = 'page')}><Plus /><span>New page</span></button>
    {/if}
    <span class="menu">
      <Menu label="More of the wiki" class="icon" {items}>{#snippet trigger()}<List />{/snippet}</Menu>
    </span>
    <nav aria-label="Wiki">
      {#each links as { label, href } (href)}
        <a class="button quiet" {href} aria-current={page.url.pathname + page.url.search === href ? 'page' : undefined}>
          {label}
        </a>
      {/each}
      {#each picture as { label, onselect } (label)}<button class="quiet" onclick={onselect}>{label}</button>{/each}
    </nav>
  </div>
  <div class="stack">{@render children()}</div>
</div>

{#if adding === 'page'}
  <NewPage {onclose} />
{:else if adding === 'picture'}
  <AddPicture {onclose} onadded={(title) => goto(pageUrl(room, title))} />
{/if}

<style>
  .frame {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4) var(--space-6);
    align-items: start;
  }

  .side {
    display: flex;
    gap: var(--space-2);
  }

  input {
    width: 100%;
  }

  nav {
    display: grid;
  }

  nav > * {
    justify-content: start;
  }

  [aria-current] {
    --fill: var(--accent-wash);
  }

  @media (max-width: 59.99rem) {
    nav,
    button span {
      display: none;
    }
  }

  @media screen and (min-width: 60rem) {
    .frame {
      grid-template-columns: 13rem minmax(0, 1fr);
    }

    .side {
      position: sticky;
      top: calc(var(--header) + var(--space-5));
      flex-direction: column;
    }

    .menu {
      display: none;
    }
  }
</style>
