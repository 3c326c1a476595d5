<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Dialog } from '$lib/ui';
  import { tools } from '../tools.svelte';

  const room = useRoom();
</script>

<Dialog open title="See it as a player does" description="You can look, but not act." onclose={tools.close}>
  <div class="stack tight">
    <button onclick={() => room.seeAs('anyone')}>What every player sees</button>
    {#each room.room.seats.filter((seat) => seat.role === 'player') as { id, name } (id)}
      <button onclick={() => room.seeAs(id)}>What {name} sees</button>
    {/each}
  </div>
</Dialog>
