<!-- Nothing, for a place that has none. -->
<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';

  let { place, name }: { place: string | null | undefined; name: string } = $props();

  const room = useRoom();
  const src = $derived(room.placePictureUrl(place));
</script>

{#if src}<img {src} alt={name} />{/if}

<style>
  img {
    width: 100%;
    max-height: 40dvh;
    border-radius: var(--radius);
    object-fit: cover;
  }
</style>
