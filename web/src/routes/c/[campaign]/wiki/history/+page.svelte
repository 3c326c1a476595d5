<script lang="ts">
  import { page } from '$app/state';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { wikiUrl } from '$lib/wiki/addresses';
  import Revisions from '$lib/wiki/Revisions.svelte';
  import Version from '$lib/wiki/Version.svelte';

  const room = useRoom();
  const title = $derived(page.url.searchParams.get('page') ?? '');
  const number = $derived(Number(page.url.searchParams.get('version')));
</script>

<PageTitle title="History of {title}" />

<h1>History of {title}</h1>
<p class="row">
  <a href={wikiUrl(room, '', { page: title, redirect: 'no' })}>Back to the page</a>
  {#if number}<a href={wikiUrl(room, '/history', { page: title })}>All versions</a>{/if}
</p>
{#key `${number} ${title}`}
  {#if number}<Version {title} {number} />{:else}<Revisions of={title} />{/if}
{/key}
