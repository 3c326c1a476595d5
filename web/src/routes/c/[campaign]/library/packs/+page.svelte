<script lang="ts">
  import LibraryGate from '$lib/library/LibraryGate.svelte';
  import Packs from '$lib/library/Packs.svelte';
</script>

<LibraryGate>{#snippet children(view)}<Packs {view} />{/snippet}</LibraryGate>
