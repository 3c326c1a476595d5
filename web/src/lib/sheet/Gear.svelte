<script lang="ts">
  import type { GearLine, Sheet } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Field from '$lib/ui/Field.svelte';
  import Coins from '@lucide/svelte/icons/coins';
  import CommandDialog from './CommandDialog.svelte';
  import EntryRow from './EntryRow.svelte';

  let { sheet }: { sheet: Sheet } = $props();

  const room = useRoom();
  let changing = $state(false);
  let carried = $state<number | null>(null);
  let banked = $state<number | null>(null);

  const places = $derived([
    { title: 'In use', empty: 'Nothing is worn or held.', lines: sheet.facts.gear.filter((line) => line.slot) },
    { title: 'Carried', empty: 'What is found or bought goes here.', lines: sheet.facts.gear.filter((it) => !it.slot) },
  ]);

  const keyOf = (line: GearLine) => `${line.entry.id} ${line.slot}`;
</script>

<div class="stack">
  <div class="card purse row nowrap">
    <span class="coins"><Coins /></span>
    <dl class="row grow">
      <div>
        <dt>Gold</dt>
        <dd class="figure">{sheet.gold.toLocaleString('en')}</dd>
      </div>
      <div>
        <dt>Banked</dt>
        <dd class="figure">{sheet.banked.toLocaleString('en')}</dd>
      </div>
    </dl>
    {#if room.isGm}
      <button onclick={() => ([carried, banked, changing] = [null, null, true])}>Change gold</button>
    {/if}
  </div>
  {#each places as { title, empty, lines } (title)}
    <section aria-label={title}>
      <h2 class="ruled">{title}</h2>
      {#each lines as line (keyOf(line))}
        <EntryRow entry={line.entry} offers={line.offers} count={line.count} badge={line.slot} />
      {:else}
        <p class="flavour">{empty}</p>
      {/each}
    </section>
  {/each}
</div>

{#if changing}
  <CommandDialog
    title="Change {sheet.card.name}'s gold"
    description="A minus takes gold away."
    verb="Change"
    command={{ do: 'change_gold', who: sheet.card.id, carried: carried ?? 0, banked: banked ?? 0 }}
    onclose={() => (changing = false)}
  >
    <Field label="Add to gold carried"><input type="number" placeholder="0" bind:value={carried} /></Field>
    <Field label="Add to gold banked"><input type="number" placeholder="0" bind:value={banked} /></Field>
  </CommandDialog>
{/if}

<style>
  h2 {
    font-size: var(--text-l);
  }

  .purse {
    padding-block: var(--space-3);
  }

  .coins {
    color: var(--amber);
    font-size: var(--text-xl);
  }

  dl {
    column-gap: var(--space-5);
  }

  .flavour {
    margin-top: var(--space-2);
  }
</style>
