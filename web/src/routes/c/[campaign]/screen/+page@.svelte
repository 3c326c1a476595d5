<script lang="ts">
  import { page } from '$app/state';
  import { LiveRoom } from '$lib/room/room.svelte';
  import RoomGate from '$lib/room/RoomGate.svelte';
  import SharedScreen from '$lib/world/SharedScreen.svelte';

  let viewAs = $state<string>();
  const room = $derived(new LiveRoom(page.params.campaign ?? '', viewAs, (seat) => (viewAs = seat)));
</script>

{#key room}
  <RoomGate {room}><SharedScreen /></RoomGate>
{/key}
