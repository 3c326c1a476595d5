<!-- Fetches a page and keeps it fresh. With no title it is the main page or, until that is written, the list of all. -->
<script lang="ts">
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { tick } from 'svelte';
  import { MAIN_PAGE } from './addresses';
  import Article from './Article.svelte';
  import Lists from './Lists.svelte';
  import { fetchPage } from './requests';
  import { watch } from './watch.svelte';

  interface Props {
    title: string | null;
    redirect: boolean;
    /** How far down the reader was, if they have come back. */
    scrolled?: number;
  }

  let { title, redirect, scrolled }: Props = $props();

  const room = useRoom();
  const page = watch(room, () => () => fetchPage(room, title ?? MAIN_PAGE, redirect));
  const hasArrived = $derived(!!page.value);

  function findPlace() {
    const asked = new URLSearchParams(`id=${location.hash.slice(1)}`).get('id');
    if (scrolled) scrollTo(0, scrolled);
    else document.getElementById(asked || page.value?.section || '')?.scrollIntoView();
  }

  $effect(() => {
    if (hasArrived) void tick().then(findPlace);
  });
</script>

<Refusal failure={page.failure} />
{#if title === null && page.value && page.value.text == null}
  <Lists kind="pages" />
{:else if page.value}
  <Article page={page.value} />
{/if}
