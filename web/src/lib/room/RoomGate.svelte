<script lang="ts">
  import { Empty } from '$lib/ui';
  import DoorClosed from '@lucide/svelte/icons/door-closed';
  import { onMount, untrack, type Snippet } from 'svelte';
  import { setRoom, type LiveRoom } from './room.svelte';

  /** Opens the room, and shows its children once it has loaded. For another room, make another gate. */
  let { room, children }: { room: LiveRoom; children: Snippet } = $props();

  setRoom(untrack(() => room));
  onMount(() => room.open());
</script>

{#if room.shutOut}
  <main class="page narrow stack">
    <h1>This table is closed to you</h1>
    <Empty
      icon={DoorClosed}
      title={room.shutOut.message}
      text="To come in, scan the GM’s invitation. If you have played here before, tap your name there."
    >
      {#if room.viewAs}<button onclick={() => room.seeAs(undefined)}>Back to the GM’s view</button>{/if}
      <a class="button" href="/">Home</a>
    </Empty>
  </main>
{:else if room.loaded}
  <div data-game={room.room.game}>{@render children()}</div>
{:else}
  <main class="page narrow">
    <p class="flavour" role="status">
      {room.linked ? 'Finding your seat…' : 'The table cannot be reached. Trying again…'}
    </p>
  </main>
{/if}
