<script lang="ts">
  import LibraryFrame from '$lib/library/LibraryFrame.svelte';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<LibraryFrame>{@render children()}</LibraryFrame>
