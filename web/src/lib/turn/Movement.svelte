<!-- The feet left this turn, and the slots that can be traded for more. -->
<script lang="ts">
  import type { Movement, Offer } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { toasts } from '$lib/ui';
  import Footprints from '@lucide/svelte/icons/footprints';

  let { movement }: { movement: Movement } = $props();

  const room = useRoom();
  let busy = false;

  async function trade({ command, barred }: Offer) {
    const anyway = { label: 'Do it anyway', onclick: () => void room.send(command, { waive: true }) };
    if (barred) return toasts.notice(barred, room.isGm ? anyway : undefined);
    if (busy) return;
    busy = true;
    await room.send(command);
    busy = false;
  }
</script>

<div class="movement" role="group" aria-label="Movement">
  <p class={{ some: movement.feet_left > 0 }} role="status">
    <b><Footprints /> {movement.feet_left} ft</b>
    <small>{room.table.grid?.on ? 'left' : 'to walk'}</small>
  </p>
  {#each movement.trades as offer (offer.group)}
    <button aria-disabled={offer.barred ? true : undefined} title={offer.barred} onclick={() => trade(offer)}>
      {offer.label} <small>for {offer.group}</small>
    </button>
  {/each}
</div>

<style>
  .movement {
    display: flex;
    gap: var(--space-1);
  }

  p,
  button {
    display: grid;
    place-content: center;
    gap: 0;
    line-height: 1.15;
    text-align: center;
  }

  p {
    min-width: 4.25rem;
    color: var(--muted);
    white-space: nowrap;
  }

  .some {
    color: var(--shield);
  }

  button {
    flex: 1;
    padding-inline: var(--space-1);
    font-size: var(--text-s);
  }

  small {
    color: var(--muted);
    font-size: 0.8125rem;
    font-weight: 400;
  }
</style>
