<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Empty } from '$lib/ui';
  import Users from '@lucide/svelte/icons/users';
  import CreatureCard from './CreatureCard.svelte';

  const room = useRoom();
  const active = $derived(room.table.cards.filter((card) => card.presence !== 'retired'));
  const retired = $derived(room.table.cards.filter((card) => card.presence === 'retired'));
  const party = $derived(active.filter((card) => card.side === 'party'));
  const others = $derived([
    { title: 'Foes', cards: active.filter((card) => card.side === 'foes') },
    { title: 'Bystanders', cards: active.filter((card) => card.side === 'bystanders') },
  ]);
</script>

{#snippet grid(cards: Card[])}
  <ul class="grid">
    {#each cards as card (card.id)}<li><CreatureCard {card} /></li>{/each}
  </ul>
{/snippet}

<section class="stack tight">
  <h2 class="ruled">The party</h2>
  {#if party.length > 0}
    {@render grid(party)}
  {:else}
    <Empty icon={Users} title="No heroes yet" text="Heroes appear here as players pick or build them.">
      <a class="button" href="/c/{room.id}/pick">{room.isGm ? 'Add a hero yourself' : 'Pick a hero'}</a>
    </Empty>
  {/if}
</section>

{#each others.filter(({ cards }) => cards.length > 0) as { title, cards } (title)}
  <section class="stack tight">
    <h2 class="ruled">{title}</h2>
    {@render grid(cards)}
  </section>
{/each}

{#if retired.length > 0}
  <details>
    <summary>Retired ({retired.length})</summary>
    {@render grid(retired)}
  </details>
{/if}

<style>
  .grid {
    --column: 18.5rem;
    gap: var(--space-3);
  }
</style>
