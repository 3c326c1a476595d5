<!-- The grid's card. Players see it while it is on; the GM always has its switch. A game without a grid shows nothing. -->
<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import Movement from '$lib/turn/Movement.svelte';
  import { Switch } from '$lib/ui';
  import Pencil from '@lucide/svelte/icons/pencil';
  import GridEditor from './GridEditor.svelte';
  import Walking from './Walking.svelte';

  const room = useRoom();
  const { grid, turn } = $derived(room.table);
  let editing = $state(false);
</script>

{#if grid && (grid.on || room.isGm)}
  <section class={['card', { on: grid.on }]} aria-label="Battlefield" data-turn>
    {#if room.isGm}
      <div class="row spread nowrap head">
        <Switch
          label="Grid"
          hint={grid.on ? undefined : 'While it is off, range is yours to judge.'}
          bind:checked={() => grid.on, (on) => void room.send({ do: 'set_grid', on })}
        />
        {#if grid.on}
          <button class="quiet small" aria-keyshortcuts="M" onclick={() => (editing = !editing)}>
            {#if editing}Done editing{:else}<Pencil /> Edit the grid{/if}
          </button>
        {/if}
      </div>
    {/if}
    {#if grid.on && editing}
      <GridEditor {grid} />
    {:else if grid.on}
      <Walking {grid} />
      {#if turn?.movement}<div class="foot"><Movement movement={turn.movement} /></div>{/if}
    {/if}
  </section>
{/if}

<style>
  section {
    --caption-inset: var(--space-2) 0;
    position: relative;
    padding: var(--space-2);
  }

  .on {
    padding-bottom: 0;
  }

  .head {
    margin-top: calc(-1 * var(--space-1));
    padding-left: var(--space-2);
  }

  .foot {
    padding-block: var(--space-2);
    border-top: var(--hairline);
  }

  /* On a phone every pixel of width goes to the squares. */
  @media (max-width: 44.99rem) {
    .on {
      --caption-inset: var(--space-4) var(--space-2);
      margin-inline: calc(-1 * var(--space-4));
      padding-inline: 0;
      border-inline: 0;
      border-radius: 0;
    }

    .on :is(.head, .foot) {
      padding-inline: var(--space-4);
    }
  }
</style>
