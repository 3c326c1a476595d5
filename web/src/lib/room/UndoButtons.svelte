<script lang="ts">
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { useRoom } from './room.svelte';

  const room = useRoom();
  const { undo, redo } = $derived(room.table);
</script>

{#if undo || room.isGm}
  <span class="row nowrap steps">
    <button
      class="quiet"
      aria-keyshortcuts={room.isGm ? 'U' : undefined}
      aria-disabled={!undo}
      title={undo?.title ?? 'Nothing to undo'}
      onclick={() => undo && room.undo(undo)}
    >
      <Undo /> Undo
    </button>
    {#if room.isGm}
      <button
        class="quiet"
        aria-keyshortcuts="Y"
        aria-disabled={!redo}
        title={redo?.title ?? 'Nothing to redo'}
        onclick={() => redo && room.redo(redo)}
      >
        <Redo /> Redo
      </button>
    {/if}
  </span>
{/if}

<style>
  .steps {
    gap: 0;
  }
</style>
