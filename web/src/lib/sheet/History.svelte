<!-- Pages of the log, newest first, kept up to date. -->
<script lang="ts">
  import type { LogEntry, LogPage } from '$lib/api/types';
  import LogEntries from '$lib/room/LogEntries.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import HistoryIcon from '@lucide/svelte/icons/history';
  import { follow } from './follow.svelte';

  interface Props {
    label: string;
    /** What goes here. */
    empty: string;
    fetchPage: (before?: string) => Promise<LogPage>;
  }

  let { label, empty, fetchPage }: Props = $props();

  const room = useRoom();
  let pages = 1;

  // Every page in view is fetched again, since an undo can reach any of them.
  const timeline = follow(room, async () => {
    let entries: LogEntry[] = [];
    let more = true;
    for (let page = 0; page < pages && more; page++) {
      const older = await fetchPage(entries[0]?.id);
      entries = [...older.entries, ...entries];
      more = older.more;
    }
    return { newestFirst: entries.reverse(), more };
  });

  function showOlder() {
    pages += 1;
    void timeline.refresh();
  }
</script>

<section class="stack tight" aria-label={label}>
  {#if timeline.value?.newestFirst.length}
    <LogEntries entries={timeline.value.newestFirst} />
    {#if timeline.value.more}<button onclick={showOlder}>Show older</button>{/if}
  {:else if timeline.value}
    <Empty icon={HistoryIcon} title="Nothing yet" text={empty} />
  {:else if timeline.failure}
    <p class="callout danger" role="alert">{timeline.failure.message}</p>
  {/if}
</section>
