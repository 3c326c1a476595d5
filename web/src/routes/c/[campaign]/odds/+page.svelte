<script lang="ts">
  import { page } from '$app/state';
  import OddsPage from '$lib/odds/OddsPage.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
</script>

<PageTitle title="Odds" />

{#key page.url.search}<OddsPage given={page.url.searchParams.getAll('dice')} />{/key}
