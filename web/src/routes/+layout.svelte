<script lang="ts">
  import '$lib/ui/index.css';
  import Toasts from '$lib/ui/Toasts.svelte';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

{@render children()}
<Toasts />
