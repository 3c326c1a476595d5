<script lang="ts">
  import { goto } from '$app/navigation';
  import BookGate from '$lib/prepare/BookGate.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  const room = useRoom();

  $effect(() => {
    if (!room.isGm) void goto(`/c/${room.id}`, { replaceState: true });
  });
</script>

{#if room.isGm}<BookGate>{@render children()}</BookGate>{/if}
