<script lang="ts">
  import type { Card, Command } from '$lib/api/types';
  import CheckOdds from '$lib/odds/CheckOdds.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Switch } from '$lib/ui';
  import { untrack } from 'svelte';
  import DifficultyField from '../fields/DifficultyField.svelte';
  import NamedField from '../fields/NamedField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import WhoField from '../fields/WhoField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card?: Card } = $props();

  const room = useRoom();
  let chosen = $state(untrack(() => (card ? [card.id] : [])));
  let test = $state<string>();
  let difficulty = $state<number | null>(null);
  let contest = $state(false);
  let opponent = $state<{ who?: string; test?: string }>({});
  let roller = $state<'players' | 'now' | 'secret'>('players');

  function commands(): Command[] {
    const against = contest && opponent.who && opponent.test ? { who: opponent.who, test: opponent.test } : null;
    const how = {
      difficulty: against ? null : difficulty,
      against,
      secret: roller === 'secret',
      ask: roller === 'players',
    };
    return chosen.flatMap((who) => (test ? [{ do: 'check', who, test, ...how }] : []));
  }
</script>

<CommandDialog
  title="Ask for a roll"
  action={roller === 'players' ? 'Ask' : 'Roll'}
  why={chosen.length === 0 ? 'Choose who rolls' : null}
  {commands}
>
  <NamedField label="What to roll" options={room.catalog.tests} bind:value={test} />
  <WhoField label="Who" bind:chosen />
  {#if contest}
    <div class="grid">
      <NamedField label="Against" options={room.table.cards} bind:value={opponent.who} />
      <NamedField label="Who rolls" options={room.catalog.tests} bind:value={opponent.test} />
    </div>
  {:else}
    <DifficultyField bind:value={difficulty} />
    {#if test}<CheckOdds who={chosen} {test} {difficulty} />{/if}
  {/if}
  <Switch label="A contest against someone" bind:checked={contest} />
  <OneOf
    label="How"
    options={[
      ['players', 'The players roll'],
      ['now', 'Roll at once'],
      ['secret', 'In secret'],
    ]}
    bind:value={roller}
  />
</CommandDialog>

<style>
  .grid {
    --column: 10rem;
  }
</style>
