<!-- The rules, to be read from top to bottom or searched. -->
<script lang="ts">
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { finder } from '$lib/search/match';
  import { Field } from '$lib/ui';

  const room = useRoom();
  const rules = $derived(room.catalog.entries.filter(({ section }) => section === 'rule'));
  const find = $derived(finder(rules, ({ name, text }) => [name, text]));
  let query = $state('');
  const found = $derived(find(query));
</script>

<div class="halves">
  <div class="stack tight side">
    <Field label="Search the rules"><input type="search" autocomplete="off" bind:value={query} /></Field>
    <nav class="laptop-only small" aria-label="Contents">
      {#each found as { id, name } (id)}<a href="#rule-{id}">{name}</a>{/each}
    </nav>
  </div>
  <div class="stack loose prose">
    {#each found as entry (entry.id)}
      <section id="rule-{entry.id}" class="stack tight">
        <h2 class="ruled">{entry.name}</h2>
        <EntryDetails entry={{ ...entry, caption: '' }} />
      </section>
    {:else}
      <p class="muted" role="status">No rule matches “{query}”.</p>
    {/each}
  </div>
</div>

<style>
  .halves {
    display: grid;
    align-items: start;
    gap: var(--space-5) var(--space-6);
  }

  .prose > * {
    margin: 0;
  }

  nav {
    overflow-y: auto;
  }

  nav a {
    display: block;
    padding: var(--space-1);
  }

  @media (min-width: 45rem) {
    .halves {
      grid-template-columns: 15rem minmax(0, 1fr);
    }

    .side {
      position: sticky;
      top: calc(var(--header) + var(--space-4));
      max-height: calc(100dvh - var(--header) - var(--space-6));
    }
  }
</style>
