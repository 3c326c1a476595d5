<script lang="ts">
  import LogEntries from './LogEntries.svelte';
  import { useRoom } from './room.svelte';
  import UndoButtons from './UndoButtons.svelte';

  /** The last few steps, for a screen too narrow to have the log beside it. */
  let { count }: { count: number } = $props();

  const room = useRoom();
  const entries = $derived(room.table.log.slice(-count));
</script>

{#if entries.length > 0}
  <section class="card" aria-label="Latest">
    <div class="row spread head">
      <h2 class="label">Latest</h2>
      <UndoButtons />
    </div>
    <div role="log"><LogEntries {entries} clock={false} /></div>
  </section>
{/if}

<style>
  section {
    padding-block: var(--space-1) var(--space-2);
  }

  .head {
    min-height: 2rem;
  }
</style>
