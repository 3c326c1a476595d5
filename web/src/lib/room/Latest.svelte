<script lang="ts">
  import LogEntries from './LogEntries.svelte';
  import { useRoom } from './room.svelte';

  /** The end of the log, for a screen too narrow to have it beside. Its height is fixed, so that news moves nothing. */
  let { size }: { size: 'short' | 'tall' } = $props();

  const MOST_SHOWN = 6;

  const room = useRoom();
  const entries = $derived(room.table.log.slice(-MOST_SHOWN));
</script>

<div class="card">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach it to scroll it) -->
  <div class={size} role="log" aria-label="Latest" tabindex="0">
    {#if entries.length > 0}<LogEntries {entries} clock={false} />{:else}<p class="flavour">
        Nothing has happened yet.
      </p>{/if}
  </div>
</div>

<style>
  .card {
    padding-block: 0;
  }

  /* Reversed, so that it rests on its newest line. */
  [role='log'] {
    position: relative;
    display: flex;
    flex-direction: column-reverse;
    height: 7rem;
    overflow: hidden auto;
    font-size: var(--text-s);
    mask-image: linear-gradient(transparent, #000 1rem);
  }

  [role='log'].tall {
    height: min(18rem, 36svh);
  }

  .card:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  p {
    margin: auto;
  }
</style>
