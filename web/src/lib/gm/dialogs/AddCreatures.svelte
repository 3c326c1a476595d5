<script lang="ts">
  import type { Command, EntryCard, Side } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field, Stepper, Switch } from '$lib/ui';
  import EntryFinder from '../fields/EntryFinder.svelte';
  import NamedField from '../fields/NamedField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import { SIDES } from '../fields/sides';
  import CommandDialog from './CommandDialog.svelte';

  const room = useRoom();
  let entry = $state.raw<EntryCard>();
  let count = $state(1);
  let side = $state<Side>('foes');
  let leader = $state<string>();
  let name = $state('');
  let alias = $state('');
  let hidden = $state(false);
  let showNumbers = $state(false);

  const leaders = $derived(room.table.cards.filter((card) => !card.leader && card.side === side));
  const keepsSecrets = $derived(side !== 'party');

  function commands(): Command[] {
    if (!entry) return [];
    const veil = keepsSecrets
      ? { hidden, alias, numbers: !showNumbers }
      : { hidden: false, alias: null, numbers: false };
    const follows = leaders.find(({ id }) => id === leader)?.id;
    return [{ do: 'add_creatures', creature: entry.id, count, side, leader: follows, name: name.trim() || null, veil }];
  }
</script>

<CommandDialog
  title="Add creatures"
  wide
  action={entry ? `Add ${count > 1 ? `${count} × ` : ''}${name.trim() || entry.name}` : 'Add'}
  why={entry ? null : 'Choose a creature'}
  {commands}
>
  <div class="halves">
    <EntryFinder label="Creature" kind="creature" chosen={entry?.id} onpick={(picked) => (entry = picked)} />
    <div class="stack">
      <div class="row spread counts">
        <Field label="How many"><Stepper label="How many" min={1} bind:value={count} /></Field>
        {#if keepsSecrets}<Switch label="Hidden for now" bind:checked={hidden} />{/if}
      </div>
      {#if entry}
        <div class="stack tight">
          <h3>{entry.name}</h3>
          <EntryDetails {entry} />
        </div>
      {/if}
      <details>
        <summary>Side, name and secrets</summary>
        <div class="stack">
          <OneOf label="Side" options={SIDES} bind:value={side} />
          <NamedField label="Companion of" options={leaders} none="Nobody" bind:value={leader} />
          <Field label="Name"><input placeholder={entry?.name} bind:value={name} /></Field>
          {#if keepsSecrets}
            <Field label="Players see it as"><input placeholder="Its own name" bind:value={alias} /></Field>
            <Switch label="Players see its numbers" bind:checked={showNumbers} />
          {/if}
        </div>
      </details>
    </div>
  </div>
</CommandDialog>

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-4) var(--space-5);
  }

  .counts {
    align-items: flex-end;
  }
</style>
