<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import type { LogEntry } from '$lib/api/types';
  import { Empty, toasts } from '$lib/ui';
  import BookOpen from '@lucide/svelte/icons/book-open';
  import { tick, untrack } from 'svelte';
  import LogEntries from './LogEntries.svelte';
  import { useRoom } from './room.svelte';

  /** A log shorter than this has no earlier page. */
  const SHORT = 10;
  const NEAR_THE_END_PIXELS = 40;

  const room = useRoom();
  let entries = $state.raw<LogEntry[]>([]);
  let complete = $state(false);
  let box = $state<HTMLElement>();
  let following = true;
  let lastTop = 0;

  // The table carries only the latest steps. Those that slide out stay here, so nothing moves under a reader.
  $effect.pre(() => {
    const latest = room.table.log;
    untrack(() => {
      const overlap = entries.findIndex((entry) => entry.id === latest[0]?.id);
      if (overlap < 0) complete = false;
      entries = [...entries.slice(0, Math.max(overlap, 0)), ...latest];
    });
  });

  function followTheEnd(box: HTMLElement) {
    const watcher = new ResizeObserver(() => {
      if (following) box.scrollTop = box.scrollHeight;
      lastTop = box.scrollTop;
    });
    for (const part of [box, ...box.children]) watcher.observe(part);
    return () => watcher.disconnect();
  }

  /** Only a move upwards lets go of the end: by the time a move down is reported, more lines may have come. */
  function onscroll() {
    if (!box) return;
    if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PIXELS) following = true;
    else if (box.scrollTop < lastTop) following = false;
    lastTop = box.scrollTop;
  }

  async function showEarlier() {
    const before = entries[0]?.id;
    const params = { ...room.params, query: { before, as: room.viewAs } };
    const page = await settle(api.GET('/api/campaigns/{campaign}/log', { params }));
    if (page instanceof ApiFailure) return toasts.error(page.message);
    if (!box || before !== entries[0]?.id) return;
    const fromTheEnd = box.scrollHeight - box.scrollTop;
    entries = [...page.entries, ...entries];
    complete = !page.more;
    await tick();
    box.scrollTop = box.scrollHeight - fromTheEnd;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach it to scroll it) -->
<div class="book" role="log" aria-label="Log" tabindex="0" bind:this={box} {onscroll} {@attach followTheEnd}>
  <div>
    {#if entries.length === 0}
      <Empty icon={BookOpen} title="Nothing has happened yet" text="Every roll, blow and reward is written here." />
    {:else if !complete && entries.length >= SHORT}
      <button class="quiet wide" onclick={showEarlier}>Show earlier</button>
    {/if}
    <LogEntries {entries} />
  </div>
</div>

<style>
  .book {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-width: thin;
  }
</style>
