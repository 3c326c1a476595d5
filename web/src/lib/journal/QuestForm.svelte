<script lang="ts">
  import type { QuestView } from '$lib/api/types';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import OneOf from '$lib/gm/fields/OneOf.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { Field } from '$lib/ui';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';

  let { quest, onclose }: { quest?: QuestView; onclose: () => void } = $props();

  const room = useRoom();
  const given = untrack(() => quest?.order);
  let draft = $state({ title: '', kind: 'side' as const, text: '', notes: '', ...given });
  let objectives = $state((given?.objectives ?? [{ text: '' }]).map((it) => ({ secret: false, ...it })));
  let experience = $state(given?.experience || null);
  let gold = $state(given?.gold || null);
  let days = $state(given?.days ?? null);

  const order = $derived({
    ...draft,
    objectives: objectives.filter(({ text }) => text.trim()),
    experience: experience ?? 0,
    gold: gold ?? 0,
    days,
  });
</script>

<CommandDialog
  title={quest ? 'Change the quest' : 'A new quest'}
  wide
  verb="Save"
  command={{ do: 'set_quest', quest: order }}
  {onclose}
>
  <Field label="Title"><input required autocomplete="off" bind:value={draft.title} /></Field>
  <OneOf
    label="Kind"
    options={[
      ['main', 'Main quest'],
      ['side', 'Side quest'],
      ['opportunity', 'Opportunity'],
    ]}
    bind:value={draft.kind}
  />
  <Field label="What the players are told"><textarea bind:value={draft.text}></textarea></Field>
  <fieldset class="stack tight">
    <legend>Objectives</legend>
    {#each objectives as objective, index (objective)}
      <div class="row tight nowrap">
        <input class="grow" aria-label="Objective {index + 1}" autocomplete="off" bind:value={objective.text} />
        <label class="small"><input type="checkbox" bind:checked={objective.secret} /> Secret</label>
        <button
          type="button"
          class="quiet icon"
          aria-label="Remove objective {index + 1}"
          onclick={() => objectives.splice(index, 1)}
        >
          <X />
        </button>
      </div>
    {/each}
    <div>
      <button type="button" onclick={() => objectives.push({ text: '', secret: false })}>Add an objective</button>
    </div>
  </fieldset>
  <div class="grid">
    {#if room.catalog.uses_experience}<NumberField label="Experience" bind:value={experience} />{/if}
    <NumberField label="Gold" bind:value={gold} />
    <NumberField label="Days allowed" hint="From its start. Empty is no deadline." min={1} bind:value={days} />
  </div>
  <Field label="Your own notes"><textarea bind:value={draft.notes}></textarea></Field>
</CommandDialog>
