<!-- Entries by kind, with a search over all that they say. -->
<script lang="ts" generics="Entry extends { card: EntryCard }">
  import type { EntryCard } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import { finder } from '$lib/search/match';
  import { Empty, Field } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { counted } from './library.svelte';

  interface Props {
    entries: Entry[];
    kinds: { id: string; plural: string }[];
    kindOf: (entry: Entry) => string;
    /** The kind that is listed. With none, every kind is. */
    kind?: string;
    /** Beside the search field, beside an entry's name, under its text, and over the list. */
    tools?: Snippet;
    marks?: Snippet<[Entry]>;
    actions?: Snippet<[Entry]>;
    bulk?: Snippet<[Entry[]]>;
  }

  let { entries, kinds, kindOf, kind = $bindable(''), tools, marks, actions, bulk }: Props = $props();

  const PAGE = 60;

  let query = $state('');
  let most = $state(PAGE);
  const opened = new SvelteSet<string>();

  const sorted = $derived(entries.toSorted((a, b) => a.card.name.localeCompare(b.card.name)));
  const find = $derived(
    finder(sorted, ({ card }) => [card.name, card.caption, card.text, ...card.facts, ...card.rules]),
  );
  const found = $derived(find(query));
  const of = (id: string) => found.filter((entry) => !id || kindOf(entry) === id);
  const listed = $derived(of(kind));
  const shelves = $derived(
    [{ id: '', plural: 'Everything' }, ...kinds].map((it) => ({ ...it, size: of(it.id).length })),
  );
  const keyOf = ({ card }: Entry) => `${card.section} ${card.id}`;
</script>

<div class="row search">
  <div class="grow">
    <Field label="Search the Library">
      <input type="search" placeholder="A name, or what it does" autocomplete="off" bind:value={query} />
    </Field>
  </div>
  <div class="phone-only grow">
    <Field label="Kind">
      <select bind:value={kind}>
        {#each shelves as { id, plural, size } (id)}<option value={id}>{plural} ({size})</option>{/each}
      </select>
    </Field>
  </div>
  {@render tools?.()}
</div>

<div class="halves">
  <div class="laptop-only" role="group" aria-label="Kind">
    {#each shelves as { id, plural, size } (id)}
      <button class="quiet wide kind" aria-pressed={id === kind} onclick={() => (kind = id)}>
        {plural} <small class="muted">{size}</small>
      </button>
    {/each}
  </div>
  <div class="stack tight">
    <div class="row spread count">
      <p class="label" role="status">{counted(listed.length, 'entry', 'entries')}</p>
      {@render bulk?.(listed)}
    </div>
    <ul aria-label="Entries">
      {#each listed.slice(0, most) as entry (keyOf(entry))}
        {const key = $derived(keyOf(entry))}
        <li>
          <details bind:open={() => opened.has(key), (open) => (open ? opened.add(key) : opened.delete(key))}>
            <summary>
              <span class="grow">{entry.card.name} {@render marks?.(entry)}</span>
              <small class="muted">{entry.card.caption}</small>
            </summary>
            {#if opened.has(key)}
              <div class="card stack"><EntryDetails entry={entry.card} />{@render actions?.(entry)}</div>
            {/if}
          </details>
        </li>
      {/each}
    </ul>
    {#if listed.length === 0}
      <Empty title="Nothing here" text="No entry matches. Try fewer words, or another kind.">
        {#if query || kind}<button onclick={() => (query = kind = '')}>Clear the search</button>{/if}
      </Empty>
    {:else if listed.length > most}
      <button onclick={() => (most += 4 * PAGE)}>Show more</button>
    {/if}
  </div>
</div>

<style>
  .search {
    align-items: flex-end;
  }

  .search > .grow {
    min-width: 9rem;
  }

  .count {
    min-height: var(--touch);
  }

  .kind {
    --tone: var(--ink);
    justify-content: space-between;
    text-align: left;
  }

  ul {
    padding: 0;
    list-style: none;
  }

  small {
    max-width: 50%;
    font-weight: 400;
    text-align: right;
  }

  @media (min-width: 45rem) {
    .halves {
      display: grid;
      grid-template-columns: 15rem minmax(0, 1fr);
      align-items: start;
      gap: var(--space-6);
    }
  }
</style>
