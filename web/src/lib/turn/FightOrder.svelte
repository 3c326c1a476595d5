<script lang="ts">
  import type { FightView } from '$lib/api/types';
  import CreatureMenu from '$lib/gm/CreatureMenu.svelte';
  import MoveButtons from '$lib/gm/fields/MoveButtons.svelte';
  import CreatureRow from '$lib/party/CreatureRow.svelte';
  import { useRoom } from '$lib/room/room.svelte';

  let { fight }: { fight: FightView } = $props();

  const room = useRoom();
  const cards = $derived(fight.order.flatMap((id) => room.card(id) ?? []));
  let reordering = $state(false);
</script>

<section class="card">
  <div class="row spread head">
    <h2 class="label">Order of turns</h2>
    {#if room.isGm}
      <button class="quiet small" aria-keyshortcuts="O" onclick={() => (reordering = !reordering)}>
        {reordering ? 'Done' : 'Reorder'}
      </button>
    {/if}
  </div>
  <ol aria-label="Order of turns">
    {#each cards as card (card.id)}
      <li aria-current={card.id === fight.acting ? 'step' : undefined}>
        <CreatureRow {card} acting={card.id === fight.acting}>
          {#if reordering}
            <MoveButtons {card} order={fight.order} onmove={(order) => room.send({ do: 'reorder', order })} />
          {:else}
            <CreatureMenu {card} />
          {/if}
        </CreatureRow>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    padding: 0;
    overflow: hidden;
  }

  .head {
    min-height: 2.25rem;
    padding-left: var(--space-4);
  }

  ol {
    padding: 0;
    list-style: none;
  }

  li {
    border-top: var(--hairline);
  }
</style>
