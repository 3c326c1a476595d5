<script lang="ts">
  import type { Card, Offer } from '$lib/api/types';
  import Glance from '$lib/party/Glance.svelte';
  import Standing from '$lib/party/Standing.svelte';
  import Pools from '$lib/pools/Pools.svelte';
  import CardEffects from '$lib/room/CardEffects.svelte';
  import CardHealth from '$lib/room/CardHealth.svelte';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Portrait } from '$lib/ui';
  import Bot from '@lucide/svelte/icons/bot';
  import SkipForward from '@lucide/svelte/icons/skip-forward';
  import Movement from './Movement.svelte';
  import Offers from './Offers.svelte';
  import Slots from './Slots.svelte';
  import SomethingElse from './SomethingElse.svelte';

  /** The acting creature and all it can do, for whoever runs it. */
  let { card, offers }: { card: Card; offers: Offer[] } = $props();

  const room = useRoom();
  const { turn, grid, interruptions } = $derived(room.table);
  const runner = $derived(room.card(card.leader) ?? card);
  const player = $derived(room.seatName(card.stand_in ?? card.player ?? runner.stand_in ?? runner.player));
  let busy = false;

  async function finishTurn(event: MouseEvent, how: 'end_turn' | 'play_for_me') {
    // The second half of a double click would end the next creature's turn too.
    if (busy || event.detail > 1) return;
    busy = true;
    await room.send({ do: how, who: card.id });
    busy = false;
    if (grid?.on) scrollTo({ top: 0 });
  }
</script>

<section class="card featured stack" aria-label="This turn" data-turn>
  <div class="row nowrap">
    <Portrait name={card.name} src={room.portraitUrl(card.id)} foe={card.side === 'foes'} size={52} />
    <div class="grow">
      <h2>{card.name}’s turn</h2>
      <CardHealth {card} compact />
    </div>
  </div>
  {#if room.isGm}
    <p class="row tight small muted">
      {player ? `${player} is choosing. You can also act for them.` : card.facts.summary}
      <Standing {card} />
    </p>
  {/if}
  <CardEffects {card} />
  {#if room.isGm}<Glance {card} />{/if}
  <Slots {card} />
  <Pools pools={card.facts.pools} />
  {#if turn?.movement && !grid?.on}<Movement movement={turn.movement} />{/if}
  {#each interruptions as offer (JSON.stringify(offer.command))}<OfferButton {offer} />{/each}
  <!-- The last row sticks within this box alone, so that it never covers the slots. -->
  <div class="stack choices">
    {#key card.id}<Offers {offers} keys={room.table.questions.length === 0} />{/key}
    <div class="row tight always">
      <SomethingElse who={card.id} />
      {#if room.isGm}
        <button onclick={(event) => finishTurn(event, 'play_for_me')}><Bot /> Play it for me</button>
      {/if}
      <button aria-keyshortcuts={room.isGm ? 'N' : undefined} onclick={(event) => finishTurn(event, 'end_turn')}>
        <SkipForward /> End turn
      </button>
    </div>
  </div>
</section>

<style>
  section {
    gap: var(--space-3);
    padding-bottom: var(--space-1);
  }

  .choices {
    gap: inherit;
  }

  .always {
    position: sticky;
    bottom: var(--bottom-bar);
    padding-block: var(--space-3);
    border-top: var(--hairline);
    background: var(--surface);
  }

  .always > :global(button) {
    flex: 1 1 auto;
  }

  .always:has(> :nth-child(3)) > :global(button) {
    gap: var(--space-1);
    padding-inline: var(--space-1);
    font-size: var(--text-s);
  }
</style>
