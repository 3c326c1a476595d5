<script lang="ts">
  import type { FightView } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Portrait } from '$lib/ui';

  let { fight }: { fight: FightView } = $props();

  const room = useRoom();
  const coming = $derived.by(() => {
    const place = fight.acting ? fight.order.indexOf(fight.acting) : 0;
    const cards = [...fight.order.slice(place), ...fight.order.slice(0, place)].flatMap((id) => room.card(id) ?? []);
    return cards.filter(
      (card) => card.id === fight.acting || (card.life === 'standing' && card.presence === 'present'),
    );
  });
</script>

<!-- Who comes next, at a glance. Screen readers have the full order below it. -->
<div class="strip" aria-hidden="true">
  {#each coming as { id, name, side } (id)}
    <span class={{ acting: id === fight.acting }}>
      <Portrait {name} src={room.portraitUrl(id)} foe={side === 'foes'} size={id === fight.acting ? 38 : 30} />
    </span>
  {/each}
</div>

<style>
  .strip {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    padding: 3px;
    overflow: hidden;
    mask-image: linear-gradient(to left, transparent, #000 1.5rem);
  }

  span {
    display: flex;
  }

  .acting > :global(*) {
    outline: 2px solid var(--tone);
  }
</style>
