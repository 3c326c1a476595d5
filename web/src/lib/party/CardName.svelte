<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';

  let { card }: { card: Card } = $props();

  const room = useRoom();
</script>

{#if card.has_sheet}<a href="/c/{room.id}/sheet/{card.id}">{card.name}</a>{:else}{card.name}{/if}

<style>
  a {
    color: inherit;
    text-decoration-color: var(--rule);
  }

  a:hover {
    text-decoration-color: var(--accent);
  }
</style>
