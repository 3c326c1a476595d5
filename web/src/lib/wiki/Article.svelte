<script lang="ts">
  import type { WikiPage } from '$lib/api/types';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { pageUrl, wikiUrl, withoutPrefix } from './addresses';
  import PageList from './PageList.svelte';
  import PageTools from './PageTools.svelte';
  import Passages from './Passages.svelte';
  import Prose from './Prose.svelte';
  import StatBlock from './StatBlock.svelte';
  import { useSubjects } from './subjects.svelte';
  import { when } from './words';

  let { page }: { page: WikiPage } = $props();

  /** As in MediaWiki. */
  const FEWEST_LISTED = 4;

  const room = useRoom();
  const subjects = useSubjects();
  const { title, body, revision, redirected_from } = $derived(page);
  const topLevel = $derived(Math.min(...body.contents.map(({ level }) => level)));
</script>

<PageTitle title={body.display_title} />

{#snippet links(label: string, titles: string[], shorten = (title: string) => title)}
  {#if titles.length > 0}
    <nav class="row small" aria-label={label}>
      <span class="label">{label}</span>
      {#each titles as each (each)}<a href={pageUrl(room, each)}>{shorten(each)}</a>{/each}
    </nav>
  {/if}
{/snippet}

<article data-secret={page.secret || undefined}>
  <header class="row spread">
    <div class="stack tight">
      {@render links('Part of', page.parents)}
      <h1>{body.display_title}</h1>
      {#if redirected_from}
        <p class="small muted">
          Redirected from <a href={wikiUrl(room, '', { page: redirected_from, redirect: 'no' })}>{redirected_from}</a>
        </p>
      {/if}
    </div>
    <PageTools {page} />
  </header>

  <aside class="stack no-print" aria-label="About this page">
    {#if page.passages.length > 0}<Passages {title} passages={page.passages} />{/if}
    {#if body.contents.length >= FEWEST_LISTED}
      <details open={innerWidth >= 1200}>
        <summary>Contents</summary>
        <ul class="stack tight small">
          {#each body.contents as { id, level, text }, index (index)}
            <li style:margin-left="{level - topLevel}em"><a href="#{encodeURIComponent(id)}">{text}</a></li>
          {/each}
        </ul>
      </details>
    {/if}
  </aside>

  <div class="stack text">
    {#if page.secret}<p class="callout warn"><b>A secret page.</b> To players it does not exist.</p>{/if}
    {#each body.notices as notice (notice)}<p class="callout danger">{notice}</p>{/each}
    {#if subjects.find(title)}<StatBlock {title} />{/if}
    {#if page.picture}
      <p><img src={page.picture} alt={withoutPrefix(title)} /></p>
      <p class="small muted">Show it in a page with <code>[[{title}|thumb|A caption]]</code></p>
    {/if}
    {#if page.text != null}
      <Prose html={body.html} />
    {:else if !page.is_category}
      <p class="flavour">{page.is_file ? 'This picture has not been added.' : 'Nobody has written this page yet.'}</p>
    {/if}
    {#if page.is_category}
      <h2 class="ruled">In this category</h2>
      <PageList kind="members" of={title}>
        <p class="flavour">Nothing yet. Write [[{title}]] in a page to put it here.</p>
      </PageList>
    {/if}
    <footer class="stack tight">
      {@render links(
        'Subpages',
        page.subpages.map((it) => it.title),
        (it) => it.slice(title.length + 1),
      )}
      {@render links('Categories', body.categories, withoutPrefix)}
      {#if revision}
        <p class="small muted">
          <a href={wikiUrl(room, '/history', { page: title })}>Last changed</a>
          {when(revision.at)}{revision.author && ` by ${revision.author}`}
        </p>
      {/if}
    </footer>
  </div>
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4) var(--space-6);
    align-items: start;
    max-width: 48rem;
  }

  footer:has(*) {
    padding-top: var(--space-3);
    border-top: var(--hairline);
  }

  aside:not(:has(*)) {
    display: none;
  }

  @media screen and (min-width: 75rem) {
    article {
      grid-template-columns: minmax(0, 48rem) 16rem;
      grid-template-rows: auto 1fr;
      max-width: none;
    }

    aside {
      position: sticky;
      top: calc(var(--header) + var(--space-5));
      grid-area: 1 / 2 / 3;
      max-height: calc(100dvh - var(--header) - var(--space-6));
      overflow-y: auto;
    }

    .text {
      grid-column: 1;
    }
  }
</style>
