<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { Chip, Popover } from '$lib/ui';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { useRoom } from './room.svelte';

  let { card }: { card: Card } = $props();

  const room = useRoom();
  const { marks } = $derived(card.facts);
</script>

{#if card.effects.length + marks.length > 0}
  <ul class="row" aria-label="Effects on {card.name}">
    {#each marks.filter((mark) => mark.urgent) as mark, index (index)}
      <li class="mark urgent"><Sparkles /><span><b>{mark.name}</b> {mark.detail}</span></li>
    {/each}
    {#each card.effects as effect, index (`${index} ${effect.kind}`)}
      {const name = $derived(effect.strength ? `${effect.name} ${effect.strength}` : effect.name)}
      <li>
        <Popover title={name} class="inline effect">
          {#snippet trigger()}
            <Chip
              {name}
              tone={effect.harmful ? 'harmful' : 'helpful'}
              rounds={effect.rounds ?? effect.lasts}
              outweighed={effect.outweighed}
            />
          {/snippet}
          <p>{effect.text}</p>
          <p class="small muted">Lasts: {effect.lasts}</p>
          {#if effect.outweighed}<p class="small muted">A stronger effect of its kind counts in its place.</p>{/if}
          {#if room.isGm}
            <button
              onclick={() => room.send({ do: 'remove_effect', who: card.id, kind: effect.kind, label: effect.label })}
            >
              End this effect
            </button>
          {/if}
        </Popover>
      </li>
    {/each}
    {#each marks.filter((mark) => !mark.urgent) as mark, index (index)}
      <li class="mark"><Hourglass /><span><b>{mark.name}</b> {mark.detail}</span></li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    gap: var(--space-1) var(--space-2);
  }

  li :global(.effect) {
    text-decoration: none;
  }

  .mark {
    display: inline-flex;
    align-items: center;
    gap: 0.35em;
    color: var(--muted);
    font-size: 0.875rem;
    line-height: 1.2;
  }

  .urgent {
    padding: 0.3em 0.65em;
    border-radius: var(--radius);
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>
