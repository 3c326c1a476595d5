<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Button, Switch } from '$lib/ui';
  import Download from '@lucide/svelte/icons/download';
  import ChangeDialog, { type Proposal } from './ChangeDialog.svelte';
  import FilePicker from './FilePicker.svelte';
  import { counted } from './library.svelte';
  import PackCard from './PackCard.svelte';
  import type { LibraryView, PackFile } from './types';

  let { view }: { view: LibraryView } = $props();

  const room = useRoom();
  let proposal = $state.raw<Proposal>();
  let asHomebrew = $state(false);

  const files = $derived(`/api/campaigns/${room.id}/library`);
  const entries = $derived(view.entries.filter(({ homebrew }) => homebrew).length);
  const rules = $derived(view.rules.filter((it) => JSON.stringify(it.value) !== JSON.stringify(it.default)).length);
  const shelves = $derived([
    { title: 'In this campaign', packs: view.packs.filter(({ on }) => on) },
    { title: 'More that come with fablehowl', packs: view.packs.filter(({ on }) => !on) },
  ]);

  function propose(files: PackFile[]) {
    const change = { do: 'import_pack', files, as_homebrew: asHomebrew } as const;
    proposal = { title: 'Import a pack', action: 'Import', change };
  }
</script>

<div class="grid own">
  <section class="card stack tight">
    <h2>Your homebrew</h2>
    <p class="muted grow">
      {counted(entries, 'entry', 'entries')} and {counted(rules, 'house rule')}, laid over every pack. Export them as
      one file, for another campaign or another group.
    </p>
    {#if view.has_homebrew}
      <a class="button" href="{files}/homebrew" download="{room.room.name} homebrew.toml">
        <Download /> Export as a pack
      </a>
    {:else}
      <Button why="Make an entry or change a house rule first"><Download /> Export as a pack</Button>
    {/if}
  </section>
  <section class="card stack tight">
    <h2>A pack from a file</h2>
    <p class="muted grow">
      Choose its TOML file, or all of them at once. A new version takes the old one’s place. To write one, give your
      editor <a href="{files}/schema" download="pack.schema.json">the JSON Schema</a>.
    </p>
    <Switch label="Copy it into the homebrew" bind:checked={asHomebrew} />
    <FilePicker label="Import a pack" accept=".toml" multiple advice="Save it as UTF-8." onread={propose} />
  </section>
</div>

{#each shelves.filter(({ packs }) => packs.length > 0) as { title, packs } (title)}
  <section class="stack">
    <h2 class="ruled">{title}</h2>
    <ul class="grid" aria-label={title}>
      {#each packs as pack (pack.id)}<PackCard {pack} onpropose={(next) => (proposal = next)} />{/each}
    </ul>
  </section>
{/each}

{#if proposal}<ChangeDialog {proposal} onclose={() => (proposal = undefined)} />{/if}

<style>
  .grid {
    --column: 19rem;
  }

  .own {
    --column: 24rem;
  }
</style>
