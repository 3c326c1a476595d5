<script lang="ts">
  import { beforeNavigate } from '$app/navigation';
  import { page } from '$app/state';
  import Reading from '$lib/wiki/Reading.svelte';
  import type { Snapshot } from './$types';

  const { search, searchParams } = $derived(page.url);
  let scrolled = $state<number>();

  // A page arrives after the browser has tried to scroll back to where its reader was.
  export const snapshot: Snapshot<number> = { capture: () => scrollY, restore: (place) => (scrolled = place) };
  beforeNavigate(() => (scrolled = undefined));
</script>

{#key search}
  <Reading title={searchParams.get('page')} redirect={searchParams.get('redirect') !== 'no'} {scrolled} />
{/key}
