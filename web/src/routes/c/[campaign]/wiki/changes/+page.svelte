<script lang="ts">
  import PageTitle from '$lib/room/PageTitle.svelte';
  import Revisions from '$lib/wiki/Revisions.svelte';
</script>

<PageTitle title="Recent changes" />

<h1>Recent changes</h1>
<Revisions />
