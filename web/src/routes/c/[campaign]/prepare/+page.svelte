<script lang="ts">
  import EncounterList from '$lib/prepare/EncounterList.svelte';
</script>

<EncounterList />
