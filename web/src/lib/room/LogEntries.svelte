<script lang="ts">
  import type { LogEntry } from '$lib/api/types';
  import LogLines from './LogLines.svelte';

  interface Props {
    entries: LogEntry[];
    /** Shows the campaign's clock wherever it has moved. */
    clock?: boolean;
  }

  let { entries, clock = true }: Props = $props();
</script>

<ol>
  {#each entries as entry, index (entry.id)}
    <li>
      {#if clock && entry.clock !== entries[index - 1]?.clock}<p class="label">{entry.clock}</p>{/if}
      {#if entry.undone}<span class="badge">Undone</span>{/if}
      {#if entry.secret}<span class="badge warn">Only the GM sees this</span>{/if}
      <div class={{ undone: entry.undone }}><LogLines lines={entry.lines} /></div>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 0;
    list-style: none;
  }

  li {
    padding-block: var(--space-2);
  }

  li + li {
    border-top: var(--hairline);
  }

  .undone {
    --danger: var(--muted);
    --good: var(--muted);
    color: var(--muted);
    text-decoration: line-through;
  }
</style>
