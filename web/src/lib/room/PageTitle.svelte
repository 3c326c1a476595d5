<script lang="ts">
  import { useRoom } from './room.svelte';

  let { title }: { title: string } = $props();

  const room = useRoom();
  const called = $derived(!room.isGm && !!room.table.turn);
</script>

<svelte:head><title>{called ? 'Your turn!' : title} · {room.room.name}</title></svelte:head>
