<script lang="ts">
  import Reference from '$lib/library/Reference.svelte';
</script>

<Reference />
