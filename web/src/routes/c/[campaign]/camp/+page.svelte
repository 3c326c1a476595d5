<script lang="ts">
  import Camp from '$lib/camp/Camp.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
</script>

<PageTitle title="Camp" />

<Camp />
