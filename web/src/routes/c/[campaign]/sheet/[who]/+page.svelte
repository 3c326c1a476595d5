<script lang="ts">
  import { page } from '$app/state';
  import LiveSheet from '$lib/sheet/LiveSheet.svelte';

  const who = $derived(page.params.who ?? '');
</script>

{#key who}<LiveSheet {who} />{/key}
