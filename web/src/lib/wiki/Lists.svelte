<!-- A screen that is one list of pages. -->
<script lang="ts" module>
  import type { WikiListKind } from '$lib/api/types';

  const WORDS: Record<WikiListKind, (of: string) => [heading: string, none: string, text: string]> = {
    pages: () => ['All pages', 'No pages yet', 'Lore, house rules and notes are kept here, for everyone to write.'],
    categories: () => ['Categories', 'No categories yet', 'Write [[Category:Towns]] in a page to put it in one.'],
    wanted: () => ['Wanted pages', 'Nothing is wanted', 'Pages that are linked to but not written are listed here.'],
    members: (of) => [of, 'Nothing in it yet', `Write [[${of}]] in a page to put it here.`],
    backlinks: (of) => [`What links to ${of}`, 'No page links here', `Write [[${of}]] in another page.`],
    mentions: (of) => [`What links to ${of}`, 'No page links here', `Write [[${of}]] in a page.`],
    search: (of) => [`Search for “${of}”`, 'No page has those words', 'Try fewer words, or just the start of one.'],
  };

  export const isListKind = (kind: string): kind is WikiListKind => Object.hasOwn(WORDS, kind);
</script>

<script lang="ts">
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Empty } from '$lib/ui';
  import NotebookText from '@lucide/svelte/icons/notebook-text';
  import { MAIN_PAGE, wikiUrl } from './addresses';
  import PageList from './PageList.svelte';

  let { kind, of = '' }: { kind: WikiListKind; of?: string } = $props();

  const room = useRoom();
  const [heading, none, text] = $derived(WORDS[kind](of));
</script>

<PageTitle title={heading} />

<h1>{heading}</h1>
<PageList {kind} {of}>
  <Empty icon={NotebookText} title={none} {text}>
    {#if kind === 'pages' && !room.viewAs}
      <a class="button primary" href={wikiUrl(room, '/edit', { page: MAIN_PAGE })}>Write the main page</a>
      {#if room.isGm}<a class="button" href={wikiUrl(room, '/import')}>Import from MediaWiki</a>{/if}
    {:else if kind === 'search' && of.trim() && !room.viewAs}
      <a class="button" href={wikiUrl(room, '/edit', { page: of })}>Write a page of that name</a>
    {/if}
  </Empty>
</PageList>
