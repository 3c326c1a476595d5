<script lang="ts">
  import { goto } from '$app/navigation';
  import type { EntryCard } from '$lib/api/types';
  import { draftOf } from '$lib/builder/draft';
  import HeroChoice from '$lib/join/HeroChoice.svelte';
  import ReadyMade from '$lib/join/ReadyMade.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { follow } from '$lib/sheet/follow.svelte';
  import { importCharacter } from '$lib/transfer/files';
  import ImportButton from '$lib/transfer/ImportButton.svelte';
  import { Field, Stepper } from '$lib/ui';
  import Feather from '@lucide/svelte/icons/feather';

  const room = useRoom();
  const draft = follow(room, draftOf(room.id).load);

  const title = $derived(room.isGm ? 'Add a hero' : 'Choose your hero');
  const free = $derived(
    room.table.cards.filter((card) => card.role === 'hero' && !card.player && card.presence !== 'retired'),
  );
  const readyMade = $derived(
    room.catalog.entries.filter(
      ({ kind, name }) => kind === 'hero' && !room.table.cards.some((it) => it.name === name),
    ),
  );

  let chosenLevel = $state(room.table.party_level);
  const level = $derived(room.isGm ? chosenLevel : undefined);
  let reading = $state.raw<EntryCard>();

  async function claim(who: string) {
    if (await room.send({ do: 'claim_hero', who })) await goto(`/c/${room.id}/sheet/${who}`);
  }
</script>

<svelte:head><title>{title} · {room.room.name}</title></svelte:head>

<div class="page stack">
  <header class="row">
    <div class="stack tight title">
      <h1>{title}</h1>
      <p class="muted">
        {#if room.isGm}
          For a player with no phone. You run this hero until someone takes them.
        {:else}
          Welcome, {room.room.me.name}. New heroes start at level {room.table.party_level}.
        {/if}
      </p>
    </div>
    {#if room.isGm}
      <ImportButton
        label="Import a character"
        send={(file) => importCharacter(room.id, file)}
        onimported={({ id }) => goto(`/c/${room.id}/sheet/${id}`)}
      />
      <Field label="Level">
        <Stepper label="Level" bind:value={chosenLevel} min={1} max={room.catalog.top_level} />
      </Field>
    {/if}
  </header>

  {#if !room.isGm && free.length > 0}
    <section class="stack" aria-label="Already in the party">
      <h2 class="ruled">Already in the party</h2>
      <ul class="grid">
        {#each free as { id, name, facts } (id)}
          <li>
            <HeroChoice
              {name}
              caption={facts.summary}
              portrait={room.portraitUrl(id)}
              verb="Play"
              onclick={() => claim(id)}
            />
          </li>
        {/each}
      </ul>
    </section>
  {/if}

  <section class="card featured own row spread">
    <div class="stack tight">
      <h2>{draft.value ? `Finish ${draft.value.name || 'your hero'}` : 'Make your own'}</h2>
      <p class="muted">
        {draft.value ? 'Everything is as you left it.' : 'One step at a time, with the sums done for you.'}
      </p>
    </div>
    <a class="button primary" href="/c/{room.id}/build{level ? `?level=${level}` : ''}">
      <Feather />
      {draft.value ? 'Continue building' : 'Build a hero'}
    </a>
  </section>

  {#if readyMade.length > 0}
    <section class="stack" aria-label="Ready-made">
      <h2 class="ruled">Ready-made</h2>
      <ul class="grid">
        {#each readyMade as entry (entry.id)}
          <li>
            <HeroChoice name={entry.name} caption={entry.caption} text={entry.text} onclick={() => (reading = entry)} />
          </li>
        {/each}
      </ul>
    </section>
  {/if}
</div>

{#if reading}<ReadyMade entry={reading} {level} onclose={() => (reading = undefined)} />{/if}

<style>
  .page {
    gap: var(--space-5);
  }

  header {
    align-items: flex-end;
  }

  .title {
    flex: 1 1 20rem;
  }

  .grid {
    --column: 15.5rem;
    gap: var(--space-3);
  }

  .own {
    gap: var(--space-4);
  }

  @media (max-width: 44.99rem) {
    .own a {
      width: 100%;
    }
  }
</style>
