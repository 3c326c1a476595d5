<script lang="ts">
  import LibraryGate from '$lib/library/LibraryGate.svelte';
  import Spreadsheets from '$lib/library/Spreadsheets.svelte';
</script>

<LibraryGate>{#snippet children(view)}<Spreadsheets {view} />{/snippet}</LibraryGate>
