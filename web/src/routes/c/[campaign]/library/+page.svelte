<script lang="ts">
  import GmEntries from '$lib/library/GmEntries.svelte';
  import LibraryGate from '$lib/library/LibraryGate.svelte';
  import PlayerEntries from '$lib/library/PlayerEntries.svelte';
  import { useRoom } from '$lib/room/room.svelte';

  const room = useRoom();
</script>

{#if room.isGm}
  <LibraryGate>{#snippet children(view)}<GmEntries {view} />{/snippet}</LibraryGate>
{:else}
  <PlayerEntries />
{/if}
