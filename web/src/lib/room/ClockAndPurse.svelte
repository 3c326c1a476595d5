<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import Coins from '@lucide/svelte/icons/coins';
  import { useRoom } from './room.svelte';

  const room = useRoom();
</script>

<p class="row small muted">
  <span><Clock /> {room.table.clock}</span>
  <span><Coins /> Party purse: {room.table.purse} gold</span>
</p>
