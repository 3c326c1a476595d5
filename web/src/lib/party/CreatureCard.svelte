<script lang="ts">
  import type { Card } from '$lib/api/types';
  import CreatureMenu from '$lib/gm/CreatureMenu.svelte';
  import Pools from '$lib/pools/Pools.svelte';
  import CardEffects from '$lib/room/CardEffects.svelte';
  import CardHealth from '$lib/room/CardHealth.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Portrait } from '$lib/ui';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import CardName from './CardName.svelte';
  import Glance from './Glance.svelte';
  import Standing from './Standing.svelte';

  let { card }: { card: Card } = $props();

  const room = useRoom();
  const seat = $derived(room.room.seats.find(({ id }) => id === (card.stand_in ?? card.player)));
</script>

<article class="card stack tight" aria-label={card.name}>
  <div class="row nowrap head">
    <Portrait name={card.name} src={room.portraitUrl(card.id)} foe={card.side === 'foes'} size={48} />
    <div class="grow">
      <h3><CardName {card} /></h3>
      <p class="summary muted">{card.facts.summary}</p>
    </div>
    <CreatureMenu {card} />
  </div>
  <CardHealth {card} compact />
  <CardEffects {card} />
  <Pools pools={card.facts.pools} />
  <Glance {card} />
  <div class="row tight foot">
    {#if seat}
      <span class={['seat muted', { online: seat.online }]}>
        {seat.name}{card.stand_in ? ', standing in' : ''}{seat.online ? '' : ' (offline)'}
      </span>
    {:else if card.role === 'hero'}
      <span class="seat muted">No player yet</span>
    {/if}
    <Standing {card} />
    {#if card.facts.unspent && card.yours && card.role === 'hero'}
      <a class="spend" href="/c/{room.id}/build?who={card.id}" title={card.facts.unspent}>
        <Sparkles /> Points to spend
      </a>
    {/if}
  </div>
</article>

<style>
  article {
    height: 100%;
    padding: var(--space-3) var(--space-4);
  }

  .head {
    margin-right: calc(-1 * var(--space-2));
  }

  .summary,
  .foot {
    font-size: 0.875rem;
    line-height: 1.25;
  }

  .foot {
    margin-top: auto;
  }

  .foot:not(:has(*)) {
    display: none;
  }

  .seat::before {
    content: '';
    display: inline-block;
    width: 0.55em;
    height: 0.55em;
    margin-right: 0.45em;
    border: 1px solid var(--edge);
    border-radius: 50%;
  }

  .online::before {
    border-color: var(--good);
    background: var(--good);
  }

  .spend {
    margin-block: -0.8rem;
    margin-left: auto;
    padding-block: 0.8rem;
    font-weight: 600;
  }
</style>
