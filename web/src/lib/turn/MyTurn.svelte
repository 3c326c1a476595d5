<script lang="ts">
  import type { Card } from '$lib/api/types';
  import Battlefield from '$lib/grid/Battlefield.svelte';
  import CreatureRow from '$lib/party/CreatureRow.svelte';
  import BesideTheLog from '$lib/room/BesideTheLog.svelte';
  import ClockAndPurse from '$lib/room/ClockAndPurse.svelte';
  import DiceRoller from '$lib/room/DiceRoller.svelte';
  import Latest from '$lib/room/Latest.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import UndoButtons from '$lib/room/UndoButtons.svelte';
  import Prompts from '$lib/world/Prompts.svelte';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import AtEase from './AtEase.svelte';
  import FightOrder from './FightOrder.svelte';
  import OrderStrip from './OrderStrip.svelte';
  import SomethingElse from './SomethingElse.svelte';
  import TurnPanel from './TurnPanel.svelte';

  const room = useRoom();
  const { fight, turn, cards, grid } = $derived(room.table);
  const mine = $derived(cards.filter((card) => card.yours && card.presence !== 'retired'));
  const party = $derived(cards.filter((card) => card.side === 'party' && card.presence !== 'retired' && !card.yours));
  const acting = $derived(room.card(fight?.acting));

  const upNext = $derived.by(() => {
    if (!fight?.acting) return false;
    const place = fight.order.indexOf(fight.acting);
    const coming = [...fight.order.slice(place + 1), ...fight.order.slice(0, place)].map((id) => room.card(id));
    return !!coming.find((card) => card?.life === 'standing' && card.presence === 'present')?.yours;
  });
</script>

<PageTitle title="My turn" />

{#snippet rows(cards: Card[], label: string)}
  {#if cards.length > 0}
    <ul class="card rows" aria-label={label}>
      {#each cards as card (card.id)}<li><CreatureRow {card} detailed={card.yours} /></li>{/each}
    </ul>
  {/if}
{/snippet}

<BesideTheLog>
  {#snippet children(logBeside)}
    {#if fight}
      <div class="row title">
        <h1>Round {fight.round}</h1>
        {#if fight.practice}<span class="badge">Practice</span>{/if}
        <OrderStrip {fight} />
        {#if !logBeside}<UndoButtons />{/if}
        {#if acting && !turn}
          <p class="flavour" role="status">{acting.name} is acting.{upNext ? ' You are next.' : ''}</p>
        {/if}
      </div>
      <div class={['columns', { mapped: grid?.on }]}>
        {#if grid?.on}<div class="field"><Battlefield /></div>{/if}
        <div class="stack">
          {#if turn && acting}
            {#if !logBeside}<div class="latest"><Latest size="short" /></div>{/if}
            <TurnPanel card={acting} offers={turn.offers} />
          {:else}
            {@render rows(mine, 'Yours')}
            {#if !logBeside}<Latest size="tall" />{/if}
          {/if}
        </div>
        <div class="stack">
          <FightOrder {fight} />
          {#if !turn && mine[0]}<SomethingElse who={mine[0].id} />{/if}
        </div>
      </div>
    {:else}
      <div class="row spread title">
        <h1>No fight just now</h1>
        {#if !logBeside}<UndoButtons />{/if}
        <ClockAndPurse />
      </div>
      {#each room.heroes.filter((hero) => hero.yours && hero.facts.unspent) as hero (hero.id)}
        <div class="callout good row spread">
          <span class="grow"><Sparkles /> {hero.name} has {hero.facts.unspent} to spend.</span>
          <a class="button" href="/c/{room.id}/build?who={hero.id}">Spend points</a>
        </div>
      {/each}
      <Prompts />
      <div class="columns">
        <div class="stack">
          {@render rows(mine, 'Yours')}
          {#if !logBeside}
            <Latest size="short" />
            <div class="card tray"><DiceRoller /></div>
          {/if}
          <Battlefield />
          {#each mine as card (card.id)}<AtEase {card} />{/each}
        </div>
        {#if party.length > 0}
          <section class="stack tight">
            <h2 class="label">The rest of the party</h2>
            {@render rows(party, 'The rest of the party')}
          </section>
        {/if}
      </div>
    {/if}
  {/snippet}
</BesideTheLog>

<style>
  h1 {
    font-size: var(--text-xl);
  }

  .title {
    row-gap: 0;
  }

  .flavour {
    width: 100%;
  }

  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-4);
  }

  /* With the grid above them the offers are a scroll away, and what came of one must still be in sight. */
  @media (min-height: 44rem) {
    .mapped .latest {
      position: sticky;
      top: var(--header);
      z-index: 2;
      border-radius: var(--radius-l);
      box-shadow: 0 6px 8px -6px rgb(10 5 0 / 0.5);
    }
  }

  .rows {
    padding: var(--space-1) 0;
    list-style: none;
  }

  .rows li + li {
    border-top: var(--hairline);
  }

  .tray {
    padding-block: var(--space-3) var(--space-1);
  }

  @container (min-width: 44rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr) 20rem;
    }

    .mapped {
      grid-template: auto 1fr / minmax(0, 5fr) minmax(20rem, 4fr);
    }

    .field + * {
      grid-row: span 2;
    }
  }
</style>
