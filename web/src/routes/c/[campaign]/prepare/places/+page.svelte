<script lang="ts">
  import Atlas from '$lib/atlas/Atlas.svelte';
</script>

<Atlas />
