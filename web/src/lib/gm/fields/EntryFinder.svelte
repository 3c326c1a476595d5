<script lang="ts">
  import type { EntryCard, EntryKind } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { finder } from '$lib/search/match';
  import { Field } from '$lib/ui';

  interface Props {
    label: string;
    kind: EntryKind;
    chosen?: string;
    /** Lists nothing until something is typed, and clears itself after a pick. */
    brief?: boolean;
    /** Narrows what is listed. */
    only?: (entry: EntryCard) => boolean;
    onpick: (entry: EntryCard) => void;
  }

  let { label, kind, chosen, brief = false, only = () => true, onpick }: Props = $props();

  const room = useRoom();
  const entries = $derived(room.catalog.entries.filter((entry) => entry.kind === kind && only(entry)));
  const find = $derived(finder(entries, ({ name, caption, text }) => [name, caption, text]));
  let query = $state('');
  const found = $derived(brief && !query.trim() ? [] : find(query));

  function pick(entry: EntryCard) {
    onpick(entry);
    if (brief) query = '';
  }

  /** Enter takes the best match. Once that is the one chosen, Enter sends the form. */
  function onkeydown(event: KeyboardEvent) {
    const [best] = found;
    if (event.key !== 'Enter' || !query.trim() || (best && best.id === chosen)) return;
    event.preventDefault();
    if (best) pick(best);
  }
</script>

<div class="stack tight">
  <Field {label}><input type="search" placeholder="Search" autocomplete="off" bind:value={query} {onkeydown} /></Field>
  <ul class={{ brief }} hidden={brief && !query.trim()}>
    {#each found as entry (entry.id)}
      <li>
        <button
          type="button"
          class="quiet wide"
          aria-pressed={brief ? undefined : entry.id === chosen}
          onclick={() => pick(entry)}
        >
          <span>{entry.name}</span>
          <small class="muted">{entry.caption}</small>
        </button>
      </li>
    {:else}
      <li class="muted">Nothing matches.</li>
    {/each}
  </ul>
</div>

<style>
  ul {
    height: min(24rem, 36dvh);
    padding: var(--space-1);
    overflow-y: auto;
    border: var(--hairline);
    border-radius: var(--radius);
    list-style: none;
  }

  .brief {
    height: auto;
    max-height: 12rem;
  }

  button {
    --tone: var(--ink);
    justify-content: space-between;
    text-align: left;
  }

  small {
    font-weight: 400;
    text-align: right;
  }
</style>
