<script lang="ts">
  import Journal from '$lib/journal/Journal.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
</script>

<PageTitle title="Journal" />

<Journal />
