<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import type { Card, Offer } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Offers from './Offers.svelte';
  import SomethingElse from './SomethingElse.svelte';

  /** What one creature can use outside a fight. */
  let { card }: { card: Card } = $props();

  const room = useRoom();
  let offers = $state.raw<Offer[]>([]);

  // Every new room brings a new card, and so fresh offers.
  $effect(() => {
    const stale = new AbortController();
    const params = { path: { campaign: room.id, who: card.id }, query: { as: room.viewAs } };
    void settle(api.GET('/api/campaigns/{campaign}/creatures/{who}', { params, signal: stale.signal })).then((page) => {
      if (!(page instanceof ApiFailure)) offers = page.sheet.offers;
    });
    return () => stale.abort();
  });
</script>

<section class="card stack" data-turn>
  <h2>What {card.name} can do</h2>
  <Offers {offers} />
  <SomethingElse who={card.id} />
</section>

<style>
  h2 {
    font-size: var(--text-l);
  }
</style>
