<script lang="ts">
  import type { Card } from '$lib/api/types';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { tick } from 'svelte';

  interface Props {
    card: Card;
    order: string[];
    onmove: (order: string[]) => unknown;
  }

  let { card, order, onmove }: Props = $props();

  const place = $derived(order.indexOf(card.id));

  async function move(button: HTMLElement, to: number) {
    if (to < 0 || to >= order.length) return;
    await onmove(order.toSpliced(place, 1).toSpliced(to, 0, card.id));
    // A row that is moved in the page loses the keyboard's focus.
    await tick();
    button.focus();
  }
</script>

<span class="row nowrap">
  <button
    type="button"
    class="quiet icon"
    aria-label="Move {card.name} earlier"
    aria-disabled={place === 0}
    onclick={({ currentTarget }) => move(currentTarget, place - 1)}
  >
    <ChevronUp />
  </button>
  <button
    type="button"
    class="quiet icon"
    aria-label="Move {card.name} later"
    aria-disabled={place === order.length - 1}
    onclick={({ currentTarget }) => move(currentTarget, place + 1)}
  >
    <ChevronDown />
  </button>
</span>

<style>
  span {
    gap: 0;
  }
</style>
