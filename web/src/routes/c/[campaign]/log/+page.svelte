<script lang="ts">
  import LogPanel from '$lib/room/LogPanel.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
</script>

<PageTitle title="Log" />

<div class="page narrow"><LogPanel heading="h1" /></div>

<style>
  .page {
    height: calc(100dvh - var(--header) - var(--bottom-bar));
    min-height: 26rem;
    padding: clamp(var(--space-2), 2vw, var(--space-5));
  }
</style>
