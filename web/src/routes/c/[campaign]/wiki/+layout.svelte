<script lang="ts">
  import Frame from '$lib/wiki/Frame.svelte';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<Frame>{@render children()}</Frame>
