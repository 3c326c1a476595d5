<!-- Drawn over the squares, whose own names say who stands on them. -->
<script lang="ts">
  import type { Token } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Portrait } from '$lib/ui';

  let { tokens, side }: { tokens: Token[]; side: number } = $props();

  const room = useRoom();
</script>

<div aria-hidden="true">
  {#each tokens as { who, at } (who)}
    {const card = $derived(room.card(who))}
    {#if card}
      {const { now, most } = $derived(card.health)}
      <div
        class={[
          'token',
          card.side,
          { acting: who === room.table.fight?.acting, down: card.life !== 'standing', veiled: card.veil?.hidden },
        ]}
        style:translate="{at.x * 100}% {at.y * 100}%"
      >
        <Portrait name={card.name} src={room.portraitUrl(who)} foe={card.side === 'foes'} size={side * 0.86} />
        {#if now != null && most && now < most && card.life === 'standing'}
          <span class="health" style:--left="{(100 * now) / most}%"></span>
        {/if}
      </div>
    {/if}
  {/each}
</div>

<style>
  .token {
    --side-tone: var(--accent);
    position: absolute;
    inset: 0 auto auto 0;
    z-index: 1;
    display: grid;
    place-items: center;
    width: var(--side);
    height: var(--side);
    padding: 0 1px 1px 0;
    pointer-events: none;
    transition: translate 320ms ease-in-out;
  }

  .foes {
    --side-tone: light-dark(#b8420f, #c4421c);
    --on-accent: #fff8ee;
  }

  .bystanders,
  .down {
    --side-tone: var(--muted);
  }

  .token > :global(.portrait) {
    border: 1px solid var(--side-tone);
    background: var(--side-tone);
    box-shadow: 0 1px 3px rgb(0 0 0 / 0.5);
    color: var(--on-accent);
    font: 700 calc(var(--size) * 0.5) / 1 var(--sans);
    letter-spacing: -0.03em;
  }

  .acting > :global(.portrait) {
    box-shadow:
      0 0 0 1.5px var(--surface),
      0 0 0 3.5px var(--ink);
  }

  .acting {
    z-index: 2;
  }

  .down {
    z-index: 0;
    filter: grayscale(1);
  }

  .down > :global(.portrait) {
    background: var(--sunken);
    box-shadow: none;
    color: var(--muted);
    text-decoration: line-through;
    scale: 0.8;
  }

  .veiled > :global(.portrait) {
    border-style: dashed;
    background: var(--surface);
    box-shadow: none;
    color: var(--ink);
  }

  .health {
    position: absolute;
    inset: auto 10% 0;
    height: 4px;
    border-radius: 2px;
    background: linear-gradient(to right, var(--good) var(--left), var(--sunken) var(--left));
    box-shadow: 0 0 0 1px var(--surface);
  }
</style>
