<script lang="ts">
  import { page } from '$app/state';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Editor from '$lib/wiki/Editor.svelte';
  import { fetchPage } from '$lib/wiki/requests';

  const room = useRoom();
  const title = $derived(page.url.searchParams.get('page') ?? '');
</script>

{#if room.viewAs}
  <p class="callout">You are only looking. Go back to the GM’s view to edit.</p>
{:else}
  {#await fetchPage(room, title, false) then found}
    {#key found}<Editor page={found} />{/key}
  {:catch failure}
    <Refusal {failure} />
  {/await}
{/if}
