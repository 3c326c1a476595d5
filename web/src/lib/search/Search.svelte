<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';
  import type { EntryCard, LogEntry } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import LogLines from '$lib/room/LogLines.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Dialog } from '$lib/ui';
  import { wikiResults } from '$lib/wiki/results.svelte';
  import { finder } from './match';
  import { rollsFor, tableResults, type Result } from './results';

  let { onclose }: { onclose: () => void } = $props();

  const MOST_SHOWN = 40;

  const room = useRoom();
  const id = $props.id();
  // Made once, so that the list holds still while the game goes on.
  const find = finder<Result>(
    [...tableResults(room), ...room.catalog.entries.map((entry) => ({ ...entry, entry }))],
    (it) => ('entry' in it ? [it.name, it.caption, it.entry.text, ...it.entry.rules] : [it.name, it.caption]),
  );

  let query = $state('');
  let place = $state(0);
  let shown = $state.raw<{ entry?: EntryCard; rolled?: LogEntry; failure?: ApiFailure }>({});
  const wiki = wikiResults(room, () => query);
  const results = $derived([...rollsFor(query, room), ...find(query).slice(0, MOST_SHOWN), ...wiki.found]);

  async function choose(result: Result | undefined) {
    if (!result) return;
    if ('entry' in result) shown = { entry: result.entry };
    else if ('run' in result) {
      onclose();
      result.run();
    } else {
      const newest = room.table.log.at(-1)?.id;
      const failure = await room.attempt(result.roll);
      const rolled = room.table.log.at(-1);
      if (failure) shown = { failure };
      else if (rolled?.id !== newest) shown = { rolled };
      // It waits for real dice, and the question is under this dialog.
      else onclose();
    }
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || results.length === 0) return;
    event.preventDefault();
    place = (place + step + results.length) % results.length;
    document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: 'nearest' });
  }

  function oninput() {
    place = 0;
    shown = {};
  }
</script>

<Dialog open title="Search" tall {onclose} onsubmit={() => choose(results[place])}>
  <input
    role="combobox"
    aria-label="Search"
    aria-expanded={results.length > 0}
    aria-controls={id}
    aria-activedescendant={results.length > 0 ? `${id}-${place}` : undefined}
    placeholder="A rule, a spell, a name, or 2d6+3"
    autocapitalize="off"
    autocomplete="off"
    spellcheck="false"
    enterkeyhint="go"
    data-autofocus
    bind:value={query}
    {onkeydown}
    {oninput}
  />
  <div aria-live="polite" class="shown">
    <Refusal failure={shown.failure} />
    {#if shown.rolled}<div class="card"><LogLines lines={shown.rolled.lines} /></div>{/if}
    {#if shown.entry}
      {#key shown.entry}
        <div class="card stack tight" {@attach (card) => card.scrollIntoView({ block: 'nearest' })}>
          <h3>{shown.entry.name}</h3>
          <EntryDetails entry={shown.entry} />
        </div>
      {/key}
    {/if}
    {#if results.length === 0}<p class="muted">Nothing matches “{query}”.</p>{/if}
  </div>
  <div {id} role="listbox" aria-label="Results" hidden={results.length === 0}>
    {#each results as result, index (index)}
      <button
        type="button"
        id="{id}-{index}"
        class="quiet wide"
        role="option"
        aria-selected={index === place}
        onclick={() => choose(results[(place = index)])}
      >
        <span>{result.name}</span>
        <small class="muted">{result.caption}</small>
      </button>
    {/each}
  </div>
</Dialog>

<style>
  .shown:not(:has(*)) {
    margin-top: calc(-1 * var(--space-4));
  }

  [role='option'] {
    --tone: var(--ink);
    justify-content: space-between;
    text-align: left;
  }

  [aria-selected='true'] {
    --fill: var(--accent-wash);
  }

  small {
    font-weight: 400;
    text-align: right;
  }
</style>
