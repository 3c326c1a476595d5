<script lang="ts">
  import HouseRules from '$lib/library/HouseRules.svelte';
  import LibraryGate from '$lib/library/LibraryGate.svelte';
  import RulesInForce from '$lib/library/RulesInForce.svelte';
  import { useRoom } from '$lib/room/room.svelte';

  const room = useRoom();
</script>

{#if room.isGm}
  <LibraryGate>{#snippet children(view)}<HouseRules rules={view.rules} />{/snippet}</LibraryGate>
{:else}
  <RulesInForce />
{/if}
