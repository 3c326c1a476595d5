<script lang="ts">
  import RowOfFights from '$lib/prepare/RowOfFights.svelte';
</script>

<RowOfFights />
