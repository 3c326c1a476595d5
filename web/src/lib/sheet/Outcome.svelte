<!-- What came of the last thing done from the sheet, shown without leaving it. -->
<script lang="ts">
  import LogLines from '$lib/room/LogLines.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import X from '@lucide/svelte/icons/x';

  let { name }: { name: string } = $props();

  const room = useRoom();
  let known = $state.raw<string[]>();

  // With real dice the result comes later than the command's answer, so it is looked for in the log.
  const entry = $derived.by(() => {
    if (!known) return undefined;
    const since = room.table.log.slice(room.table.log.findLastIndex(({ id }) => known?.includes(id)) + 1);
    return since.find(({ lines }) => lines.some((line) => line.text.includes(name)));
  });

  /** Shows the next step that names this creature. */
  export function expectOne() {
    known = room.table.log.map(({ id }) => id);
  }

  export function dismiss() {
    known = undefined;
  }
</script>

<div class="outcome" role="status" aria-label="Result">
  {#if entry && !entry.undone}
    {#key entry.id}
      <div class="row nowrap">
        <div class="grow"><LogLines lines={entry.lines} /></div>
        <button class="quiet icon" aria-label="Close the result" onclick={dismiss}><X /></button>
      </div>
    {/key}
  {/if}
</div>

<style>
  .outcome {
    position: sticky;
    bottom: calc(var(--bottom-bar) + var(--space-3));
    z-index: 1;
    width: min(32rem, 100%);
    margin-inline: auto;
  }

  .row {
    align-items: flex-start;
    max-height: 40dvh;
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-4);
    overflow-y: auto;
    border: 1px solid var(--accent);
    border-radius: var(--radius-l);
    background: var(--surface);
    box-shadow: var(--shadow-high);
    animation: rise var(--quick);
  }

  .grow {
    padding-block: var(--space-2);
  }

  @keyframes rise {
    from {
      translate: 0 1rem;
    }
  }
</style>
