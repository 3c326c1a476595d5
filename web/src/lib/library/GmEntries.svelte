<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Field, Menu, toasts } from '$lib/ui';
  import Plus from '@lucide/svelte/icons/plus';
  import Browser from './Browser.svelte';
  import ChangeDialog, { type Proposal } from './ChangeDialog.svelte';
  import EntryDialog, { type Subject } from './EntryDialog.svelte';
  import { applyChange, counted } from './library.svelte';
  import type { LibraryEntry, LibraryView } from './types';

  let { view }: { view: LibraryView } = $props();

  const room = useRoom();
  let kind = $state('');
  let source = $state('');
  let subject = $state.raw<Subject>();
  let proposal = $state.raw<Proposal>();

  const { sections } = $derived(view.forms);
  const isHidden = ({ card }: LibraryEntry) => card.standing !== 'offered';
  const sources = $derived<Record<string, (entry: LibraryEntry) => boolean>>({
    Homebrew: (entry) => entry.homebrew,
    'The book': ({ card }) => card.origin === 'book',
    'Hidden entries': isHidden,
    ...Object.fromEntries(
      view.packs.filter(({ on }) => on).map(({ name }) => [name, (entry: LibraryEntry) => entry.pack === name]),
    ),
  });
  const fresh = $derived(
    sections
      .filter(({ start }) => start)
      .map(({ id, name }) => ({ label: name, onselect: () => (subject = { section: id }) })),
  );

  async function toggle(entry: LibraryEntry) {
    const [{ section, id, name }, hidden] = [entry.card, !isHidden(entry)];
    const said = `${name} is ${hidden ? 'hidden' : 'on offer again'}.`;
    const failure = await applyChange(room, { do: 'set_hidden', section, ids: [id], hidden }, said);
    if (failure) toasts.error(failure.message);
  }

  function toggleAll(entries: LibraryEntry[], hidden: boolean) {
    const action = `${hidden ? 'Hide' : 'Show'} ${counted(entries.length, 'entry', 'entries')}`;
    const ids = entries.map(({ card }) => card.id);
    proposal = { title: action, action, change: { do: 'set_hidden', section: kind, ids, hidden } };
  }

  function remove({ card: { section, id, name }, replaces }: LibraryEntry) {
    const [title, action] = replaces ? [`The original ${name}`, 'Bring it back'] : [`Delete ${name}`, 'Delete it'];
    proposal = { title, action, change: { do: 'delete_entry', section, id } };
  }
</script>

<Browser
  entries={view.entries.filter(sources[source] ?? Boolean)}
  kinds={sections}
  kindOf={({ card }) => card.section}
  bind:kind
>
  {#snippet tools()}
    <Field label="From">
      <select style:width="11rem" bind:value={source}>
        <option value="">Anywhere</option>
        {#each Object.keys(sources) as name (name)}<option>{name}</option>{/each}
      </select>
    </Field>
    <Menu label="New entry" class="primary" items={fresh}>{#snippet trigger()}<Plus /> New entry{/snippet}</Menu>
  {/snippet}

  {#snippet marks(entry)}
    {#if entry.homebrew}<span class="badge">{entry.replaces ? 'Your version' : 'Homebrew'}</span>{/if}
    {#if isHidden(entry)}<span class="badge warn">{entry.card.standing === 'kept' ? 'Kept' : 'Hidden'}</span>{/if}
  {/snippet}

  {#snippet bulk(listed)}
    {const offered = $derived(listed.filter((entry) => !isHidden(entry) && !entry.homebrew))}
    {const hidden = $derived(listed.filter(({ card }) => card.standing === 'hidden'))}
    {#if kind}
      <div class="row tight small">
        {#if hidden.length > 1}
          <button class="quiet" onclick={() => toggleAll(hidden, false)}>Show these {hidden.length}</button>
        {/if}
        {#if offered.length > 1}
          <button class="quiet" onclick={() => toggleAll(offered, true)}>Hide these {offered.length}</button>
        {/if}
      </div>
    {/if}
  {/snippet}

  {#snippet actions(entry)}
    {const { section, id } = $derived(entry.card)}
    <div class="row tight small">
      {#if sections.find((each) => each.id === section)?.start}
        <button onclick={() => (subject = { section, id })}>Change</button>
        <button onclick={() => (subject = { section, id, copy: true })}>Copy</button>
      {/if}
      <button onclick={() => toggle(entry)}>{isHidden(entry) ? 'Offer it again' : 'Hide'}</button>
      {#if entry.homebrew}
        <button class="danger" onclick={() => remove(entry)}>
          {entry.replaces ? 'Back to the original' : 'Delete'}
        </button>
      {/if}
      <span class="muted">{entry.pack}</span>
    </div>
  {/snippet}
</Browser>

{#if subject}<EntryDialog {subject} onclose={() => (subject = undefined)} />{/if}
{#if proposal}<ChangeDialog {proposal} onclose={() => (proposal = undefined)} />{/if}
