<script lang="ts">
  import { goto } from '$app/navigation';
  import { api, ApiFailure, settle, type Answer } from '$lib/api/client';
  import type { CampaignSummary, GameInfo, Home } from '$lib/api/types';
  import { importCampaign } from '$lib/transfer/files';
  import ImportButton from '$lib/transfer/ImportButton.svelte';
  import { Empty, toasts } from '$lib/ui';
  import BookOpen from '@lucide/svelte/icons/book-open';
  import Plus from '@lucide/svelte/icons/plus';
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import Swords from '@lucide/svelte/icons/swords';
  import CampaignCard from './CampaignCard.svelte';
  import NewCampaign from './NewCampaign.svelte';

  let { home, reload }: { home: Home; reload: () => Promise<void> } = $props();

  let creating = $state(false);
  let busy = $state(false);

  async function create(body: { name: string; game: GameInfo['id']; sample?: string }) {
    const answer = await settle(api.POST('/api/campaigns', { body }));
    if (answer instanceof ApiFailure) return answer;
    await goto(`/c/${answer.id}`);
    return null;
  }

  async function playSample(game: GameInfo, { id, name }: GameInfo['samples'][number]) {
    if (busy) return;
    busy = true;
    const failure = await create({ name, game: game.id, sample: id });
    if (failure) toasts.error(failure.message);
    busy = false;
  }

  async function change(request: Answer<unknown>): Promise<boolean> {
    const answer = await settle(request);
    if (answer instanceof ApiFailure) toasts.error(answer.message);
    await reload();
    return !(answer instanceof ApiFailure);
  }

  const restore = (campaign: string) =>
    change(api.POST('/api/campaigns/{campaign}/restore', { params: { path: { campaign } } }));

  async function putAway({ id, name }: CampaignSummary) {
    if (await change(api.DELETE('/api/campaigns/{campaign}', { params: { path: { campaign: id } } }))) {
      toasts.notice(`${name} is put away. Nothing in it is lost.`, { label: 'Restore', onclick: () => restore(id) });
    }
  }

  async function announce({ name }: CampaignSummary) {
    await reload();
    toasts.notice(`${name} is imported. Players scan its new invitation and tap their name.`);
  }
</script>

{#snippet samples()}
  {#each home.games as game (game.id)}
    {const lead = $derived(game.samples[0])}
    {#if lead}
      <section class="card featured sample" data-game={game.id}>
        <div class="stack tight">
          <p class="label">A sample for {game.name}</p>
          <h2>{lead.name}</h2>
          <p class="prose">{lead.text}</p>
        </div>
        <div class="stack tight">
          {#each game.samples as sample (sample.id)}
            <button
              class={{ primary: home.campaigns.length === 0 && sample === lead }}
              aria-busy={busy}
              onclick={() => playSample(game, sample)}
            >
              {#if sample.adventure}<BookOpen /> Play the sample adventure{:else}<Swords /> Play just one fight{/if}
            </button>
          {/each}
        </div>
      </section>
    {/if}
  {/each}
{/snippet}

{#if home.host && home.campaigns.length === 0}{@render samples()}{/if}

<section class="stack">
  <div class="row">
    <h2 class="ruled grow campaigns">Your campaigns</h2>
    {#if home.host}<ImportButton label="Import" send={importCampaign} onimported={announce} />{/if}
    {#if home.host && home.campaigns.length > 0}
      <button onclick={() => (creating = true)}><Plus /> New campaign</button>
    {/if}
  </div>
  {#if home.campaigns.length > 0}
    <ul class="grid">
      {#each home.campaigns as campaign (campaign.id)}
        <li>
          <CampaignCard {campaign} onchange={reload} onputaway={home.host ? () => putAway(campaign) : undefined} />
        </li>
      {/each}
    </ul>
  {:else}
    <Empty icon={BookOpen} title="None yet" text="A campaign keeps your group’s heroes, their fights and their story.">
      <button onclick={() => (creating = true)}><Plus /> New campaign</button>
    </Empty>
  {/if}
  {#if home.archived.length > 0}
    <details>
      <summary>Put away ({home.archived.length})</summary>
      <ul class="list">
        {#each home.archived as { id, name, game_name } (id)}
          <li class="row spread">
            <span><b>{name}</b> <span class="muted">{game_name}</span></span>
            <button aria-label="Restore {name}" onclick={() => restore(id)}>Restore</button>
          </li>
        {/each}
      </ul>
    </details>
  {/if}
</section>

{#if home.host && home.campaigns.length > 0}{@render samples()}{/if}

{#if home.network}
  {const { open, addresses } = $derived(home.network)}
  <section class="card sample">
    <div class="stack tight">
      <h2 class="phones">Phones <span class={['badge', { good: open }]}>{open ? 'Open' : 'Closed'}</span></h2>
      <p class="muted prose">
        {#if open}
          Phones on your network can reach this computer{addresses[0] ? ` at ${addresses[0]}` : ''}. They get in only
          with a campaign’s invitation.
        {:else}
          Open this computer to your network, and players can join by scanning a campaign’s invitation.
        {/if}
      </p>
    </div>
    <button onclick={() => change(api.PUT('/api/network', { body: { open: !open } }))}>
      <Smartphone />
      {open ? 'Close to phones' : 'Open to phones'}
    </button>
  </section>
{/if}

{#if creating}<NewCampaign games={home.games} {create} onclose={() => (creating = false)} />{/if}

<style>
  .grid {
    --column: 21rem;
  }

  .campaigns {
    flex-basis: 18rem;
  }

  .sample {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-4) var(--space-6);
  }

  .sample > div {
    flex: 1 1 22rem;
  }

  .featured {
    padding: clamp(var(--space-5), 3vw, var(--space-6));
  }

  .featured h2 {
    font-size: 2rem;
  }

  .featured button {
    min-height: 3.25rem;
  }

  .phones {
    font-size: var(--text-l);
  }

  .badge {
    vertical-align: middle;
  }
</style>
