<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import Download from '@lucide/svelte/icons/download';
  import ChangeDialog, { type Proposal } from './ChangeDialog.svelte';
  import FilePicker from './FilePicker.svelte';
  import { counted } from './library.svelte';
  import type { LibraryView } from './types';

  let { view }: { view: LibraryView } = $props();

  const room = useRoom();
  let proposal = $state.raw<Proposal>();
</script>

<p class="muted prose">
  To put in a whole table, export one of these, change it in Excel or Google Sheets, and import it as CSV. You see what
  would change before anything does.
</p>

<ul class="grid" style:--column="19rem">
  {#each view.forms.sections.filter(({ sheet }) => sheet) as { id: section, plural } (section)}
    {const size = $derived(view.entries.filter(({ card }) => card.section === section).length)}
    <li class="card stack tight">
      <h2>{plural}</h2>
      <p class="muted small">{counted(size, 'entry', 'entries')}</p>
      <a class="button" href="/api/campaigns/{room.id}/library/sheets/{section}" download="{plural}.csv">
        <Download /> Export {plural.toLowerCase()}
      </a>
      <FilePicker
        label="Import {plural.toLowerCase()}"
        accept=".csv,.tsv,.txt"
        advice="In Excel, save it as “CSV UTF-8”. In Google Sheets, download it as CSV."
        onread={([file]) =>
          (proposal = {
            title: `Import ${file.path}`,
            action: 'Import',
            change: { do: 'import_sheet', section, file },
          })}
      />
    </li>
  {/each}
</ul>

<section class="stack tight prose">
  <h2 class="ruled">How rows are read</h2>
  <ul>
    <li>A row changes the entry that has its id or else its name. Any other row is a new entry.</li>
    <li>Leave out the rows and columns that you do not need. What is left out stays as it is.</li>
    <li>An empty cell empties its field.</li>
    <li>If any cell is wrong, you are told its row and column, and nothing is imported.</li>
  </ul>
</section>

{#if proposal}<ChangeDialog {proposal} onclose={() => (proposal = undefined)} />{/if}

<style>
  .grid {
    --column: 15.5rem;
    align-items: start;
  }
</style>
