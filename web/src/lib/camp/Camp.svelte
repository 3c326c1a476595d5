<!-- Shopping, crafting, banking and sharing out, for everyone at once. -->
<script lang="ts">
  import { api, unwrap } from '$lib/api/client';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import ClockAndPurse from '$lib/room/ClockAndPurse.svelte';
  import Latest from '$lib/room/Latest.svelte';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { follow } from '$lib/sheet/follow.svelte';
  import History from '$lib/sheet/History.svelte';
  import { Empty, Tabs } from '$lib/ui';
  import Coins from '@lucide/svelte/icons/coins';
  import Store from '@lucide/svelte/icons/store';
  import Bank from './Bank.svelte';
  import CampTools from './CampTools.svelte';
  import Sharing from './Sharing.svelte';
  import Shop from './Shop.svelte';
  import Workshop from './Workshop.svelte';

  const TABS = [
    { value: 'shops', label: 'Shops' },
    { value: 'workshop', label: 'Workshop' },
    { value: 'share', label: 'Share' },
    { value: 'bank', label: 'Bank' },
    { value: 'ledger', label: 'Ledger' },
  ] as const;

  const room = useRoom();
  const heroes = $derived(room.table.cards.filter((it) => it.yours && it.role === 'hero' && it.presence !== 'retired'));
  let chosen = $state<string | null>();
  const who = $derived((heroes.find(({ id }) => id === chosen) ?? heroes[0])?.id);
  let tab = $state<(typeof TABS)[number]['value']>('shops');

  const camp = follow(room, () =>
    unwrap(api.GET('/api/campaigns/{campaign}/camp', { params: { ...room.params, query: { who, as: room.viewAs } } })),
  );

  const fetchLedger = (before?: string) =>
    unwrap(
      api.GET('/api/campaigns/{campaign}/ledger', { params: { ...room.params, query: { before, as: room.viewAs } } }),
    );

  function shopAs(id: string | null | undefined) {
    chosen = id;
    void camp.refresh();
  }
</script>

<div class="page stack">
  {#if camp.value}
    {const { place, discount, news, shops, goods, shopper, plans } = $derived(camp.value)}
    <header class="stack tight">
      <div class="row spread">
        <h1>{place?.name ?? 'On the road'}</h1>
        <ClockAndPurse />
      </div>
      {#if place?.text}<p class="flavour prose lines">{place.text}</p>{/if}
      <p class="row tight">
        {#if place?.region}<span class="badge">{place.region}</span>{/if}
        {#if typeof place?.lodging === 'number'}<span class="badge">Beds at {place.lodging} gold</span>{/if}
        {#if typeof discount === 'number'}<span class="badge good">{discount}% off today</span>{/if}
      </p>
    </header>

    {#if plans}<CampTools {plans} {place} />{/if}

    {#each news as { kind, name, text, facts } (kind)}
      <div class="callout warn row">
        <p class="grow"><b>{name}.</b> {text} <span class="small muted">{facts.join(' · ')}</span></p>
        {#if plans}<button onclick={() => room.send({ do: 'end_event', kind })}>End {name}</button>{/if}
      </div>
    {/each}

    {#if shopper}
      <div class="card row spread">
        {#if heroes.length > 1}
          <NamedField label="Acting for" options={heroes} bind:value={() => who, shopAs} />
        {/if}
        <p class="purse" role="status">
          <Coins /> <b>{room.card(shopper.who)?.name}</b> has <b>{shopper.gold}</b> gold
        </p>
        {#if shopper.haggle && shops.length > 0}<OfferButton offer={shopper.haggle} compact />{/if}
      </div>
    {/if}
    <Latest size="short" />

    <Tabs label="At camp" tabs={TABS} bind:value={tab}>
      {#snippet children(shown)}
        {#if shown === 'shops'}
          <div class="grid shops">
            {#each shops as shop (shop.id)}
              <Shop {shop} />
            {:else}
              <Empty
                icon={Store}
                title="No shops here"
                text={plans
                  ? 'Go to a place, and open a shop there.'
                  : 'When the party comes to a town, its shops are here.'}
              />
            {/each}
          </div>
        {:else if shown === 'workshop'}
          <Workshop {shopper} />
        {:else if shown === 'share'}
          <Sharing {goods} {shopper} />
        {:else if shown === 'bank'}
          <Bank {shopper} />
        {:else}
          <History
            label="Ledger"
            empty="Every coin and item that changes hands is written here."
            fetchPage={fetchLedger}
          />
        {/if}
      {/snippet}
    </Tabs>
  {:else if camp.failure}
    <p class="callout danger" role="alert">{camp.failure.message}</p>
  {/if}
</div>

<style>
  .purse :global(svg) {
    vertical-align: -0.15em;
  }

  .shops {
    --column: 24rem;
    align-items: start;
  }
</style>
