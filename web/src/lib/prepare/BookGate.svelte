<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Empty } from '$lib/ui';
  import { onDestroy, untrack, type Snippet } from 'svelte';
  import { EncounterBook, setBook } from './book.svelte';

  /** Shows its content once the encounters have come, and keeps them in step with another GM's. */
  let { children }: { children: Snippet } = $props();

  const room = useRoom();
  const book = setBook(new EncounterBook(room));
  const flush = () => void book.autosave.flush();
  const news = $derived(`${room.room.stamp} ${room.linked}`);

  $effect(() => {
    void news;
    untrack(() => book.refresh());
  });
  $effect(() => {
    if (room.linked) untrack(flush);
  });
  onDestroy(flush);
</script>

<svelte:window onpagehide={flush} />

{#if book.autosave.trouble}
  <div class="callout danger row spread" role="alert">
    <span>Your last change is not saved. {book.autosave.trouble}</span>
    <button onclick={flush}>Try again</button>
  </div>
{/if}

{#if book.loaded}
  {@render children()}
{:else if book.failure}
  <div class="page narrow">
    <Empty title="The encounters did not load" text={book.failure.message}>
      <button class="primary" onclick={() => book.refresh()}>Try again</button>
    </Empty>
  </div>
{:else}
  <p class="page flavour" role="status">Opening your notes…</p>
{/if}
