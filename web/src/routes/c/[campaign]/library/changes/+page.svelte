<script lang="ts">
  import LibraryGate from '$lib/library/LibraryGate.svelte';
  import Changes from '$lib/library/Changes.svelte';
</script>

<LibraryGate><Changes /></LibraryGate>
