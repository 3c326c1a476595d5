<!-- Dice in a page. The roll goes in the log like any other. -->
<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';
  import type { LogEntry } from '$lib/api/types';
  import LogLines from '$lib/room/LogLines.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Popover } from '$lib/ui';
  import Dices from '@lucide/svelte/icons/dices';

  let { dice }: { dice: string } = $props();

  const room = useRoom();
  let shown = $state.raw<{ rolled?: LogEntry; failure?: ApiFailure }>();
  let anchor = $state<Element>();

  async function roll() {
    const newest = room.table.log.at(-1)?.id;
    // The log would tell players the dice of a secret passage.
    const secret = room.isGm && !!anchor?.closest('.secret, [data-secret]');
    const failure = await room.attempt({ do: 'roll', dice, secret });
    const rolled = room.table.log.at(-1);
    // With real dice there is a question to answer instead.
    shown = failure ? { failure } : rolled?.id === newest ? undefined : { rolled };
  }
</script>

<span class="tight-fit" bind:this={anchor}>
  <Popover
    title={dice}
    label="Roll {dice}"
    bind:open={() => !!shown, (open) => (open ? void roll() : (shown = undefined))}
  >
    {#snippet trigger()}<span class="dice"><Dices />{dice}</span>{/snippet}
    <Refusal failure={shown?.failure} />
    {#if shown?.rolled}<LogLines lines={shown.rolled.lines} />{/if}
  </Popover>
</span>

<style>
  .dice {
    color: var(--accent);
    font-weight: 600;
  }

  .dice :global(svg) {
    margin: -0.15em 0.15em 0 0;
  }
</style>
