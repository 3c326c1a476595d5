<script lang="ts">
  import { page } from '$app/state';
  import { LiveRoom } from '$lib/room/room.svelte';
  import RoomGate from '$lib/room/RoomGate.svelte';
  import Shell from '$lib/shell/Shell.svelte';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  const campaign = $derived(page.params.campaign ?? '');
  let viewAs = $state<string>();
  const room = $derived(new LiveRoom(campaign, viewAs, (seat) => (viewAs = seat)));
</script>

{#key room}
  <RoomGate {room}><Shell>{@render children()}</Shell></RoomGate>
{/key}
