<script lang="ts">
  import type { Card } from '$lib/api/types';
  import Pools from '$lib/pools/Pools.svelte';
  import CardEffects from '$lib/room/CardEffects.svelte';
  import CardHealth from '$lib/room/CardHealth.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Slots from '$lib/turn/Slots.svelte';
  import { Portrait } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import CardName from './CardName.svelte';
  import Standing from './Standing.svelte';

  interface Props {
    card: Card;
    acting?: boolean;
    /** With its pools, and every slot in full. */
    detailed?: boolean;
    /** Buttons at the end of the row. */
    children?: Snippet;
  }

  let { card, acting = false, detailed = false, children }: Props = $props();

  const room = useRoom();
</script>

<div class={['creature', { acting, down: card.life !== 'standing' || card.presence !== 'present' }]}>
  <span class="face">
    <Portrait name={card.name} src={room.portraitUrl(card.id)} foe={card.side === 'foes'} size={38} />
  </span>
  <div class="grow">
    <p class="row name">
      <b><CardName {card} /></b>
      {#if acting}<span class="badge now">Acting</span>{/if}
      <Standing {card} />
    </p>
    <CardHealth {card} compact />
    <CardEffects {card} />
    {#if !detailed}<Slots {card} brief />{/if}
  </div>
  {@render children?.()}
</div>
{#if detailed && card.facts.slots.length + card.facts.pools.length > 0}
  <div class="stack tight details"><Slots {card} /><Pools pools={card.facts.pools} /></div>
{/if}

<style>
  .creature {
    display: flex;
    align-items: flex-start;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-3);
  }

  .creature:has(> :global(.icon)) {
    padding-right: var(--space-1);
  }

  .details {
    padding: 0 var(--space-3) var(--space-2);
  }

  .face {
    padding-top: 3px;
  }

  .acting {
    background: var(--accent-wash);
    box-shadow: inset 3px 0 0 var(--accent);
  }

  .name {
    gap: 0 var(--space-2);
    line-height: 1.25;
  }

  .now {
    background: var(--accent);
    color: var(--on-accent);
  }

  .down .face {
    filter: grayscale(1);
  }

  .down b {
    color: var(--muted);
  }

  .grow :global(.flavour) {
    font-size: 1rem;
  }
</style>
