<script lang="ts">
  import type { LogEntry } from '$lib/api/types';
  import LogEntries from '$lib/room/LogEntries.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import History from '@lucide/svelte/icons/history';
  import { follow } from './follow.svelte';
  import { fetchTimeline } from './requests';

  let { who }: { who: string } = $props();

  const room = useRoom();
  let pages = 1;

  // Every page in view is fetched again, since an undo can reach any of them.
  const timeline = follow(room, async () => {
    let entries: LogEntry[] = [];
    let more = true;
    for (let page = 0; page < pages && more; page++) {
      const older = await fetchTimeline(room, who, entries[0]?.id);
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

<section class="stack tight" aria-label="Timeline">
  {#if timeline.value?.newestFirst.length}
    <LogEntries entries={timeline.value.newestFirst} />
    {#if timeline.value.more}<button onclick={showOlder}>Show older</button>{/if}
  {:else if timeline.value}
    <Empty icon={History} title="Nothing yet" text="Levels, finds, falls and victories are remembered here." />
  {:else if timeline.failure}
    <p class="callout danger" role="alert">{timeline.failure.message}</p>
  {/if}
</section>
