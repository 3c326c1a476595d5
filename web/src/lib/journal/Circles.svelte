<!-- Regions, factions and people, and what each thinks of the party. -->
<script lang="ts">
  import type { CircleView } from '$lib/api/types';
  import DifficultyField from '$lib/gm/fields/DifficultyField.svelte';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import OneOf from '$lib/gm/fields/OneOf.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { withSign } from '$lib/room/words';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { Empty, Field, Menu, Switch } from '$lib/ui';
  import Mentions from '$lib/wiki/Mentions.svelte';
  import Plus from '@lucide/svelte/icons/plus';
  import Users from '@lucide/svelte/icons/users';

  let { circles }: { circles: CircleView[] } = $props();

  type Order = NonNullable<CircleView['order']>;

  const room = useRoom();
  let draft = $state<Order>();
  let asked = $state.raw<{ about: CircleView; to: 'judge' | 'talk' }>();
  let words = $state('');
  let number = $state<number | null>(null);

  function ask(about: CircleView, to: 'judge' | 'talk') {
    [asked, words, number] = [{ about, to }, '', null];
  }

  const choresOf = (circle: CircleView) => [
    { label: 'Change the reputation…', onselect: () => ask(circle, 'judge') },
    { label: 'Start a talk…', onselect: () => ask(circle, 'talk') },
    { label: 'Change the entry…', onselect: () => (draft = circle.order ? { ...circle.order } : undefined) },
    { label: 'Remove it', danger: true, onselect: () => void room.send({ do: 'remove_circle', circle: circle.id }) },
  ];
</script>

{#snippet add()}
  {#if room.isGm}
    <button onclick={() => (draft = { name: '', kind: 'person', text: '', hidden: false })}>
      <Plus /> New person, faction or region
    </button>
  {/if}
{/snippet}

<div class="stack">
  {#if circles.length > 0}
    {#if room.isGm}<div class="row">{@render add()}</div>{/if}
    <ul class="grid">
      {#each circles as circle (circle.id)}
        {const { name, caption, text, standing, attitude, reasons, order } = $derived(circle)}
        <li class="card stack tight" aria-label={name}>
          <div class="row nowrap">
            <div class="grow">
              <p class="label">{caption}</p>
              <h2>{name}</h2>
            </div>
            {#if typeof standing === 'number'}<span class="figure">{withSign(standing)}</span>{/if}
            {#if room.isGm}<Menu label="Actions for {name}" items={choresOf(circle)} />{/if}
          </div>
          <p class="small">
            <b>{attitude}</b>
            {#if order?.hidden}<span class="badge warn">Hidden</span>{/if}
          </p>
          {#if text}<p class="flavour lines">{text}</p>{/if}
          <Mentions kind="Character" {name} />
          <ul class="list small">
            {#each reasons as { by, reason, clock }, index (index)}
              <li><b>{withSign(by)}</b> {reason} <span class="muted">{clock}</span></li>
            {/each}
          </ul>
        </li>
      {/each}
    </ul>
  {:else}
    <Empty
      icon={Users}
      title="Nobody yet"
      text="People, factions and regions are kept here, with what they think of the party."
    >
      {@render add()}
    </Empty>
  {/if}
</div>

{#if draft}
  <CommandDialog
    title={draft.id ? 'Change the entry' : 'Someone new'}
    verb="Save"
    command={{ do: 'set_circle', circle: draft }}
    onclose={() => (draft = undefined)}
  >
    <Field label="Name"><input required autocomplete="off" bind:value={draft.name} /></Field>
    <OneOf
      label="Kind"
      options={[
        ['person', 'A person'],
        ['faction', 'A faction'],
        ['region', 'A region'],
      ]}
      bind:value={draft.kind}
    />
    <NamedField
      label="Belongs to"
      hint="Until they have an opinion of their own, they share that one's."
      options={circles.filter(({ id }) => id !== draft?.id)}
      none="Nobody"
      bind:value={draft.within}
    />
    <Field label="What the players know"><textarea bind:value={draft.text}></textarea></Field>
    <Switch label="Hidden from the players" bind:checked={draft.hidden} />
  </CommandDialog>
{:else if asked?.to === 'judge'}
  <CommandDialog
    title="Reputation with {asked.about.name}"
    verb="Change it"
    command={{ do: 'change_reputation', circle: asked.about.id, amount: number ?? 0, reason: words }}
    onclose={() => (asked = undefined)}
  >
    <NumberField
      label="By how much"
      hint="It runs from −100 to 100."
      min={-200}
      max={200}
      required
      bind:value={number}
    />
    <Field label="Why"><input required autocomplete="off" bind:value={words} /></Field>
  </CommandDialog>
{:else if asked}
  <CommandDialog
    title="A talk with {asked.about.name}"
    description="The players choose how to go about it, and can try each way once."
    verb="Start it"
    command={{ do: 'start_talk', circle: asked.about.id, aim: words, difficulty: number ?? 0 }}
    onclose={() => (asked = undefined)}
  >
    <Field label="What the party wants"><input required autocomplete="off" bind:value={words} /></Field>
    <DifficultyField required bind:value={number} />
  </CommandDialog>
{/if}

<style>
  .grid {
    --column: 20rem;
    align-items: start;
  }
</style>
