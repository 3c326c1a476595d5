<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import { follow } from './follow.svelte';
  import { fetchSheet } from './requests';
  import Sheet from './Sheet.svelte';

  let { who }: { who: string } = $props();

  const room = useRoom();
  const page = follow(room, () => fetchSheet(room, who));
</script>

{#if page.value}
  <Sheet page={page.value} />
{:else if page.failure}
  <div class="page narrow">
    <Empty title="This sheet does not open" text={page.failure.message}>
      <a class="button primary" href="/c/{room.id}">Back to the table</a>
    </Empty>
  </div>
{/if}
