<script lang="ts">
  import type { Card, Question, Ruling } from '$lib/api/types';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field } from '$lib/ui';
  import DifficultyField from '../fields/DifficultyField.svelte';
  import EffectFields from '../fields/EffectFields.svelte';
  import NamedField from '../fields/NamedField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import WhoField from '../fields/WhoField.svelte';
  import { tools } from '../tools.svelte';

  /** Settles what a player asked to try, or what the GM has a creature try. */
  let { question, card }: { question?: Question; card?: Card } = $props();

  const room = useRoom();
  let text = $state('');
  let cost = $state(room.catalog.costs[0]?.id);
  let test = $state<string>();
  let difficulty = $state(room.catalog.difficulties[1]?.value ?? null);
  let targets = $state<string[]>([]);
  let damage = $state('');
  let healing = $state('');
  let effect = $state<EffectFields>();

  function submit(options: { waive: boolean }) {
    const ruling: Ruling = {
      cost: cost ?? '',
      test,
      difficulty: difficulty ?? 0,
      targets,
      damage,
      healing,
      effect: effect?.order(),
    };
    if (question) return room.answer(question.id, { ruling });
    return room.attempt({ do: 'improvise', who: card?.id ?? '', text, ruling }, options);
  }
</script>

<FormDialog
  title={card ? `${card.name} tries something` : 'Make a ruling'}
  description={question?.prompt ?? undefined}
  wide
  action="Settle it"
  {submit}
  onclose={tools.close}
>
  {#if card}
    <Field label="What do they try?">
      <input required placeholder="Kick the brazier over" autocomplete="off" bind:value={text} />
    </Field>
  {/if}
  <div class="halves">
    <div class="stack">
      <h3 class="ruled">What it takes</h3>
      <OneOf label="It costs" options={room.catalog.costs.map(({ id, name }) => [id, name])} bind:value={cost} />
      <NamedField label="What to roll" options={room.catalog.tests} none="No roll: it works" bind:value={test} />
      {#if test}<DifficultyField required bind:value={difficulty} />{/if}
    </div>
    <div class="stack">
      <h3 class="ruled">If it works</h3>
      <div class="row nowrap amounts">
        <Field label="Damage"><input placeholder="2d6 + 3" autocomplete="off" bind:value={damage} /></Field>
        <Field label="Healing"><input placeholder="None" autocomplete="off" bind:value={healing} /></Field>
      </div>
      <EffectFields none="None" bind:this={effect} />
      <WhoField label="Who gets it" bind:chosen={targets} />
    </div>
  </div>
</FormDialog>

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: var(--space-5);
  }

  .amounts > :global(*) {
    flex: 1;
  }
</style>
