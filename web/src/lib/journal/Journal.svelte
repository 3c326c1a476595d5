<!-- What the party has taken on, who knows them, where they have been and what happened. -->
<script lang="ts">
  import { api, unwrap } from '$lib/api/client';
  import ClockAndPurse from '$lib/room/ClockAndPurse.svelte';
  import LogPanel from '$lib/room/LogPanel.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { follow } from '$lib/sheet/follow.svelte';
  import { Empty, Tabs } from '$lib/ui';
  import Mentions from '$lib/wiki/Mentions.svelte';
  import PlacePicture from '$lib/world/PlacePicture.svelte';
  import Map from '@lucide/svelte/icons/map';
  import Chat from './Chat.svelte';
  import Circles from './Circles.svelte';
  import Nights from './Nights.svelte';
  import Quests from './Quests.svelte';
  import TakeHome from './TakeHome.svelte';

  const TABS = [
    { value: 'quests', label: 'Quests' },
    { value: 'people', label: 'People' },
    { value: 'places', label: 'Places' },
    { value: 'nights', label: 'Recaps' },
    { value: 'log', label: 'Log' },
    { value: 'chat', label: 'Chat' },
  ] as const;

  const room = useRoom();
  let tab = $state<(typeof TABS)[number]['value']>('quests');
  const journal = follow(room, () =>
    unwrap(api.GET('/api/campaigns/{campaign}/journal', { params: { ...room.params, query: { as: room.viewAs } } })),
  );
</script>

<div class="page stack">
  <div class="row spread">
    <h1 class="grow">Journal</h1>
    <TakeHome />
    <ClockAndPurse />
  </div>
  {#if journal.value}
    {const view = $derived(journal.value)}
    <Tabs label="Parts of the journal" tabs={TABS} bind:value={tab}>
      {#snippet children(shown)}
        {#if shown === 'quests'}
          <Quests {view} />
        {:else if shown === 'people'}
          <Circles circles={view.circles} />
        {:else if shown === 'nights'}
          <Nights nights={view.nights} />
        {:else if shown === 'log'}
          <div class="log"><LogPanel /></div>
        {:else if shown === 'chat'}
          <Chat />
        {:else if view.places.length > 0}
          <ul class="grid">
            {#each view.places as { id, name, text, region } (id)}
              <li class="card stack tight">
                <h2>{name}</h2>
                {#if region}<p class="label">{region}</p>{/if}
                <PlacePicture place={id} {name} />
                <p class="flavour lines">{text}</p>
                <Mentions kind="Place" {name} />
              </li>
            {/each}
          </ul>
        {:else}
          <Empty icon={Map} title="Nowhere yet" text="Each place that the party comes to is kept here.">
            <a class="button" href="/c/{room.id}/camp">To the camp</a>
          </Empty>
        {/if}
      {/snippet}
    </Tabs>
  {:else if journal.failure}
    <p class="callout danger" role="alert">{journal.failure.message}</p>
  {/if}
</div>

<style>
  .log {
    max-width: 44rem;
    height: max(24rem, 100dvh - var(--header) - var(--bottom-bar) - 12rem);
  }
</style>
