<script lang="ts">
  import { page } from '$app/state';
  import Lists, { isListKind } from '$lib/wiki/Lists.svelte';

  const { search, searchParams } = $derived(page.url);
  const kind = $derived(searchParams.get('kind') ?? '');
</script>

{#key search}<Lists kind={isListKind(kind) ? kind : 'pages'} of={searchParams.get('of') ?? ''} />{/key}
